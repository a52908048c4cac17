/**
 * Looks for guards that avoid the nogoods and have the most merit. It grows them by one predicate at a time, and at each
 * size keeps those for which no other has both fewer nogoods and more merit.
 */

import type { Work } from "../../cegis/work.js";
import { cached } from "../../tla/cached.js";
import { countMade, type Outcomes, unfitLiterals } from "./counting.js";
import { costOfGuard, type Guard, joined, subguardsOf, withSubguard } from "./formula.js";
import { allowanceOf, bonusOf, type Clues, LEAST_GAIN, priceOf, priceOfGuards, unionOf } from "./merit.js";
import type { Polarity } from "./polarity.js";
import type { TruthTable } from "./pool.js";
import { hashOf } from "./quantifiers.js";
import { Truth } from "./walk.js";

/** How many guards of one size are grown further: as many as give this number of children, within these limits. */
const WIDTH = { children: 60_000, least: 12, most: 60 };
const FRONT_SHARE = 2 / 3;
/** For each number of nogoods that are not avoided, this many guards are kept. */
const KEPT_PER_HITS = 4;
/** Of the literals that avoid all nogoods in one place of one guard, this many are kept. */
const KEPT_PER_PLACE = 24;

/** A decision, by the position of its guard among the open ones, and of its situation in that guard's table. */
export interface TabledDecision {
  readonly guard: number;
  readonly at: number;
  readonly truth: number;
}

/** Lists of decisions: a nogood, or those of a path. */
type Group = readonly (readonly TabledDecision[])[];

/** All but `groups` are by open guard. */
export interface Tables {
  readonly tables: readonly TruthTable[];
  readonly polarities: readonly Polarity[];
  /** The nogoods, and then for each guard the paths to steps that need it to be false, and those that need it to be true. */
  readonly groups: readonly Group[];
}

export interface Estimate {
  readonly guards: readonly Guard[];
  /** By guard and situation. */
  readonly truths: readonly Uint8Array[];
  /** The nogoods that it does not avoid. */
  readonly hits: number;
  readonly allowance: number;
  /** Some guard lets none of its paths through. */
  readonly isIdle: boolean;
  /** The clues of each literal that it needs. */
  readonly clues: ReadonlyMap<Guard, number>;
  readonly merit: number;
}

/** Guards that are not built unless they are wanted. */
export interface Child {
  /** At most: a literal that they had may no longer be needed. */
  readonly merit: number;
  readonly price: number;
  build(): readonly Guard[];
}

export class Beam {
  /** Those found that avoid all nogoods. */
  readonly consistent: Child[] = [];
  /** By the number of nogoods that are not avoided, the best children so far. */
  private front = new Map<number, Child[]>();
  private readonly grown = new Set<number>();

  /** No guard is grown past `longest` literals, and its price counts `thrift` times. */
  constructor(
    private readonly round: Tables,
    private readonly limits: { readonly longest: number; readonly thrift: number },
    private readonly clues: Clues,
    private readonly work: Work,
  ) {}

  estimate(guards: readonly Guard[]): Estimate {
    const own = this.measure(guards);
    const clues = this.clues.neededBy(guards, (others) => {
      const { hits, allowance } = this.measure(others);
      return hits > own.hits || allowance < own.allowance - LEAST_GAIN;
    });
    return {
      ...own,
      guards,
      clues,
      merit: own.allowance + bonusOf(unionOf(clues.values())) - this.limits.thrift * priceOfGuards(guards),
    };
  }

  /** Equal for guards that are the same in all situations of the tables. */
  signatureOf(guards: readonly Guard[]): number {
    const hashes = guards.map((guard, i) => hashOf(this.truthsOf(guard, this.round.tables[i])));
    return hashOf(hashes.flatMap((it) => [it % 2 ** 31, Math.floor(it / 2 ** 31)]));
  }

  private measure(guards: readonly Guard[]): Pick<Estimate, "truths" | "hits" | "allowance" | "isIdle"> {
    const { tables, groups } = this.round;
    const truths = guards.map((guard, i) => this.truthsOf(guard, tables[i]));
    const counts = groups.map((group) => group.reduce((count, it) => count + Number(isMade(it, truths)), 0));
    this.work.addOperations(10 * groups.reduce((sum, { length }) => sum + length, 0));
    const isIdle = guards.some(
      (_, i) => counts[2 * i + 1] + counts[2 * i + 2] === 0 && groups[2 * i + 1].length + groups[2 * i + 2].length > 0,
    );
    return { truths, isIdle, hits: counts[0], allowance: this.allowance(counts) };
  }

  /** Adds up to `depth` predicates to the seeds. */
  grow(seeds: readonly (readonly Guard[])[], depth: number, poll: () => void): void {
    for (let parents = seeds, level = 0; level < depth; level++) {
      this.front = new Map();
      for (const guards of parents) {
        const key = this.signatureOf(guards) + depth - level;
        if (this.grown.has(key)) continue;
        this.grown.add(key);
        const parent = this.estimate(guards);
        for (const i of guards.keys()) this.growGuard(parent, i);
        poll();
      }
      parents = this.survivors().map((it) => it.build());
    }
  }

  /** The front, spread out; then the guards with the fewest nogoods. */
  private survivors(): Child[] {
    const literals = this.round.tables.reduce((sum, it) => sum + it.literals.length, 0);
    const width = Math.min(WIDTH.most, Math.max(WIDTH.least, WIDTH.children / literals));
    const ranks = [...this.front].sort(([a], [b]) => a - b).map(([, children]) => children);
    const front = ranks
      .map(([best]) => best)
      .filter(({ merit }, i) => ranks.slice(0, i).every(([it]) => it.merit < merit));
    const stride = Math.max(1, front.length / (width * FRONT_SHARE));
    const spread = front.filter((_, i) => Math.floor(i / stride) !== Math.floor((i - 1) / stride));
    return [...new Set([...spread, ...ranks.flat()])].slice(0, width);
  }

  /** Tries every literal in the place of each part of a guard, and beside it. */
  private growGuard({ guards, truths, clues }: Estimate, index: number): void {
    const [guard, now, table] = [guards[index], truths[index], this.round.tables[index]];
    const groups = this.round.groups.map((group) =>
      group
        .filter((it) => it.every(({ guard, at, truth }) => guard === index || truths[guard][at] === truth))
        .map((it) => it.filter(({ guard }) => guard === index)),
    );
    const price = priceOfGuards(guards.toSpliced(index, 1));
    const size = subguardsOf(guard).filter(({ kind }) => kind === "literal").length;
    for (const part of subguardsOf(guard)) {
      const [low, high] = [Truth.no, Truth.yes].map((truth) => this.truthsOf(guard, table, part, truth));
      const attempt = (outcomes: Outcomes, by: (literal: Guard) => Guard, dropped: readonly Guard[] = []) => {
        if (dropped.length === 0 && size >= this.limits.longest) return;
        const cost = dropped.reduce((left, it) => left - costOfGuard(it), costOfGuard(guard));
        const lost = dropped.flatMap(subguardsOf);
        const bits = [...clues].reduce((all, [literal, own]) => (lost.includes(literal) ? all : all | own), 0);
        const build = (literal: Guard) => guards.with(index, withSubguard(guard, part, by(literal)));
        this.tryLiterals(table, groups, outcomes, { cost, price, bits, build });
      };
      attempt([low, high], (literal) => literal, [part]);
      if (costOfGuard(part) === 0) continue;
      const around = subguardsOf(guard).find((it) => "parts" in it && it.parts.includes(part))?.kind;
      if (around !== "/\\") attempt([low, now], (literal) => joined("/\\", [part, literal]));
      if (around !== "\\/") attempt([now, high], (literal) => joined("\\/", [part, literal]));
    }
  }

  /** All literals at once. `rest` has the cost of the rest of the guard, the price of the others, and the clues of both. The first two literals are TRUE and FALSE. */
  private tryLiterals(
    table: TruthTable,
    groups: readonly Group[],
    outcomes: Outcomes,
    rest: { cost: number; price: number; bits: number; build(literal: Guard): readonly Guard[] },
  ): void {
    const { literals } = table;
    const unfit = unfitLiterals(table, outcomes);
    const counters = groups.map((group) => countMade(group, table, outcomes));
    const counts = counters.map(() => 0);
    const constants: { hits: number; allowance: number }[] = [];
    const consistent: Child[] = [];
    const cluesOf = this.cluesIn(table);
    this.work.addOperations(counters.reduce((sum, it) => sum + it.operations + 10 * literals.length, 0));
    for (let i = 0; i < literals.length; i++) {
      if (i > 1 && (unfit[i >> 5] >>> i) & 1) continue;
      for (let group = 0; group < counts.length; group++) counts[group] = counters[group].at(i);
      const hits = counts[0];
      const allowance = this.allowance(counts);
      const price = rest.price + priceOf(rest.cost + costOfGuard(literals[i]));
      if (i < 2) constants.push({ hits, allowance });
      const isNeeded =
        cluesOf[i] !== 0 && constants.every((it) => it.hits > hits || it.allowance < allowance - LEAST_GAIN);
      const merit = allowance + bonusOf(rest.bits | (isNeeded ? cluesOf[i] : 0)) - this.limits.thrift * price;
      const rivals = this.front.get(hits) ?? [];
      const isOnFront =
        merit > (rivals[KEPT_PER_HITS - 1]?.merit ?? -Infinity) && rivals.every((it) => it.merit !== merit);
      if (!isOnFront && hits > 0) continue;
      const child = { merit, price, build: () => rest.build(literals[i]) };
      if (isOnFront) this.front.set(hits, [...rivals, child].sort((a, b) => b.merit - a.merit).slice(0, KEPT_PER_HITS));
      if (hits === 0) consistent.push(child);
    }
    this.consistent.push(...consistent.sort((a, b) => b.merit - a.merit).slice(0, KEPT_PER_PLACE));
  }

  private readonly cluesIn = cached((table: TruthTable) =>
    Int32Array.from(table.literals, (it) => this.clues.of(it.predicate, this.round.tables.indexOf(table))),
  );

  /** `counts` are by group. */
  private allowance(counts: readonly number[]): number {
    const { polarities } = this.round;
    let sum = 0;
    for (let i = 0; i < polarities.length; i++) sum += allowanceOf(polarities[i], counts[2 * i + 2], counts[2 * i + 1]);
    return sum;
  }

  /** With `forced` in the place of `part`. */
  private truthsOf(guard: Guard, table: TruthTable, part?: Guard, forced = 0): Uint8Array {
    const result = new Uint8Array(table.size);
    this.work.addOperations(2 * table.size);
    if (guard === part) return result.fill(forced);
    if (guard.kind === "literal") {
      const column = table.columnOf(guard.predicate);
      for (let at = 0; at < result.length; at++)
        result[at] = guard.isNegated && column[at] < Truth.none ? column[at] ^ 1 : column[at];
      return result;
    }
    const decisive = guard.kind === "/\\" ? Truth.no : Truth.yes;
    result.fill(decisive ^ 1);
    for (const truths of guard.parts.map((it) => this.truthsOf(it, table, part, forced))) {
      for (let at = 0; at < result.length; at++)
        if (result[at] !== decisive && truths[at] !== (decisive ^ 1)) result[at] = truths[at];
    }
    return result;
  }
}

function isMade(decisions: readonly TabledDecision[], truths: Estimate["truths"]): boolean {
  return decisions.every(({ guard, at, truth }) => truths[guard][at] === truth);
}
