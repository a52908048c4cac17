/** A TLC configuration file as it was written. */
import type { Source } from "../../source.js";
import type { Expr, Name } from "../ast.js";

/** `c = v`, `f(a, b) = v`, `c <- Op`, each with an optional `[Module]`. A name in `value` or `args` is a model value. */
export type Assignment = { readonly name: Name; readonly module?: Name } & (
  | { readonly kind: "value"; readonly args: readonly Expr[]; readonly value: Expr }
  | { readonly kind: "override"; readonly replacement: Name }
);

export interface Config {
  readonly source: Source;
  readonly assignments: readonly Assignment[];
  readonly specification?: Name;
  readonly init?: Name;
  readonly next?: Name;
  readonly invariants: readonly Name[];
  readonly properties: readonly Name[];
  readonly constraints: readonly Name[];
  readonly actionConstraints: readonly Name[];
  readonly postconditions: readonly Name[];
  readonly symmetry?: Name;
  readonly view?: Name;
  readonly alias?: Name;
  readonly checkDeadlock: boolean;
}

/** Whether TLC can read it in a cfg: a number, a string, a name, or a set of those. Other values are Scythe's extension. */
export function isPlainValue(value: Expr): boolean {
  if (value.kind === "set") return value.items.every(isPlainValue);
  return value.kind === "name" ? value.args.length === 0 : value.kind === "number" || value.kind === "string";
}
