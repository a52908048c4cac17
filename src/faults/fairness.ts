/** What keeps an endless flood of replays from starving an action that the user has made weakly fair. */
import { close, openFully, type Part } from "../tla/model/closure.js";
import { Level, levelOf } from "../tla/model/levels.js";
import { connective, type Expr, isConnective } from "../tla/semantics/ir.js";

/** Each `WF_v(A)` that a fairness condition requires, as `SF_v(during /\ A)`, under the same `\A` and premises. */
export function strengthened(part: Part, during: Expr): Expr[] {
  if (levelOf(close(part)) !== Level.temporal) return [];
  const { expr, around } = openFully(part);
  const { span } = expr;
  const inside = (inner: Expr) => strengthened({ expr: inner, around }, during);
  const closed = (inner: Expr) => close({ expr: inner, around });
  if (expr.kind === "binding" && expr.op === "forall") {
    const binders = expr.binders.map((binder) => ({ ...binder, domain: closed(binder.domain) }));
    return inside(expr.body).map((body) => ({ ...expr, binders, body }));
  }
  if (expr.kind !== "connective") return [];
  const [a, b, c] = expr.args;
  const provided = (premise: Expr, formula: Expr) =>
    inside(formula).map((it) => connective("implies", [closed(premise), it], span));
  if (expr.op === "and") return expr.args.flatMap(inside);
  if (expr.op === "implies") return provided(a, b);
  if (expr.op === "if") return [...provided(a, b), ...provided(connective("not", [a], span), c)];
  if (!isConnective(expr, "weakFairness") || expr.free?.length) return [];
  return [connective("strongFairness", [connective("and", [during, closed(a)], span), closed(b)], span)];
}
