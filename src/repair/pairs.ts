/** Two edits: a first that cures some of the ways to go wrong, and then one for what remains. */
import { LEAST_COST, MAX_KEPT_COST } from "./catalogue.js";
import type { Change } from "./change.js";
import { blocks, type Effect, isTwin } from "./effect.js";
import type { Place } from "./places.js";
import { ranked } from "./ranking.js";
import type { Strategy, Workshop } from "./workshop.js";

/** In units of an edit's cost: to cure none of the failures, and to change every value of its place. */
const PENALTY = { uncured: 5, altered: 3 };
/** A first edit with which this many pairs were refused is taken to be their fault. */
const MAX_REFUSALS = 4;
const MAX_ROUNDS = 12;

interface Opening {
  readonly change: Change;
  /** The lower, the sooner and further it is followed up. */
  readonly score: number;
  /** The cost of the second edits to try next. */
  next: number;
  refusals: number;
}

export async function* pairs(workshop: Workshop): Strategy {
  const { progress } = workshop;
  const openings: Opening[] = [];
  yield* gather(workshop, openings);
  openings.sort((a, b) => a.score - b.score);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const [rank, opening] of openings.entries()) {
      // Each round takes in twice as many first edits, and a second edit may cost one more.
      const bound = Math.min(
        LEAST_COST + 2 + round - Math.floor(Math.log2(rank + 4) - 2),
        MAX_KEPT_COST + (rank < 4 ? 1 : 0),
      );
      const { change } = opening;
      while (opening.next <= bound && opening.refusals < MAX_REFUSALS) {
        const { refused } = progress;
        yield* workshop.sweep([change], placesLeft(workshop, change), opening.next++);
        opening.refusals += Math.min(progress.refused - refused, MAX_REFUSALS / 2);
        if (workshop.passing.length > 0) yield* improve(workshop);
      }
    }
  }
}

/** The changes that escape the checker's counterexample, one for each effect. */
async function* gather(workshop: Workshop, openings: Opening[]): Strategy {
  const { pool, failures, catalogue, effectOf } = workshop;
  const [first] = failures;
  for (const place of first ? pool.consulted(first, []) : []) {
    const effects: Effect[] = [];
    for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++) {
      for (const change of catalogue.changes(place, cost)) {
        if (pool.refutes(first, [change])) continue;
        const effect = effectOf(change);
        if (blocks(effect) || effects.some((other) => isTwin(effect, other))) continue;
        effects.push(effect);
        const uncured = pool.cases.filter((it) => pool.refutes(it, [change])).length / pool.cases.length;
        const score = cost + PENALTY.uncured * uncured + PENALTY.altered * (1 - effect.kept);
        if (uncured > 0) openings.push({ change, score, next: LEAST_COST, refusals: 0 });
        yield;
      }
    }
  }
}

/** The places that have a part in every known failure of the spec with one change. */
function placesLeft({ pool }: Workshop, change: Change): Place[] {
  const [first = [], ...others] = pool.cases
    .filter((it) => pool.refutes(it, [change]))
    .map((it) => pool.consulted(it, [change]));
  return first.filter((place) => place !== change.place && others.every((places) => places.includes(place)));
}

const improved = new WeakSet<Change>();

/** The pair that is found first may only hide one fault, so each of its edits gets a better partner if there is one. */
async function* improve(workshop: Workshop): Strategy {
  for (;;) {
    const change = ranked(workshop.passing)[0]?.changes.findLast((it) => !improved.has(it));
    if (change === undefined) return;
    improved.add(change);
    for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++)
      yield* workshop.sweep([change], placesLeft(workshop, change), cost);
  }
}
