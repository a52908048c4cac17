/** Rewrites an expression as an engineer would write it. Its value stays the same, and it fails where it failed. */

import type * as ast from "../../tla/syntax/ast.js";
import { childrenOf, junctionSymbolOf, mapChildren, ORDERS, sameTree, unwrap } from "../../tla/syntax/tree.js";

/** What is known of the names and parts of an expression. */
export interface Knowledge {
  /** The symbol has its meaning from a standard module. */
  isStandard(symbol: string): boolean;
  isConstant(name: string): boolean;
  cannotFail(quantifier: ast.Expr): boolean;
}

type Quantifier = ast.Expr & { kind: "quantifier" };

function symmetric(...pairs: [string, string][]): ReadonlyMap<string, string> {
  return new Map([...pairs, ...pairs.map(([a, b]) => [b, a] as const)]);
}

const NEGATED = symmetric(["=", "#"], ["\\in", "\\notin"], ["<", ">="], ["<=", ">"]);
const MIRRORED = symmetric(["=", "="], ["#", "#"], ["<", ">"], ["<=", ">="]);
const LOGICAL = new Set(["~", "/\\", "\\/", "=>", "<=>"]);

/** `isCondition` says that the place refuses any value but a Boolean. */
export function polish(written: ast.Expr, known: Knowledge, isCondition = false): ast.Expr {
  const node = unwrap(written);
  const means = (symbol: string) => !ORDERS.has(symbol) || known.isStandard(symbol);
  const counterpart = (table: ReadonlyMap<string, string>, symbol: string) => {
    const other = table.get(symbol);
    return other !== undefined && means(symbol) && means(other) ? other : undefined;
  };
  const logical = junctionSymbolOf(node) !== undefined || (node.kind === "operator" && LOGICAL.has(node.symbol));
  const takesCondition = (child: ast.Expr) =>
    logical ||
    (node.kind === "if" && child === node.condition) ||
    ((node.kind === "quantifier" || node.kind === "filter" || node.kind === "choose") && child === node.body);
  const expr = mapChildren(node, (child) => polish(child, known, takesCondition(child)));

  if (node.kind === "quantifier") return merge(expr as Quantifier, unwrap(node.body), known);
  if (expr.kind !== "operator") return expr;
  const [a, b] = expr.operands;
  if (expr.symbol === "~" && a.kind === "operator") {
    const negated = counterpart(NEGATED, a.symbol);
    if (negated) return { ...a, symbol: negated };
    // `~~1` fails, and `1` does not.
    if (a.symbol === "~" && (isCondition || isBoolean(a.operands[0]))) return a.operands[0];
  }
  const mirrored = counterpart(MIRRORED, expr.symbol);
  return mirrored && fixity(a, known) > fixity(b, known) ? { ...expr, symbol: mirrored, operands: [b, a] } : expr;
}

function isBoolean(expr: ast.Expr): boolean {
  if (expr.kind === "name") return expr.name === "TRUE" || expr.name === "FALSE";
  if (expr.kind !== "operator") return expr.kind === "quantifier" || expr.kind === "junction";
  return LOGICAL.has(expr.symbol) || ["=", "#", "\\in", "\\notin", "\\subseteq"].includes(expr.symbol);
}

/** 2 for a literal, 1 for what is made of constants, and 0 for the rest. The more fixed side goes on the right. */
function fixity(expr: ast.Expr, known: Knowledge): number {
  if (expr.kind === "number" || expr.kind === "string") return 2;
  if (expr.kind === "name") return isBoolean(expr) ? 2 : Number(expr.args.length === 0 && known.isConstant(expr.name));
  const compound = expr.kind === "set" || expr.kind === "tuple" || (expr.kind === "operator" && expr.symbol === "-.");
  return compound ? Math.min(2, ...childrenOf(expr).map((child) => fixity(child, known))) : 0;
}

/**
 * One quantifier for two. TLC then evaluates the inner set even if the outer one is empty, and goes through the pairs
 * in another order, so the inner quantifier must be one that cannot fail.
 */
function merge(outer: Quantifier, written: ast.Expr, known: Knowledge): ast.Expr {
  const inner = outer.body;
  if (inner.kind !== "quantifier" || written.kind !== "quantifier" || inner.symbol !== outer.symbol) return outer;
  const names = outer.bounds.flatMap((bound) => bound.names.map(({ name }) => name));
  const mentions = (expr: ast.Expr): boolean =>
    (expr.kind === "name" && names.includes(expr.name)) || childrenOf(expr).some(mentions);
  if (inner.bounds.some(({ domain }) => !domain || mentions(domain)) || !known.cannotFail(written)) return outer;
  const [last, [first, ...rest]] = [outer.bounds[outer.bounds.length - 1], inner.bounds];
  const shared = !last.tuple && !first.tuple && last.domain && first.domain && sameTree(last.domain, first.domain);
  const middle = shared ? [{ ...last, names: [...last.names, ...first.names] }] : [last, first];
  return { ...outer, bounds: [...outer.bounds.slice(0, -1), ...middle, ...rest], body: inner.body };
}
