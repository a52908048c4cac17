/** The symbols of one encoding, with the few that have a fixed meaning on sets and their axioms. */

import { cached } from "../../tla/cached.js";
import type { Expr } from "../../tla/syntax/ast.js";
import { freshName } from "../../tla/syntax/binders.js";
import { named, number, op } from "../../tla/syntax/build.js";
import { BOOL, type FunctionSymbol, newDimension, type Sort, sortName } from "../logic/sorts.js";
import {
  and,
  applied,
  eq,
  exists,
  forall,
  implies,
  ite,
  less,
  not,
  numeral,
  or,
  pairing,
  substitute,
  type Term,
  variable,
} from "../logic/terms.js";

/** A set has it if `times * |set| + plus > ofBase * |base|`. */
export interface Threshold {
  readonly times: number;
  readonly plus: number;
  readonly ofBase: number;
}

const leastFor = ({ times, plus, ofBase }: Threshold, base: number) =>
  Math.max(0, Math.floor((ofBase * base - plus) / times) + 1);

/** Whether two subsets of any one non-empty set meet, if they reach these thresholds. The excess of their sizes is periodic but for a slope. */
export function alwaysMeet(a: Threshold, b: Threshold): boolean {
  const sizes = Array.from({ length: a.times * b.times + Math.abs(a.plus) + Math.abs(b.plus) }, (_, i) => i + 1);
  const rises = a.ofBase * b.times + b.ofBase * a.times >= a.times * b.times;
  return rises && sizes.every((size) => leastFor(a, size) + leastFor(b, size) > size);
}

export function bitCount(mask: number): number {
  return mask === 0 ? 0 : 1 + bitCount(mask & (mask - 1));
}

const isMajority = ({ times, plus, ofBase }: Threshold) => times === 2 && ofBase === 1 && plus === 0;

/** What can be said of the subsets of one constant set. */
export class Subsets {
  readonly sort: Sort;
  private readonly member: FunctionSymbol;
  private readonly inclusion: FunctionSymbol;
  private readonly thresholds: { threshold: Threshold; isOfAll: boolean; symbol: FunctionSymbol }[] = [];

  constructor(
    readonly base: Sort,
    private readonly vocabulary: Vocabulary,
  ) {
    this.sort = { kind: "subsets", name: `Subset-${sortName(base)}`, base };
    this.member = this.builtin(
      "member",
      [base, this.sort],
      ([it, mask]) => (mask >> it) & 1,
      ([it, set]) => op("\\in", it, set),
    );
    this.inclusion = this.builtin(
      "subset",
      [this.sort, this.sort],
      ([a, b]) => Number((a & ~b) === 0),
      ([a, b]) => op("\\subseteq", a, b),
    );
  }

  has(set: Term, element: Term): Term {
    if (set.op === "ite") return ite(set.args[0], this.has(set.args[1], element), this.has(set.args[2], element));
    return set.op === "comprehension"
      ? substitute(set.args[1], pairing([set.args[0]], [element]))
      : applied(this.member, [element, set]);
  }

  /** The set that a formula says its element is in, if it is such a formula. */
  setIn({ symbol, args }: Term): Term | undefined {
    return symbol === this.member ? args[1] : undefined;
  }

  includes(whole: Term, part: Term): Term {
    return applied(this.inclusion, [part, whole]);
  }

  /** Without `base`, it is of the whole constant set. */
  reaches(threshold: Threshold, set: Term, base?: Term): Term {
    const { times, plus, ofBase } = threshold;
    const isOfAll = base === undefined;
    let known = this.thresholds.find(
      (it) => it.isOfAll === isOfAll && JSON.stringify(it.threshold) === JSON.stringify(threshold),
    );
    if (known === undefined) {
      const size = (factor: number, it: Expr) =>
        factor === 1 ? named("Cardinality", it) : op("*", named("Cardinality", it), number(factor));
      const added = (it: Expr, amount: number) => (amount > 0 ? op("+", it, number(amount)) : it);
      const symbol = this.builtin(
        isMajority(threshold) ? "majority" : "enough",
        isOfAll ? [this.sort] : [this.sort, this.sort],
        ([own, other], sizeOf) =>
          Number(times * bitCount(own) + plus > ofBase * (isOfAll ? sizeOf(this.base) : bitCount(other))),
        ([own, other = named(sortName(this.base))]) =>
          op(">", added(size(times, own), plus), added(size(ofBase, other), -plus)),
      );
      known = { threshold, isOfAll, symbol };
      this.thresholds.push(known);
    }
    return applied(known.symbol, base ? [set, base] : [set]);
  }

  /** Each is true of the real subsets of a finite set. */
  axioms(): Term[] {
    const [q, r, s, t] = ["q", "r", "s", "t"].map((name) => variable(this.sort, name));
    const [x, y] = ["x", "y"].map((name) => variable(this.base, name));
    const meeting = exists([x], and(this.has(q, x), this.has(r, x)));
    const differs = (it: Term) => not(eq(this.has(s, it), this.has(t, it)));
    const areNear = forall([x, y], implies(and(differs(x), differs(y)), eq(x, y)));
    const pairs = this.thresholds.flatMap((a, i) => this.thresholds.slice(i).map((b) => [a, b]));
    const intersections = pairs.flatMap(([a, b]) => {
      if (a.isOfAll !== b.isOfAll || !alwaysMeet(a.threshold, b.threshold)) return [];
      if (a.isOfAll) return forall([q, r], implies(and(applied(a.symbol, [q]), applied(b.symbol, [r])), meeting));
      if (!isMajority(a.threshold) || !isMajority(b.threshold)) return [];
      const areMajorities = and(
        applied(a.symbol, [q, s]),
        this.includes(s, q),
        applied(b.symbol, [r, t]),
        this.includes(t, r),
      );
      return forall([s, t, q, r], implies(and(areNear, areMajorities), meeting));
    });
    const own = this.thresholds.flatMap(({ threshold: { times, plus, ofBase }, isOfAll, symbol }) => {
      if (times < ofBase || times + plus <= ofBase) return [];
      const nonEmpty =
        plus <= 0
          ? [forall([q, s], implies(applied(symbol, isOfAll ? [q] : [q, s]), exists([x], this.has(q, x))))]
          : [];
      if (isOfAll) return [...nonEmpty, exists([q], applied(symbol, [q]))];
      return [...nonEmpty, forall([s, x], implies(this.has(s, x), and(applied(symbol, [s, s]), this.includes(s, s))))];
    });
    return [
      forall([q, s, x], or(not(this.includes(s, q)), not(this.has(q, x)), this.has(s, x))),
      ...intersections,
      ...own,
    ];
  }

  private builtin(
    name: string,
    sorts: readonly Sort[],
    meaning: FunctionSymbol["meaning"],
    describe: FunctionSymbol["describe"],
  ) {
    const params = sorts.map((sort) => variable(sort));
    return this.vocabulary.declare({
      name: `${name}-${sortName(this.base)}`,
      params,
      result: BOOL,
      role: "builtin",
      meaning,
      describe,
    });
  }
}

export class Vocabulary {
  readonly symbols: FunctionSymbol[] = [];
  /** The sorts of the constant sets, by the atoms of their members in the cfg. */
  readonly sortOfAtom = new Map<string, Sort>();
  /** The constant that names a model value which is in none of them. */
  readonly nameOfAtom = new Map<string, string>();
  readonly subsets = new Map<Sort, Subsets>();
  private readonly names = new Set<string>();

  /** The size of a constant set as a number, of which only the sign is known. */
  readonly sizeOf = cached((sort: Sort): Term => {
    const describe = () => named("Cardinality", named(sortName(sort)));
    return applied(
      this.declare({
        name: `size-${sortName(sort)}`,
        params: [],
        result: newDimension(),
        role: "builtin",
        meaning: (_, sizeOf) => sizeOf(sort),
        describe,
      }),
      [],
    );
  });

  get sorts(): Sort[] {
    return [...new Set(this.sortOfAtom.values())];
  }

  freshName(wanted: string): string {
    const name = freshName(wanted, (it) => this.names.has(it));
    this.names.add(name);
    return name;
  }

  declare(symbol: FunctionSymbol): FunctionSymbol {
    this.symbols.push({ ...symbol, name: this.freshName(symbol.name) });
    return this.symbols[this.symbols.length - 1];
  }

  /** `sort` is a constant set, or the sort of its subsets. */
  subsetsOf(sort: Sort): Subsets {
    const base = sort.kind === "subsets" ? sort.base : sort;
    if (!this.subsets.has(base)) this.subsets.set(base, new Subsets(base, this));
    return this.subsets.get(base) as Subsets;
  }

  axioms(): Term[] {
    const sizes = this.symbols.filter(({ role, result }) => role === "builtin" && result.kind === "int");
    return [
      ...[...this.subsets.values()].flatMap((it) => it.axioms()),
      ...sizes.map((it) => less(numeral(0), applied(it, []))),
    ];
  }
}
