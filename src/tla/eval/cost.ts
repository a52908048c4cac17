/** Estimates that guide code generation. None of them changes a value. */

import { cached } from "../cached.js";
import { isRecursive } from "../semantics/facts.js";
import { childrenOf, type Expr } from "../semantics/ir.js";

function sum(exprs: readonly Expr[], measure: (expr: Expr) => number): number {
  return exprs.reduce((total, expr) => total + measure(expr), 0);
}

/** The number of nodes, with definitions unfolded. */
export const sizeOf: (expr: Expr) => number = cached((expr) => {
  const body = expr.kind === "call" && !isRecursive(expr.definition) ? sizeOf(expr.definition.body) : 0;
  return 1 + body + sum(childrenOf(expr), sizeOf);
});

/** The price of finding a value in a memo, in the unit of `costOf`. */
export const LOOKUP_COST = 6;
const ALLOCATION_COST = 10;
const CHEAP = new Set("+ - * < > <= >= -. % \\div [] Len Head DOMAIN Cardinality".split(" "));

/** Roughly how long an evaluation takes, in simple operations. A call counts as a hit in its definition's memo. */
export const costOf: (expr: Expr) => number = cached((expr) => {
  const operands = sum(childrenOf(expr), costOf);
  switch (expr.kind) {
    case "call":
      return operands + Math.min(LOOKUP_COST, isRecursive(expr.definition) ? Infinity : costOf(expr.definition.body));
    case "connective":
      return operands + (expr.op === "in" ? 3 : expr.op === "subseteq" || expr.op === "enabled" ? 12 : 1);
    case "builtin":
      return operands + (CHEAP.has(expr.name) ? 1 : expr.args.length === 0 ? 0 : ALLOCATION_COST);
    case "binding":
      return ALLOCATION_COST + 4 * operands;
    case "except":
      return operands + ALLOCATION_COST * expr.path.length;
    default:
      return operands;
  }
});
