/** What a change does to its place on the states of the census. It is evidence, and proves nothing. */
import { cached } from "../tla/cached.js";
import { TRUE, type Value } from "../tla/values/value.js";
import type { Change } from "./change.js";
import type { Harness, Sample } from "./harness.js";
import type { Place } from "./places.js";

export interface Effect {
  readonly values: readonly Value[];
  /** The share of the samples on which the place keeps its value. */
  readonly kept: number;
  /** It is a guard that holds only where the old one does. */
  readonly restricts: boolean;
}

/** What the evaluation of one sample counts, in evaluations of actions. */
const SAMPLE_WORK = 0.25;

export function effectsIn(
  harness: Harness,
  samples: ReadonlyMap<Place, readonly Sample[]>,
): (change: Change) => Effect {
  const valuesAt = (place: Place, changes: readonly Change[]) => {
    const own = samples.get(place) ?? [];
    harness.wear(changes);
    harness.evaluations += own.length * SAMPLE_WORK;
    return own.map((sample) => harness.valueAt(sample));
  };
  const originals = cached((place: Place) => valuesAt(place, []));
  return cached((change: Change) => {
    const { place } = change;
    const [before, values] = [originals(place), valuesAt(place, [change])];
    const kept = values.filter((value, i) => value === before[i]).length / Math.max(values.length, 1);
    const isGuard = place.kind === "gap" || place.kind === "guard";
    return { values, kept, restricts: isGuard && values.length > 0 && implies(values, before) };
  });
}

/** Whether it seems to allow no step at all. */
export function blocks({ restricts, values, kept }: Effect): boolean {
  return restricts && kept < 1 && !values.includes(TRUE);
}

/** Whether it seems to allow nothing that `other`, of the same place, does not. */
export function isWithin(effect: Effect, other: Effect): boolean {
  return effect.restricts && other.restricts && implies(effect.values, other.values);
}

export function isTwin(a: Effect, b: Effect): boolean {
  return a.values.length > 0 && a.values.every((value, i) => value === b.values[i]);
}

function implies(a: readonly Value[], b: readonly Value[]): boolean {
  return a.every((value, i) => value !== TRUE || b[i] === TRUE);
}
