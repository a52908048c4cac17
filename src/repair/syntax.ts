/** Makes the expressions of edits. They stand nowhere in a text. */
import { named, op, span } from "../sketch/derive/syntax.js";
import { cached } from "../tla/cached.js";
import type { Bound, Expr, PathStep } from "../tla/syntax/ast.js";
import { printExpression } from "../tla/syntax/print.js";
import { childrenOf, mapChildren, unwrap } from "../tla/syntax/tree.js";

export const listed = (kind: "set" | "tuple", ...items: Expr[]): Expr => ({ kind, items, span });
export const applied = (target: Expr, key: Expr): Expr => ({ kind: "apply", target, args: [key], span });
export const fieldOf = (target: Expr, name: string): Expr => ({ kind: "field", target, field: { name, span }, span });

export const TRUTH = named("TRUE");
export const OLD = named("@");

const OPPOSITES = new Map(
  [
    ["=", "#"],
    ["\\in", "\\notin"],
    ["<", ">="],
    [">", "<="],
  ].flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
);

export function negation(expr: Expr): Expr {
  if (expr.kind !== "operator") return op("~", expr);
  if (expr.symbol === "~") return expr.operands[0];
  const symbol = OPPOSITES.get(expr.symbol);
  return symbol ? { ...expr, symbol } : op("~", expr);
}

export function quantified(symbol: "\\A" | "\\E", name: string, domain: Expr, body: Expr): Expr {
  const bound: Bound = { names: [{ name, span }], tuple: false, domain, span };
  return { kind: "quantifier", symbol, bounds: [bound], body, span };
}

/** `[target EXCEPT !step = value]`, with one EXCEPT where two would nest. */
export function changed(target: Expr, step: PathStep, value: Expr): Expr {
  const inner = value.kind === "except" && value.target === OLD ? value.updates[0] : { path: [], value };
  const update = { path: [step, ...inner.path], value: inner.value };
  if (target.kind === "except") return { ...target, updates: [...target.updates, update] };
  return { kind: "except", target, updates: [update], span };
}

/** `root` with `by` in the place of one of its nodes. */
export function substituted(root: Expr, node: Expr, by: Expr): Expr {
  if (root === node) return by;
  const encloses = root.span.start <= node.span.start && node.span.end <= root.span.end;
  return encloses ? mapChildren(root, (child) => substituted(child, node, by)) : root;
}

export function nodesOf(expr: Expr): Expr[] {
  const nodes = [expr];
  for (const node of nodes) nodes.push(...childrenOf(node));
  return nodes;
}

export function namesIn(expr: Expr): string[] {
  return nodesOf(expr).flatMap((node) => (node.kind === "name" ? node.name : []));
}

export function boundsOf(expr: Expr): readonly Bound[] {
  return "bounds" in expr ? expr.bounds : "bound" in expr ? [expr.bound] : [];
}

/** A copy that shares no node with `expr`, with other names, bound ones included. */
export function renamed(expr: Expr, names: ReadonlyMap<string, string>): Expr {
  const copy = { ...mapChildren(expr, (child) => renamed(child, names)) };
  const rebound = (bound: Bound) => ({
    ...bound,
    names: bound.names.map((it) => ({ ...it, name: names.get(it.name) ?? it.name })),
  });
  if (copy.kind === "name") return { ...copy, name: names.get(copy.name) ?? copy.name };
  if ("bounds" in copy) return { ...copy, bounds: copy.bounds.map(rebound) };
  return "bound" in copy ? { ...copy, bound: rebound(copy.bound) } : copy;
}

/** The same for expressions that differ only in parentheses. It is quick for one that is built of known parts. */
export const keyOf: (expr: Expr) => string = cached((written: Expr) => {
  const expr = unwrap(written);
  if (expr.kind === "field") return `${keyOf(expr.target)}.${expr.field.name}`;
  if (!["name", "operator", "apply", "set", "tuple"].includes(expr.kind)) return printExpression(expr);
  const head = expr.kind === "name" ? expr.name : expr.kind === "operator" ? expr.symbol : expr.kind;
  return `${head}(${childrenOf(expr).map(keyOf)})`;
});

/** Whether one would take a part of it, as nobody does of a value that is built on the spot. */
export function isPath({ kind }: Expr): boolean {
  return kind === "name" || kind === "apply" || kind === "field";
}
