/** Takes an action apart until each piece has processes that can be named beside it. Definitions stay whole where they can. */

import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { close, open, openBinding, openFully } from "../../tla/model/closure.js";
import { factsOf, isStateless } from "../../tla/semantics/facts.js";
import type { Binder, Definition, Expr } from "../../tla/semantics/ir.js";
import { childrenOf, connective, isConnective } from "../../tla/semantics/ir.js";
import { EMPTY_SET } from "../../tla/values/sets.js";
import type { Owners } from "./owners.js";

/** `\E binders : conjuncts`, taken by the `owners`. */
export interface Move {
  /** Of the user's action. */
  readonly name: string;
  readonly binders: readonly Binder[];
  readonly conjuncts: readonly Part[];
  readonly owners: readonly Part[];
  /** The definitions whose text it has, instead of their names, but for those that only list other actions. */
  readonly copied: readonly Definition[];
}

const MAX_MOVES = 2000;

/** Without `owners`, it is taken apart only into its named actions. `outer` are the binders around a fairness condition. */
export function movesOf(
  action: Part,
  environment: ReadonlySet<string>,
  owners?: Owners,
  outer: readonly Binder[] = [],
): Move[] {
  const moves: Move[] = [];
  const visit = (move: Move, isTop: boolean): void => {
    const [first, ...rest] = move.conjuncts;
    const name = rest.length === 0 && first.expr.kind === "call" ? first.expr.definition.name : move.name;
    const ownership =
      rest.length === 0 && (isTop ? isChoice(openFully(first).expr) : isChoice(first.expr) || listsActions(first))
        ? { unsettled: 0 }
        : (owners?.of(move.conjuncts, [...outer, ...move.binders], environment.has(name)) ?? { owners: [] });
    if ("owners" in ownership) moves.push({ ...move, name, owners: ownership.owners });
    else
      for (const it of alternativesOf({ ...move, name }, ownership.unsettled))
        visit(it, isTop && !isChoice(first.expr));
    if (moves.length > MAX_MOVES)
      throw new InputError("unsupported", `This action has over ${MAX_MOVES} cases for node faults.`, action.expr.span);
  };
  visit({ name: "Next", binders: [], conjuncts: [action], owners: [], copied: [] }, outer.length === 0);
  return moves;
}

function isChoice(expr: Expr): boolean {
  const isOne = isConnective(expr, "or") || (expr.kind === "binding" && expr.op === "exists");
  return isOne && factsOf(expr).primedReads !== 0n;
}

/** `\E n \in Node : A(n) \/ B(n)`, or a name for that. */
function listsActions(part: Part): boolean {
  const isList = (expr: Expr): boolean => {
    if (!isChoice(expr)) return expr.kind === "call" || isConnective(expr, "unchanged");
    return (expr.kind === "binding" ? [expr.body] : childrenOf(expr)).every(isList);
  };
  const { expr } = openFully(part);
  return isChoice(expr) && isList(expr);
}

/** The moves that one falls into when its conjunct `at` is opened by one level. */
function alternativesOf(move: Move, at: number): Move[] {
  const part = move.conjuncts[at];
  const { expr, around } = part;
  const inner = (it: Expr): Part => ({ expr: it, around });
  const replaced = (...parts: Part[]): Move => ({ ...move, conjuncts: move.conjuncts.toSpliced(at, 1, ...parts) });
  const negated = (it: Expr) => inner(connective("not", [it], it.span));
  const opened = open(part);
  if (opened !== undefined) {
    const copied = expr.kind === "call" && !listsActions(part) ? [...move.copied, expr.definition] : move.copied;
    return [{ ...replaced(opened), copied }];
  }
  if (isConnective(expr, "and")) return [replaced(...expr.args.map(inner))];
  if (isConnective(expr, "or")) return expr.args.map((it) => replaced(inner(it)));
  if (isConnective(expr, "if") || isConnective(expr, "case")) {
    // TLC takes the first arm whose condition holds.
    const tests = expr.args.filter((_, i) => i % 2 === 0 && i + 1 < expr.args.length);
    const arms = expr.args.filter((_, i) => i % 2 === 1 || i + 1 === expr.args.length);
    return arms.map((arm, i) =>
      replaced(...tests.slice(0, i).map(negated), ...tests.slice(i, i + 1).map(inner), inner(arm)),
    );
  }
  if (expr.kind !== "binding")
    throw new InputError("unsupported", "It cannot be told which process takes this action.", expr.span);
  const { binders, body } = openBinding(expr, around);
  // The `\E` moves in front of the conjuncts before it, and its set may have a value only where those hold.
  const guards = move.conjuncts
    .slice(0, at)
    .map(close)
    .filter((it) => factsOf(it).primedReads === 0n);
  const guarded = ({ domain, ...binder }: Binder): Binder => {
    const { span } = domain;
    if (factsOf(domain).primedReads !== 0n)
      throw new InputError(
        "unsupported",
        "Node faults cannot be added where a process is chosen from a primed set.",
        span,
      );
    const choice = [connective("and", guards, span), domain, { kind: "literal", value: EMPTY_SET, span } as const];
    const isSafe = guards.length === 0 || (isStateless(factsOf(domain)) && factsOf(domain).locals.size === 0);
    return { ...binder, domain: isSafe ? domain : connective("if", choice, span) };
  };
  return [{ ...replaced(body), binders: [...move.binders, ...binders.map(guarded)] }];
}
