/** What a change does to the values of its place in the state sample. It orders the search, and proves nothing. */
import { cached } from "../../tla/cached.js";
import { TRUE, type Value } from "../../tla/values/value.js";
import type { Change } from "../change.js";
import type { Place } from "../places.js";
import type { MutantSchema } from "./mutant-schema.js";
import type { StateSample } from "./state-sample.js";

export interface Effect {
  /** One for each sampled evaluation of the place. */
  readonly values: readonly Value[];
  /** The share of them that are the same as without the change. */
  readonly kept: number;
  /** The place is a guard, and holds only where the old one does. */
  readonly restricts: boolean;
}

export function effectsIn(schema: MutantSchema, { evaluations }: StateSample): (change: Change) => Effect {
  const valuesAt = (place: Place, changes: readonly Change[]) => {
    schema.apply(changes);
    return (evaluations.get(place) ?? []).map((evaluation) => schema.valueAt(evaluation));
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

/** Whether the guard was true somewhere in the sample, and the new one is true nowhere. */
export function disables({ restricts, values, kept }: Effect): boolean {
  return restricts && kept < 1 && !values.includes(TRUE);
}

/** Of two guards in one place: whether the first is true only where the second is. */
export function isStricter(effect: Effect, other: Effect): boolean {
  return effect.restricts && other.restricts && implies(effect.values, other.values);
}

/** Observational equivalence of two changes in one place. */
export function isEquivalent(a: Effect, b: Effect): boolean {
  return a.values.length > 0 && a.values.every((value, i) => value === b.values[i]);
}

function implies(a: readonly Value[], b: readonly Value[]): boolean {
  return a.every((value, i) => value !== TRUE || b[i] === TRUE);
}
