/** The small conditions that guards are put together from: the spec's own, and comparisons of what the process sees. */

import { choices } from "../../sketch/derive/blocks.js";
import type { Vocabulary } from "../../sketch/derive/vocabulary.js";
import { orFailed } from "../../tla/eval/evaluator.js";
import type * as ast from "../../tla/syntax/ast.js";
import { named, number, op, set, string, tuple } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { printExpression } from "../../tla/syntax/print.js";
import { MEMBER } from "../../tla/types/dimensions.js";
import { BOOLEAN, INTEGER, meets, NOTHING, type Type } from "../../tla/types/type.js";
import { tupleOf } from "../../tla/values/functions.js";
import { cell, itemsOf, SET } from "../../tla/values/heap.js";
import { stringValue } from "../../tla/values/names.js";
import { MAX_INTEGER } from "../../tla/values/scalars.js";
import { difference, EMPTY_SET } from "../../tla/values/sets.js";
import { FAILED, FALSE, MIN_PLAIN_INTEGER, TRUE, type Value } from "../../tla/values/value.js";
import { joined, literalOf, literalTruthIn, syntaxOfGuard, truthOfGuard } from "./formula.js";
import { isSet, type Quantities, type Quantity, type Valuation } from "./quantities.js";
import { Truth } from "./walk.js";

export interface Predicate {
  readonly expr: ast.Expr;
  /** Roughly, how many choices it takes to write it. */
  readonly cost: number;
  /** A fraction that its negation costs more, so that of two that do the same `a = b` wins over `a <= b`, and `a < b` over `a # b`. */
  readonly negationCost?: number;
  /** How it is written when it is negated, if not with `~`. */
  readonly negated?: ast.Expr;
  truthIn(valuation: Valuation): number;
}

/** What a predicate costs beyond its quantities. */
export const PREDICATE_COST = 2;
/** The most quantities that are compared in pairs, and in sums; the most pairs in lexicographic orders; and the most calls of one operator. */
const MAX_QUANTITIES = 60;
const MAX_SUMMANDS = 9;
const MAX_PAIRS = 12;
const MAX_CALLS = 1000;
/** What it adds to compare integers that the spec never relates, such as a term and a length. */
const UNLIKE_COST = 5;
/** What it adds to single out the first term or ballot. */
const FIRST_VALUE_COST = 2;
const TIE = { atMost: 0.01, unequal: 0.02 };
const LEXICOGRAPHIC_COST = 5;

const truth = (holds: boolean) => (holds ? Truth.yes : Truth.no);

export class Comparisons {
  /** All that is no truth value, the cheapest first. */
  readonly values: readonly Quantity[];
  /** The integers that are the same in every situation: literals, constants, and sums of those, such as `N - F`. */
  readonly thresholds: readonly Quantity[];
  private readonly vocabulary: Vocabulary;

  constructor(private readonly quantities: Quantities) {
    this.vocabulary = quantities.vocabulary;
    this.values = this.withCounts([...quantities.blocks.values()]);
    const [zero, one, ...others] = [0, 1, ...this.vocabulary.numbers()].map(numeral);
    const constants = this.values.filter(({ type, varies }) => type === INTEGER && !varies);
    const plain = this.vocabulary.has("+", "-", "*") ? constants.filter(({ cost }) => cost === 0) : [];
    const sums = plain.flatMap((a, i) => [
      ...[arithmetic("-", a, one), arithmetic("+", a, one), arithmetic("*", numeral(2), a, 1)],
      ...plain.flatMap((b, j) =>
        i === j || !quantities.areAlike(a, b) ? [] : [arithmetic("-", a, b), ...(i < j ? [arithmetic("+", a, b)] : [])],
      ),
    ]);
    this.thresholds = [...constants, zero, one, ...others, ...sums];
  }

  /** Those that need no bound name. */
  all(): Predicate[] {
    const facts = [...this.quantities.blocks.values()].filter(({ type, varies }) => varies && meets(type, BOOLEAN));
    const subjects = this.values.filter(({ varies }) => varies);
    return [
      ...facts.map(fact),
      ...this.calls(),
      ...this.between(subjects),
      ...this.sums(subjects),
      ...this.lexicographic(subjects),
      ...this.others(subjects),
    ];
  }

  /** Those about the quantities under a quantifier. */
  about(inner: readonly Quantity[]): Predicate[] {
    return [
      ...inner.filter(({ type }) => meets(type, BOOLEAN)).map(fact),
      ...this.between(this.withCounts(inner, true)),
    ];
  }

  /** That a count reaches a constant, or is more than half of one. */
  quorums(count: Quantity): Predicate[] {
    const constants = this.vocabulary.has("<", ">", "*") ? this.thresholds.filter(({ cost }) => cost === 0) : [];
    return constants.flatMap((it) => [order("<", count, it), order(">", arithmetic("*", numeral(2), count, 1), it)]);
  }

  /** Of a number with each threshold, and of twice the number, as a majority is written. */
  private againstThresholds(count: Quantity): Predicate[] {
    const isCount =
      this.quantities.isCount(count) || (count.dimension && this.vocabulary.dimensions.isLone(count.dimension));
    const doubled = isCount && this.vocabulary.has("*") ? arithmetic("*", numeral(2), count, 1) : undefined;
    return this.thresholds
      .filter((it) => this.quantities.areAlike(count, it))
      .flatMap((limit) => [
        ...this.orders(
          count,
          limit.expr.kind === "number" && this.quantities.isOrdinal(count)
            ? { ...limit, cost: limit.cost + FIRST_VALUE_COST }
            : limit,
        ),
        ...(doubled && limit.expr.kind !== "number" ? this.orders(doubled, limit).slice(0, -1) : []),
      ]);
  }

  private withCounts(quantities: readonly Quantity[], isBound = false): Quantity[] {
    // Of the constant sets, the nodes are counted, and those that a set of the state is a part of.
    const isWhole = (expr: ast.Expr, type: Type) =>
      this.vocabulary.roles.indexing.nodes.has(printExpression(expr)) ||
      (!type.element?.element &&
        quantities.some((it) => it.varies && it.cost === 0 && it.type.element && meets(it.type, type)));
    const counts = quantities.flatMap(({ expr, type, cost, varies }) => {
      const isCounted =
        type.element && cost === 0 && this.vocabulary.has("Cardinality") && (varies || isWhole(expr, type));
      const counted = { type: INTEGER, cost: Number(varies), varies, dimension: this.vocabulary.dimensions.count };
      return (isCounted && this.quantities.of(named("Cardinality", expr), counted, isBound)) || [];
    });
    const values = [...quantities.filter(({ type }) => type !== BOOLEAN), ...counts];
    return values.sort((a, b) => a.cost - b.cost).slice(0, MAX_QUANTITIES);
  }

  /** Each subject with each later one, with the other quantities, and with the literals of its type. */
  private between(subjects: readonly Quantity[]): Predicate[] {
    const rest = this.values.filter((it) => !subjects.includes(it));
    return subjects.flatMap((a, i) => [
      ...(a.type.integer ? this.againstThresholds(a) : []),
      ...this.literalsOf(a.type).map((b) => equality(a, b)),
      ...[...subjects.slice(i + 1), ...rest].flatMap((b) => this.relations(a, b)),
    ]);
  }

  private relations(a: Quantity, b: Quantity): Predicate[] {
    const isIn = (member: Quantity, set: Quantity) => (this.mayHold(set, member) ? [membership(member, set)] : []);
    const memberships = [...isIn(a, b), ...isIn(b, a)];
    if (!meets(a.type, b.type)) return memberships;
    if (a.type.integer && b.type.integer) {
      if (this.quantities.areAlike(a, b)) return b.varies ? this.orders(a, b) : [];
      return a.cost + b.cost === 0 && b.varies && !a.isBound ? this.orders(a, { ...b, cost: UNLIKE_COST }) : [];
    }
    // A message is put together only to see whether it was sent.
    if ([a, b].some(({ expr }) => expr.kind === "record" || expr.kind === "tuple")) return memberships;
    const inclusions = a.type.element ? [inclusion(a, b), inclusion(b, a), disjointness(a, b)] : [];
    return [equality(a, b), ...inclusions, ...memberships];
  }

  private mayHold(set: Quantity, member: Quantity): boolean {
    const { element = NOTHING } = set.type;
    const isAlike =
      !member.type.integer || this.quantities.areAlike(member, { ...set, dimension: set.dimension?.part(MEMBER) });
    return element !== NOTHING && meets(member.type, element) && isAlike;
  }

  private orders(a: Quantity, b: Quantity): Predicate[] {
    const tie = this.quantities.isAmount(a) ? {} : { negationCost: TIE.atMost };
    const strict = this.vocabulary.has("<", ">") ? [order("<", a, b), order(">", a, b)] : [];
    return [...strict.map((it) => ({ ...it, ...tie })), equality(a, b)];
  }

  private literalsOf(type: Type): Quantity[] {
    const literal = (expr: ast.Expr, value: Value) => ({ expr, type, cost: 0, varies: false, valueIn: () => value });
    return [
      ...(type.element ? [literal(set(), EMPTY_SET)] : []),
      ...(type.item ? [literal(tuple(), tupleOf([]))] : []),
      ...this.vocabulary.strings(type).map((text) => literal(string(text), stringValue(text))),
    ];
  }

  /** `next = last + 1`, `next - base < Size - 1`, `yes + no = N` and `used + wanted > total`. */
  private sums(subjects: readonly Quantity[]): Predicate[] {
    if (!this.vocabulary.has("+", "-")) return [];
    const summands = subjects.filter(({ type, cost }) => type.integer && cost === 0).slice(0, MAX_SUMMANDS);
    const limits = this.thresholds.filter(({ expr, cost }) => cost === 0 || (expr.kind === "number" && expr.value < 2));
    const lowered = this.thresholds.filter(({ expr }) => expr.kind === "operator" && keyOf(expr).match(/^-\(.*,1\)$/));
    return summands.flatMap((a, i) =>
      summands.flatMap((b, j) => {
        if (i === j || !this.quantities.areAlike(a, b)) return [];
        const isAlike = (it: Quantity) => this.quantities.areAlike(a, it) && this.quantities.areAlike(b, it);
        const isAmount = this.quantities.isAmount(a) && this.quantities.isAmount(b);
        const isLength = a.dimension && this.vocabulary.dimensions.isLength(a.dimension);
        const offsets = limits
          .filter((it) => it.expr.kind !== "number" && isAlike(it))
          .map((it) => arithmetic("+", b, it));
        const successor = arithmetic("+", b, numeral(1));
        const totals = i < j && isAmount ? [...limits, ...summands.filter((it) => it !== a && it !== b)] : [];
        return [
          ...(isAmount || isLength ? this.orders(a, successor) : [equality(a, successor)]),
          ...offsets.flatMap((it) => this.orders(a, it)),
          ...lowered.filter(isAlike).flatMap((it) => this.orders(arithmetic("-", a, b), it)),
          ...totals.filter(isAlike).flatMap((it) => this.orders(arithmetic("+", a, b, 2), it)),
        ];
      }),
    );
  }

  /** `a > b \/ (a = b /\ c > d)`, as logs are ordered by term and then length, or requests by time and then sender. */
  private lexicographic(subjects: readonly Quantity[]): Predicate[] {
    const numbers = this.vocabulary.has("<", ">")
      ? subjects.filter((it) => it.type === INTEGER && it.cost < 2 && !this.quantities.isAmount(it))
      : [];
    const isSame = (a: Quantity, b: Quantity) => a.dimension?.root === b.dimension?.root;
    const pairs = numbers.flatMap((a, i) =>
      numbers.slice(i + 1).flatMap((b) => (isSame(a, b) && a.cost === b.cost ? { a, b } : [])),
    );
    return pairs.slice(0, MAX_PAIRS).flatMap(({ a, b }) =>
      pairs.slice(0, MAX_PAIRS).flatMap(({ a: c, b: d }) =>
        (isSame(a, c) ? [] : [order(">", c, d), order("<", c, d)]).flatMap((tie) =>
          [false, true].map((isNegated): Predicate => {
            const [first, equal, second] = [
              literalOf(order(">", a, b)),
              literalOf(equality(a, b)),
              literalOf(tie, isNegated),
            ];
            const whole = joined("\\/", [first, joined("/\\", [equal, second])]);
            const opposite = joined("\\/", [
              literalOf(order("<", a, b)),
              joined("/\\", [equal, literalOf(tie, !isNegated)]),
            ]);
            const [expr, negated] = [whole, opposite].map((it) => syntaxOfGuard(it, () => false));
            const truthIn = (valuation: Valuation) => truthOfGuard(whole, (it) => literalTruthIn(it, valuation));
            return { expr, negated, cost: LEXICOGRAPHIC_COST + a.cost + c.cost, truthIn };
          }),
        ),
      ),
    );
  }

  /** That a set has just one member, or all but that one: `holders \subseteq {n}`, `acks = Node \ {n}`. */
  private others(subjects: readonly Quantity[]): Predicate[] {
    const plain = (quantities: readonly Quantity[]) => quantities.filter(({ cost }) => cost === 0);
    return plain(subjects).flatMap((a) =>
      plain(subjects).flatMap((member) => {
        if (!this.mayHold(a, member)) return [];
        const one = derived(set(member.expr), a.type, 1, [member], (it) => cell(SET, [it]));
        const wholes = plain(this.values).filter((it) => it !== a && meets(it.type, a.type));
        const rests = wholes.map((it) => derived(op("\\", it.expr, one.expr), a.type, 1, [it, one], difference));
        return [equality(a, one), inclusion(a, one), ...rests.flatMap((it) => [equality(a, it), inclusion(it, a)])];
      }),
    );
  }

  /** The spec's relations on more tuples than a grammar has room for. One call is compiled, for all of them. */
  private calls(): Predicate[] {
    const { blocks } = this.quantities;
    const plain = [...blocks].flatMap(([block, { cost }]) => (cost === 0 ? block : []));
    return this.vocabulary.relations(plain).flatMap(({ name, definition, candidates }) => {
      const related = this.vocabulary.dimensions.relatedParameters(definition);
      const apply = this.quantities.operator(name, candidates.length);
      return choices(candidates, MAX_CALLS).flatMap((chosen) => {
        const args = chosen.map((it) => blocks.get(it) as Quantity);
        if (!args.every((it, i) => !it.type.integer || this.quantities.areAlike(it, args[related[i]]))) return [];
        const expr = named(name, ...args.map((it) => it.expr));
        const valueIn = (valuation: Valuation) =>
          apply(
            valuation.instance,
            args.map((it) => it.valueIn(valuation)),
          );
        return args.some(({ varies }) => varies) ? fact({ expr, type: BOOLEAN, cost: 1, varies: true, valueIn }) : [];
      });
    });
  }
}

function numeral(value: number): Quantity {
  return { expr: number(value), type: INTEGER, cost: value > 1 ? 2 : 1, varies: false, valueIn: () => value };
}

function derived(
  expr: ast.Expr,
  type: Type,
  cost: number,
  parts: readonly Quantity[],
  compute: (...values: Value[]) => Value,
): Quantity {
  const valueIn = (valuation: Valuation) => {
    const values = parts.map((it) => it.valueIn(valuation));
    return values.includes(FAILED) ? FAILED : orFailed((args) => compute(...args), values);
  };
  const total = parts.reduce((sum, it) => sum + it.cost, cost);
  return { expr, type, cost: total, varies: parts.some(({ varies }) => varies), valueIn };
}

const ARITHMETIC = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
};

/** By default it costs 1 and its quantities. */
function arithmetic(symbol: keyof typeof ARITHMETIC, a: Quantity, b: Quantity, cost = 1 + a.cost + b.cost): Quantity {
  const compute = ARITHMETIC[symbol];
  const valueIn = (valuation: Valuation) => {
    const x = a.valueIn(valuation);
    const y = b.valueIn(valuation);
    const result = x >= MIN_PLAIN_INTEGER && y >= MIN_PLAIN_INTEGER ? compute(x, y) : FAILED;
    return result >= MIN_PLAIN_INTEGER && result <= MAX_INTEGER ? result : FAILED;
  };
  const total = symbol === "*" ? cost + b.cost : cost;
  return {
    expr: op(symbol, a.expr, b.expr),
    type: INTEGER,
    cost: total,
    dimension: a.dimension ?? b.dimension,
    varies: a.varies || b.varies,
    valueIn,
  };
}

export function fact({ expr, cost, valueIn }: Quantity): Predicate {
  const truthIn = (valuation: Valuation) => {
    const value = valueIn(valuation);
    return value === TRUE ? Truth.yes : value === FALSE ? Truth.no : Truth.none;
  };
  return { expr, cost: Math.max(PREDICATE_COST, cost + 1), truthIn };
}

function relation(expr: ast.Expr, a: Quantity, b: Quantity, test: (x: Value, y: Value) => number, cost = 0): Predicate {
  const truthIn = (valuation: Valuation) => {
    const x = a.valueIn(valuation);
    const y = b.valueIn(valuation);
    return x === FAILED || y === FAILED ? Truth.none : test(x, y);
  };
  return { expr, cost: PREDICATE_COST + cost + a.cost + b.cost, truthIn };
}

function equality(a: Quantity, b: Quantity): Predicate {
  return { ...relation(op("=", a.expr, b.expr), a, b, (x, y) => truth(x === y)), negationCost: TIE.unequal };
}

function order(symbol: "<" | ">", a: Quantity, b: Quantity): Predicate {
  return relation(op(symbol, a.expr, b.expr), a, b, (x, y) =>
    x < MIN_PLAIN_INTEGER || y < MIN_PLAIN_INTEGER ? Truth.none : truth(symbol === "<" ? x < y : x > y),
  );
}

function membership(member: Quantity, set: Quantity): Predicate {
  const test = (x: Value, y: Value) => (isSet(y) ? truth(itemsOf(y).includes(x)) : Truth.none);
  return relation(op("\\in", member.expr, set.expr), member, set, test);
}

function ofSets(holds: (members: Value[], others: Value[]) => boolean) {
  return (x: Value, y: Value) => (isSet(x) && isSet(y) ? truth(holds(itemsOf(x), itemsOf(y))) : Truth.none);
}

function inclusion(a: Quantity, b: Quantity): Predicate {
  const test = ofSets((members, others) => members.every((it) => others.includes(it)));
  return relation(op("\\subseteq", a.expr, b.expr), a, b, test);
}

function disjointness(a: Quantity, b: Quantity): Predicate {
  const test = ofSets((members, others) => !members.some((it) => others.includes(it)));
  return relation(op("=", op("\\cap", a.expr, b.expr), set()), a, b, test, 1);
}
