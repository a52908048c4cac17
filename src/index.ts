/** The library. See docs/reference/library.md. */

export type { Extent } from "./check/verifier.js";
export type { Reason } from "./check/why/reasons.js";
export type { Starved } from "./check/why/starved.js";
export type { Reduction } from "./enumerate/reduction.js";
export { check, deriveGrammars, findAttack, prove, repair, synthesize, translate } from "./library/calls.js";
export type {
  AttackerOptions,
  AttackOptions,
  CheckOptions,
  Controls,
  GrammarOptions,
  Input,
  ProofOptions,
  ReachOptions,
  RepairOptions,
  RunOptions,
  SearchOptions,
  SimulationOptions,
  SynthesisOptions,
  TranslationOptions,
} from "./library/options.js";
export { simulate } from "./library/simulation/simulate.js";
export { checkSuite, type SuiteOptions } from "./library/suite.js";
export type * from "./results/attack.js";
export type { AssumedRoles, DistinguishingRun, IntentFindings, NeighbourCheck } from "./results/intent.js";
export type * from "./results/proof.js";
export type * from "./results/repair.js";
export type * from "./results/results.js";
export type * from "./results/simulation.js";
export type * from "./results/suite.js";
export type { Diagnostic, Limit } from "./tla/diagnostic.js";
