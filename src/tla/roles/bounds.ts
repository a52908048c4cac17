/** Tells the constants that only make a model finite, such as `MaxTerm`, from the protocol's own, such as `N` and `F`. */

import { openFully, type Part } from "../model/closure.js";
import { CONSTRAINT_ROLES, expressionsOf } from "../model/formulas.js";
import type { Model } from "../model/model.js";
import { factsOf, hasBit, isStateless } from "../semantics/facts.js";
import {
  childrenOf,
  type Definition,
  type Expr,
  isConnective,
  reachableDefinitions,
  reachableNodes,
} from "../semantics/ir.js";
import { ORDERS } from "../syntax/tree.js";
import type { ModelTypes } from "../types/model-types.js";
import { INTEGER } from "../types/type.js";
import { accumulates, flowsOf, readsIn } from "./flows.js";

const LIMIT_NAME = /max|limit|bound/i;

/**
 * The actions use a bound only as the end of a range, or in a comparison. And a CONSTRAINT has it, or it stops a
 * variable that only grows, or it ends only ranges that index no variable, or else its name says so.
 */
export function modelBoundsOf(model: Model, types: ModelTypes): Definition[] {
  const nodes = [...reachableNodes(expressionsOf(model, ["init", "next"]))];
  const ofActions = reachableDefinitions(expressionsOf(model, ["next"]));
  const constrained = reachableDefinitions(expressionsOf(model, CONSTRAINT_ROLES));
  const indices = reachableDefinitions(nodes.flatMap((it) => domainOfFunction(it) ?? []));
  const flows = flowsOf(model);
  const updates = flows.flatMap((flow) => flow.updates);
  const onlyGrows = (operand: Part) => {
    const own = updates.filter(({ variable }) => hasBit(readsIn(operand), variable));
    return own.length > 0 && own.every(accumulates);
  };
  const limits = flows.flatMap(({ guards }) => guards.flatMap((guard) => limitIn(guard) ?? []));
  const rangeEnds = new Set(nodes.flatMap((it) => (it.kind === "builtin" && it.name === ".." ? base(it.args[1]) : [])));
  const compared = new Set(nodes.flatMap((it) => (isComparison(it) ? childrenOf(it).map(base) : [])));
  return model.spec.constants.filter((constant) => {
    if (constant.params.length > 0 || types.of(constant.body) !== INTEGER) return false;
    const uses = nodes.filter((it) => it.kind === "call" && it.definition === constant);
    if (!uses.every((it) => rangeEnds.has(it) || compared.has(it))) return false;
    if (uses.length === 0) return constrained.has(constant);
    if (LIMIT_NAME.test(constant.name)) return true;
    const stops = limits.some((it) => it.constant === constant && onlyGrows(it.operand));
    return (
      !indices.has(constant) &&
      (constrained.has(constant) || stops || (ofActions.has(constant) && uses.every((it) => rangeEnds.has(it))))
    );
  });
}

/** For a guard such as `count < Max`: the constant, and what it holds down. */
export function limitIn(guard: Part): { constant: Definition; operand: Part } | undefined {
  const { expr, around } = openFully(guard);
  if (expr.kind !== "builtin" || !ORDERS.has(expr.name)) return undefined;
  const [low, high] = expr.name.startsWith("<") ? expr.args : expr.args.toReversed();
  const limit = base(high);
  const isConstant = limit.kind === "call" && limit.args.length === 0 && isStateless(factsOf(limit));
  return isConstant ? { constant: limit.definition, operand: { expr: low, around } } : undefined;
}

/** The `S` of `[x \in S |-> e]` and of `[S -> T]`. */
export function domainOfFunction(expr: Expr): Expr | undefined {
  if (expr.kind === "binding" && expr.op === "function") return expr.binders[0].domain;
  return expr.kind === "builtin" && expr.name === "[->]" ? expr.args[0] : undefined;
}

function isComparison(expr: Expr): boolean {
  return isConnective(expr, "equal") || (expr.kind === "builtin" && ORDERS.has(expr.name));
}

/** The `Max` of `Max - 1`. */
function base(expr: Expr): Expr {
  const isOffset = expr.kind === "builtin" && ["+", "-"].includes(expr.name) && expr.args[1]?.kind === "literal";
  return isOffset ? expr.args[0] : expr;
}
