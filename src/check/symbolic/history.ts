/** Finds how a state was reached, by going backwards through the sets. */

import { type Dynamics, sameState } from "../dynamics/dynamics.js";
import { lassoThrough } from "../explicit/traces.js";
import type { State, Trace } from "../verifier.js";
import { Bits, EMPTY } from "./bitsets.js";
import type { Flow, StateSet, SymbolicState } from "./flow.js";
import { MEMBER, RELATION, SOURCE } from "./outer-graph.js";
import type { PointLasso } from "./progress.js";

const bits = new Bits();

function keyOf({ node, value }: SymbolicState): string {
  return `${node} ${value}`;
}

/** The points of `states` with a step to `point` that changes the state. Those that appeared first come first. */
function predecessors({ node, value }: SymbolicState, states: StateSet, flow: Flow): SymbolicState[] {
  const { graph, inner } = flow;
  const points: SymbolicState[] = [];
  const images = graph.stabilizer[node].items.map((member) => inner.image(value, member));
  for (const edge of flow.edgesInto(node)) {
    const [source, relation, member] = [SOURCE, RELATION, MEMBER].map((field) => graph.edges.data[edge + field]);
    const wanted = images.map((image) => inner.image(image, flow.group.inverse(member)));
    for (const from of flow.load(bits, states[source]).values()) {
      if (graph.relations[relation].successors(from).some((to) => wanted.includes(to)))
        points.push({ node: source, value: from });
    }
  }
  for (const from of flow.load(bits, states[node]).values()) {
    if (from !== value && graph.local[node].items.some((step) => step.successors(from).includes(value)))
      points.push({ node, value: from });
  }
  return points.sort((a, b) => a.value - b.value || a.node - b.node);
}

/** A path through `states` from one of `start` to `end`. Every point of `states` must have one. */
export function pathTo(end: SymbolicState, start: StateSet, states: StateSet, flow: Flow): SymbolicState[] {
  const isStart = ({ node, value }: SymbolicState) =>
    start[node] !== EMPTY &&
    flow.graph.stabilizer[node].items.some((member) =>
      flow.load(bits, start[node]).has(flow.inner.image(value, member)),
    );
  const seen = new Set([keyOf(end)]);
  const path = [end];
  while (!isStart(path[path.length - 1])) {
    flow.poll();
    const options = predecessors(path[path.length - 1], states, flow).filter((point) => !seen.has(keyOf(point)));
    const earlier = options.find(isStart) ?? options[0];
    if (earlier === undefined) path.pop();
    else seen.add(keyOf(path[path.push(earlier) - 1]));
  }
  return path.reverse();
}

/** A cycle in `states`, each of whose points must have a predecessor among them. It ends with the point it starts at. */
export function cycleBefore(point: SymbolicState, states: StateSet, flow: Flow): SymbolicState[] {
  const path = [point];
  const positions = new Map<string, number>();
  for (let last = point; !positions.has(keyOf(last)); last = path[path.length - 1]) {
    flow.poll();
    positions.set(keyOf(last), path.length - 1);
    const options = predecessors(last, states, flow);
    path.push(options.find((option) => positions.has(keyOf(option))) ?? options[0]);
  }
  return path.slice(positions.get(keyOf(path[path.length - 1]))).reverse();
}

/** Turns points, which stand for states up to symmetry, into behaviours of the spec. Every step is evaluated afresh. */
export class Replay {
  constructor(
    private readonly flow: Flow,
    private readonly dynamics: Dynamics,
  ) {}

  path(points: readonly SymbolicState[]): State[] {
    const states = [[...this.stateAt(points[0])]];
    this.follow(states, points.slice(1));
    return states;
  }

  lasso({ path, cycle }: PointLasso): Trace {
    const goRound = cycle.length > 1 ? (states: State[]) => this.follow(states, cycle.slice(1)) : undefined;
    return lassoThrough(this.path(path), goRound, true, this.dynamics);
  }

  private stateAt({ node, value }: SymbolicState): Int32Array {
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

  private follow(states: State[], points: readonly SymbolicState[]): void {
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
