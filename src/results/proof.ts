/** What `prove` returns. */
import type { Evidence, Failed, ItfTrace, Limited, ReportedViolation, Usage } from "./results.js";

interface ProofScope extends Evidence {
  /** The invariants that the verdict is about. */
  readonly invariants: readonly string[];
  /** The cfg's other invariants and properties, of which it says nothing. */
  readonly leftOut: readonly string[];
  readonly stats: Usage;
}

/** The invariants hold for all finite, non-empty and disjoint values of the `sets`, under the premises and conditions. */
export interface Proved extends ProofScope {
  readonly status: "proved" | "proved-if";
  readonly sets: readonly string[];
  /** TLA+ text. With the invariants, they are inductive. */
  readonly lemmas: readonly string[];
  /** The spec's assumptions, what the cfg says of model values, and the types of the other constants. */
  readonly premises: readonly string[];
  /** With `proved-if`: what holds in the cfg, is needed, and is not assumed by the spec. */
  readonly conditions?: readonly string[];
  /** How many Z3 refuted. */
  readonly queries: number;
}

export interface Disproved extends ProofScope {
  readonly status: "violated";
  /** Those of the instance that fails, as in a cfg. */
  readonly constants: readonly string[];
  /** The text of its cfg. */
  readonly config: string;
  readonly violation: ReportedViolation;
  readonly trace: ItfTrace;
}

export interface Unproved extends ProofScope {
  readonly status: "unknown";
  /**
   * `induction`: no lemma was found that excludes `state`. `unconfirmed`: Z3 did not confirm a step that holds on small instances.
   * `reached`: `state` breaks the invariant on a small instance, for which no cfg was found. `size`: no instance could be searched.
   */
  readonly reason: "induction" | "unconfirmed" | "reached" | "size";
  /** The invariant's name, or the lemma's text. There is none if `action` is an expression that may have no value. */
  readonly lemma?: string;
  readonly action?: string;
  /** What is true in the state, as TLA+ text. It need not be reachable. */
  readonly state?: readonly string[];
}

export type ProofAnswer = Proved | Disproved | Unproved;

export type ProofResult = ProofAnswer | Limited<ProofAnswer, Usage> | Failed<ProofAnswer>;
