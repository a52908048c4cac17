/** Says what a guard would have to tell apart, where no good repair was found. */

import { Horizon } from "../tla/roles/viewpoint.js";
import type { Expr } from "../tla/syntax/ast.js";
import { childrenOf } from "../tla/syntax/tree.js";
import { FAILED, type Value } from "../tla/values/value.js";
import type { RepairContext } from "./context.js";
import type { RepairPlace } from "./places.js";
import type { PlaceEvaluation } from "./replay/mutant-schema.js";

/** Of the good runs, in one place. */
const MAX_EVALUATIONS = 300;

export interface Dilemma {
  readonly place: RepairPlace;
  /** What the process sees where the step leads to the violation, and in the most similar step of a good run. */
  readonly views: readonly { readonly expr: Expr; readonly wrong: Value; readonly right: Value }[];
  /** The variables in which those two states differ. */
  readonly differing: readonly string[];
}

/** It is about the most suspect action that good runs take too. */
export function dilemmaOf({ cache, suspects, failures, goodRuns, editSpace }: RepairContext): Dilemma | undefined {
  const schema = cache.schemaOf(0);
  const evaluationsIn = (place: RepairPlace, work: () => unknown) => {
    const evaluations: PlaceEvaluation[] = [];
    const { current, next } = schema.model.evaluator;
    schema.observing((occurrence, args) => {
      if (occurrence.place === place)
        evaluations.push({ occurrence, args, current: current.slice(), next: next.slice() });
    }, work);
    return evaluations;
  };
  for (const { place } of suspects.filter((it) => it.place.kind === "gap")) {
    const wrong = failures[0]?.ending === "step" && evaluationsIn(place, () => failures[0].refutes([])).at(-1);
    const good = wrong ? evaluationsIn(place, () => goodRuns.follow([])).slice(0, MAX_EVALUATIONS) : [];
    if (!wrong || good.length === 0) continue;
    const vocabulary = editSpace.vocabularyOf(place);
    const seen = vocabulary.blocks
      .filter(
        ({ cost, expr }) => cost === 0 && vocabulary.varies(expr) && vocabulary.horizonOf(expr) <= Horizon.observed,
      )
      .map(({ expr }) => expr);
    const whole = seen.filter((expr) => !childrenOf(expr).some((part, i) => i === 0 && seen.includes(part)));
    const columns = whole.map((by) => {
      schema.apply([{ place, node: place.original, by, cost: 0 }]);
      return [wrong, ...good].map((it) => schema.valueAt(it));
    });
    const distances = good.map((_, i) => columns.filter((values) => values[i + 1] !== values[0]).length);
    const nearest = distances.indexOf(Math.min(...distances));
    const views = whole.map((expr, i) => ({ expr, wrong: columns[i][0], right: columns[i][nearest + 1] }));
    const differing = schema.model.variables.filter(
      ({ index }) => wrong.current[index] !== good[nearest].current[index],
    );
    return {
      place,
      views: views.filter((it) => it.wrong !== FAILED || it.right !== FAILED),
      differing: differing.map(({ name }) => name),
    };
  }
  return undefined;
}
