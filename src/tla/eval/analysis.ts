/** What the compiler asks about an expression before it writes code: its size and cost, laziness and strictness. */
import { cached } from "../cached.js";
import { canUnfold, factsOf, isRecursive } from "../semantics/facts.js";
import { childrenOf, type Definition, type Expr, type Local } from "../semantics/ir.js";
import { operatorOf } from "../stdlib/table.js";
import { bindingOf, type Env } from "./context.js";

function sum(exprs: readonly Expr[], measure: (expr: Expr) => number): number {
  return exprs.reduce((total, expr) => total + measure(expr), 0);
}

/** The number of nodes, with definitions unfolded. */
export const sizeOf: (expr: Expr) => number = cached((expr) => {
  const body = expr.kind === "call" && !isRecursive(expr.definition) ? sizeOf(expr.definition.body) : 0;
  return 1 + body + sum(childrenOf(expr), sizeOf);
});

/** The prices of finding a value in a memo and of making one. They are estimates, and decide only what is memoized. */
export const LOOKUP_COST = 6;
const ALLOCATION_COST = 10;

/** Roughly how long an evaluation takes, in simple operations. A call counts as a hit in its definition's memo. */
export const costOf: (expr: Expr) => number = cached((expr) => {
  const operands = sum(childrenOf(expr), costOf);
  switch (expr.kind) {
    case "call":
      return operands + Math.min(LOOKUP_COST, isRecursive(expr.definition) ? Infinity : costOf(expr.definition.body));
    case "connective":
      return operands + (expr.op === "in" ? 3 : expr.op === "subseteq" || expr.op === "enabled" ? 12 : 1);
    case "builtin":
      return operands + (operatorOf(expr.name).cheap ? 1 : expr.args.length === 0 ? 0 : ALLOCATION_COST);
    case "binding":
      return ALLOCATION_COST + 4 * operands;
    case "except":
      return operands + ALLOCATION_COST * expr.path.length;
    default:
      return operands;
  }
});

const SET_COMBINERS = new Set(["\\cup", "\\cap", "\\", "UNION"]);

/** The parts of an expression that make it lazy if they are, or `true` if it is so itself. */
function lazyParts(expr: Expr): readonly Expr[] | true {
  switch (expr.kind) {
    case "builtin":
      if (expr.name === "[|->]") return expr.args.filter(isFormula);
      if (expr.name === "[]") return lazyComponent(expr) ? true : [];
      if (expr.name === "UNION") return membersWritten(expr.args[0]);
      return operatorOf(expr.name).lazySet || (SET_COMBINERS.has(expr.name) ? expr.args : []);
    case "binding":
      return expr.op === "filter" || expr.op === "function" ? expr.binders.map((binder) => binder.domain) : [];
    case "except":
      return [expr.target];
    case "connective":
      return expr.op === "if" ? expr.args.slice(1) : [];
    case "let":
      return isLazyBody(expr.value) && factsOf(expr.body).locals.has(expr.local) && mayPassOn(expr.body)
        ? true
        : [expr.body];
    case "call":
      if (!canUnfold(expr.definition)) return [];
      return isLazyBody(expr.definition.body) || (mayPassOn(expr.definition.body) ? expr.args : []);
    default:
      return [];
  }
}

/** The lazy expression that `Types.count` or `Table[1]` picks from a record or tuple that is written out. */
export function lazyComponent(expr: Expr): Expr | undefined {
  const component = componentOf(expr);
  return component && isLazyBody(component) ? component : undefined;
}

function componentOf(expr: Expr): Expr | undefined {
  if (expr.kind !== "builtin" || expr.name !== "[]") return undefined;
  const behind = (it: Expr | undefined): Expr | undefined =>
    it?.kind === "call" && it.args.length === 0 && canUnfold(it.definition)
      ? behind(it.definition.body)
      : it && (componentOf(it) ?? it);
  const [target, key] = [behind(expr.args[0]), expr.args[1]];
  if (target?.kind !== "builtin" || key.kind !== "literal") return undefined;
  if (target.name === "<<>>") return target.args[key.value - 1];
  const at = target.args.findIndex((it, i) => i % 2 === 0 && it.kind === "literal" && it.value === key.value);
  return target.name === "[|->]" && at >= 0 ? target.args[at + 1] : undefined;
}

function isFormula(expr: Expr): boolean {
  const form = expr.kind === "call" && canUnfold(expr.definition) ? expr.definition.body : expr;
  return form.kind === "binding" && form.op === "function";
}

function membersWritten(sets: Expr): readonly Expr[] {
  if (sets.kind === "builtin" && sets.name === "{}") return sets.args;
  return sets.kind === "binding" && sets.op === "map" ? [sets.body] : [];
}

/** Whether the expression is lazy if some local in it is. */
const mayPassOn: (expr: Expr) => boolean = cached((expr) => {
  const parts = expr.kind === "local" || lazyParts(expr);
  return parts === true || parts.some(mayPassOn);
});

const isLazyBody: (expr: Expr) => boolean = cached((expr) => {
  const parts = lazyParts(expr);
  return parts === true || parts.some(isLazyBody);
});

/**
 * Whether the expression may be a set or function that is infinite or far larger than its operands. Code asks such a
 * one for a member or an item by its structure, and does not build it.
 */
export function isLazy(expr: Expr, env?: Env): boolean {
  if (isLazyBody(expr)) return true;
  if (env === undefined || !mayPassOn(expr)) return false;
  return [...factsOf(expr).locals].some((local) => {
    const binding = bindingOf(local, env);
    return binding.kind === "name" && isLazy(binding.expr, binding.env);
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

const answers = new WeakMap<Definition, Map<Local, boolean>>();
/** The answers that are true so far while a question is open, oldest first. */
const tentative: [Map<Local, boolean>, Local][] = [];

/** Whether every evaluation of a definition's body uses the local. */
export function bodyNeeds(definition: Definition, local: Local): boolean {
  const known = answers.get(definition) ?? new Map<Local, boolean>();
  answers.set(definition, known);
  if (!known.has(local)) {
    // A path that recurs without end has no value to get wrong, so assume the best of a recursive call.
    const depth = tentative.push([known.set(local, true), local]) - 1;
    if (!needs(definition.body, local)) {
      for (const [others, assumed] of tentative.splice(depth)) others.delete(assumed);
      known.set(local, false);
    }
    if (depth === 0) tentative.length = 0;
  }
  return known.get(local) as boolean;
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
      return operatorOf(expr.name).strict ? expr.args.some(inner) : expr.name === "Assert" && inner(expr.args[0]);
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
