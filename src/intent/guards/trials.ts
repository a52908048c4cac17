/** Tries guards on the open graph: whether they are safe there, and what merit they have. */

import type { Work } from "../../cegis/work.js";
import type { Examples } from "./examples.js";
import type { Guard } from "./formula.js";
import { allowanceOf, type Clues, LEAST_GAIN, meritOf, priceOfGuards, unionOf } from "./merit.js";
import type { OpenGraph } from "./open-graph.js";
import { decision } from "./situations.js";
import { isSafe, Truth, type Walk, walk } from "./walk.js";

/** The states of a first walk, at the least. */
const QUICK = 6000;
/** The work of showing that guards are maximal. */
const MAXIMALITY_WORK = 800;

/** Guards that are safe on the open graph. */
export interface SafeGuards {
  readonly guards: readonly Guard[];
  readonly states: number;
  readonly steps: number;
  /** Those that they need. */
  readonly clues: number;
  readonly merit: number;
  /** One of them never lets its action do more. */
  readonly isIdle: boolean;
  /** Some walk was cut short, so the merit is a hope. */
  readonly isPartial: boolean;
  /** The walk has seen all their states. */
  readonly isComplete: boolean;
}

export class Trials {
  /** Enough for twice the states of the best guards so far. */
  quick = QUICK;

  constructor(
    readonly graph: OpenGraph,
    private readonly examples: Examples,
    private readonly clues: Clues,
    private readonly work: Work,
    private readonly poll: () => void,
  ) {}

  /** Without a `limit` it goes as far as a walk can. What it finds is kept among the examples. */
  walk(guards: readonly Guard[], limit?: number): Walk {
    const seen = walk(this.graph, this.examples.truthsOf(guards), this.work, this.poll, limit);
    this.examples.see(seen);
    return seen;
  }

  /** Nothing, if they are unsafe. */
  rate(guards: readonly Guard[], limit?: number): SafeGuards | undefined {
    const seen = this.walk(guards, limit);
    if (!isSafe(seen)) return undefined;
    const isCut = ({ states }: Walk) => limit !== undefined && states.length >= limit;
    const allowance = this.allowanceOf(seen);
    let isPartial = isCut(seen);
    const needed = this.clues.neededBy(guards, (others) => {
      const without = this.examples.refutes(others) ? undefined : this.walk(others, limit);
      if (without === undefined || !isSafe(without) || this.allowanceOf(without) < allowance - LEAST_GAIN) return true;
      isPartial ||= isCut(without);
      return isCut(without);
    });
    const isIdle = this.examples.polarities.some(
      (polarity, i) => allowanceOf(polarity, ...this.countsOf(i, seen)) === 0,
    );
    const clues = unionOf(needed.values());
    const merit = meritOf(allowance, this.shareOf(seen), clues) - priceOfGuards(guards);
    const { steps, isComplete } = seen;
    return { guards, states: seen.states.length, steps, clues, merit, isIdle, isPartial, isComplete };
  }

  private allowanceOf(seen: Walk): number {
    return this.examples.polarities.reduce(
      (sum, polarity, i) => sum + allowanceOf(polarity, ...this.countsOf(i, seen)),
      0,
    );
  }

  private countsOf(guard: number, { made }: Walk): [whenTrue: number, whenFalse: number] {
    const [whenFalse, whenTrue] = this.examples.countsOf(guard, made);
    return [whenTrue, whenFalse];
  }

  /** The share of its situations in which a guard lets its action do more, multiplied over the guards. */
  shareOf(seen: Walk): number {
    const lacking = new Set(seen.refused.flat());
    return this.examples.polarities.reduce((product, polarity, i) => {
      const [made, refused] = [seen.made, lacking].map(
        (it) => this.examples.countsOf(i, it)[Number(polarity === "true")],
      );
      return polarity === "both" ? product : (product * (1 + made)) / (1 + made + refused);
    }, 1);
  }

  /**
   * Precision queries (Park, D'Antoni and Reps, OOPSLA 2023): each step that the guards refuse leads to a violation if
   * it is allowed too. Guards that allow still more have that violation as well, if they only enable steps.
   */
  isMaximal(guards: readonly Guard[]): boolean {
    const { graph, work, poll } = this;
    const seen = this.walk(guards);
    const end = work.done + MAXIMALITY_WORK;
    const truthOf = this.examples.truthsOf(guards);
    if (!seen.isComplete || !graph.isExact || graph.isSplit) return false;
    return seen.refused.every((lacking) => {
      const more = (situation: number) =>
        lacking.includes(decision(situation, true)) ? Truth.yes : truthOf(situation);
      const further = work.done < end ? walk(graph, more, work, poll, seen.states.length + QUICK) : undefined;
      return further !== undefined && further.nogoods.length > 0 && !further.deadlocks;
    });
  }
}
