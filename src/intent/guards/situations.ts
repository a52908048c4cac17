/** Numbers the situations of some guards. Two evaluations of a guard are one situation if its process sees the same in both. */

import type { Interpretation } from "../../sketch/grammar/grammar.js";
import type { Sketch } from "../../sketch/sketch.js";
import type { Model } from "../../tla/model/model.js";
import { cell, TUPLE } from "../../tla/values/heap.js";
import type { Value } from "../../tla/values/value.js";
import { type Quantities, Valuation } from "./quantities.js";

export class Situations {
  /** By situation. */
  readonly holes: number[] = [];
  private readonly representatives: Interpretation[] = [];
  private readonly numbers = new Map<Value, number>();

  /** `modelOf` gives the model of an instance. */
  constructor(
    private readonly sketch: Sketch,
    readonly quantities: ReadonlyMap<number, Quantities>,
    private readonly modelOf: (instance: number) => Model,
  ) {}

  /** Of an evaluation in the current state of the main model. */
  here(hole: number, args: readonly Value[]): number {
    const { current } = this.modelOf(0).evaluator;
    const { variables } = this.sketch.holes[hole].grammar;
    const at = () => ({ instance: 0, values: [...variables.map((index) => current[index]), ...args] });
    return this.intern(hole, new Valuation(0, args, () => {}), at);
  }

  at(hole: number, at: Interpretation): number {
    return this.intern(hole, this.valuationAt(hole, at), () => at);
  }

  valuationOf(situation: number): Valuation {
    return this.valuationAt(this.holes[situation], this.representatives[situation]);
  }

  private valuationAt(hole: number, { instance, values }: Interpretation): Valuation {
    const { current } = this.modelOf(instance).evaluator;
    const { variables } = this.sketch.holes[hole].grammar;
    return new Valuation(instance, values.slice(variables.length), () => {
      for (let i = 0; i < variables.length; i++) current[variables[i]] = values[i];
    });
  }

  private intern(hole: number, valuation: Valuation, at: () => Interpretation): number {
    const seen = [hole, valuation.instance];
    for (const quantity of (this.quantities.get(hole) as Quantities).observables)
      seen.push(quantity.valueIn(valuation));
    const key = cell(TUPLE, seen);
    let situation = this.numbers.get(key);
    if (situation === undefined) {
      situation = this.holes.push(hole) - 1;
      this.representatives.push(at());
      this.numbers.set(key, situation);
    }
    return situation;
  }
}

/** That a guard is true, or false, in a situation. */
export type Decision = number;

export const decision = (situation: number, truth: boolean): Decision => 2 * situation + Number(truth);

/** Decisions that no right completion makes all of. */
export type Nogood = readonly Decision[];
