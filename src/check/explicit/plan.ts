/** A model compiled for the explicit search. It serves every candidate. */
import { cached } from "../../tla/cached.js";
import type { Compiled } from "../../tla/eval/evaluator.js";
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

export const planFor = cached((model: Model): Plan => {
  const { evaluator } = model;
  const checks = (claims: readonly Claim[], primed: boolean) =>
    claims.map((claim) => ({ claim, holds: evaluator.compilePredicate(claim.expr, { primed }) }));
  return {
    model,
    dynamics: dynamicsOf(model),
    invariants: checks(model.invariants, true),
    initialProperties: checks(model.initialProperties, true),
    actionProperties: checks(model.actionProperties, false),
    constraints: checks(model.constraints, true),
    actionConstraints: checks(model.actionConstraints, false),
    view: model.view && evaluator.compile(model.view, { primed: true, remembered: true }),
    liveness: model.temporalProperties.length > 0 ? new Liveness(model) : undefined,
  };
});
