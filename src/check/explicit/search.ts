/** The order in which states are explored: breadth first, and during synthesis with random walks in between. */

import { valueCount } from "../../tla/values/heap.js";
import { Random } from "../../tla/values/random.js";
import type { Extent, State, Trace, VerifyOptions } from "../verifier.js";
import type { Explorer, Failure } from "./explorer.js";
import { lassoTrace } from "./traces.js";

export type SearchResult =
  | Failure
  | { readonly kind: "lasso"; readonly name: string; readonly trace: Trace }
  | { readonly kind: "undecided"; readonly path: readonly State[] }
  | { readonly kind: "complete" };

/** A wrong candidate can have far more states than the right one, so hunt for its counterexample after this many. */
const FIRST_HUNT = 300;
const HUNT_GROWTH = 4;

const WALK_LENGTH = 100;
/** A spec that is checked on its own may have no end either. Its liveness is first looked at after this many states. */
const FIRST_LIVENESS_CHECK = 1 << 22;

/**
 * What a candidate may take at effort 1. An endless state space shows in the new values that it makes, or in its
 * depth, long before it has as many states as a large finite one.
 */
const BUDGET = { states: 8_000_000, values: 200_000, depth: 1000 };

export class Search {
  private readonly random = new Random(1);
  private readonly valuesBefore = valueCount();
  /** How many states the breadth-first search has come past. */
  explored = 0;
  /** The level of the state that it explores, from 1, and where the next level starts. */
  depth = 0;
  private levelEnd = 0;
  private nextHunt: number;
  private nextPoll = 0;
  private readonly effort: number | undefined;
  private readonly maxStates: number;
  private readonly maxValues: number;

  constructor(
    private readonly explorer: Explorer,
    private readonly poll: () => void,
    /** The number of distinct states so far. */
    private readonly count: () => number,
    { effort, bound }: Pick<VerifyOptions, "effort" | "bound">,
    /** A walk reaches states by longer paths, so it may be taken only if nothing depends on the path to a state. */
    private readonly mayWalk: boolean,
    /** Explores the states in order. */
    private readonly inOrder: Pick<Explorer, "explore"> = explorer,
  ) {
    this.effort = effort;
    this.maxStates = bound?.states ?? Infinity;
    this.maxValues = Math.min(bound?.values ?? Infinity, (effort ?? Infinity) * BUDGET.values);
    this.nextHunt = effort === undefined ? FIRST_LIVENESS_CHECK : FIRST_HUNT;
  }

  /** Goes on until it has a result, or has explored `limit` states in order. */
  run(limit: number): SearchResult | undefined {
    const { explorer, effort } = this;
    const { store, graph } = explorer;
    let isCut = false;
    const mustStop = () => {
      this.poll();
      isCut = this.isOverBudget();
      return isCut;
    };
    let result: SearchResult | undefined = this.explored === 0 ? explorer.start(mustStop) : undefined;
    if (isCut) return { kind: "undecided", path: store.size > 0 ? store.pathTo(0) : [] };
    for (; result === undefined && this.explored < store.size; this.explored++) {
      if (this.explored === this.levelEnd) [this.depth, this.levelEnd] = [this.depth + 1, store.size];
      if (explorer.generated + this.explored >= this.nextPoll || this.count() > this.maxStates) {
        this.nextPoll = explorer.generated + this.explored + 2048;
        if (mustStop()) return this.lasso() ?? { kind: "undecided", path: store.pathTo(this.explored) };
      }
      if (this.explored === this.nextHunt) {
        result = (effort !== undefined && this.mayWalk ? this.walk(this.walkBudget()) : undefined) ?? this.lasso();
        this.nextHunt *= HUNT_GROWTH;
        explorer.recording = explorer.plan.liveness !== undefined;
      }
      if (result === undefined && this.explored >= limit) return undefined;
      if (result === undefined && !graph.isExplored(this.explored)) result = this.inOrder.explore(this.explored);
    }
    return result ?? this.lasso() ?? { kind: "complete" };
  }

  extent(): Extent {
    const { generated, store } = this.explorer;
    const depth = this.depth + (store.size > this.levelEnd ? 1 : 0);
    return { depth, generated, queued: Math.max(0, store.size - this.explored) };
  }

  private walkBudget(): number {
    return 2 * Math.sqrt(this.explored * FIRST_HUNT);
  }

  private isOverBudget(): boolean {
    const { effort, explorer } = this;
    const { store } = explorer;
    if (this.count() > this.maxStates || valueCount() - this.valuesBefore > this.maxValues) return true;
    if (effort === undefined || store.size === 0) return false;
    return store.size > effort * BUDGET.states || store.depthOf(this.explored) > effort * BUDGET.depth;
  }

  /** Walks from the frontier. What the walks explore stays in the graph, so none of their work is done again. */
  private walk(steps: number): Failure | undefined {
    const { explorer, random } = this;
    const { graph } = explorer;
    const frontier = explorer.store.size - this.explored;
    explorer.recording = true;
    for (let left = steps; left > 0; ) {
      this.poll();
      let state = this.explored + random.below(frontier);
      for (let length = 0; length < WALK_LENGTH; length++) {
        left--;
        const finding = graph.isExplored(state) ? undefined : explorer.explore(state);
        if (finding !== undefined) return finding;
        const targets = graph.successorsOf(state);
        if (targets.length === 0) break;
        state = targets[random.below(targets.length)];
      }
    }
    return undefined;
  }

  private lasso(): SearchResult | undefined {
    const { explorer } = this;
    const { liveness } = explorer.plan;
    const found = liveness?.findViolation(explorer.graph, this.poll);
    return (
      liveness &&
      found && { kind: "lasso", name: found.name, trace: lassoTrace(found.lasso, explorer, liveness.labeller) }
    );
  }
}
