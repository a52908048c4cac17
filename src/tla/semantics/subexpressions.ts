/** References to a part of a definition: `Inv!2`, `Next!label`, `Op(a)!1!(b)`. */
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { childrenOf } from "../syntax/tree.js";
import { resolveExpression } from "./expressions.js";
import type { Expr, Local } from "./ir.js";
import { newLocal } from "./names.js";
import type { Meaning, Scope } from "./scope.js";

/** The forms whose operands are numbered in the order of `childrenOf`. */
const POSITIONAL = new Set(["name", "operator", "junction", "if", "set", "tuple", "functionSet", "apply"]);

export function selectSubexpression(
  meaning: Meaning,
  args: readonly Expr[],
  selectors: readonly ast.Selector[],
  caller: Scope,
  span: Span,
): Expr {
  const unsupported: Expr = { kind: "unsupported", construct: "this kind of subexpression reference", span };
  if (meaning.kind !== "definition" || meaning.written === undefined) return unsupported;
  const bindings = meaning.definition.params.map((local, i) => ({ local, value: args[i] }));
  let { body: node, scope } = meaning.written;
  for (const selector of selectors) {
    while (node.kind === "parentheses" || (node.kind === "label" && node.name !== selector.name)) node = node.inner;
    const names = selector.name === "" ? boundNames(node) : [];
    if (names.length !== selector.args.length) return unsupported;
    if (names.length > 0 && "body" in node) {
      const locals: Local[] = names.map((name) => newLocal(name));
      bindings.push(...locals.map((local, i) => ({ local, value: resolveExpression(selector.args[i], caller) })));
      scope = scope.withLocals(locals);
      node = node.body;
    } else {
      const next = select(node, selector.name);
      if (next === undefined) return unsupported;
      node = next;
    }
  }
  return bindings.reduceRight<Expr>(
    (body, bind) => ({ kind: "let", ...bind, body, span }),
    resolveExpression(node, scope),
  );
}

function boundNames(node: ast.Expr): readonly ast.Name[] {
  if ("bounds" in node) return node.bounds.flatMap((bound) => bound.names);
  return "bound" in node ? node.bound.names : [];
}

function select(node: ast.Expr, selector: string): ast.Expr | undefined {
  if (selector === ":") return node;
  const position = selector === "<<" ? 1 : selector === ">>" ? 2 : Number(selector);
  if (Number.isNaN(position)) return findLabel(node, selector);
  if (node.kind === "subscripted" && (node.form === "box" || node.form === "angle")) {
    return [node.action, node.subscript][position - 1];
  }
  return POSITIONAL.has(node.kind) ? childrenOf(node)[position - 1] : undefined;
}

/** Looks for a label that stands under no binder. */
function findLabel(node: ast.Expr, name: string): ast.Expr | undefined {
  if (node.kind === "label") return node.name === name ? node.inner : undefined;
  if ("body" in node) return undefined;
  return childrenOf(node)
    .map((child) => findLabel(child, name))
    .find((found) => found !== undefined);
}
