/** Tells the claims that are sized to a model's constraints, such as types, and so may fail past them. */

import { Arguments } from "../tla/actions/arguments.js";
import { updatesAmong } from "../tla/actions/conjuncts.js";
import { cached } from "../tla/cached.js";
import { close, openFully, type Part } from "../tla/model/closure.js";
import type { Behaviours } from "../tla/model/model.js";
import { factsOf, isStateless, join } from "../tla/semantics/facts.js";
import { type Expr, isConnective, type Local, reachableNodes } from "../tla/semantics/ir.js";
import { ORDERS } from "../tla/syntax/tree.js";

/** Whether it only holds values to a constant set or number, as `\A n \in Node : term[n] \in 0..3` does. */
export function isBound(part: Part): boolean {
  const { expr, around } = openFully(part);
  const isConstant = (operand: Expr) => isStateless(factsOf(close({ expr: operand, around })));
  if (expr.kind === "binding" && expr.op === "forall") return isBound({ expr: expr.body, around });
  if (isConnective(expr, "and")) return expr.args.every((it) => isBound({ expr: it, around }));
  if (isConnective(expr, "in") || isConnective(expr, "subseteq")) return isConstant(expr.args[1]);
  return expr.kind === "builtin" && ORDERS.has(expr.name) && expr.args.some(isConstant);
}

/** These variables, and those that take their values from them, as bits by index. */
export function withFollowers(variables: bigint, behaviours: Behaviours): bigint {
  const more = updatesOf(behaviours)
    .filter(({ reads }) => (reads & variables) !== 0n)
    .reduce((bits, { target }) => bits | target, variables);
  return more === variables ? variables : withFollowers(more, behaviours);
}

const updatesOf = cached(({ next }: Behaviours) => {
  const args = new Arguments([next]);
  const nodes = [...reachableNodes([next])];
  const binders = nodes.flatMap((node) => (node.kind === "binding" ? node.binders : []));
  const sourcesOf = (local: Local) => [
    ...args.valuesOf(local),
    ...binders.filter(({ locals }) => locals.includes(local)).map(({ domain }) => domain),
  ];
  return updatesAmong(nodes).map(({ target, value }) => {
    const sources = valuesIn(value).flatMap((it) => args.withValues(it, sourcesOf));
    const { reads, primedReads } = join(sources.map(factsOf));
    return { target, reads: reads | primedReads };
  });
});

/** The parts that the value is made of, which the condition of an IF is not. */
function valuesIn(expr: Expr): Expr[] {
  if (isConnective(expr, "if")) return expr.args.slice(1).flatMap(valuesIn);
  return expr.kind === "except" ? [expr.target, ...valuesIn(expr.value)] : [expr];
}
