/** What every checker takes and gives. */

import type { ActionLabel } from "../tla/actions/action-tree.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import type { Definition, Expr } from "../tla/semantics/ir.js";
import type { Source, Span } from "../tla/source.js";
import { ASSERTION_FAILED } from "../tla/values/error.js";
import type { Value } from "../tla/values/value.js";

/** A value for each of the model's variables. */
export type State = readonly Value[];

export interface Step {
  readonly state: State;
  /** What led to the state. The first step has none. */
  readonly action?: ActionLabel;
}

/** A path, or a lasso. */
export interface Trace {
  readonly steps: readonly Step[];
  /**
   * The behaviour goes on from the last step to `steps[start]` by `back`, and repeats from there. Without `back` it
   * stutters in the last state for ever, and `start` is the last index.
   */
  readonly loop?: { readonly start: number; readonly back?: Step };
}

export interface Violation {
  readonly kind: "invariant" | "deadlock" | "property" | "assumption" | "assert" | "postcondition";
  /** The name in the cfg, or that of the assumption. */
  readonly name?: string;
  /** The conjunct, assumption or Assert that is false. */
  readonly detail?: Diagnostic;
}

export type Outcome =
  | { readonly status: "ok" }
  | { readonly status: "violated"; readonly violation: Violation; readonly trace: Trace }
  /** An expression could not be evaluated in the last state of the trace, or on a step from it. */
  | { readonly status: "error"; readonly diagnostic: Diagnostic; readonly trace: Trace }
  /** The budget is spent. The trace leads to one of the deepest states. */
  | { readonly status: "undecided"; readonly trace: Trace };

/** An expression has failed: as an Assert does, or for want of a value. */
export function failureOutcome(problem: Diagnostic, trace: Trace): Outcome {
  if (problem.code !== ASSERTION_FAILED) return { status: "error", diagnostic: problem, trace };
  return { status: "violated", violation: { kind: "assert", detail: problem }, trace };
}

/**
 * What an action does in the reachable states. An action is any definition with primes that Next is built from.
 * Here and for holes, a step that leaves a CONSTRAINT or ACTION_CONSTRAINT does not count.
 */
export interface ActionUse {
  readonly name: string;
  readonly span: Span;
  readonly taken: boolean;
  /** Some step of it changes the state. */
  readonly changes: boolean;
}

/** No step that the hole has a part in changes the state. Where the text allows no change, none is even taken. */
export interface IdleHole {
  readonly hole: number;
  readonly taken: boolean;
}

export interface Coverage {
  readonly actions: readonly ActionUse[];
  readonly idle: readonly IdleHole[];
  /**
   * Equal for equal sets of initial states and of steps that change the state, for any models of the same variables in
   * one thread. Graphs of over 100,000 states are told apart only by their first levels and their number of states.
   */
  readonly fingerprint?: string;
}

/** The ways in which a pass says less than it seems to. Those of fairness are set only if the cfg has a temporal property. */
export interface Vacuity {
  /** Init has no solution, or none within the constraints. */
  readonly noInitialState: boolean;
  /** The cfg has no invariant, property or postcondition, deadlock is not checked, and nothing is to be reached. */
  readonly nothingToCheck: boolean;
  /** There are states, but no behaviour within the constraints is fair, so every liveness property holds. */
  readonly noFairBehaviour: boolean;
  /** A path to a state that is on no fair behaviour, and leads to no step out of the constraints: the spec is not machine closed. */
  readonly deadEnd?: Trace;
  /** A path to a state that is on no fair behaviour within the constraints, and then a step that leaves them. */
  readonly escape?: Trace;
  /** The first path found whose last step, or only state, is outside the constraints. TLC's passes have it only with `coverage`. */
  readonly cutOff?: Trace;
}

export type Verdict = Outcome & {
  readonly distinctStates: number;
  /** Absent if the verdict is not that of Scythe's explicit search. */
  readonly extent?: Extent;
  readonly warnings: readonly Diagnostic[];
  /** For each predicate of `VerifyOptions.reach`, a shortest path to a state that satisfies it, if one was found. */
  readonly witnesses?: readonly (Trace | undefined)[];
  /** The guard holes whose filling fails on TLC unless it is shielded, as TLC evaluates every disjunct of a guard. */
  readonly needShield?: readonly number[];
  /** Of a pass, if it was asked for. */
  readonly coverage?: Coverage;
  /** Of a pass. */
  readonly vacuity?: Vacuity;
};

/** What stands in the holes of a model. A complete spec has no fillings. */
export interface Candidate {
  /** By hole index: a function of the hole's arguments and the current state. */
  readonly fillings: readonly Definition[];
  /** The user's modules with the holes filled, root first, for a checker that reads text. */
  sources(): readonly Source[];
}

/** The candidate of a spec without holes. */
export function asWritten({ spec }: Model): Candidate {
  return { fillings: [], sources: () => [...spec.modules.byName.values()].map((module) => module.span.source) };
}

/** Limits on the explicit search, past which a check is `undecided`. */
export interface SearchBound {
  /** Distinct states. */
  readonly states?: number;
  /** Compound values made during the check. */
  readonly values?: number;
  /** Once one of those is reached, so many random runs are tried too. */
  readonly runs?: number;
}

/** The most steps of a random run, unless that is given. */
export const DEFAULT_DEPTH = 100;

/** How far the breadth-first search came. */
export interface Extent {
  /** The states of the longest of the shortest paths. */
  readonly depth: number;
  /** Initial states and steps, with repeats. One stands for all that are symmetric to it. */
  readonly generated: number;
  /** States that were found and not explored. */
  readonly queued: number;
}

export interface VerifyOptions {
  /** See `Capabilities.bounded`. */
  readonly bound?: SearchBound;
  /**
   * Set during synthesis: any counterexample will do, so look for one before searching everything, and give up as
   * `undecided` after this many times the basic budget.
   */
  readonly effort?: number;
  /**
   * State predicates to find witnesses for. With `effort`, one that has no value in some state is an InputError if the
   * candidate passes without a witness, and no fault of the candidate's.
   */
  readonly reach?: readonly Expr[];
  /** Asks for `Verdict.coverage`, which has a fingerprint with "graph" only. */
  readonly coverage?: "actions" | "graph";
  /** Called many times a second with the number of distinct states so far, and the steps within which no invariant or action property is violated, if that is known. It may throw a LimitError. */
  readonly poll?: (distinctStates: number, safeSteps?: number) => void;
}

/** What a verifier can do beyond giving a verdict. Callers ask this, and never which verifier it is. */
export interface Capabilities {
  /** It heeds `bound` and `effort`, so it can answer `undecided`. */
  readonly bounded: boolean;
  /** It finds witnesses during the one search, which is breadth first, so a violation has those found before it. */
  readonly earlyWitnesses: boolean;
  /** It runs within the thread, so a spare worker can make the same check from the model's text. */
  readonly inProcess: boolean;
}

/** Checks one model, for any number of candidates. A limit other than the budget is thrown as a LimitError. */
export interface Verifier {
  /** For reports. */
  readonly name: "embedded" | "tlc";
  readonly capabilities: Capabilities;
  readonly model: Model;
  verify(candidate: Candidate, options: VerifyOptions): Promise<Verdict>;
}
