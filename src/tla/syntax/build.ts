/** Builds syntax that stands in no file: productions, edits and generated definitions. `printExpression` writes it. */
import type { Span } from "../source.js";
import type { Expr, PathStep } from "./ast.js";

/** The span of every node that is built here. */
export const span: Span = { source: { file: "generated", text: "" }, start: 0, end: 0 };

export const named = (name: string, ...args: Expr[]): Expr => ({ kind: "name", name, args, span });
/** `symbol` is in its canonical spelling. */
export const op = (symbol: string, ...operands: Expr[]): Expr => ({ kind: "operator", symbol, operands, span });
export const number = (value: number): Expr => ({ kind: "number", value, span });
export const string = (value: string): Expr => ({ kind: "string", value, span });
export const set = (...items: Expr[]): Expr => ({ kind: "set", items, span });
export const tuple = (...items: Expr[]): Expr => ({ kind: "tuple", items, span });
export const fieldStep = (name: string): PathStep => ({ field: { name, span } });

export function record(fields: readonly string[], values: readonly Expr[]): Expr {
  return { kind: "record", fields: fields.map((name, i) => ({ name: { name, span }, value: values[i] })), span };
}

/** `target.field` or `target[indices]`. */
export function select(target: Expr, step: PathStep): Expr {
  return "field" in step
    ? { kind: "field", target, field: step.field, span }
    : { kind: "apply", target, args: step.indices, span };
}

export function except(target: Expr, ...updates: { path: readonly PathStep[]; value: Expr }[]): Expr {
  return { kind: "except", target, updates, span };
}

export function conditional(condition: Expr, whenTrue: Expr, whenFalse: Expr): Expr {
  return { kind: "if", condition, whenTrue, whenFalse, span };
}

/** `form` is a quantifier, `{name \in domain : body}` or `[name \in domain |-> body]`. */
export function binding(
  form: "\\A" | "\\E" | "filter" | "function" | "map",
  name: string,
  domain: Expr,
  body: Expr,
): Expr {
  const bound = { names: [{ name, span }], tuple: false, domain, span };
  if (form === "filter") return { kind: form, bound, body, span };
  if (form === "function" || form === "map") return { kind: form, bounds: [bound], body, span };
  return { kind: "quantifier", symbol: form, bounds: [bound], body, span };
}

const OPPOSITES = new Map(
  [
    ["=", "#"],
    ["\\in", "\\notin"],
    ["<", ">="],
    [">", "<="],
  ].flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
);

/** `~expr` as a person writes it: `a # b` for `a = b`, and `p` for `~p`. */
export function negation(expr: Expr): Expr {
  if (expr.kind !== "operator") return op("~", expr);
  if (expr.symbol === "~") return expr.operands[0];
  const symbol = OPPOSITES.get(expr.symbol);
  return symbol ? { ...expr, symbol } : op("~", expr);
}
