/** Two edits: a first that cures some of the ways to go wrong, and then one for what remains. */
import { cached } from "../tla/cached.js";
import { LEAST_COST, MAX_KEPT_COST } from "./catalogue.js";
import type { Change } from "./change.js";
import { blocks, type Effect, isTwin } from "./effect.js";
import type { Place } from "./places.js";
import type { Strategy, Workshop } from "./workshop.js";

/** In units of an edit's cost: to cure none of the failures, and to change every value of its place. */
const PENALTY = { uncured: 5, altered: 3 };
/** A first edit with which this many pairs were refused is taken to be their fault. */
const MAX_REFUSALS = 4;
const MAX_ROUNDS = 12;
/** By round, the costs of the first edits that join in. */
const GATHERED = [[2, 3], [], [4], [], [5]];
/** So many first edits lead. */
const FAVOURITES = 4;
/** A first edit is judged by the spec's own failures, and this many of other candidates. */
const RECENT_CASES = 8;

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
  const effects = cached((_: Place): Effect[] => []);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const cost of GATHERED[round] ?? []) yield* gather(workshop, cost, effects, openings);
    openings.sort((a, b) => a.score - b.score);
    for (const [rank, opening] of openings.entries()) {
      // Each round takes in twice as many first edits, and a second edit may cost one more.
      const reach = LEAST_COST + 1 + round - Math.floor(Math.log2(rank / FAVOURITES + 1));
      const bound = Math.min(reach, MAX_KEPT_COST + (rank < FAVOURITES ? 1 : 0));
      const { change } = opening;
      while (opening.next <= bound && opening.refusals < MAX_REFUSALS) {
        const { refused } = progress;
        yield* workshop.sweep([change], placesLeft(workshop, change), opening.next++);
        opening.refusals += Math.min(progress.refused - refused, MAX_REFUSALS / 2);
        yield* improve(workshop);
      }
    }
  }
}

/** Adds the changes of one cost that escape the first or the last failure of the spec, one for each effect. */
async function* gather(
  workshop: Workshop,
  cost: number,
  effects: (place: Place) => Effect[],
  openings: Opening[],
): Strategy {
  const { pool, failures, catalogue, effectOf } = workshop;
  const targets = failures.filter((_, i) => i === 0 || i === failures.length - 1);
  const cases = [...new Set([...failures, ...pool.cases.slice(0, RECENT_CASES)])];
  for (const place of new Set(targets.flatMap((it) => pool.consulted(it, [])))) {
    for (const change of catalogue.changes(place, cost)) {
      yield;
      if (targets.every((it) => pool.refutes(it, [change]))) continue;
      const effect = effectOf(change);
      if (blocks(effect) || effects(place).some((other) => isTwin(effect, other))) continue;
      effects(place).push(effect);
      const uncured = cases.filter((it) => pool.refutes(it, [change])).length / cases.length;
      const score = cost + PENALTY.uncured * uncured + PENALTY.altered * (1 - effect.kept);
      if (!pool.admits([change])) openings.push({ change, score, next: LEAST_COST, refusals: 0 });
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
    const best = workshop.ranking.find(({ changes }) => changes.length > 1);
    const change = best?.changes.findLast((it) => !improved.has(it));
    if (change === undefined) return;
    improved.add(change);
    for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++)
      yield* workshop.sweep([change], placesLeft(workshop, change), cost);
  }
}
