/** What a search of a model evaluates. */
import { cached } from "../tla/cached.js";
import type { Model } from "../tla/model/model.js";
import { factsOf, IMPURE } from "../tla/semantics/facts.js";
import type { Definition, Expr } from "../tla/semantics/ir.js";
import { atomsOf, goalsOf } from "./liveness/goals.js";

/** Every formula on states and steps. */
export const formulasOf = cached((model: Model): readonly Expr[] => {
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
  const formulas = [...formulasOf(model), ...fillings.map(({ body }) => body)];
  return (
    model.view === undefined &&
    model.postconditions.length === 0 &&
    formulas.every((expr) => (factsOf(expr).flags & IMPURE) === 0)
  );
}
