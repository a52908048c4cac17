/** Turns points, which stand for states up to symmetry, into behaviours of the spec. Every step is evaluated afresh. */
import { type Dynamics, sameState } from "../dynamics/dynamics.js";
import { lassoThrough } from "../explicit/traces.js";
import type { State, Trace } from "../verifier.js";
import type { Flow, Point } from "./flow.js";

import type { PointLasso } from "./progress.js";

export class Replay {
  constructor(
    private readonly flow: Flow,
    private readonly dynamics: Dynamics,
  ) {}

  path(points: readonly Point[]): State[] {
    const states = [[...this.stateAt(points[0])]];
    this.follow(states, points.slice(1));
    return states;
  }

  lasso({ path, cycle }: PointLasso): Trace {
    const goRound = cycle.length > 1 ? (states: State[]) => this.follow(states, cycle.slice(1)) : undefined;
    return lassoThrough(this.path(path), goRound, true, this.dynamics);
  }

  private stateAt({ node, value }: Point): Int32Array {
    const state = this.dynamics.evaluator.current.slice();
    this.flow.graph.load(node, state);
    this.flow.inner.load(value, state);
    return state;
  }

  private canonical(state: ArrayLike<number>): Int32Array {
    const least = new Int32Array(state.length);
    this.flow.group.canonizer.canonicalize(Int32Array.from(state), least);
    return least;
  }

  private follow(states: State[], points: readonly Point[]): void {
    for (const point of points) {
      const [from, wanted] = [states[states.length - 1], this.canonical(this.stateAt(point))];
      const step = this.dynamics
        .stepsFrom(from)
        .find(({ state }) => !sameState(state, from) && sameState(this.canonical(state), wanted));
      if (step === undefined) throw new Error("the set checker found a step that the spec does not have");
      states.push(step.state);
    }
  }
}
