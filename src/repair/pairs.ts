/** Repairs of two edits: a first that cures some of the ways to go wrong, and then a second for what remains. */
import { cached } from "../tla/cached.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";
import type { RepairContext } from "./context.js";
import { LEAST_COST, MAX_KEPT_COST } from "./mutations/edit-space.js";
import type { RepairPlace } from "./places.js";
import { disables, type Effect, isEquivalent } from "./replay/state-sample.js";

// These only order the search, and share out its work.

/** Added to a first edit's cost if it cures none of the failures, and if it alters every value of its place. */
const PENALTY = { uncured: 5, altered: 3 };
/** A first edit with which this many pairs were refused is taken to be the cause. */
const MAX_REFUSALS = 4;
const MAX_ROUNDS = 12;
/** By round, the costs of the first edits that join in. */
const JOINING = [[2, 3], [], [4], [], [5]];
/** So many of the best first edits get the dearest second edits. */
const FAVOURITES = 4;
/** A first edit is scored on the spec's own failures, and this many counterexamples of other candidates. */
const RECENT_COUNTEREXAMPLES = 8;

interface FirstEdit {
  readonly change: CandidateEdit;
  /** The lower, the sooner and further it is followed up. */
  readonly score: number;
  /** The cost of the second edits to try next. */
  nextCost: number;
  refusals: number;
}

export async function* pairs(candidates: Candidates): Strategy {
  const { context, refused } = candidates;
  const firsts: FirstEdit[] = [];
  const effects = cached((_: RepairPlace): Effect[] => []);
  const improved = new Set<CandidateEdit>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const cost of JOINING[round] ?? []) yield* addFirstEdits(candidates, cost, effects, firsts);
    firsts.sort((a, b) => a.score - b.score);
    for (const [rank, first] of firsts.entries()) {
      // Each round takes in twice as many first edits, and a second edit may cost one more.
      const dearest = LEAST_COST + 1 + round - Math.floor(Math.log2(rank / FAVOURITES + 1));
      const bound = Math.min(dearest, MAX_KEPT_COST + (rank < FAVOURITES ? 1 : 0));
      const { change } = first;
      while (first.nextCost <= bound && first.refusals < MAX_REFUSALS) {
        const before = refused.length;
        yield* candidates.sweep([change], placesLeft(context, change), first.nextCost++);
        first.refusals += Math.min(refused.length - before, MAX_REFUSALS / 2);
        yield* improve(candidates, improved);
      }
    }
  }
}

/** Adds the changes of one cost that escape the first or the last failure of the spec, one for each effect. */
async function* addFirstEdits(
  candidates: Candidates,
  cost: number,
  effects: (place: RepairPlace) => Effect[],
  firsts: FirstEdit[],
): Strategy {
  const { cache, failures, editSpace, effectOf } = candidates.context;
  const targets = failures.filter((_, i) => i === 0 || i === failures.length - 1);
  const tests = [...new Set([...failures, ...cache.counterexamples.slice(0, RECENT_COUNTEREXAMPLES)])];
  for (const place of new Set(targets.flatMap((it) => it.placesEvaluated([])))) {
    for (const change of editSpace.changes(place, cost)) {
      yield;
      if (!candidates.mayWrite(change) || targets.every((it) => it.refutes([change]))) continue;
      const effect = effectOf(change);
      if (disables(effect) || effects(place).some((other) => isEquivalent(effect, other))) continue;
      effects(place).push(effect);
      const uncured = tests.filter((it) => it.refutes([change])).length / tests.length;
      const score = cost + PENALTY.uncured * uncured + PENALTY.altered * (1 - effect.kept);
      if (!cache.admits([change])) firsts.push({ change, score, nextCost: LEAST_COST, refusals: 0 });
    }
  }
}

/** The places that every known failure of the spec with one change evaluates. */
function placesLeft({ cache }: RepairContext, change: CandidateEdit): RepairPlace[] {
  const [first = [], ...others] = cache.counterexamples
    .filter((it) => it.refutes([change]))
    .map((it) => it.placesEvaluated([change]));
  return first.filter((place) => place !== change.place && others.every((places) => places.includes(place)));
}

/** One edit of the best pair may only hide its fault, so each of the two is tried with other partners. */
async function* improve(candidates: Candidates, improved: Set<CandidateEdit>): Strategy {
  for (;;) {
    const best = candidates.passing.find(({ changes }) => changes.length > 1);
    const change = best?.changes.findLast((it) => !improved.has(it));
    if (change === undefined) return;
    improved.add(change);
    for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++)
      yield* candidates.sweep([change], placesLeft(candidates.context, change), cost);
  }
}
