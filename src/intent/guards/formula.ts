/** Guards as conjunctions and disjunctions of predicates. */

import type * as ast from "../../tla/syntax/ast.js";
import { named, negation, op } from "../../tla/syntax/build.js";
import type { Predicate } from "./predicates.js";
import type { Valuation } from "./quantities.js";
import { Truth } from "./walk.js";

export interface PredicateLiteral {
  readonly kind: "literal";
  readonly predicate: Predicate;
  readonly isNegated: boolean;
}

export type Guard = PredicateLiteral | { readonly kind: "/\\" | "\\/"; readonly parts: readonly Guard[] };

export const ALWAYS_TRUE: Predicate = {
  expr: named("TRUE"),
  negated: named("FALSE"),
  cost: 0,
  truthIn: () => Truth.yes,
};

export function literalOf(predicate: Predicate, isNegated = false): PredicateLiteral {
  return { kind: "literal", predicate, isNegated };
}

export function joined(kind: "/\\" | "\\/", parts: readonly Guard[]): Guard {
  const flat = parts.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  const isConstant = (it: Guard, value: boolean) =>
    it.kind === "literal" && it.predicate === ALWAYS_TRUE && it.isNegated !== value;
  const kept = flat.filter((it) => !isConstant(it, kind === "/\\"));
  return (
    kept.find((it) => isConstant(it, kind !== "/\\")) ??
    (kept.length > 1 ? { kind, parts: kept } : (kept[0] ?? flat[0]))
  );
}

/** The guard and all its parts. */
export function subguardsOf(guard: Guard): Guard[] {
  return guard.kind === "literal" ? [guard] : [guard, ...guard.parts.flatMap(subguardsOf)];
}

export function withSubguard(guard: Guard, old: Guard, by: Guard): Guard {
  if (guard === old || guard.kind === "literal") return guard === old ? by : guard;
  return joined(
    guard.kind,
    guard.parts.map((part) => withSubguard(part, old, by)),
  );
}

export function costOfGuard(guard: Guard): number {
  return guard.kind === "literal"
    ? guard.predicate.cost + (guard.isNegated ? (guard.predicate.negationCost ?? 0) : 0)
    : guard.parts.reduce((sum, it) => sum + costOfGuard(it), 0);
}

/** In Kleene's logic: a part without a value does not matter if another decides. `syntaxOfGuard` puts such parts last. */
export function truthOfGuard(guard: Guard, truthOf: (literal: PredicateLiteral) => number): number {
  if (guard.kind === "literal") return truthOf(guard);
  const decisive = guard.kind === "/\\" ? Truth.no : Truth.yes;
  let result = decisive ^ 1;
  for (const part of guard.parts) {
    const truth = truthOfGuard(part, truthOf);
    if (truth === decisive) return truth;
    if (truth === Truth.none) result = truth;
  }
  return result;
}

export function literalTruthIn({ predicate, isNegated }: PredicateLiteral, valuation: Valuation): number {
  const truth = predicate.truthIn(valuation);
  return isNegated && truth !== Truth.none ? truth ^ 1 : truth;
}

export function syntaxOfLiteral({ predicate, isNegated }: PredicateLiteral): ast.Expr {
  return isNegated ? (predicate.negated ?? negation(predicate.expr)) : predicate.expr;
}

/** The parts that may have no value come last, and before that the simple ones first. */
export function syntaxOfGuard(guard: Guard, mayFail: (part: Guard) => boolean): ast.Expr {
  if (guard.kind === "literal") return syntaxOfLiteral(guard);
  return guard.parts
    .toSorted((a, b) => Number(mayFail(a)) - Number(mayFail(b)) || costOfGuard(a) - costOfGuard(b))
    .map((part) => syntaxOfGuard(part, mayFail))
    .reduce((left, right) => op(guard.kind, left, right));
}
