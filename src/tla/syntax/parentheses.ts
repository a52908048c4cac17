/** Where an expression needs parentheses, for our parser and for SANY. */
import type { Expr } from "./ast.js";
import { type OperatorSymbol, symbolOf, tighterOf } from "./operators.js";
import { childrenOf, unwrap } from "./tree.js";

/** What stands next to an expression and could take a part of it. */
export interface Position {
  readonly left?: OperatorSymbol;
  /** An operator, a `.field` or `[index]`, or the next arm of a CASE. */
  readonly right?: OperatorSymbol | "suffix" | "arm";
  /** After an opening bracket, where `x \in S` would be read as a binder. */
  readonly binder?: "set" | "map" | "other";
  readonly subscript?: boolean;
}

/** Between delimiters: anything can stand here. */
export const FREE: Position = {};

const SUBSCRIPTS: ReadonlySet<Expr["kind"]> = new Set([
  ...(["name", "path", "parentheses", "tuple", "set", "filter", "map"] as const),
  ...(["function", "functionSet", "record", "recordSet", "except"] as const),
]);

/** Whether the expression's own form needs them. Its children answer for themselves. */
export function needsParentheses(expr: Expr, position: Position): boolean {
  if (position.subscript) {
    // SANY drops the arguments of `[A]_f(x)`.
    const isCall = (expr.kind === "name" || expr.kind === "path") && childrenOf(expr).length > 0;
    return isCall || !SUBSCRIPTS.has(expr.kind);
  }
  const followed = position.right !== undefined && position.right !== "arm";
  switch (expr.kind) {
    case "operator":
      // `~a \subseteq b` would be right too, but is easily misread.
      if (position.left?.symbol === "~" && expr.symbol === "\\subseteq") return true;
      return looksLikeBinder(expr, position) || losesOperand(symbolOf(expr.symbol), position);
    case "case":
      return followed || (position.right === "arm" && !expr.other);
    case "label":
      return followed || position.left !== undefined;
    case "if":
    case "let":
    case "quantifier":
    case "choose":
    case "lambda":
      return followed;
    default:
      return false;
  }
}

function losesOperand(operator: OperatorSymbol, { left, right }: Position): boolean {
  const regroupsFreely = left === operator && (left.symbol === "/\\" || left.symbol === "\\/");
  if (left && operator.fixity !== "prefix" && !regroupsFreely && tighterOf(left, operator) !== "right") return true;
  // SANY refuses `a * -b`.
  if (left && operator.symbol === "-." && left.low > operator.high) return true;
  if (operator.fixity === "postfix" || right === undefined || right === "arm") return false;
  // `(A \X B) \X C` is a set of pairs, and `A \X B \X C` one of triples.
  return right === "suffix" || tighterOf(operator, right) !== "left" || (right === operator && right.symbol === "\\X");
}

function looksLikeBinder(
  { symbol, operands }: Extract<Expr, { kind: "operator" }>,
  { binder, right }: Position,
): boolean {
  if (symbol !== "\\in" || !binder) return false;
  if (binder === "map" && !right) return true;
  const element = unwrap(operands[0]);
  return element.kind === "tuple" || (isPlainName(element) && (binder !== "set" || right !== undefined));
}

function isPlainName(expr: Expr): boolean {
  return expr.kind === "name" && expr.args.length === 0;
}

/** The position of each of `childrenOf(expr)`, if the expression stands without parentheses at `position`. */
export function childPositions(expr: Expr, position: Position): Position[] {
  const children = childrenOf(expr);
  const positions = children.map(() => FREE);
  const last = children.length - 1;
  const { left, right, binder } = position;
  switch (expr.kind) {
    case "operator": {
      const operator = symbolOf(expr.symbol);
      if (operator.fixity === "prefix") return [{ left: operator, right }];
      if (operator.fixity === "postfix") return [{ left, right: operator, binder }];
      return children.map((_, i) =>
        i === 0 ? { left, right: operator, binder } : { left: operator, right: i === last ? right : operator },
      );
    }
    case "apply":
      return [{ left, right: "suffix", binder }, ...itemPositions(expr.args, "other")];
    case "field":
      return [{ left, right: "suffix", binder }];
    case "set":
      return itemPositions(expr.items, "set");
    case "map":
      return positions.with(0, { binder: "map" });
    case "functionSet":
    case "except":
      return positions.with(0, { binder: "other" });
    case "subscripted":
      if (expr.form === "WF" || expr.form === "SF") return [{ subscript: true }, FREE];
      return [expr.form === "box" ? { binder: "other" } : FREE, { subscript: true }];
    case "case":
      return children.map((_, i) => (i === last ? { right } : i % 2 === 1 ? { right: "arm" } : FREE));
    case "junction":
    case "label":
    case "if":
    case "let":
    case "quantifier":
    case "choose":
    case "lambda":
      return right === "arm" ? positions.with(last, { right }) : positions;
    default:
      return positions;
  }
}

/** SANY takes `x, y \in S` after a bracket for a binder too. */
function itemPositions(items: readonly Expr[], first: Position["binder"]): Position[] {
  const compound = items.findIndex((item) => !isPlainName(unwrap(item)));
  return items.map((_, i) => (compound >= 0 && i > compound ? FREE : { binder: i === 0 ? first : "other" }));
}
