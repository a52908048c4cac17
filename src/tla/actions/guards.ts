/** Takes the leading guards off an action. */
import { close, open, type Part } from "../model/closure.js";
import { factsOf, IMPURE } from "../semantics/facts.js";
import { connective, type Expr, isConnective } from "../semantics/ir.js";

export interface Guarded {
  /** State predicates, in order. Each may be evaluated only where those before it hold. */
  readonly guards: readonly Expr[];
  /** What is left. Its LET definitions stay in one piece, so that each is evaluated once. */
  readonly rest: Expr;
}

export function splitGuards(action: Part): Guarded {
  const guards: Expr[] = [];
  const rest = (factsOf(close(action)).flags & IMPURE) === 0 ? peel(action, guards) : close(action);
  return { guards, rest: rest ?? connective("and", [], action.expr.span) };
}

/** Moves guards to `guards`, and returns what remains, if anything. */
function peel(part: Part, guards: Expr[]): Expr | undefined {
  const { expr, around } = part;
  const closed = close(part);
  const before = guards.length;
  const inner = open(part);
  if (inner !== undefined && leadsToConjunction(inner)) {
    const rest = peel(inner, guards);
    return guards.length === before ? closed : rest;
  }
  if (!isConnective(expr, "and")) {
    if (factsOf(closed).primedReads !== 0n) return closed;
    guards.push(closed);
    return undefined;
  }
  for (const [i, conjunct] of expr.args.entries()) {
    const sofar = guards.length;
    const rest = peel({ expr: conjunct, around }, guards);
    if (rest === undefined) continue;
    const from = (start: number) => close({ expr: connective("and", expr.args.slice(start), expr.span), around });
    return guards.length === sofar ? from(i) : connective("and", [rest, from(i + 1)], expr.span);
  }
  return undefined;
}

function leadsToConjunction(part: Part): boolean {
  const inner = open(part);
  return inner === undefined ? isConnective(part.expr, "and") : leadsToConjunction(inner);
}
