/** Comparisons of cardinalities. One with a small number is spelled out, and one with a share of another set is a threshold. */

import type { FunctionSymbol, Sort } from "../logic/sorts.js";
import type { Arithmetic } from "../logic/terms.js";
import {
  and,
  arithmetic,
  exists,
  FALSITY,
  forall,
  implies,
  not,
  numeral,
  type Term,
  TRUTH,
  variable,
} from "../logic/terms.js";
import { symbolsIn } from "../logic/walk.js";
import type { Algebra } from "./algebra.js";
import type { ShapeOf, Sum, Symbolic } from "./symbolic.js";
import { scalar, Unencodable } from "./symbolic.js";

type Count = ShapeOf<"count">;
type SetShape = ShapeOf<"set">;

const MAX_SPELLED = 5;
const ZERO: Sum = { constant: 0, parts: [] };

const scaled = ({ constant, parts }: Sum, factor: number): Sum => ({
  constant: constant * factor,
  parts: parts.map(([own, set]) => [own * factor, set]),
});
const added = (a: Sum, b: Sum): Sum => ({ constant: a.constant + b.constant, parts: [...a.parts, ...b.parts] });
const plain = (outside: Sum): Count => ({ kind: "count", inside: ZERO, divisor: 1, outside });

/** A set that is counted against must be a term of its own, so these variables are to hold handles. */
export class NeedsHandles extends Error {
  constructor(readonly variables: readonly string[]) {
    super();
  }
}

export function cardinalityOf(set: SetShape): Count {
  return plain({ constant: 0, parts: [[1, set]] });
}

/** A number is one too. */
export function countIn([{ shape }, ...others]: Symbolic): Count | undefined {
  if (others.length > 0) return undefined;
  return shape.kind === "count"
    ? shape
    : shape.kind === "scalar" && shape.term.op === "number"
      ? plain({ constant: shape.term.value, parts: [] })
      : undefined;
}

/** Nothing if the result is not linear, or has two quotients. */
export function calculated(op: Arithmetic, a: Count, b: Count): Count | undefined {
  const literal = b.divisor === 1 && b.outside.parts.length === 0 ? b.outside.constant : undefined;
  if (op === "+" && a.divisor === 1) return { ...b, outside: added(a.outside, b.outside) };
  if (b.divisor !== 1) return undefined;
  if (op === "+" || op === "-") return { ...a, outside: added(a.outside, scaled(b.outside, op === "+" ? 1 : -1)) };
  if (a.divisor !== 1 || op === "mod") return undefined;
  if (op === "div")
    return literal && literal > 0
      ? literal === 1
        ? a
        : { kind: "count", inside: a.outside, divisor: literal, outside: ZERO }
      : undefined;
  if (literal !== undefined) return plain(scaled(a.outside, literal));
  return a.outside.parts.length === 0 ? plain(scaled(b.outside, a.outside.constant)) : undefined;
}

export class Counting {
  /** `ownerOf` gives the variable that a symbol is a part of, unless that holds handles already. */
  constructor(
    private readonly algebra: Algebra,
    private readonly ownerOf: (symbol: FunctionSymbol) => string | undefined,
  ) {}

  /** As an ordinary integer, which only the sizes of constant sets can be. */
  termOf({ inside, divisor, outside }: Count): Term {
    const sum = ({ constant, parts }: Sum) =>
      parts.reduce((total, [factor, set]) => {
        const whole = this.wholeSort(set);
        if (whole === undefined)
          throw new Unencodable("a cardinality that is not compared with a number, or with a share of another");
        return arithmetic("+", total, arithmetic("*", numeral(factor), this.algebra.vocabulary.sizeOf(whole)));
      }, numeral(constant));
    return divisor === 1
      ? sum(outside)
      : arithmetic("+", sum(outside), arithmetic("div", sum(inside), numeral(divisor)));
  }

  /** A set whose type allows a value such as Nil beside the members of a constant set owes that it has none, if it is held against another. */
  less(first: Count, second: Count, owe: (condition: Term) => void): Term {
    const isShare = [first, second].flatMap(({ inside, outside }) => [...inside.parts, ...outside.parts]).length > 1;
    const plainSet = (set: SetShape): SetShape => {
      const own = { ...set, entries: set.entries.filter(({ variables }) => variables.length > 0) };
      const subsets = isShare ? this.algebra.subsetsFor(own) : undefined;
      if (subsets) owe(this.algebra.liesIn(set, subsets));
      return subsets ? own : set;
    };
    const plainSum = (sum: Sum): Sum => ({ ...sum, parts: sum.parts.map(([factor, set]) => [factor, plainSet(set)]) });
    const [a, b] = [first, second].map((it) => ({ ...it, inside: plainSum(it.inside), outside: plainSum(it.outside) }));
    const gap = added(b.outside, scaled(a.outside, -1));
    if (a.divisor !== 1 && b.divisor !== 1) throw new Unencodable("a comparison of two quotients of cardinalities");
    // floor(x / d) < g is x < d * g, and g + floor(x / d) > 0 is x + d * g >= d.
    if (b.divisor === 1) return this.isPositive(added(scaled(gap, a.divisor), scaled(a.inside, -1)));
    return this.isPositive(added(added(scaled(gap, b.divisor), b.inside), { constant: 1 - b.divisor, parts: [] }));
  }

  private wholeSort(set: SetShape): Sort | undefined {
    return set.entries[0]?.guard === TRUTH ? this.algebra.subsetsFor(set)?.base : undefined;
  }

  private isPositive(sum: Sum): Term {
    const { constant } = sum;
    const weight = ([factor, set]: Sum["parts"][number]) => (this.wholeSort(set) ? 0 : Math.abs(factor));
    const [own, base, ...others] = sum.parts
      .filter(([factor, { entries }]) => factor !== 0 && entries.length > 0)
      .sort((a, b) => weight(b) - weight(a));
    if (own === undefined) return constant > 0 ? TRUTH : FALSITY;
    const [times, set] = own;
    if (times < 0) return not(this.isPositive(added(scaled(sum, -1), { constant: 1, parts: [] })));
    if (base === undefined) return this.atLeast(Math.floor(-constant / times) + 1, set, []);
    const subsets = this.algebra.subsetsFor(set);
    if (others.length > 0 || base[0] > 0 || subsets === undefined || subsets !== this.algebra.subsetsFor(base[1]))
      throw new Unencodable("a comparison of cardinalities that is no share of a constant set, or of a part of one");
    const owners = base[1].handle
      ? []
      : [...symbolsIn(base[1].entries[0].guard)].flatMap((it) => this.ownerOf(it) ?? []);
    if (owners.length > 0) throw new NeedsHandles(owners);
    const whole = this.wholeSort(base[1]) ? undefined : this.algebra.handleOf(base[1], subsets);
    // 2n >= m + 1 and 2n > m are one threshold already. So are 4n > 2m and those, after this.
    const divisor = greatestDivisor(times, -base[0]);
    const threshold = { times: times / divisor, plus: Math.ceil(constant / divisor) + 0, ofBase: -base[0] / divisor };
    if (set.handle) return subsets.reaches(threshold, set.handle, whole);
    const [part, member] = [variable(subsets.sort, "Q"), variable(subsets.base)];
    const isPart = forall([member], implies(subsets.has(part, member), this.algebra.contains(set, scalar(member))));
    return exists([part], and(subsets.reaches(threshold, part, whole), isPart));
  }

  private atLeast(count: number, set: SetShape, found: readonly Symbolic[]): Term {
    if (count > MAX_SPELLED) throw new Unencodable(`a cardinality that is compared with a number over ${MAX_SPELLED}`);
    if (found.length >= count) return TRUTH;
    return this.algebra.some(set, (element) =>
      and(...found.map((it) => not(this.algebra.equal(it, element))), this.atLeast(count, set, [...found, element])),
    );
  }
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}
