/** Pruning constraints: Boolean formulas over what holes evaluate to. */
import type { Interpretation } from "../sketch/grammar/grammar.js";
import type { Value } from "../tla/values/value.js";

/** This hole, on this interpretation, gives this value, which may be FAILED. */
export interface Atom {
  readonly kind: "atom";
  readonly hole: number;
  readonly at: Interpretation;
  readonly value: Value;
}

/**
 * The conditions of the steps of a path, and a name for the waypoint where each arrives. A route that is ruled out rules
 * out its last waypoint, however that is reached: by any chain of steps, each from some route, that meet in their waypoints.
 */
export interface Route {
  readonly kind: "route";
  readonly operands: readonly Constraint[];
  readonly waypoints: readonly string[];
}

export type Constraint =
  | Atom
  | Route
  | { readonly kind: "not"; readonly operand: Constraint }
  | { readonly kind: "all" | "any"; readonly operands: readonly Constraint[] };

export const ALWAYS: Constraint = { kind: "all", operands: [] };
export const NEVER: Constraint = { kind: "any", operands: [] };

export function not(operand: Constraint): Constraint {
  if (operand === ALWAYS) return NEVER;
  if (operand === NEVER) return ALWAYS;
  return operand.kind === "not" ? operand.operand : { kind: "not", operand };
}

export function all(operands: readonly Constraint[]): Constraint {
  return junction("all", operands, ALWAYS, NEVER);
}

export function any(operands: readonly Constraint[]): Constraint {
  return junction("any", operands, NEVER, ALWAYS);
}

export function route(operands: readonly Constraint[], waypoints: readonly string[]): Constraint {
  return operands.every((operand) => operand === ALWAYS) ? ALWAYS : { kind: "route", operands, waypoints };
}

function junction(kind: "all" | "any", parts: readonly Constraint[], unit: Constraint, zero: Constraint): Constraint {
  let operands: Constraint[] | undefined;
  for (const part of parts) {
    if (part === zero) return zero;
    if (part === unit) continue;
    operands ??= [];
    operands.push(part);
  }
  if (operands === undefined) return unit;
  return operands.length === 1 ? operands[0] : { kind, operands };
}

/** Whether a completion satisfies the constraint, given what its holes evaluate to. */
export function satisfies(constraint: Constraint, evaluate: (hole: number, at: Interpretation) => Value): boolean {
  switch (constraint.kind) {
    case "atom":
      return evaluate(constraint.hole, constraint.at) === constraint.value;
    case "not":
      return !satisfies(constraint.operand, evaluate);
    case "route":
    case "all":
      return constraint.operands.every((operand) => satisfies(operand, evaluate));
    case "any":
      return constraint.operands.some((operand) => satisfies(operand, evaluate));
  }
}
