import { cached } from "../cached.js";
import type * as ast from "./ast.js";
import { printExpression } from "./print.js";
import { childrenOf, unwrap } from "./tree.js";

/** The same for expressions that differ only in parentheses. It is quick for one that is built of known parts. */
export const keyOf: (expr: ast.Expr) => string = cached((written: ast.Expr) => {
  const expr = unwrap(written);
  if (expr.kind === "field") return `${keyOf(expr.target)}.${expr.field.name}`;
  if (!["name", "operator", "apply", "set", "tuple"].includes(expr.kind)) return printExpression(expr);
  const head = expr.kind === "name" ? expr.name : expr.kind === "operator" ? expr.symbol : expr.kind;
  return `${head}(${childrenOf(expr).map(keyOf)})`;
});
