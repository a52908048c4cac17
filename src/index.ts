/** The library. See docs/library.md. */
export type { Reduction } from "./enumerate/reduction.js";
export type { FaultKind } from "./faults/kinds.js";
export { check, deriveGrammars, findAttack, repair, synthesize } from "./library/calls.js";
export type {
  AttackerOptions,
  AttackOptions,
  CheckOptions,
  Controls,
  GrammarOptions,
  Input,
  ReachOptions,
  RepairOptions,
  RunOptions,
  SearchOptions,
  SynthesisOptions,
} from "./library/options.js";
export type * from "./report/attack-results.js";
export type * from "./report/grammar-results.js";
export type * from "./report/repair-results.js";
export type * from "./report/results.js";
export type { Diagnostic, Limit } from "./tla/diagnostic.js";
