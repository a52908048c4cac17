/** Actions that take the same message are the cases of one handler, and a hole in one is for the messages that are left. */

import { close, type Part } from "../model/closure.js";
import { factsOf, hasBit } from "../semantics/facts.js";
import { type Span, textOf } from "../source.js";
import { type ActionFlow, readsIn, usesOperator } from "./flows.js";
import type { Roles } from "./roles.js";

/** For each other case beside the action of a hole, the conditions on the message that set it apart. */
export function otherCasesOf({ flows, channels, environment }: Roles, hole: number): Span[][] {
  const hasHole = (part: Part) => factsOf(close(part)).holes.size > 0;
  const wordsOf = ({ expr }: Part) => textOf(expr.span).replace(/\s+/g, "");
  const isOfMessage = (part: Part) => (readsIn(part) & channels) !== 0n;
  const takenBy = ({ updates }: ActionFlow) =>
    updates.find((it) => hasBit(channels, it.variable) && usesOperator(it, "Tail", "\\", "(-)"))?.variable;
  const own = flows.find(({ guards }) => guards.some((it) => factsOf(close(it)).holes.has(hole)));
  if (own === undefined || takenBy(own) === undefined) return [];
  const common = own.guards.filter((it) => !hasHole(it)).map(wordsOf);
  return flows.flatMap((flow) => {
    const isSibling = !environment.has(flow) && takenBy(flow) === takenBy(own) && !flow.guards.some(hasHole);
    const further = flow.guards.filter((it) => !common.includes(wordsOf(it)));
    const isCase =
      isSibling && common.every((it) => flow.guards.map(wordsOf).includes(it)) && further.some(isOfMessage);
    return isCase ? [further.map(({ expr }) => expr.span)] : [];
  });
}
