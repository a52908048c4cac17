/** Checks, before any search, that a formula is of the level that its role allows. */

import { InputError } from "../diagnostic.js";
import { Flag, factsOf, has } from "../semantics/facts.js";
import {
  type Connective,
  childrenOf,
  type Definition,
  type Expr,
  isConnective,
  reachableNodes,
} from "../semantics/ir.js";
import type { Span } from "../source.js";
import { close, open, openFully, type Part, whole } from "./closure.js";

export const Level = { constant: 0, state: 1, action: 2, temporal: 3 } as const;
export type Level = (typeof Level)[keyof typeof Level];

export function levelOf(expr: Expr): Level {
  const facts = factsOf(expr);
  if (has(facts, Flag.temporal)) return Level.temporal;
  if (speaksOfNext(whole(expr))) return Level.action;
  return facts.reads === 0n && facts.primedReads === 0n ? Level.constant : Level.state;
}

const PRIMING = new Set<Connective>(["prime", "unchanged", "box", "angle", "compose"]);

/** The facts of a call have the primes of its arguments even if they end up under ENABLED, so this looks closer. */
function speaksOfNext(part: Part): boolean {
  const facts = factsOf(close(part));
  if (facts.primedReads === 0n && !(has(facts, Flag.action) && facts.locals.size > 0)) return false;
  if (!has(facts, Flag.enabled)) return true;
  const inner = open(part);
  if (inner !== undefined) return speaksOfNext(inner);
  const { expr, around } = part;
  if (isConnective(expr, "enabled")) return false;
  if (expr.kind === "call" || (expr.kind === "connective" && PRIMING.has(expr.op))) return true;
  return childrenOf(expr).some((child) => speaksOfNext({ expr: child, around }));
}

const FAULTS = ["", "reads a variable", "speaks of the next state", "is a temporal formula"];

/** Returns `expr`, or refuses it at the place that lifts it above `level`. */
export function requireLevel(expr: Expr, level: Level, role: string): Expr {
  const found = levelOf(expr);
  if (found <= level) return expr;
  const hint =
    found === Level.temporal && level === Level.state ? "List a temporal formula under PROPERTY." : undefined;
  throw new InputError("level", `${role} ${FAULTS[found]}.`, culprit(expr, found, new Set()).span, hint);
}

function culprit(expr: Expr, level: Level, seen: Set<Definition>): Expr {
  const inner = [...childrenOf(expr)];
  if (expr.kind === "call" && !seen.has(expr.definition)) {
    seen.add(expr.definition);
    inner.push(expr.definition.body);
  }
  const source = inner.find((child) => levelOf(child) === level);
  return source === undefined ? expr : culprit(source, level, seen);
}

const TAKES_NO_ACTION = new Set<Connective>(["prime", "unchanged"]);
const TAKES_NO_TEMPORAL = new Set<Connective>(["enabled", "compose", "box", "angle", "weakFairness", "strongFairness"]);
const BOOLEAN_CONNECTIVES = new Set<Connective>(["and", "or", "implies", "equivalent"]);

/** As SANY does, refuses a definition whose operands are of the wrong level, even if the cfg does not use it. */
export function requireWellLevelled(definitions: readonly Definition[]): void {
  for (const node of reachableNodes(definitions.map(({ body }) => body))) {
    if (node.kind !== "connective" || !has(factsOf(node), Flag.action | Flag.temporal | Flag.enabled)) continue;
    const { op, args, span } = node;
    const [first, subscript] = args;
    // The level of a LET definition or parameter is not known here.
    const isAction = (arg: Expr) => factsOf(arg).locals.size === 0 && levelOf(arg) === Level.action;
    if (TAKES_NO_ACTION.has(op))
      requireLevel(first, Level.state, op === "prime" ? "What is primed" : "What is UNCHANGED");
    if (TAKES_NO_TEMPORAL.has(op)) requireLevel(first, Level.action, "This action");
    if (TAKES_NO_TEMPORAL.has(op) && subscript && op !== "compose") requireLevel(subscript, Level.state, "A subscript");
    const form = op === "always" ? "box" : "angle";
    const isSafe = (arg: Expr) =>
      !isAction(arg) || (op !== "leadsTo" && isConnective(openFully(whole(arg)).expr, form));
    const isMixed = BOOLEAN_CONNECTIVES.has(op) && has(factsOf(node), Flag.temporal) && args.some(isAction);
    if (isMixed || (["always", "eventually", "leadsTo"].includes(op) && !args.every(isSafe))) throw unsubscripted(span);
  }
}

export function unsubscripted(span: Span): InputError {
  return new InputError(
    "level",
    "An action stands in a temporal formula without a subscript.",
    span,
    "Write [][A]_v or <><<A>>_v.",
  );
}
