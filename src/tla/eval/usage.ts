/** The forms of expression that are not simply evaluated: vast sets and functions, and guards with alternatives. */

import { cached } from "../cached.js";
import { canUnfold, factsOf } from "../semantics/facts.js";
import type { Expr } from "../semantics/ir.js";
import { bindingOf, type Env } from "./context.js";

const SET_FORMERS = new Set(["SUBSET", "[->]", "[:]", "\\X", "Seq", "Nat", "Int", "Real", "STRING"]);
const SET_COMBINERS = new Set(["\\cup", "\\cap", "\\", "UNION"]);

/** The parts of an expression that make it vast if they are, or `true` if it is so itself. */
function vastParts(expr: Expr): readonly Expr[] | true {
  switch (expr.kind) {
    case "builtin":
      if (expr.name === "[|->]") return expr.args.filter((arg) => arg.kind === "binding" && arg.op === "function");
      if (expr.name === "UNION") return membersWritten(expr.args[0]);
      return SET_FORMERS.has(expr.name) || (SET_COMBINERS.has(expr.name) ? expr.args : []);
    case "binding":
      return expr.op === "filter" || expr.op === "function" ? expr.binders.map((binder) => binder.domain) : [];
    case "except":
      return [expr.target];
    case "connective":
      return expr.op === "if" ? expr.args.slice(1) : [];
    case "let":
      return isVastBody(expr.value) && factsOf(expr.body).locals.has(expr.local) && mayPassOn(expr.body)
        ? true
        : [expr.body];
    case "call":
      if (!canUnfold(expr.definition)) return [];
      return isVastBody(expr.definition.body) || (mayPassOn(expr.definition.body) ? expr.args : []);
    default:
      return [];
  }
}

function membersWritten(sets: Expr): readonly Expr[] {
  if (sets.kind === "builtin" && sets.name === "{}") return sets.args;
  return sets.kind === "binding" && sets.op === "map" ? [sets.body] : [];
}

/** Whether the expression is vast if some local in it is. */
const mayPassOn: (expr: Expr) => boolean = cached((expr) => {
  const parts = expr.kind === "local" || vastParts(expr);
  return parts === true || parts.some(mayPassOn);
});

const isVastBody: (expr: Expr) => boolean = cached((expr) => {
  const parts = vastParts(expr);
  return parts === true || parts.some(isVastBody);
});

/**
 * Whether the expression may be a set or function that is infinite or far larger than its operands. Code asks such a
 * one for a member or an item by its structure, and does not build it.
 */
export function isVast(expr: Expr, env?: Env): boolean {
  if (isVastBody(expr)) return true;
  if (env === undefined || !mayPassOn(expr)) return false;
  return [...factsOf(expr).locals].some((local) => {
    const binding = bindingOf(local, env);
    return binding.kind === "name" && isVast(binding.expr, binding.env);
  });
}

/** Whether, as a guard, the expression has alternatives. TLC tries all of them, even after one has held. */
export const hasAlternatives: (expr: Expr) => boolean = cached((expr) => {
  switch (expr.kind) {
    case "connective":
      if (expr.op === "if" || expr.op === "implies") return expr.args.slice(1).some(hasAlternatives);
      return expr.op === "or" || ((expr.op === "and" || expr.op === "case") && expr.args.some(hasAlternatives));
    case "binding":
      return expr.op === "exists" || (expr.op === "forall" && hasAlternatives(expr.body));
    case "let":
      return hasAlternatives(expr.body);
    case "call":
      return canUnfold(expr.definition) && hasAlternatives(expr.definition.body);
    default:
      return false;
  }
});
