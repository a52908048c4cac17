/** A grammar with its non-terminals numbered and the facts that enumeration needs worked out. */
import type { Grammar, NonTerminal, Production, Term } from "../sketch/grammar/grammar.js";

export interface PlannedRule {
  /** Unique in the plan, from 1. */
  readonly id: number;
  readonly production: Production;
  readonly head: number;
  readonly slots: readonly number[];
  /** What the production adds to the size. */
  readonly cost: number;
  /** Its value is a function of the values of its one or two operands, which it reads under its own bindings. */
  readonly pointwise: boolean;
  /** Swapping two operands that do not fail keeps its value. */
  readonly mirrored: boolean;
}

export interface EnumerationPlan {
  readonly nonTerminals: readonly NonTerminal[];
  /** By head. */
  readonly rules: readonly (readonly PlannedRule[])[];
  /** By non-terminal: the least size that a term of the start has around it. */
  readonly context: readonly number[];
  /** The non-terminals, grouped by context, largest first. */
  readonly layers: readonly (readonly number[])[];
  /** The size of the start's smallest term. */
  readonly leastSize: number;
}

/** A term that was kept to stand for its class. */
export interface Representative extends Term {
  readonly rule: PlannedRule;
  readonly operands: readonly Representative[];
  /** Its place among the classes of its non-terminal. */
  readonly index: number;
  /** All its productions are total, so it never fails. */
  readonly total: boolean;
  /** It fails nowhere that the enumeration can tell. */
  readonly safe: boolean;
}

const COMMUTATIVE = new Set(["/\\", "\\/", "<=>", "=", "#", "\\cup", "\\cap", "+", "*"]);

export function planOf({ nonTerminals }: Grammar): EnumerationPlan {
  let id = 0;
  const rules = nonTerminals.map(({ productions, bound, weight = 0 }, head) =>
    productions.map((production): PlannedRule => {
      const { unit, operator, total } = production;
      const slots = production.slots.map((slot) => nonTerminals.indexOf(slot.nonTerminal));
      const bindsNothing = slots.every((slot) => nonTerminals[slot].bound.every((name) => bound.includes(name)));
      const pointwise = unit || (operator !== undefined && bindsNothing && slots.length > 0 && slots.length <= 2);
      const mirrored = total && COMMUTATIVE.has(operator ?? "") && slots.length === 2 && slots[0] === slots[1];
      return { id: ++id, production, head, slots, cost: weight + (unit ? 0 : 1), pointwise, mirrored };
    }),
  );

  const least = nonTerminals.map(() => Infinity);
  const leastOf = (rule: PlannedRule) => rule.slots.reduce((sum, slot) => sum + least[slot], rule.cost);
  const everyRule = rules.flat();
  for (const _ of nonTerminals) {
    for (const rule of everyRule) least[rule.head] = Math.min(least[rule.head], leastOf(rule));
  }

  const context: number[] = nonTerminals.map((_, index) => (index === 0 ? 0 : Infinity));
  for (const _ of nonTerminals) {
    for (const rule of everyRule) {
      const size = context[rule.head] + leastOf(rule);
      for (const slot of rule.slots) context[slot] = Math.min(context[slot], size - least[slot]);
    }
  }

  const layers = [...new Set(context)]
    .sort((a, b) => b - a)
    .map((size) => [...context.keys()].filter((index) => context[index] === size));
  return { nonTerminals, rules, context, layers, leastSize: least[0] };
}
