/** Predicates about the members of a set: that some member meets one or two conditions, and how many do. */

import type { Work } from "../../cegis/work.js";
import { countBits } from "../../check/int-vector.js";
import type { Vocabulary } from "../../sketch/derive/vocabulary.js";
import { cached } from "../../tla/cached.js";
import type * as ast from "../../tla/syntax/ast.js";
import { freshName, substitute } from "../../tla/syntax/binders.js";
import { binding, named, negation, op } from "../../tla/syntax/build.js";
import { namesIn } from "../../tla/syntax/tree.js";
import { Dimension, KEY, MEMBER } from "../../tla/types/dimensions.js";
import { INTEGER, NOTHING, setType } from "../../tla/types/type.js";
import { FAILED, MIN_PLAIN_INTEGER } from "../../tla/values/value.js";
import {
  type Guard,
  joined,
  literalOf,
  literalTruthIn,
  type PredicateLiteral,
  syntaxOfLiteral,
  truthOfGuard,
} from "./formula.js";
import type { Comparisons, Predicate } from "./predicates.js";
import type { Quantities, Quantity, Valuation } from "./quantities.js";
import { Truth } from "./walk.js";

/** The most sets that are quantified over, and the most conditions on the members of one that are paired. */
const MAX_SETS = 6;
const MAX_PAIRED = 90;
/** A condition has a bit for each member. */
const MAX_MEMBERS = 30;

/** By valuation: the members that meet a condition, and those on which it has no value. */
interface Masks {
  readonly literal: PredicateLiteral;
  readonly meeting: Int32Array;
  readonly failing: Int32Array;
}

/** A predicate that is made only if it is wanted, with its truth in each of some valuations. */
export interface Offer {
  readonly cost: number;
  readonly isEquation?: boolean;
  truthAt(index: number): number;
  make(): Predicate;
}

export class Quantifiers {
  private readonly domains: readonly Domain[];

  constructor(quantities: Quantities, comparisons: Comparisons) {
    const indices = comparisons.values.flatMap(({ expr, type, cost, varies, dimension }) => {
      const domain = { type: setType(INTEGER), cost: 1, varies, dimension: new Dimension() };
      domain.dimension.parts.set(MEMBER, dimension?.part(KEY) ?? new Dimension());
      return (type.item && cost === 0 && quantities.of(op("DOMAIN", expr), domain)) || [];
    });
    const sets = comparisons.values.filter(({ type, cost }) => cost < 3 && (type.element ?? NOTHING) !== NOTHING);
    const rank = ({ expr, cost, varies }: Quantity) =>
      cost + Number(!varies) - Number(namesIn(expr).some((name) => quantities.vocabulary.unused.has(name)));
    const domains: Domain[] = [];
    for (const set of [...sets, ...indices].sort((a, b) => rank(a) - rank(b))) {
      const inner = domains.length < MAX_SETS ? quantities.under(set).filter(({ cost }) => cost < 2) : [];
      // What can be said of the bare members of a set is said by its comparisons with other sets, unless they are numbers.
      const hasParts = inner.some(({ expr, cost }) => (expr.kind === "name" ? expr.args.length > 0 : cost === 0));
      if (hasParts || (inner.length > 0 && set.varies && set.type.element?.integer))
        domains.push(new Domain(set, inner, quantities.vocabulary, comparisons));
    }
    this.domains = domains;
  }

  offers(valuations: readonly Valuation[], work: Work): Offer[] {
    return this.domains.flatMap((domain) => domain.offers(valuations, work));
  }
}

class Domain {
  private readonly conditions: readonly Predicate[];
  private readonly extremes: readonly Predicate[];
  /** For each condition, its two masks in a valuation. */
  private readonly masksIn = cached((valuation: Valuation) => this.evaluate(valuation));

  constructor(
    private readonly set: Quantity,
    inner: readonly Quantity[],
    private readonly vocabulary: Vocabulary,
    private readonly comparisons: Comparisons,
  ) {
    const ranks = vocabulary.has("<=", ">=") ? inner.filter(({ type, cost }) => type === INTEGER && cost === 0) : [];
    this.extremes = ranks.flatMap((rank) => [this.extreme(">=", rank), this.extreme("<=", rank)]);
    this.conditions = [...comparisons.about(inner), ...this.extremes].sort((a, b) => a.cost - b.cost);
  }

  /** Of a quantifier over the set. A process more often goes through what it holds than through all that there is. */
  private get cost(): number {
    return this.set.cost + Number(!this.set.varies);
  }

  offers(valuations: readonly Valuation[], work: Work): Offer[] {
    const conditions = this.distinctConditions(valuations);
    // That some member is the greatest says only that there is one.
    const isPlain = ({ literal }: Masks) => !this.extremes.includes(literal.predicate);
    const paired = conditions.slice(0, MAX_PAIRED);
    work.addOperations(valuations.length * this.conditions.length * 8);
    return [
      ...conditions.filter(isPlain).map((it) => this.some([it])),
      ...paired.flatMap((a, i) =>
        paired
          .slice(i + 1)
          .filter((b) => isPlain(a) || isPlain(b))
          .map((b) => this.some(a.failing.some(Boolean) ? [b, a] : [a, b])),
      ),
      ...(this.vocabulary.has("Cardinality") ? paired.filter(isPlain) : []).flatMap((it) =>
        this.counts(it, valuations),
      ),
    ];
  }

  /** That no member has a greater rank, or none a smaller: the vote of the highest ballot, the oldest request. */
  private extreme(symbol: ">=" | "<=", rank: Quantity): Predicate {
    const { bound } = this.vocabulary;
    const isTaken = (name: string) => this.vocabulary.isTaken(name);
    const other = [..."yzuw"].find((name) => !isTaken(name)) ?? freshName("y", isTaken);
    const rival = substitute(rank.expr, new Map([[bound, named(other)]]), isTaken);
    const truthIn = (valuation: Valuation) => {
      const ranks = valuation.outer?.within(this.set)?.map((it) => rank.valueIn(it)) ?? [FAILED];
      if (ranks.some((it) => it < MIN_PLAIN_INTEGER)) return Truth.none;
      return Number(rank.valueIn(valuation) === (symbol === ">=" ? Math.max(...ranks) : Math.min(...ranks)));
    };
    const over = (form: "\\A" | "\\E", test: ast.Expr) => binding(form, other, this.set.expr, test);
    const test = op(symbol, rank.expr, rival);
    return { expr: over("\\A", test), negated: over("\\E", negation(test)), cost: 1, truthIn };
  }

  private evaluate(valuation: Valuation): Int32Array {
    const members = valuation.within(this.set);
    const masks = new Int32Array(2 * this.conditions.length);
    for (const [i, condition] of this.conditions.entries()) {
      if (members === undefined) masks[2 * i + 1] = -1;
      for (let at = 0; members && at < Math.min(members.length, MAX_MEMBERS); at++) {
        const truth = condition.truthIn(members[at]);
        if (truth !== Truth.no) masks[2 * i + Number(truth === Truth.none)] |= 1 << at;
      }
    }
    return masks;
  }

  /** Each condition and its negation, unless a cheaper one is the same in these valuations, or it never tells members apart. */
  private distinctConditions(valuations: readonly Valuation[]): Masks[] {
    const rows = valuations.map(this.masksIn);
    const everyone = valuations.map((it) => (1 << Math.min(it.within(this.set)?.length ?? 0, MAX_MEMBERS)) - 1);
    const seen = new Set([hashOf(everyone), hashOf(everyone.map(() => 0))]);
    return this.conditions.flatMap((predicate, i) => {
      const meeting = Int32Array.from(rows, (row) => row[2 * i]);
      if (seen.has(hashOf(meeting))) return [];
      const failing = Int32Array.from(rows, (row) => row[2 * i + 1]);
      const missing = meeting.map((mask, at) => everyone[at] & ~mask & ~failing[at]);
      seen.add(hashOf(meeting)).add(hashOf(missing));
      return [
        { literal: literalOf(predicate), meeting, failing },
        { literal: literalOf(predicate, true), meeting: missing, failing },
      ];
    });
  }

  /** `\E x \in S : a /\ b`, whose negation is written `\A x \in S : a => ~b`. */
  private some(conditions: readonly Masks[]): Offer {
    const [a, b = a] = conditions;
    const cost = conditions.reduce((sum, { literal }) => sum + literal.predicate.cost, this.cost);
    const truthAt = (at: number) =>
      (a.failing[at] | (a.meeting[at] & b.failing[at])) !== 0
        ? Truth.none
        : Number((a.meeting[at] & b.meeting[at]) !== 0);
    const make = (): Predicate => {
      const body = joined(
        "/\\",
        conditions.map(({ literal }) => literal),
      );
      const [first, second] = conditions.map(({ literal }) => syntaxOfLiteral(literal));
      const opposite = syntaxOfLiteral(literalOf(b.literal.predicate, !b.literal.isNegated));
      const over = (form: "\\A" | "\\E", test: ast.Expr) => binding(form, this.vocabulary.bound, this.set.expr, test);
      const truthIn = (valuation: Valuation) => {
        const truths = this.truthsOf(body, valuation);
        return truths.includes(Truth.none) ? Truth.none : Number(truths.includes(Truth.yes));
      };
      const expr = over("\\E", second ? op("/\\", first, second) : first);
      return { expr, negated: over("\\A", second ? op("=>", first, opposite) : opposite), cost, truthIn };
    };
    return { cost, truthAt, make };
  }

  /** That the number of members which meet a condition is past a threshold, or is a majority. */
  private counts({ literal, meeting, failing }: Masks, valuations: readonly Valuation[]): Offer[] {
    const indices = this.indicesOf(valuations);
    const valueIn = (valuation: Valuation) => {
      const at = indices.get(valuation);
      if (at !== undefined) return failing[at] === 0 ? countBits(meeting[at]) : FAILED;
      const truths = this.truthsOf(literal, valuation);
      return truths.includes(Truth.none) ? FAILED : truths.filter(Boolean).length;
    };
    const members = binding("filter", this.vocabulary.bound, this.set.expr, syntaxOfLiteral(literal));
    const cost = literal.predicate.cost + this.cost;
    const count = { expr: named("Cardinality", members), type: INTEGER, cost, varies: true, valueIn };
    return this.comparisons.quorums(count).map((predicate) => ({
      cost: predicate.cost,
      truthAt: (at) => predicate.truthIn(valuations[at]),
      make: () => predicate,
    }));
  }

  private readonly indicesOf = cached(
    (valuations: readonly Valuation[]) => new Map(valuations.map((valuation, at) => [valuation, at])),
  );

  private truthsOf(body: Guard, valuation: Valuation): number[] {
    const truthAt = (member: Valuation) => truthOfGuard(body, (literal) => literalTruthIn(literal, member));
    return valuation.within(this.set)?.map(truthAt) ?? [Truth.none];
  }
}

/** Of 52 bits. Two lists that have the same hash are taken to be the same, which at worst loses a candidate. */
export function hashOf(items: ArrayLike<number>): number {
  let [low, high] = [0, 0];
  for (let i = 0; i < items.length; i++) {
    low = Math.imul(low ^ (low >>> 15) ^ items[i], 0x9e3779b1) + 1;
    high = Math.imul(high ^ (high >>> 13) ^ items[i], 0x85ebca6b) + 1;
  }
  return (low >>> 0) * 2 ** 20 + (high >>> 12);
}
