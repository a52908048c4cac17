/** Makes the expressions of edits. They stand nowhere in a text. */

import { cached } from "../tla/cached.js";
import type { Expr, PathStep } from "../tla/syntax/ast.js";
import { named, span } from "../tla/syntax/build.js";
import { printExpression } from "../tla/syntax/print.js";
import { childrenOf, unwrap } from "../tla/syntax/tree.js";

export const listed = (kind: "set" | "tuple", ...items: Expr[]): Expr => ({ kind, items, span });

export const TRUTH = named("TRUE");
export const OLD = named("@");

/** `[target EXCEPT !step = value]`, with one EXCEPT where two would nest. */
export function changed(target: Expr, step: PathStep, value: Expr): Expr {
  const inner = value.kind === "except" && value.target === OLD ? value.updates[0] : { path: [], value };
  const update = { path: [step, ...inner.path], value: inner.value };
  if (target.kind === "except") return { ...target, updates: [...target.updates, update] };
  return { kind: "except", target, updates: [update], span };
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
