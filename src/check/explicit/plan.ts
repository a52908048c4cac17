/** A model compiled for the explicit search. It serves every candidate. */
import { cached } from "../../tla/cached.js";
import type { Compiled, Evaluator } from "../../tla/eval/evaluator.js";
import type { Claim, Model } from "../../tla/model/model.js";
import type { Value } from "../../tla/values/value.js";
import { type Dynamics, dynamicsOf } from "../dynamics/dynamics.js";
import { Liveness } from "../liveness/liveness.js";

export interface Check {
  readonly claim: Claim;
  readonly holds: Compiled<boolean>;
}

/** State predicates read the evaluator's `next`, where a new state is while its step is under way. */
export interface Plan {
  readonly model: Model;
  readonly dynamics: Dynamics;
  readonly invariants: readonly Check[];
  readonly initialProperties: readonly Check[];
  readonly actionProperties: readonly Check[];
  readonly constraints: readonly Check[];
  readonly actionConstraints: readonly Check[];
  readonly view?: Compiled<Value>;
  readonly liveness?: Liveness;
}

/** By evaluator and claim, so that the copies of a model with fewer claims compile none again. */
const checksOf = cached((evaluator: Evaluator) => {
  const compiler = (primed: boolean) =>
    cached((claim: Claim): Check => ({ claim, holds: evaluator.compilePredicate(claim.expr, { primed }) }));
  return { onState: compiler(true), onStep: compiler(false) };
});

export const planFor = cached((model: Model): Plan => {
  const { evaluator } = model;
  const { onState, onStep } = checksOf(evaluator);
  return {
    model,
    dynamics: dynamicsOf(model),
    invariants: model.invariants.map(onState),
    initialProperties: model.initialProperties.map(onState),
    actionProperties: model.actionProperties.map(onStep),
    constraints: model.constraints.map(onState),
    actionConstraints: model.actionConstraints.map(onStep),
    view: model.view && evaluator.compile(model.view, { primed: true, remembered: true }),
    liveness: model.temporalProperties.length > 0 ? new Liveness(model) : undefined,
  };
});
