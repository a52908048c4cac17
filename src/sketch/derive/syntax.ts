/** Builds the syntax of derived productions, which stands in no file. */
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";

export const span: Span = { source: { file: "derived grammar", text: "" }, start: 0, end: 0 };

export const named = (name: string, ...args: ast.Expr[]): ast.Expr => ({ kind: "name", name, args, span });
export const op = (symbol: string, ...operands: ast.Expr[]): ast.Expr => ({ kind: "operator", symbol, operands, span });
export const number = (value: number): ast.Expr => ({ kind: "number", value, span });
export const string = (value: string): ast.Expr => ({ kind: "string", value, span });
export const set = (...items: ast.Expr[]): ast.Expr => ({ kind: "set", items, span });
export const tuple = (...items: ast.Expr[]): ast.Expr => ({ kind: "tuple", items, span });
export const fieldStep = (name: string): ast.PathStep => ({ field: { name, span } });

export function record(fields: readonly string[], values: readonly ast.Expr[]): ast.Expr {
  return { kind: "record", fields: fields.map((name, i) => ({ name: { name, span }, value: values[i] })), span };
}

export function select(target: ast.Expr, step: ast.PathStep): ast.Expr {
  return "field" in step
    ? { kind: "field", target, field: step.field, span }
    : { kind: "apply", target, args: step.indices, span };
}

export function except(target: ast.Expr, ...updates: { path: readonly ast.PathStep[]; value: ast.Expr }[]): ast.Expr {
  return { kind: "except", target, updates, span };
}

export function conditional(condition: ast.Expr, whenTrue: ast.Expr, whenFalse: ast.Expr): ast.Expr {
  return { kind: "if", condition, whenTrue, whenFalse, span };
}

/** `form` is a quantifier, `{name \in domain : body}` or `[name \in domain |-> body]`. */
export function binding(
  form: "\\A" | "\\E" | "filter" | "function",
  name: string,
  domain: ast.Expr,
  body: ast.Expr,
): ast.Expr {
  const bound = { names: [{ name, span }], tuple: false, domain, span };
  if (form === "filter") return { kind: form, bound, body, span };
  if (form === "function") return { kind: form, bounds: [bound], body, span };
  return { kind: "quantifier", symbol: form, bounds: [bound], body, span };
}

/** The first of `wanted`, `wanted2`, `wanted3` and so on that is not taken. */
export function freshName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = wanted + n;
  return name;
}
