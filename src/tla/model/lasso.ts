/** The truth of temporal formulas on one behaviour that ends in a cycle. */
import { cached } from "../cached.js";
import { type Evaluator, NO_ARGUMENTS } from "../eval/evaluator.js";
import type { Expr } from "../semantics/ir.js";
import type { Value } from "../values/value.js";
import { whole } from "./closure.js";
import type { Claim, Model } from "./model.js";
import { type Temporal, temporalFormula } from "./temporal.js";

/** Positions from 0 to `length - 1`, after which comes `start` again. If `start` is the last position, it stutters. */
export interface Lasso {
  readonly length: number;
  readonly start: number;
  /** The truth of a state predicate at a position, or of an action on the step that leaves it. */
  holds(predicate: Expr, position: number): boolean;
}

const predicatesOf = cached((evaluator: Evaluator) => cached((expr: Expr) => evaluator.compilePredicate(expr)));

/** The truth of a state predicate in `from`, or of an action on the step. It leaves both states in the evaluator. */
export function holdsOn(predicate: Expr, from: ArrayLike<Value>, to: ArrayLike<Value>, evaluator: Evaluator): boolean {
  const holds = predicatesOf(evaluator)(predicate);
  evaluator.current.set(from);
  evaluator.next.set(to);
  return holds(NO_ARGUMENTS);
}

/** The behaviour that goes through `states` and then back to the one at `start`. */
export function lassoOf(states: readonly ArrayLike<Value>[], start: number, evaluator: Evaluator): Lasso {
  const holds = (predicate: Expr, at: number) =>
    holdsOn(predicate, states[at], states[at + 1] ?? states[start], evaluator);
  return { length: states.length, start, holds };
}

/**
 * Whether a formula holds from a position on. A predicate is evaluated only where the answer needs it, and may throw an
 * EvaluationError. Each `[]` and `<>` takes one pass over the lasso, however often it is asked about.
 */
export function truthOn(lasso: Lasso): (formula: Temporal, position: number) => boolean {
  const { length, start } = lasso;
  const cycle = Array.from({ length: length - start }, (_, i) => start + i);
  /** The last position at which the operand of `<>F` is true, or that of `[]F` false, or else -1. */
  const lastDecisive = cached((formula: Temporal & { operand: Temporal }): number => {
    let position = length - 1;
    while (position >= 0 && holds(formula.operand, position) !== (formula.kind === "eventually")) position--;
    return position;
  });
  const holds = (formula: Temporal, position: number): boolean => {
    switch (formula.kind) {
      case "atom":
        return lasso.holds(formula.expr, position) === formula.holds;
      case "and":
        return formula.operands.every((operand) => holds(operand, position));
      case "or":
        return formula.operands.some((operand) => holds(operand, position));
      case "always":
        return lastDecisive(formula) < Math.min(position, start);
      case "eventually":
        return lastDecisive(formula) >= Math.min(position, start);
      case "fairness": {
        if (cycle.length > 1 && cycle.some((at) => lasso.holds(formula.taken, at))) return true;
        const isDisabled = (at: number) => !lasso.holds(formula.enabled, at);
        return formula.strong ? cycle.every(isDisabled) : cycle.some(isDisabled);
      }
    }
  };
  return holds;
}

/** A model's temporal properties, and the temporal conjuncts of its specification, which matter only if it has any. */
export const temporalFormulasOf = cached(({ behaviours, temporalProperties, evaluator }: Model) => {
  const formulaOf = (expr: Expr) => temporalFormula(whole(expr), evaluator);
  return {
    fairness: temporalProperties.length > 0 ? (behaviours?.fairness ?? []).map(formulaOf) : [],
    properties: temporalProperties.map((claim) => ({ claim, formula: formulaOf(claim.expr) })),
  };
});

/** The first temporal property that a lasso violates, provided that the lasso is fair. Its steps are taken on trust. */
export function violatedProperty(model: Model, lasso: Lasso): Claim | undefined {
  const { fairness, properties } = temporalFormulasOf(model);
  const holds = truthOn(lasso);
  if (!fairness.every((formula) => holds(formula, 0))) return undefined;
  return properties.find(({ formula }) => !holds(formula, 0))?.claim;
}
