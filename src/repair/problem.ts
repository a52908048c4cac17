/** What a search for repairs takes and gives. */

import type { ActionUse, Verdict, Verifier } from "../check/verifier.js";
import type { Reduction } from "../enumerate/reduction.js";
import type { NeighbourVerdict } from "../intent/checker.js";
import type { Difference } from "../intent/difference.js";
import type { Edit } from "../results/repair.js";
import type { Model } from "../tla/model/model.js";
import type { RoleOptions } from "../tla/roles/annotations.js";
import type { Expr } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Source } from "../tla/source.js";
import type { Module } from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import type { CandidateEdit } from "./change.js";
import type { Following } from "./replay/good-runs.js";

export interface Problem {
  readonly modules: Modules;
  /** Those of them that are the user's. */
  readonly editable: readonly Module[];
  /** The main cfg, then those of the extra checks. */
  readonly configs: readonly Config[];
  /** The only definitions to edit, with those that they use. */
  readonly actions?: readonly string[];
  /** The most repairs to give. */
  readonly solutions: number;
  /** Give also those that are nearly as good as the first, if that takes little. */
  readonly wantsAlternatives: boolean;
  /** Only size counts, as `--prefer smallest` asks. */
  readonly wantsSmallest: boolean;
  readonly reduction: Reduction;
  readonly roles: RoleOptions;
  readonly checksNeighbours: boolean;
  /** The state predicates that a repair must reach on the main instance. */
  reach(model: Model): readonly Expr[];
  /** Who has the last word on the text of a repair. */
  verifierOf(model: Model, instance: number): Promise<Verifier>;
  /** The last word on a text that has passed under these cfgs in this thread. */
  isRight(sources: readonly Source[], configs: readonly Config[]): Promise<boolean>;
  /** Whether time is running out, so that a repair in hand is not to be bettered. */
  isLate(): boolean;
  /** Called many times a second. It stops the search by throwing. */
  poll(progress: RepairProgress): void;
}

export interface RepairProgress {
  /** The places that an edit may change. */
  places: number;
  /** The greatest cost of the edits so far. */
  size: number;
  /** Candidates that were replayed, with one edit and with two. */
  singles: number;
  pairs: number;
  /** Sketches that went to the synthesizer. */
  sketches: number;
  modelChecked: number;
  /** Candidates that passed, but in a way that is no repair. */
  refused: number;
  /** Candidates whose check was put off, and is still undecided. */
  postponed: number;
  /** Which cfg is being checked, and its distinct states so far. */
  instance: number;
  states: number;
}

/** A verdict against the spec with some changes, on one instance. */
export interface EditRefutation {
  readonly changes: readonly CandidateEdit[];
  readonly instance: number;
  readonly model: Model;
  readonly verdict: Exclude<Verdict, { status: "ok" }>;
}

/** Changes with which the main instance passes. */
export interface Passing {
  readonly changes: readonly CandidateEdit[];
  readonly states: number;
  readonly actions: readonly ActionUse[];
  readonly following: Following;
  /** How many events of the good runs it never has, and how many it has that they lack. */
  readonly lost: number;
  readonly gained: number;
}

/** A repair whose text has passed every instance. */
export interface Certified extends Passing {
  readonly neighbours: readonly NeighbourVerdict[];
  /** Those of its changes that read or touch what their process cannot. */
  readonly beyond: readonly CandidateEdit[];
  /** Of each but the first: how it differs from that. */
  readonly difference?: Difference;
  /** In the place of `changes`: what it does to the steps of a PlusCal algorithm. */
  readonly restructuring?: readonly Edit[];
  /** All modules, in the order of `Problem.modules`. */
  readonly sources: readonly Source[];
  readonly checks: readonly { readonly verifier: Verifier; readonly verdict: Verdict }[];
}

/**
 * The search counts work instead of reading a clock, so that its answer is the same on every machine. One unit is very
 * roughly a millisecond. These are estimates of what each thing takes; they only share out the search's time.
 */
export const WORK = {
  // In a replay: to compile a change, to begin, to evaluate an action, and to evaluate one place.
  compilation: 0.35,
  replay: 0.02,
  action: 0.006,
  value: 0.0015,
  /** To make a change and look for clues to it. */
  clue: 0.02,
  // In a model check: to build the model, and between two polls.
  model: 25,
  poll: 0.7,
  /** To load a sketch, with its derived grammar. */
  sketch: 100,
  /** To verify the text of a candidate, if that fails. */
  certification: 100,
};

/** Whether the failure is about the constants or an initial state alone, which no edit of an action can mend. */
export function takesNoStep({ verdict }: Pick<EditRefutation, "verdict">): boolean {
  const { steps, loop } = verdict.trace;
  const isOfState = verdict.status === "violated" && ["invariant", "property"].includes(verdict.violation.kind);
  return steps.length === 0 || (steps.length === 1 && loop === undefined && isOfState);
}
