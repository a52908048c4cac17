/** Which value of a guard lets its action do more. */

import { close, openFully, type Part, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { flowOf, writesOf } from "../../tla/roles/flows.js";
import { factsOf } from "../../tla/semantics/facts.js";
import { childrenOf, type Expr, isConnective } from "../../tla/semantics/ir.js";

/** "both" is for a condition whose two arms do different things. */
export type Polarity = "true" | "false" | "both";

const OPPOSITE = { true: "false", false: "true", both: "both" } as const;

export function polarityOf(hole: number, { behaviours }: Model): Polarity {
  const visit = (part: Part, sign: Polarity): Polarity => {
    const { expr, around } = openFully(part);
    const inner = (it: Expr): Part => ({ expr: it, around });
    const children = childrenOf(expr);
    const at = children.findIndex((it) => factsOf(close(inner(it))).holes.has(hole));
    if (expr.kind === "hole" || at < 0) return expr.kind === "hole" ? sign : "both";
    const descend = (own: Polarity) => visit(inner(children[at]), own);
    if (isConnective(expr, "not") || (isConnective(expr, "implies") && at === 0)) return descend(OPPOSITE[sign]);
    if (isConnective(expr, "if") && at === 0) {
      // The arm that changes only some of what the other does is the one that waits, drops or aborts.
      const [then, otherwise] = children.slice(1).map((arm) => writesOf(flowOf(inner(arm))));
      if (then === otherwise || ((then & otherwise) !== then && (then & otherwise) !== otherwise)) return "both";
      return descend((then & otherwise) === otherwise ? sign : OPPOSITE[sign]);
    }
    const isQuantifier = expr.kind === "binding" && ["exists", "forall"].includes(expr.op);
    const isLogical = (["and", "or", "implies", "if"] as const).some((op) => isConnective(expr, op));
    return isLogical || (isQuantifier && at === children.length - 1) ? descend(sign) : "both";
  };
  return behaviours ? visit(whole(behaviours.next), "true") : "both";
}

/** Whether a hole stands only under conjunctions, disjunctions, quantifiers and the arms of IF: it then only enables steps. */
export function isConjunct(hole: number, { behaviours }: Model): boolean {
  const visit = (part: Part): boolean => {
    const { expr, around } = openFully(part);
    const children = childrenOf(expr);
    const tests = isConnective(expr, "if") ? 1 : expr.kind === "binding" ? children.length - 1 : 0;
    const isQuantifier = expr.kind === "binding" && ["exists", "forall"].includes(expr.op);
    const isOpen = isQuantifier || (["and", "or", "if"] as const).some((op) => isConnective(expr, op));
    const isFine = (child: Part, i: number) =>
      !factsOf(close(child)).holes.has(hole) || (isOpen && i >= tests && visit(child));
    return expr.kind === "hole" || children.every((it, i) => isFine({ expr: it, around }, i));
  };
  return behaviours !== undefined && visit(whole(behaviours.next));
}
