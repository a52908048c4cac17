/** Orders the candidates that pass: the smaller the edit and the more behaviour it leaves, the better. */
import { costOf } from "./change.js";
import type { Passing } from "./problem.js";

/** In units of an edit's cost. */
const PENALTY = {
  /** For each halving of the number of states. */
  halving: 2,
  /** For each action that changes no state. */
  idle: 3,
  /** For traits that are lost: see `Loss`. */
  values: 4,
  updates: 3,
  branches: 4,
  moves: 2,
};

export function ranked(candidates: readonly Passing[]): Passing[] {
  const score = (candidate: Passing) =>
    costOf(candidate.changes) + damageOf(candidate) - PENALTY.halving * Math.log2(Math.max(candidate.states, 1));
  return candidates.toSorted((a, b) => score(a) - score(b));
}

/** What it counts against a candidate that there are things which it never does. */
export function damageOf({ actions, loss }: Passing): number {
  const lost = (["values", "updates", "branches", "moves"] as const).map(
    (kind) => PENALTY[kind] * Math.log2(1 + loss[kind]),
  );
  return lost.reduce((sum, part) => sum + part, PENALTY.idle * actions.filter(({ changes }) => !changes).length);
}
