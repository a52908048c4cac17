/** Finds a cheap clause that is false in one state and true in all samples. */

import type { Bits } from "../finite/instance.js";
import { lowestLane, type Samples } from "../finite/samples.js";
import type { Clause } from "../logic/clause.js";
import type { Atom } from "./atoms.js";
import type { Element, Fact, Grounding } from "./diagram.js";
import { cheapestHittingSet } from "./hitting-set.js";

type Signed = Fact & { readonly isTrue: boolean };

/** The truth of every atom, at all arguments, in each of some samples. */
export class TruthTable {
  private readonly columns: Int32Array;
  private readonly length: number;
  private readonly all: Int32Array;
  private readonly scratch: Int32Array;

  constructor(
    readonly grounding: Grounding,
    samples: Samples,
  ) {
    this.columns = samples.columns(grounding.wires, grounding.simulator);
    this.length = samples.batches.length;
    this.all = Int32Array.from(samples.batches.flatMap((_, i) => [i, -1]));
    this.scratch = this.all.slice();
  }

  /**
   * If some sample matches the `chosen` facts under some values of the elements: the facts that are false in one that matches
   * as many of them as it can, the earlier ones first. A clause must have one of those.
   */
  mismatch(elements: readonly Element[], facts: readonly Signed[], chosen: readonly number[]): number[] | undefined {
    const sizes = elements.map(({ variable }) => this.grounding.instance.domainOf(variable.sort).length);
    const values = elements.map(() => -1);
    const cube = chosen.map((it) => facts[it]);
    const order = [
      ...new Set(cube.toSorted((a, b) => a.elements.length - b.elements.length).flatMap((it) => it.elements)),
    ];
    const due = [-1, ...order].map((_, depth) =>
      cube.filter((it) => Math.max(-1, ...it.elements.map((own) => order.indexOf(own))) === depth - 1),
    );
    const assign = (depth: number, outer: Int32Array): Int32Array | undefined => {
      let matches = outer;
      for (const fact of due[depth]) matches = this.narrowed(matches, fact, values);
      if (matches.length === 0 || depth === order.length) return matches.length === 0 ? undefined : matches;
      const element = order[depth];
      for (let i = 0; i < sizes[element]; i++) {
        values[element] = (elements[element].index + i) % sizes[element];
        const found = assign(depth + 1, matches);
        if (found) return found;
      }
      return undefined;
    };
    let matches = assign(0, this.all);
    if (matches === undefined) return undefined;
    this.complete(values, sizes, facts, matches[0], lowestLane(matches[1]));
    const missed: number[] = [];
    for (const [i, fact] of facts.entries()) {
      const fewer = this.narrowed(matches, fact, values);
      if (fewer.length > 0) matches = fewer;
      else missed.push(i);
    }
    return missed;
  }

  /** Gives each element that has no value the one with which most facts hold in one sample. */
  private complete(
    values: number[],
    sizes: readonly number[],
    facts: readonly Signed[],
    batch: number,
    lane: number,
  ): void {
    const due = values.map((): Signed[] => []);
    for (const fact of facts) {
      let last = -1;
      for (const it of fact.elements) if (values[it] < 0 && it > last) last = it;
      if (last >= 0) due[last].push(fact);
    }
    for (const [element, own] of due.entries()) {
      if (values[element] >= 0) continue;
      let [best, most] = [0, -1];
      for (values[element] = 0; values[element] < sizes[element]; values[element]++) {
        let score = 0;
        for (const fact of own)
          if (((this.columns[this.startOf(fact, values) + batch] >> lane) & 1) === +fact.isTrue) score++;
        if (score > most) [best, most] = [values[element], score];
      }
      values[element] = best;
    }
  }

  private startOf({ atom, elements }: Fact, values: readonly number[]): number {
    const { start, strides } = this.grounding.layouts[atom];
    let column = start;
    for (let i = 0; i < elements.length; i++) column += strides[i] * values[elements[i]];
    return column * this.length;
  }

  /** A set of samples is a list of pairs: a batch, and the lanes of it. It is returned as it is if all of it has the fact. */
  private narrowed(matches: Int32Array, fact: Signed, values: readonly number[]): Int32Array {
    const { columns, scratch } = this;
    const start = this.startOf(fact, values);
    const sign = fact.isTrue ? 0 : -1;
    let [size, lost] = [0, 0];
    for (let i = 0; i < matches.length; i += 2) {
      const lanes = matches[i + 1] & (columns[start + matches[i]] ^ sign);
      lost |= lanes ^ matches[i + 1];
      scratch[size] = matches[i];
      scratch[size + 1] = lanes;
      if (lanes !== 0) size += 2;
    }
    return lost === 0 ? matches : size === 0 ? NONE : scratch.slice(0, size);
  }
}

/** By how much the price of an atom may rise for a stronger clause. */
const MAX_RISE = 2;

const NONE = new Int32Array(0);

export interface BlockingLimits {
  /** The most that the prices of the atoms may come to, with 1 for each variable. */
  readonly budget: number;
  readonly effort: number;
}

export function blockingClause(
  state: Bits,
  grounding: Grounding,
  tables: readonly TruthTable[],
  priceOf: (atom: Atom) => number,
  { budget, effort }: BlockingLimits,
): (Clause & { readonly cost: number; readonly atoms: readonly Atom[] }) | undefined {
  const prices = grounding.atoms.map(priceOf);
  const { elements, facts: unsorted } = grounding.diagramOf(state);
  const facts = unsorted.toSorted((a, b) => prices[a.atom] - prices[b.atom]);
  const missed = (chosen: readonly number[]) => {
    for (const table of tables) {
      const mismatch = table.mismatch(elements, facts, chosen);
      if (mismatch) return mismatch;
    }
    return undefined;
  };
  const costs = facts.map(({ atom }) => prices[atom]);
  const chosen = cheapestHittingSet(
    { costs, variables: facts.map((it) => [...new Set(it.elements)]), missed },
    budget,
    effort,
  );
  if (chosen === undefined) return undefined;
  // The cheapest clause may be a special case, with `=` where `<=` would do. A weaker fact in its place makes it say more.
  const wireOf = (it: number) => facts[it].wire ^ +!facts[it].isTrue;
  for (const [at, first] of chosen.entries()) {
    const own = new Set(chosen.flatMap((it) => facts[it].elements));
    for (const [other, fact] of facts.entries()) {
      const isWeaker =
        costs[other] <= costs[first] + MAX_RISE &&
        fact.elements.every((it) => own.has(it)) &&
        grounding.isStronger(wireOf(chosen[at]), wireOf(other));
      if (isWeaker && missed(chosen.with(at, other)) === undefined) chosen[at] = other;
    }
  }
  const kept = [...new Set(chosen)].sort((a, b) => costs[b] - costs[a]);
  const side = (isTrue: boolean) => kept.flatMap((it) => (facts[it].isTrue === isTrue ? facts[it].formula : []));
  return {
    premises: side(true),
    conclusions: side(false),
    atoms: kept.map((it) => grounding.atoms[facts[it].atom]),
    cost: kept.reduce((sum, it) => sum + costs[it], 0),
  };
}
