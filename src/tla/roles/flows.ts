/** How information flows through each action: into its guards, and from variable to variable. */

import { ActionNode } from "../actions/action-tree.js";
import { keepsVariable } from "../actions/conjuncts.js";
import { cached } from "../cached.js";
import { close, conjunctsOf, openFully, type Part, whole } from "../model/closure.js";
import type { Model } from "../model/model.js";
import { bitsOf, factsOf, hasBit } from "../semantics/facts.js";
import { type Expr, isConnective, type Local, reachableNodes, type Variable } from "../semantics/ir.js";
import type { Span } from "../source.js";

export interface Update {
  readonly variable: Variable;
  readonly value: Part;
  /** The variables that the new value is made from, or that an IF around the update tests, as bits by index. */
  readonly sources: bigint;
  readonly hasHole: boolean;
}

/** One disjunct of the next-state action. In its parts a bound name stands for its set, so they are not to be evaluated. */
export interface ActionFlow {
  readonly name: string;
  readonly span: Span;
  readonly expr: Expr;
  /** Its conditions, and the sets of its `\E`. */
  readonly guards: readonly Part[];
  /** Without those that keep a variable's value. */
  readonly updates: readonly Update[];
  /** The names that its `\E` bind. */
  readonly params: ReadonlySet<Local>;
}

/** The most parts of one action that are opened. Definitions that use each other twice have exponentially many. */
const MAX_PARTS = 5000;

export const flowsOf = cached(({ behaviours, evaluator }: Model): readonly ActionFlow[] => {
  const leaves = behaviours ? new ActionNode(whole(behaviours.next), evaluator).leaves() : [];
  return leaves.map(({ naming: { name, span }, expr }) => ({ name, span, expr, ...flowOf(whole(expr)) }));
});

export function flowOf(action: Part): Pick<ActionFlow, "guards" | "updates" | "params"> {
  const guards: Part[] = [];
  const updates: Update[] = [];
  const params = new Set<Local>();
  let left = MAX_PARTS;
  const visit = (part: Part, control: bigint): void => {
    const { expr, around } = openFully(part);
    const inner = (it: Expr): Part => ({ expr: it, around });
    const target = isConnective(expr, "equal") || isConnective(expr, "in") ? targetOf(inner(expr.args[0])) : undefined;
    if (left-- < 0 || factsOf(close(part)).primedReads === 0n) {
      guards.push(...conjunctsOf(part));
    } else if (target !== undefined && "args" in expr) {
      const value = inner(expr.args[1]);
      const hasHole = factsOf(close(value)).holes.size > 0;
      if (!keepsVariable(part)) updates.push({ variable: target, value, sources: readsIn(value) | control, hasHole });
    } else if (expr.kind === "binding") {
      const bound = expr.binders.flatMap(({ locals, domain }) => locals.map((local) => ({ local, value: domain })));
      guards.push(...expr.binders.map(({ domain }) => inner(domain)));
      for (const { local } of bound) params.add(local);
      visit({ expr: expr.body, around: [...around, ...bound] }, control);
    } else if (isConnective(expr, "and") || isConnective(expr, "or")) {
      for (const arg of expr.args) visit(inner(arg), control);
    } else if (isConnective(expr, "if") || isConnective(expr, "case") || isConnective(expr, "implies")) {
      const conditions = expr.args.filter((_, i) => i % 2 === 0 && i + 1 < expr.args.length);
      const tested = conditions.reduce((bits, it) => bits | readsIn(inner(it)), control);
      for (const arm of expr.args) if (!conditions.includes(arm)) visit(inner(arm), tested);
    } else if (!isConnective(expr, "unchanged")) {
      guards.push(part);
    }
  };
  visit(action, 0n);
  return { guards, updates, params };
}

function targetOf(part: Part): Variable | undefined {
  const { expr, around } = openFully(part);
  const operand = isConnective(expr, "prime") ? openFully({ expr: expr.args[0], around }).expr : undefined;
  return operand?.kind === "variable" ? operand.variable : undefined;
}

/** The variables that a part reads, in either state. */
export function readsIn(part: Part): bigint {
  const { reads, primedReads } = factsOf(close(part));
  return reads | primedReads;
}

export function writesOf({ updates }: Pick<ActionFlow, "updates">): bigint {
  return bitsOf(updates.map(({ variable }) => variable));
}

/** These variables, and all that their values are made from. */
export function withSources(variables: bigint, updates: readonly Update[]): bigint {
  const more = updates.reduce((bits, it) => (hasBit(variables, it.variable) ? bits | it.sources : bits), variables);
  return more === variables ? variables : withSources(more, updates);
}

/** The expressions whose value becomes that of a variable, or of a part of it: what is inside IF, EXCEPT and `[x \in S |-> e]`. */
export function outcomesOf(value: Part): Part[] {
  const { expr, around } = openFully(value);
  const inner = (it: Expr) => outcomesOf({ expr: it, around });
  if (isConnective(expr, "if")) return expr.args.slice(1).flatMap(inner);
  if (expr.kind === "binding" && expr.op === "function") return inner(expr.body);
  if (expr.kind !== "except") return [{ expr, around }];
  const old = { local: expr.old, value: expr.target };
  return [...inner(expr.target), ...outcomesOf({ expr: expr.value, around: [...around, old] })];
}

const ADDING = new Set(["+", "\\cup", "Append", "\\o", "@@"]);

/** Whether an update only adds to what the variable has, as `x + 1` and `Append(log, e)` do. */
export function accumulates({ variable, value }: Update): boolean {
  return outcomesOf(value).every(({ expr, around }) => {
    const isOld = (it: Expr) => rootOf({ expr: it, around }) === variable;
    return isOld(expr) || (expr.kind === "builtin" && ADDING.has(expr.name) && expr.args.some(isOld));
  });
}

/** The variable that an expression is, or is a part of. */
export function rootOf(part: Part): Variable | undefined {
  const { expr, around } = openFully(part);
  if (expr.kind === "builtin" && expr.name === "[]") return rootOf({ expr: expr.args[0], around });
  return expr.kind === "variable" ? expr.variable : undefined;
}

/** Whether one of these operators of the standard modules has a part in the new value. */
export function usesOperator({ value }: Update, ...names: string[]): boolean {
  return [...reachableNodes([close(value)])].some((node) => node.kind === "builtin" && names.includes(node.name));
}
