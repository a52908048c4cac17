/** What a search takes, and what it tells its caller. */

import type { StatedRun } from "../check/stated-runs.js";
import type { IdleHole, Trace, Verdict } from "../check/verifier.js";
import type { Reduction } from "../enumerate/reduction.js";
import type { Grammar, Term } from "../sketch/grammar/grammar.js";
import type { Expr } from "../tla/semantics/ir.js";
import type { Constraint } from "./constraint.js";

export interface SearchProgress {
  /** The bound on the total size of the expressions. */
  readonly size: number;
  /** Expressions built. */
  readonly generated: number;
  /** Candidates given to a verifier. */
  readonly modelChecked: number;
  /** Candidates whose check was put off at its budget, and is still undecided. */
  readonly postponed: number;
  /** Which of the sketch's models is being checked, and its distinct states so far. */
  readonly instance: number;
  readonly states: number;
}

export interface CegisOptions {
  readonly reduction: Reduction;
  /** State predicates of the main model. A completion is right only if it reaches each there. */
  readonly reach?: readonly Expr[];
  /** Go on after the first completion. The main verdict of each then has a fingerprint. */
  readonly several?: boolean;
  /** By hole, a part of its grammar to search instead. */
  readonly grammars?: readonly Grammar[];
  /** Go on after each completion, with those that meet the constraint which this gives. Exhaustion then proves nothing. */
  awayFrom?(completion: Accepted): Constraint;
  /** The memory that the expressions may take, in bytes. */
  readonly maxBytes?: number;
  /** Take completions by size alone, even if they leave a hole idle. */
  readonly acceptIdle?: boolean;
  /** The last word on a completion that has passed. One that it refuses is passed over with all that share its graph. */
  isRight?(completion: Accepted): Promise<boolean>;
  /** Called many times a second. It stops the search by throwing. */
  poll(progress: SearchProgress): void;
}

/** A completion that is right. */
export interface Accepted {
  readonly status: "solved";
  readonly terms: readonly Term[];
  /** No completion of a smaller total size is right, not even one that leaves a hole idle. */
  readonly least: boolean;
  /** One for each verifier. The first has coverage. */
  readonly verdicts: readonly Verdict[];
  /** The holes that are idle on every instance. */
  readonly idle: readonly IdleHole[];
}

/** Why a candidate is wrong. */
export interface Refutation {
  readonly terms: readonly Term[];
  readonly instance: number;
  /** It is "ok" if the candidate only misses a predicate. */
  readonly verdict: Verdict;
  /** The position in `reach` of that predicate. */
  readonly lost?: number;
  /** The stated run that it is at odds with, if it passes but for that. */
  readonly run?: StatedRun;
  /** Every right completion meets it, and the candidate does not. */
  readonly constraint: Constraint;
}

/** `work` is all that the search has done: the same on every machine, in units of very roughly a millisecond. */
export type SearchEvent = { readonly work: number } & (
  | { readonly kind: "working" }
  | { readonly kind: "refuted"; readonly refutation: Refutation }
  /** Its check was put off. The trace leads to one of its deepest states. */
  | { readonly kind: "postponed"; readonly terms: readonly Term[]; readonly instance: number; readonly trace: Trace }
  /** It leaves a hole idle, so a better one is looked for. A caller that stops now may use it. */
  | { readonly kind: "held"; readonly completion: Accepted }
  | { readonly kind: "accepted"; readonly completion: Accepted }
);

/** With `several`, or if none was accepted: no other completion is right. */
export interface Exhausted {
  readonly status: "unrealizable";
  /** A failure that no hole has a part in, if that is the reason. */
  readonly regardless?: Refutation;
  /** If some completion passes vacuously, what is wrong with the first: see `objectionTo`. */
  readonly vacuous?: string;
}

export type SearchOutcome = Accepted | Exhausted;
