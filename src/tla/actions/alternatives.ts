/** Splits the next-state action into the ways in which it can take a step, wherever in it they part. */

import { cached } from "../cached.js";
import { close, open, openBinding, type Part, whole } from "../model/closure.js";
import type { Model } from "../model/model.js";
import { factsOf } from "../semantics/facts.js";
import { connective, type Definition, type Expr, type ExprOf, isConnective } from "../semantics/ir.js";
import { keepsVariable } from "./conjuncts.js";

/** The most definitions that are opened, and the most alternatives that one conjunction is multiplied into. */
const MAX_OPENED = 2000;
const MAX_PRODUCT = 32;

export interface Alternative {
  /** A closed action. The next-state action is the disjunction of all of them. */
  readonly action: Expr;
  /** The actions by name that each of its steps is a step of, outermost first. */
  readonly definitions: readonly Definition[];
  /** Its text gives no variable another value. */
  readonly stutters: boolean;
}

export const alternativesOf = cached(({ behaviours }: Model): readonly Alternative[] =>
  behaviours ? split(whole(behaviours.next), { left: MAX_OPENED }) : [],
);

function split(part: Part, budget: { left: number }): Alternative[] {
  const { expr, around } = part;
  const action = close(part);
  if (factsOf(action).primedReads === 0n || isConnective(expr, "unchanged")) {
    return [{ action, definitions: [], stutters: true }];
  }
  const inner = open(part);
  if (inner !== undefined && budget.left-- > 0) {
    const named = expr.kind === "call" ? [expr.definition] : [];
    return split(inner, budget).map((way) => ({ ...way, definitions: [...named, ...way.definitions] }));
  }
  if (expr.kind === "binding" && expr.op === "exists") {
    const { binders, body } = openBinding(expr, around);
    return split(body, budget).map((way) => ({ ...way, action: { ...expr, binders, body: way.action } }));
  }
  const splitAll = (args: readonly Expr[]) => args.map((arg) => split({ expr: arg, around }, budget));
  if (expr.kind === "connective") {
    if (expr.op === "or") return splitAll(expr.args).flat();
    if (expr.op === "and") return product(splitAll(expr.args), expr);
    if (expr.op === "if" || expr.op === "case")
      return armsOf(expr).flatMap((conjuncts) => product(splitAll(conjuncts), expr));
  }
  return [{ action, definitions: [], stutters: keepsVariable(part) }];
}

/** The conjuncts of each arm of an IF or a CASE, of which the first whose condition holds is taken. */
function armsOf({ args, span }: ExprOf<"connective">): Expr[][] {
  const arms: Expr[][] = [];
  const passed: Expr[] = [];
  for (let i = 0; i < args.length; i += 2) {
    arms.push([...passed, ...args.slice(i, i + 2)]);
    passed.push(connective("not", [args[i]], span));
  }
  return arms;
}

function product(conjuncts: readonly Alternative[][], { span }: Expr): Alternative[] {
  const joined = (op: "and" | "or", ways: readonly Alternative[]): Alternative => ({
    action: connective(
      op,
      ways.map(({ action }) => action),
      span,
    ),
    definitions: op === "and" ? ways.flatMap(({ definitions }) => definitions) : [],
    stutters: ways.every(({ stutters }) => stutters),
  });
  const extend = (rows: Alternative[][], ways: Alternative[]) => {
    const choices = rows.length > 1 && rows.length * ways.length > MAX_PRODUCT ? [joined("or", ways)] : ways;
    return rows.flatMap((row) => choices.map((way) => [...row, way]));
  };
  return conjuncts.reduce(extend, [[]]).map((row) => joined("and", row));
}
