/** Refuses a model whose verdict does not follow from its behaviours alone, as no counterexample could be generalized. */
import { InputError } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import { Flag, factsOf, has } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/semantics/ir.js";

/** `reach` are the predicates to reach. */
export function requireReplayable(model: Model, reach: readonly Expr[]): void {
  const [postcondition] = model.postconditions;
  if (postcondition !== undefined) {
    const hint = "Give the sketch a cfg without it, and check the completed spec.";
    throw new InputError("unsupported", "Synthesis does not support POSTCONDITION.", postcondition.expr.span, hint);
  }
  const { behaviours, invariants, actionProperties, temporalProperties } = model;
  const claims = [...invariants, ...actionProperties, ...temporalProperties].map(({ expr }) => expr);
  const formulas = [...(behaviours ? [behaviours.init, behaviours.next, ...behaviours.fairness] : []), ...claims];
  const unsteady = [...formulas, ...reach].find((expr) => has(factsOf(expr), Flag.volatile | Flag.random));
  if (unsteady !== undefined) {
    const message = "Synthesis does not support TLCGet, TLCSet, Trace or random operators in this formula.";
    throw new InputError("unsupported", message, unsteady.span, "They may stand in constants and in a CONSTRAINT.");
  }
}
