/** A model compiled for the explicit search. It serves every candidate. */

import { cached } from "../../tla/cached.js";
import type { Compiled, Evaluator } from "../../tla/eval/evaluator.js";
import type { Claim, Model } from "../../tla/model/model.js";
import { factsOf, has, IMPURE, UNREPEATABLE } from "../../tla/semantics/facts.js";
import type { Definition, Expr } from "../../tla/semantics/ir.js";
import type { Value } from "../../tla/values/value.js";
import { type Dynamics, dynamicsOf } from "../dynamics/dynamics.js";
import { atomsOf, goalsOf } from "../liveness/goals.js";
import { Liveness } from "../liveness/liveness.js";

export interface CompiledClaim {
  readonly claim: Claim;
  readonly holds: Compiled<boolean>;
}

/** State predicates read the evaluator's `next`, where a new state is while its step is under way. */
export interface Plan {
  readonly model: Model;
  readonly dynamics: Dynamics;
  readonly invariants: readonly CompiledClaim[];
  readonly initialProperties: readonly CompiledClaim[];
  readonly actionProperties: readonly CompiledClaim[];
  readonly constraints: readonly CompiledClaim[];
  readonly actionConstraints: readonly CompiledClaim[];
  readonly view?: Compiled<Value>;
  readonly liveness?: Liveness;
}

/** By evaluator and claim, so that the copies of a model with fewer claims compile none again. */
const checksOf = cached((evaluator: Evaluator) => {
  const compiler = (primed: boolean) =>
    cached((claim: Claim): CompiledClaim => ({ claim, holds: evaluator.compilePredicate(claim.expr, { primed }) }));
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

/** Every formula on states and steps. */
export const searchFormulasOf = cached((model: Model): readonly Expr[] => {
  const { behaviours, invariants, initialProperties, actionProperties, constraints, actionConstraints } = model;
  const claims = [...invariants, ...initialProperties, ...actionProperties, ...constraints, ...actionConstraints];
  return [
    ...(behaviours ? [behaviours.init, behaviours.next] : []),
    ...claims.map(({ expr }) => expr),
    ...atomsOf(goalsOf(model)),
  ];
});

/** Whether nothing in the model can show in which order states are visited, or that some are left out. */
export function isOrderFree(model: Model, fillings: readonly Definition[]): boolean {
  return model.view === undefined && model.postconditions.length === 0 && isPure(model, fillings);
}

/** Whether its formulas on states and steps have no effects, and read nothing but those. */
export function isPure(model: Model, fillings: readonly Definition[]): boolean {
  return !hasFlag(model, fillings, IMPURE);
}

/** Whether those formulas have the same value whenever they are evaluated on the same states. They may print. */
export function isRepeatable(model: Model): boolean {
  return !hasFlag(model, [], UNREPEATABLE);
}

function hasFlag(model: Model, fillings: readonly Definition[], flags: number): boolean {
  const formulas = [
    ...searchFormulasOf(model),
    ...fillings.map(({ body }) => body),
    ...(model.view ? [model.view] : []),
  ];
  return formulas.some((expr) => has(factsOf(expr), flags));
}
