/** Orders the candidates that pass: the smaller the edit and the more behaviour it leaves, the better. */
import { type Change, costOf } from "./change.js";
import type { Passing, Suspect } from "./problem.js";

/** In units of an edit's cost. */
const PENALTY = {
  /** For each halving of the number of states. */
  halving: 2,
  /** For each action that changes no state. */
  idle: 3,
  /** For traits that are lost: see `Loss`. */
  values: 6,
  updates: 3,
  branches: 6,
  moves: 2,
};

/** What is taken off for an edit that reads what nothing else does. */
const ADOPTION = 2;
/** What is added for an edit of an update, whose states are not those that the spec had. */
const UPDATE = 1.25;

const TRAITS = ["values", "updates", "branches", "moves"] as const;

export function ranked(
  candidates: readonly Passing[],
  suspects: readonly Suspect[],
  adopts: (change: Change) => boolean,
): Passing[] {
  const handicapOf = ({ place }: Change) => suspects.find((it) => it.place === place)?.handicap ?? 0;
  const score = ({ changes, states, actions, loss }: Passing) =>
    costOf(changes) +
    (changes.length === 1 ? handicapOf(changes[0]) : 0) +
    UPDATE * changes.filter(({ place }) => place.variable !== undefined).length -
    ADOPTION * changes.filter(adopts).length +
    PENALTY.idle * actions.filter((action) => !action.changes).length +
    TRAITS.reduce((sum, kind) => sum + PENALTY[kind] * Math.log2(1 + loss[kind]), 0) -
    PENALTY.halving * Math.log2(Math.max(states, 1));
  return candidates.toSorted((a, b) => score(a) - score(b));
}

/** Whether it has certainly lost a value, an update or a branch, so that it may only hide the fault. */
export function isDoubtful({ loss }: Passing): boolean {
  return Math.max(loss.values, loss.updates, loss.branches) >= 1;
}
