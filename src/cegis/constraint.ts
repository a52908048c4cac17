/** Pruning constraints: Boolean formulas over what holes evaluate to. */
import type { Interpretation } from "../sketch/grammar.js";
import type { Value } from "../tla/values/value.js";

/** This hole, on this interpretation, gives this value, which may be FAILED. */
export interface Atom {
  readonly kind: "atom";
  readonly hole: number;
  readonly at: Interpretation;
  readonly value: Value;
}

export type Constraint =
  | Atom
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

function junction(kind: "all" | "any", parts: readonly Constraint[], unit: Constraint, zero: Constraint): Constraint {
  if (parts.includes(zero)) return zero;
  const operands = [...new Set(parts.flatMap((part) => (part.kind === kind ? part.operands : [part])))];
  if (operands.length === 0) return unit;
  return operands.length === 1 ? operands[0] : { kind, operands };
}

/** Whether a completion satisfies the constraint, given what its holes evaluate to. */
export function satisfies(constraint: Constraint, evaluate: (hole: number, at: Interpretation) => Value): boolean {
  switch (constraint.kind) {
    case "atom":
      return evaluate(constraint.hole, constraint.at) === constraint.value;
    case "not":
      return !satisfies(constraint.operand, evaluate);
    case "all":
      return constraint.operands.every((operand) => satisfies(operand, evaluate));
    case "any":
      return constraint.operands.some((operand) => satisfies(operand, evaluate));
  }
}

export function atomsOf(constraint: Constraint): Atom[] {
  if (constraint.kind === "atom") return [constraint];
  return constraint.kind === "not" ? atomsOf(constraint.operand) : constraint.operands.flatMap(atomsOf);
}
