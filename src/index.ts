/** The library. See docs/reference/library.md. */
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
  SynthesisOptions,
  TranslationOptions,
} from "./library/options.js";
export type * from "./results/attack.js";
export type { AssumedRoles, DistinguishingRun, IntentFindings, NeighbourCheck } from "./results/intent.js";
export type * from "./results/proof.js";
export type * from "./results/repair.js";
export type * from "./results/results.js";
export type { Diagnostic, Limit } from "./tla/diagnostic.js";
