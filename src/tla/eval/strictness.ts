/** Which locals an expression is certain to use. Those may be evaluated ahead of it without adding a failure. */
import { factsOf, isRecursive } from "../semantics/facts.js";
import type { Definition, Expr, Local } from "../semantics/ir.js";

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
