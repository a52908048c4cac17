/** Spectrum-based fault localization: a place is suspect if failing traces evaluate it, and others seldom do. */
import type { RepairPlace } from "./places.js";
import type { TraceReplay } from "./replay/trace-replay.js";

export interface Suspect {
  readonly place: RepairPlace;
  /** From 0 to 1. */
  readonly suspicion: number;
  /** It is nearly as suspect as any. */
  readonly isLikely: boolean;
  /** Every known failure evaluates it, so one edit there may be enough. */
  readonly isInAll: boolean;
}

/** The share of the suspicion that comes from being evaluated late in a counterexample. */
const LATENESS = 0.2;
const NEARLY = 0.125;

/** Most suspect first, by Ochiai's coefficient, with the failures together weighing as much as the successes. */
export function localize(failures: readonly TraceReplay[], successes: readonly TraceReplay[]): Suspect[] {
  const [bad, good] = [failures, successes].map((traces) => traces.map((trace) => trace.placesEvaluated([])));
  const mean = (spectra: readonly RepairPlace[][], score: (places: readonly RepairPlace[]) => number) =>
    spectra.reduce((sum, places) => sum + score(places), 0) / Math.max(spectra.length, 1);
  const suspects = [...new Set(bad.flat())].map((place) => {
    const [failing, passing] = [bad, good].map((spectra) => mean(spectra, (places) => Number(places.includes(place))));
    const lateness = mean(bad, (places) => (places.includes(place) ? 1 - places.indexOf(place) / places.length : 0));
    const suspicion = ((1 - LATENESS) * failing) / Math.sqrt(failing + passing) + LATENESS * lateness;
    return { place, suspicion, isInAll: failing === 1 };
  });
  suspects.sort((a, b) => b.suspicion - a.suspicion);
  const top = suspects[0]?.suspicion;
  return suspects.map((it) => ({ ...it, isLikely: top - it.suspicion < NEARLY }));
}
