/** What the learner knows of the situations of its guards: the nogoods, and where steps were seen to be possible. */

import { IntVector } from "../../check/int-vector.js";
import { cached } from "../../tla/cached.js";
import { TRUE } from "../../tla/values/value.js";
import type { Neighbour } from "../neighbours.js";
import type { Tables } from "./beam.js";
import { type Guard, truthOfGuard } from "./formula.js";
import type { Polarity } from "./polarity.js";
import type { Pool } from "./pool.js";
import type { Predicate } from "./predicates.js";
import type { Quantities, Valuation } from "./quantities.js";
import type { Decision, Nogood, Situations } from "./situations.js";
import { decision } from "./situations.js";
import { isSafe, Truth, type Walk } from "./walk.js";

/** The most paths for each value of a guard by which merit is estimated, and the most nogoods that proposals are made from. */
const MAX_PATHS = 400;
const MAX_NOGOODS = 1000;
const RECENT_WALKS = 2;

/** Why a nogood is one that may be given up: it comes from a neighbour, or a sibling action has that case. */
type Ground = Neighbour | "case";

export class Examples {
  /** The latest is last. */
  private nogoods: { readonly decisions: Nogood; readonly ground?: Ground }[] = [];
  /** While it is set, a guard must be false where a sibling action takes the message. Those of so many situations are known. */
  private sorted: number | undefined = 0;
  /** The situations in which some candidate had no value. */
  private readonly failures = new Set<number>();
  /** The last unsafe walks. They show what may lie beyond the safe ones. */
  private readonly recent: Walk[] = [];
  private readonly valuations: Valuation[] = [];
  private readonly truths = cached((_: Predicate) => new IntVector());

  /** `open` has the holes of the guards, and `polarities` is in that order too. */
  constructor(
    private readonly situations: Situations,
    private readonly open: readonly number[],
    private readonly pools: ReadonlyMap<number, Pool>,
    readonly polarities: readonly Polarity[],
  ) {}

  /** Something goes wrong whatever the guards are. */
  get isHopeless(): boolean {
    return this.nogoods.some(({ decisions }) => decisions.length === 0);
  }

  add(nogood: Nogood, ground?: Ground): void {
    this.nogoods.push({ decisions: [...new Set(nogood)], ground });
  }

  /** Whether there were any. */
  forget(ground: Ground): boolean {
    const before = this.nogoods.length;
    this.nogoods = this.nogoods.filter((it) => it.ground !== ground);
    if (ground === "case") this.sorted = undefined;
    return this.nogoods.length < before;
  }

  see(seen: Walk): void {
    const { holes, quantities } = this.situations;
    for (; this.sorted !== undefined && this.sorted < holes.length; this.sorted++) {
      const situation = this.sorted;
      const { otherCases } = quantities.get(holes[situation]) as Quantities;
      const isTaken = otherCases.some((it) => it.valueIn(this.situations.valuationOf(situation)) === TRUE);
      if (isTaken && this.polarities[this.guardOf(situation)] === "true") this.add([decision(situation, true)], "case");
    }
    for (const nogood of seen.nogoods) this.add(nogood);
    if (seen.failsIn !== undefined) this.failures.add(seen.failsIn);
    if (!isSafe(seen) && this.recent.push(seen) > RECENT_WALKS) this.recent.shift();
  }

  /** A function from situations to the truth of their guard. */
  truthsOf(guards: readonly Guard[]): (situation: number) => number {
    return (situation) => this.truthIn(guards[this.guardOf(situation)], situation);
  }

  makes(guards: readonly Guard[], decisions: Nogood): boolean {
    const truthOf = this.truthsOf(guards);
    return decisions.every((it) => truthOf(it >> 1) === (it & 1));
  }

  refutes(guards: readonly Guard[]): boolean {
    return this.nogoods.findLast(({ decisions }) => this.makes(guards, decisions)) !== undefined;
  }

  /** Whether a part of the guard at this position has no value in some situation of the tables. */
  mayFail(index: number, part: Guard): boolean {
    const isOwn = (situation: number) => this.guardOf(situation) === index;
    return this.situations.holes.some((_, it) => isOwn(it) && this.truthIn(part, it) === Truth.none);
  }

  /** How many of the decisions are of the guard at this position: those that it is false, and those that it is true. */
  countsOf(index: number, decisions: Iterable<Decision>): number[] {
    const counts = [0, 0];
    for (const it of decisions) if (this.guardOf(it >> 1) === index) counts[it & 1]++;
    return counts;
  }

  /** For a round of the beam. Merit is estimated by the paths of `walks` to steps that the guards decide on. */
  tabulate(walks: readonly Walk[], withQuantifiers: boolean): Tables {
    const sources = new Map<Decision, Walk>();
    for (const seen of [...walks, ...this.recent].toReversed())
      for (const it of [...seen.made, ...seen.refused.flat()]) sources.set(it, seen);
    const paths = this.polarities.map((polarity, index) =>
      [false, true].map((truth) => {
        const counts = (it: Decision) => (polarity === "both" || polarity === `${truth}`) && (it & 1) === Number(truth);
        const ends = [...sources.keys()].filter((it) => counts(it) && this.guardOf(it >> 1) === index);
        // The same ones stay in the sample from round to round, so that the rows of their situations are used again.
        const rank = (it: Decision) => scrambled(it) + (walks.includes(sources.get(it) as Walk) ? 0 : 2 ** 32);
        const sample = ends.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_PATHS);
        return sample.map((it) => (sources.get(it) as Walk).pathTo(it));
      }),
    );
    const nogoods = this.nogoods.slice(-MAX_NOGOODS).map((it) => it.decisions);
    const used = [...new Set([...[...paths.flat(3), ...nogoods.flat()].map((it) => it >> 1), ...this.failures])];
    const positions = new Map<number, number>();
    const tables = this.open.map((hole, index) => {
      const own = used.filter((it) => this.guardOf(it) === index).sort((a, b) => a - b);
      for (const [at, situation] of own.entries()) positions.set(situation, at);
      return (this.pools.get(hole) as Pool).tableFor(
        own.map((it) => this.valuationOf(it)),
        withQuantifiers,
      );
    });
    const tabled = (decisions: readonly Decision[]) =>
      decisions.map((it) => ({ guard: this.guardOf(it >> 1), at: positions.get(it >> 1) as number, truth: it & 1 }));
    return {
      tables,
      polarities: this.polarities,
      groups: [nogoods, ...paths.flat()].map((group) => group.map(tabled)),
    };
  }

  private guardOf(situation: number): number {
    return this.open.indexOf(this.situations.holes[situation]);
  }

  private valuationOf(situation: number): Valuation {
    this.valuations[situation] ??= this.situations.valuationOf(situation);
    return this.valuations[situation];
  }

  private truthIn(guard: Guard, situation: number): number {
    return truthOfGuard(guard, ({ predicate, isNegated }) => {
      const known = this.truths(predicate);
      known.extend(situation + 1, -1);
      if (known.data[situation] < 0)
        known.data[situation] = predicate.truthIn(this.valuations[situation] ?? this.situations.valuationOf(situation));
      const truth = known.data[situation];
      return isNegated && truth !== Truth.none ? truth ^ 1 : truth;
    });
  }
}

function scrambled(situation: number): number {
  return Math.imul(situation + 1, 0x9e3779b1);
}
