/** Ranks places by their part in the behaviours that go wrong. */
import type { Place } from "./places.js";
import type { Case, Pool } from "./pool.js";
import type { Suspect } from "./problem.js";

/** How much it counts that a place is evaluated late in a counterexample. */
const LATENESS = 0.2;
const HANDICAP = { slope: 8, most: 2 };

/** Most suspect first, by Ochiai's coefficient, with both kinds of behaviour weighing the same. */
export function suspectsOf(pool: Pool, failures: readonly Case[], successes: readonly Case[]): Suspect[] {
  const [bad, good] = [failures, successes].map((cases) => cases.map((it) => pool.consulted(it, [])));
  const share = (runs: readonly Place[][], weight: (places: readonly Place[]) => number) =>
    runs.reduce((sum, places) => sum + weight(places), 0) / Math.max(runs.length, 1);
  const suspects = [...new Set(bad.flat())].map((place) => {
    const [failing, passing] = [bad, good].map((runs) => share(runs, (places) => (places.includes(place) ? 1 : 0)));
    const lateness = share(bad, (places) => (places.includes(place) ? 1 - places.indexOf(place) / places.length : 0));
    const suspicion = ((1 - LATENESS) * failing) / Math.sqrt(failing + passing) + LATENESS * lateness;
    return { place, suspicion, isInAll: bad.every((places) => places.includes(place)) };
  });
  suspects.sort((a, b) => b.suspicion - a.suspicion);
  const top = suspects[0]?.suspicion;
  return suspects.map((it) => ({ ...it, handicap: Math.min(HANDICAP.slope * (top - it.suspicion), HANDICAP.most) }));
}
