/**
 * A repair is better if more of what the good runs do is still possible, and only then if it is smaller. Each unit of
 * size has to be paid for with a few percent more, or special cases would win. See docs/guide/repair.md.
 */

import { keepsOmitted } from "../sketch/holes/write.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import type { CandidateEdit } from "./change.js";
import { costOf, dropsZeroCount, startsFromOwn } from "./change.js";
import type { RepairContext } from "./context.js";
import { isOffByOne } from "./mutations/operators.js";
import { variablesUpdatedAt } from "./places.js";
import type { Passing } from "./problem.js";
import type { Following } from "./replay/good-runs.js";

/** Merit is the logarithm of the share that is kept, less this much for each unit of size. */
const PRICE = 0.05;
/**
 * What it adds to the size to read past the process, to fail on a neighbour, to have a side effect that no run shows,
 * to say what fits only by chance, and to change what only the properties read.
 */
const SIZE = { beyond: 12, overfit: 12, sideEffect: 15, odd: 3, observed: 3 };
/** What each clue takes off. See `clues.ts`. */
const CLUE = 10;
/** A step that gives another result counts as this much of one that is lost. */
const ALTERED = 0.25;
/** A candidate that keeps less than this guts the protocol. */
const LEAST_KEPT = 0.1;

export class Ranking {
  /** Those that fail on a neighbour. */
  readonly overfit = new Set<readonly CandidateEdit[]>();

  constructor(private readonly context: RepairContext) {}

  /** Best first. Of equals, the earlier stays ahead. */
  sort(ranked: Passing[]): void {
    const keys = new Map(ranked.map((it) => [it, this.keyOf(it)]));
    const keyOf = (it: Passing) => keys.get(it) as number[];
    ranked.sort((a, b) => keyOf(a).reduce((order, key, i) => order || key - keyOf(b)[i], 0));
  }

  /** Whether it passes by doing away with some of the protocol, so that it is no repair. */
  guts({ following, lost, gained }: Pick<Passing, "following" | "lost" | "gained">): boolean {
    return following.kept < LEAST_KEPT || lost > gained;
  }

  /** Whether another candidate may be better, whatever its merit. What is lost by no longer copying another variable, or taking a message that is gone, only the fault did. */
  isDoubtful(candidate: Pick<Passing, "changes" | "following" | "lost" | "gained">): boolean {
    const isExcused =
      this.context.problem.wantsSmallest || candidate.changes.some((it) => startsFromOwn(it) || dropsZeroCount(it));
    return (candidate.lost > 0 && !isExcused) || this.guts(candidate);
  }

  /** The most that a candidate with the same clues can cost, and be as good as this one. */
  costToBeat({ changes, following }: Passing): number {
    return -this.meritOf(changes, following) / PRICE + this.discountOf(changes);
  }

  /** Without `following`, the most that it can be. */
  meritOf(changes: readonly CandidateEdit[], following?: Following): number {
    if (this.context.problem.wantsSmallest) return -PRICE * costOf(changes);
    const { kept = 1, altered = 0 } = following ?? {};
    const size = changes.reduce((sum, it) => sum + this.sizeOf(it), 0) - this.discountOf(changes);
    return Math.log(kept) - ALTERED * altered - PRICE * (size + (this.overfit.has(changes) ? SIZE.overfit : 0));
  }

  private discountOf(changes: readonly CandidateEdit[]): number {
    return this.context.problem.wantsSmallest ? 0 : CLUE * Math.max(0, ...changes.map(this.context.clues));
  }

  /** Where merit is equal, it is better to do more; but a new update should add the fewest states. */
  private keyOf(candidate: Passing): number[] {
    const { changes, following, gained, states } = candidate;
    const adds = changes.every(({ place }) => place.kind === "kept");
    const merit = this.meritOf(changes, following);
    return [
      Number(this.guts(candidate)),
      Number(this.isDoubtful(candidate)),
      -merit,
      -gained,
      adds ? 0 : -states,
      states,
    ];
  }

  /** To be off by one, or to forget an UNCHANGED, is the smallest slip of all. */
  private sizeOf(change: CandidateEdit): number {
    const { editSpace, roles, withSideEffects } = this.context;
    if ((change.place.variable === undefined && isOffByOne(change.node, change.by)) || keepsOmitted(change)) return 1;
    const isBeyond = editSpace.horizonOf(change) > Horizon.observed;
    const isObserved = (variablesUpdatedAt([change.place], roles.model) & roles.observed) !== 0n;
    return (
      change.cost +
      (withSideEffects.has(change.place) ? SIZE.sideEffect : 0) +
      (isObserved ? SIZE.observed : 0) +
      (isBeyond ? SIZE.beyond : 0) +
      (editSpace.isOdd(change) ? SIZE.odd : 0)
    );
  }
}
