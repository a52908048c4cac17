/** The order in which states are explored: breadth first, and during synthesis with random walks in between. */
import { valueCount } from "../../tla/values/heap.js";
import { Random } from "../../tla/values/random.js";
import type { State, Trace } from "../verifier.js";
import type { Explorer, Finding } from "./explorer.js";
import { lassoTrace } from "./traces.js";

export type SearchResult =
  | Finding
  | { readonly kind: "lasso"; readonly name: string; readonly trace: Trace }
  | { readonly kind: "undecided"; readonly path: readonly State[] }
  | { readonly kind: "complete" };

/** A wrong candidate can have far more states than the right one, so hunt for its counterexample after this many. */
const FIRST_HUNT = 1000;
const HUNT_GROWTH = 8;
/** The share of the search that walks may take, and how long one may be. */
const WALK_SHARE = 1;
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
  /** The first state that the breadth-first search has not come to. */
  private head = 0;

  /** See `VerifyOptions` for `effort`. */
  constructor(
    private readonly explorer: Explorer,
    private readonly poll: () => void,
    private readonly effort?: number,
  ) {}

  run(): SearchResult {
    const { explorer, effort } = this;
    const { store, graph } = explorer;
    explorer.recording ||= effort !== undefined;
    let result: SearchResult | undefined = explorer.start(this.poll);
    let pause = effort === undefined ? FIRST_LIVENESS_CHECK : FIRST_HUNT;
    let nextPoll = 0;
    for (; result === undefined && this.head < store.size; this.head++) {
      if (explorer.generated + this.head >= nextPoll) {
        nextPoll = explorer.generated + this.head + 2048;
        this.poll();
        if (this.isOverBudget()) return this.lasso() ?? { kind: "undecided", path: store.pathTo(this.head) };
      }
      if (this.head === pause) {
        result = (effort === undefined ? undefined : this.walk(this.walkBudget(pause))) ?? this.lasso();
        pause *= HUNT_GROWTH;
        explorer.recording = explorer.plan.liveness !== undefined;
      }
      if (result === undefined && !graph.isExplored(this.head)) result = explorer.explore(this.head);
    }
    return result ?? this.lasso() ?? { kind: "complete" };
  }

  private walkBudget(explored: number): number {
    return WALK_SHARE * Math.sqrt(explored * FIRST_HUNT) * 2;
  }

  private isOverBudget(): boolean {
    const { effort, explorer } = this;
    if (effort === undefined) return false;
    return (
      explorer.store.size > effort * BUDGET.states ||
      valueCount() - this.valuesBefore > effort * BUDGET.values ||
      explorer.store.depthOf(this.head) > effort * BUDGET.depth
    );
  }

  /** Walks from the frontier. What the walks explore stays in the graph, so none of their work is done again. */
  private walk(steps: number): Finding | undefined {
    const { explorer, random } = this;
    const { graph } = explorer;
    const frontier = explorer.store.size - this.head;
    explorer.recording = true;
    for (let left = steps; left > 0; ) {
      this.poll();
      let state = this.head + random.below(frontier);
      for (let length = 0; length < WALK_LENGTH; length++) {
        left--;
        const finding = graph.isExplored(state) ? undefined : explorer.explore(state);
        if (finding !== undefined) return finding;
        const first = graph.states.data[3 * state + 1];
        const count = (graph.states.data[3 * state + 2] - first) / 2;
        if (count === 0) break;
        state = graph.edges.data[first + 2 * random.below(count)];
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
