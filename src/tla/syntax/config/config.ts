/** A TLC configuration file as it was written. */

import type { Source } from "../../source.js";
import { textOf } from "../../source.js";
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

export function assignmentText(assignment: Assignment): string {
  const { name } = assignment.name;
  if (assignment.kind === "override") return `${name} <- ${assignment.replacement.name}`;
  const [value, ...args] = [assignment.value, ...assignment.args].map(({ span }) => textOf(span).replace(/\s+/g, " "));
  return `${name}${args.length === 0 ? "" : `(${args.join(", ")})`} = ${value}`;
}

/** Leaves out `a = a`, which only declares a model value. */
export function constantsText({ assignments }: Config): string[] {
  return assignments.map(assignmentText).filter((text) => !/^(\w+) = \1$/.test(text));
}
