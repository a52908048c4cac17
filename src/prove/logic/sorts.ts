/** The sorts and symbols of the first-order form of a spec. */
import type { Expr } from "../../tla/syntax/ast.js";
import type { Term } from "./terms.js";

export type Sort =
  | { readonly kind: "bool" }
  | Dimension
  /** The members of a constant set. `members` are those of the cfg. */
  | { readonly kind: "constant"; readonly name: string; readonly members: readonly string[] }
  /** All subsets of a constant set. */
  | { readonly kind: "subsets"; readonly name: string; readonly base: Sort }
  /** Says which of its alternatives a value has. */
  | { readonly kind: "tag"; readonly name: string; readonly size: number };

/** Integers that meet, such as terms or versions. Z3 has them all as `Int`; only the search tells them apart. */
export interface Dimension {
  readonly kind: "int";
  parent?: Dimension;
  /** The numbers that the spec holds them against. */
  readonly literals: Set<number>;
  isOrdered: boolean;
}

export const BOOL: Sort = { kind: "bool" };

export function newDimension(): Dimension {
  return { kind: "int", literals: new Set(), isOrdered: false };
}

/** One object for all the dimensions that have met. */
export function canonical<Own extends Sort>(sort: Own): Own {
  return sort.kind === "int" && sort.parent ? (canonical(sort.parent) as Own) : sort;
}

export function unify(a: Dimension, b: Dimension): void {
  const [root, other] = [canonical(a), canonical(b)];
  if (root === other) return;
  other.parent = root;
  root.isOrdered ||= other.isOrdered;
  for (const literal of other.literals) root.literals.add(literal);
}

export function sameSort(a: Sort, b: Sort): boolean {
  return a === b || (a.kind === "int" && b.kind === "int");
}

export function sortName(sort: Sort): string {
  return sort.kind === "bool" ? "Bool" : sort.kind === "int" ? "Int" : sort.name;
}

export interface FunctionSymbol {
  /** Of no other symbol. */
  readonly name: string;
  /** Variables, which `presence` and the definitions of the symbol are written over. */
  readonly params: readonly Term[];
  readonly result: Sort;
  /** A `parameter` is chosen by one action, and a `builtin` has a `meaning`. */
  readonly role: "state" | "constant" | "parameter" | "builtin";
  /** Where this is false, the symbol stands for no part of the value, such as an item past the end of a sequence. */
  readonly presence?: Term;
  /** In a finite instance, where a subset is a bit mask and a truth value 0 or 1. */
  readonly meaning?: (args: readonly number[], sizeOf: (sort: Sort) => number) => number;
  /** Its application as TLA+; for a tag, the test that it is `tag`. */
  readonly describe?: (args: readonly Expr[], tag: number) => Expr | undefined;
}
