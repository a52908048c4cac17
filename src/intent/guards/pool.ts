/** The predicates of one guard, as a table of their truth in the situations that matter so far. */

import type { Work } from "../../cegis/work.js";
import { cached } from "../../tla/cached.js";
import { nodesOf, wordsIn } from "../../tla/syntax/tree.js";
import { ALWAYS_TRUE, literalOf, type PredicateLiteral } from "./formula.js";
import { Comparisons, type Predicate } from "./predicates.js";
import { hashOf, type Offer, Quantifiers } from "./quantifiers.js";
import type { Quantities, Valuation } from "./quantities.js";
import { Truth } from "./walk.js";

/** The most predicates in a table. The dearest are left out. */
const MAX_PREDICATES = 3000;

export interface TruthTable {
  /** Each predicate and then its negation, the cheapest first. No two are the same in all the situations. */
  readonly literals: readonly PredicateLiteral[];
  readonly words: number;
  /** The number of situations. */
  readonly size: number;
  /** A row for each situation, with a bit for each literal: whether it holds, and whether it has no value. */
  readonly holding: Int32Array;
  readonly failing: Int32Array;
  /** By situation. It takes any predicate. */
  columnOf(predicate: Predicate): Uint8Array;
}

export class Pool {
  private readonly plain: readonly Predicate[];
  private readonly comparisons: Comparisons;
  private quantifiers?: Quantifiers;
  private last?: { valuations: readonly Valuation[]; withQuantifiers: boolean; table: TruthTable };
  private readonly rowOf = cached((valuation: Valuation) => {
    this.work.addOperations(30 * this.plain.length);
    return Uint8Array.from(this.plain, (predicate) => predicate.truthIn(valuation));
  });

  constructor(
    readonly quantities: Quantities,
    private readonly work: Work,
  ) {
    this.comparisons = new Comparisons(quantities);
    const isMeant = cached(({ expr }: Predicate) =>
      Number(wordsIn(expr).some((it) => quantities.vocabulary.unused.has(it))),
    );
    const lengthOf = cached(({ expr }: Predicate) => nodesOf(expr).length);
    // Of those that do the same at one cost, the first is kept.
    this.plain = [
      ALWAYS_TRUE,
      ...this.comparisons.all().sort((a, b) => isMeant(b) - isMeant(a) || lengthOf(a) - lengthOf(b)),
    ];
  }

  tableFor(valuations: readonly Valuation[], withQuantifiers: boolean): TruthTable {
    const { last } = this;
    const isSame = last?.withQuantifiers === withQuantifiers && last.valuations.length === valuations.length;
    if (isSame && last.valuations.every((it, at) => it === valuations[at])) return last.table;
    this.last = { valuations, withQuantifiers, table: this.tabulate(valuations, withQuantifiers) };
    return this.last.table;
  }

  private tabulate(valuations: readonly Valuation[], withQuantifiers: boolean): TruthTable {
    const rows = valuations.map(this.rowOf);
    const offers: Offer[] = this.plain.map((it, i) => ({
      cost: it.cost,
      isEquation: it.expr.kind === "operator" && it.expr.symbol === "=",
      truthAt: (at) => rows[at][i],
      make: () => it,
    }));
    if (withQuantifiers) {
      this.quantifiers ??= new Quantifiers(this.quantities, this.comparisons);
      for (const offer of this.quantifiers.offers(valuations, this.work)) offers.push(offer);
    }
    const columns = this.distinct(offers, valuations.length);
    const predicates = [...columns.keys()].sort((a, b) => a.cost - b.cost);
    const words = (2 * predicates.length + 31) >> 5;
    const [holding, failing] = [new Int32Array(valuations.length * words), new Int32Array(valuations.length * words)];
    for (const [i, predicate] of predicates.entries()) {
      const column = columns.get(predicate) as Uint8Array;
      for (let at = 0, word = i >> 4; at < column.length; at++, word += words) {
        if (column[at] === Truth.none) failing[word] |= 3 << (2 * i);
        else holding[word] |= (2 - column[at]) << (2 * i);
      }
    }
    const columnOf = (predicate: Predicate) => {
      if (!columns.has(predicate)) columns.set(predicate, Uint8Array.from(valuations, predicate.truthIn));
      return columns.get(predicate) as Uint8Array;
    };
    const literals = predicates.flatMap((it) => [literalOf(it), literalOf(it, true)]);
    return { literals, words, size: valuations.length, holding, failing, columnOf };
  }

  private distinct(offers: Offer[], count: number): Map<Predicate, Uint8Array> {
    const columns = new Map<Predicate, Uint8Array>();
    const seen = new Set<number>();
    const column = new Uint8Array(count);
    const packed = new Int32Array((count + 3) >> 2);
    const normal = new Uint8Array(packed.buffer);
    for (const { truthAt, make, isEquation } of offers.sort((a, b) => a.cost - b.cost)) {
      // A predicate and its negation get one hash, that of the one which is first false. An equation is kept
      // beside the negation of another predicate, as it is the plainer of the two.
      let flip = isEquation ? 0 : -1;
      for (let at = 0; at < count; at++) {
        const truth = truthAt(at);
        if (flip < 0 && truth !== Truth.none) flip = truth;
        column[at] = truth;
        normal[at] = truth === Truth.none ? truth : truth ^ flip;
      }
      this.work.addOperations(8 * count);
      const hash = hashOf(packed) + Number(isEquation === true);
      if (seen.has(hash)) continue;
      seen.add(hash);
      const made = make();
      const predicate = column.includes(Truth.none) ? partial(made) : made;
      if (columns.set(predicate, column.slice()).size === MAX_PREDICATES) break;
    }
    return columns;
  }
}

/** One that may have no value costs more. */
const partial = cached((predicate: Predicate): Predicate => ({ ...predicate, cost: predicate.cost + 1 }));
