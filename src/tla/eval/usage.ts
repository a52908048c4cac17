/** Estimates that guide code generation. None of them changes a value. */
import { canUnfold, factsOf, isRecursive } from "../semantics/facts.js";
import { childrenOf, type Definition, type Expr, type Local } from "../semantics/ir.js";
import { bindingOf, type Env } from "./context.js";

function cached<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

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

const strictIn = new WeakMap<Definition, Map<Local, boolean>>();

/** Whether every evaluation of a definition's body uses the local. */
export function bodyNeeds(definition: Definition, local: Local): boolean {
  const known = strictIn.get(definition) ?? new Map<Local, boolean>();
  strictIn.set(definition, known);
  if (!known.has(local)) {
    // A path that recurs without end has no value to get wrong, so assume the best of a recursive call.
    known.set(local, true);
    const needed = needs(definition.body, local);
    known.set(local, needed);
    if (!needed) forgetAssumed(known);
  }
  return known.get(local) as boolean;
}

/** Drops the answers that may rest on an assumption which has just proved wrong. */
function forgetAssumed(known: Map<Local, boolean>): void {
  for (const [local, needed] of known) if (needed) known.delete(local);
}

/** Whether every evaluation of the expression uses the local, so that evaluating it first changes nothing. */
export function needs(expr: Expr, local: Local): boolean {
  if (!factsOf(expr).locals.has(local)) return false;
  const inner = (child: Expr) => needs(child, local);
  switch (expr.kind) {
    case "local":
      return expr.local === local;
    case "call": {
      const { definition, args } = expr;
      if (definition.body.kind === "binding" && definition.body.op === "function" && isRecursive(definition))
        return false;
      const captured = !definition.params.includes(local) && bodyNeeds(definition, local);
      return captured || args.some((arg, i) => inner(arg) && bodyNeeds(definition, definition.params[i]));
    }
    case "let":
      return (expr.local !== local && inner(expr.body)) || (inner(expr.value) && needs(expr.body, expr.local));
    case "binding":
      return expr.binders.some((binder) => inner(binder.domain));
    case "except":
      return inner(expr.target);
    case "builtin":
      return expr.name.startsWith("Assert") ? expr.name === "Assert" && inner(expr.args[0]) : expr.args.some(inner);
    case "connective": {
      const [first, second, third] = expr.args;
      if (expr.op === "if") return inner(first) || (inner(second) && inner(third));
      if (expr.op === "equal" || expr.op === "equivalent") return inner(first) || inner(second);
      if (expr.op === "in" || expr.op === "subseteq") return inner(first) || (second.kind === "local" && inner(second));
      return ["and", "or", "not", "implies", "case"].includes(expr.op) && inner(first);
    }
    default:
      return false;
  }
}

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
