/** What makes guards good: they allow much, say little, and need the names that were written for them. */

import { countBits } from "../../check/int-vector.js";
import { cached } from "../../tla/cached.js";
import { wordsIn } from "../../tla/syntax/tree.js";
import { ALWAYS_TRUE, costOfGuard, type Guard, literalOf, subguardsOf, withSubguard } from "./formula.js";
import type { Polarity } from "./polarity.js";
import type { Predicate } from "./predicates.js";

/** Merit is a logarithm. A guard loses this much of it for each unit of the square of its cost. */
const PRICE = 0.015;
/** A literal that allows less than this much more is not needed. */
export const LEAST_GAIN = 0.05;
/**
 * To need a name that nothing else reads is worth as much as to allow twice as much. To need a hole is worth eight times:
 * where one guard can do the work of two, the author would not have left two.
 */
const WORTH = { name: Math.log(2), hole: Math.log(8) };

/** How much a guard allows, from the numbers of situations in which each of its values lets a step be taken. */
export function allowanceOf(polarity: Polarity, whenTrue: number, whenFalse: number): number {
  if (polarity === "both") return (Math.log1p(whenTrue) + Math.log1p(whenFalse)) / 2;
  return Math.log1p(polarity === "true" ? whenTrue : whenFalse);
}

/** Special cases gain as much as what was meant does, so it is only their size that tells them apart. */
export function priceOf(cost: number): number {
  return PRICE * cost * cost;
}

export function priceOfGuards(guards: readonly Guard[]): number {
  return guards.reduce((sum, guard) => sum + priceOf(costOfGuard(guard)), 0);
}

const MAX_NAMES = 20;

/** What the author has left for the guards, as bits: each of the holes, and the names that nothing in the spec reads. */
export class Clues {
  private readonly names: readonly string[];
  readonly in = cached(({ expr }: Predicate) => {
    const used = wordsIn(expr);
    return this.names.reduce((bits, name, i) => (used.includes(name) ? bits | (1 << i) : bits), 0);
  });

  constructor(names: Iterable<string>) {
    this.names = [...new Set(names)].slice(0, MAX_NAMES);
  }

  /** Any literal that the guard at this position needs has the clue of its hole. */
  of(predicate: Predicate, guard: number): number {
    return predicate === ALWAYS_TRUE ? 0 : this.in(predicate) | (1 << Math.min(MAX_NAMES + guard, 30));
  }

  /** By literal, for those that the guards cannot do without. `isWorse` judges guards that lack one. */
  neededBy(guards: readonly Guard[], isWorse: (others: readonly Guard[]) => boolean): Map<Guard, number> {
    const needed = new Map<Guard, number>();
    for (const [i, guard] of guards.entries()) {
      for (const part of subguardsOf(guard)) {
        const bits = part.kind === "literal" ? this.of(part.predicate, i) : 0;
        const without = (isNegated: boolean) =>
          guards.with(i, withSubguard(guard, part, literalOf(ALWAYS_TRUE, isNegated)));
        if (bits !== 0 && isWorse(without(false)) && isWorse(without(true))) needed.set(part, bits);
      }
    }
    return needed;
  }
}

/**
 * Before its price. The `share` of the situations that are let through counts twice, or a guard would gain by refusing a
 * step until there are more interleavings. `clues` are those that are needed.
 */
export function meritOf(allowance: number, share: number, clues: number): number {
  return allowance + 2 * Math.log(share) + bonusOf(clues);
}

export function bonusOf(bits: number): number {
  return WORTH.name * countBits(bits & ((1 << MAX_NAMES) - 1)) + WORTH.hole * countBits(bits >> MAX_NAMES);
}

export function unionOf(bits: Iterable<number>): number {
  return [...bits].reduce((all, it) => all | it, 0);
}
