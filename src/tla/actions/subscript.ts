import { openFully, type Part } from "../model/closure.js";

/** The indices of the variables of a subscript that is a variable, or nested tuples of them. */
export function variablesOf(subscript: Part): number[] | undefined {
  const { expr, around } = openFully(subscript);
  if (expr.kind === "variable") return [expr.variable.index];
  if (expr.kind !== "builtin" || expr.name !== "<<>>") return undefined;
  const parts = expr.args.map((arg) => variablesOf({ expr: arg, around }));
  return parts.includes(undefined) ? undefined : (parts.flat() as number[]);
}

/** Whether every step that changes the state changes the subscript. */
export function coversAll(subscript: Part, width: number): boolean {
  return new Set(variablesOf(subscript)).size === width;
}
