/** Goes through the reachable states breadth first, without symmetry and without judging them. */
import type { Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import { Explorer } from "../explicit/explorer.js";
import { planFor } from "../explicit/plan.js";
import { hostOf } from "../explicit/statistics.js";
import type { State } from "../verifier.js";

const STATES_PER_POLL = 256;

export class BreadthFirstSearch {
  /** How many states are explored. They are the first by number. */
  explored = 0;
  private readonly explorer: Explorer;
  private stuck: boolean;

  /** The model's evaluator must get no other fillings while the search is in use. */
  constructor(
    private readonly model: Model,
    fillings: readonly Definition[],
    private readonly poll: () => void,
  ) {
    const plan = { ...planFor(model), invariants: [], initialProperties: [], actionProperties: [] };
    this.explorer = new Explorer({ ...plan, liveness: undefined });
    this.explorer.recording = true;
    plan.dynamics.fill(fillings);
    model.evaluator.host = hostOf(model, this.explorer);
    this.stuck = this.explorer.start(() => void poll()) !== undefined;
  }

  /** How many states are found. */
  get size(): number {
    return this.explorer.store.size;
  }

  get isComplete(): boolean {
    return !this.stuck && this.explored === this.size;
  }

  /** Explores the first so many states. False if it ends sooner, at the last state or at one that fails. */
  advance(states: number): boolean {
    while (this.explored < Math.min(states, this.size) && !this.stuck) {
      if (this.explored % STATES_PER_POLL === STATES_PER_POLL - 1) this.poll();
      this.stuck = this.explorer.explore(this.explored) !== undefined;
      if (!this.stuck) this.explored++;
    }
    return this.explored >= states;
  }

  stateAt(number: number): State {
    return this.explorer.store.stateAt(number);
  }

  /** The numbers of the other states that an explored state has a step to. */
  successorsOf(number: number): Set<number> {
    const targets = new Set(this.explorer.graph.successorsOf(number));
    targets.delete(number);
    return targets;
  }

  /** Whether a state is among those found. */
  has(state: State): boolean {
    this.model.evaluator.next.set(state);
    return this.explorer.store.find() >= 0;
  }
}
