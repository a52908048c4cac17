/** Moves sets of inner values among the explored nodes of an outer graph. */

import type { Group } from "../symmetry/group.js";
import type { SetAlgebra } from "./algebra.js";
import { Bits, type Bitsets, EMPTY } from "./bitsets.js";
import type { InnerValues } from "./inner-values.js";
import { EDGE_WIDTH, MEMBER, type OuterGraph, RELATION, SOURCE, TARGET } from "./outer-graph.js";
import type { Relation } from "./relation.js";

/** A set of states: for each node, the number of a set of inner values that is closed under the node's stabilizer. */
export type StateSet = Int32Array;

/** A state, up to symmetry. */
export interface SymbolicState {
  readonly node: number;
  readonly value: number;
}

/** A state predicate: for each node, the test of its inner values. */
export type Filter = (node: number) => Relation;

export class Flow {
  readonly sets: Bitsets;
  readonly inner: InnerValues;
  /** The nodes in reverse post-order, in which a graph without cycles needs a single sweep. */
  private readonly order: Int32Array;
  /** The offsets of the edges by target, and where those of each node start. */
  private readonly incoming: Int32Array;
  private readonly firstIncoming: Int32Array;
  private readonly bits = new Bits();

  constructor(
    readonly graph: OuterGraph,
    readonly algebra: SetAlgebra,
    readonly group: Group,
    readonly poll: () => void,
  ) {
    ({ sets: this.sets, inner: this.inner } = algebra);
    [this.incoming, this.firstIncoming] = byTarget(graph);
    this.order = reversePostOrder(graph);
  }

  edgesInto(node: number): Int32Array {
    return this.incoming.subarray(this.firstIncoming[node], this.firstIncoming[node + 1]);
  }

  load(bits: Bits, set: number): Bits {
    return this.algebra.load(bits, set);
  }

  /** Revises nodes until none changes. A change makes the node's successors due again. */
  settle(states: StateSet, revise: (node: number) => number, changed?: (node: number) => void): void {
    const { firstEdge, edges } = this.graph;
    const due = new Uint8Array(this.graph.size).fill(1);
    for (let again = true; again; ) {
      again = false;
      for (let i = 0; i < this.order.length; i++) {
        const node = this.order[i];
        if (due[node] === 0) continue;
        if ((i & 0xff) === 0) this.poll();
        due[node] = 0;
        const revised = revise(node);
        if (revised === states[node]) continue;
        states[node] = revised;
        changed?.(node);
        for (let edge = firstEdge.data[node]; edge < firstEdge.data[node + 1]; edge += EDGE_WIDTH)
          due[edges.data[edge + TARGET]] = 1;
        again = true;
      }
    }
  }

  /** The values of `start`, and those that reach a node from other nodes in one step. */
  arrivals(states: StateSet, node: number, start: number): number {
    const { incoming, graph, algebra } = this;
    const edges = graph.edges.data;
    let arrived = start;
    for (let at = this.firstIncoming[node]; at < this.firstIncoming[node + 1]; at++) {
      const edge = incoming[at];
      const image = algebra.image(states[edges[edge + SOURCE]], graph.relations[edges[edge + RELATION]]);
      arrived = algebra.union(arrived, algebra.permuted(image, edges[edge + MEMBER]));
    }
    const symmetries = graph.stabilizer[node].items;
    let closed = arrived;
    for (let i = 1; i < symmetries.length; i++)
      closed = algebra.union(closed, algebra.permuted(arrived, symmetries[i]));
    return closed;
  }

  /** The states that `start` reaches, going only through those `within`. `visit` hears of each node that grows. */
  reach(start: StateSet, within?: Filter, visit?: (node: number, states: StateSet) => void): StateSet {
    const states: StateSet = new Int32Array(start.length);
    const revise = (node: number) => {
      const arrived = this.arrivals(states, node, start[node]);
      const steps = this.graph.local[node];
      if (within === undefined || arrived === EMPTY) return this.algebra.saturated(arrived, steps);
      return this.algebra.saturatedWithin(arrived, steps, within(node));
    };
    this.settle(states, revise, visit && ((node) => visit(node, states)));
    return states;
  }

  filter(states: StateSet, predicate: Filter): StateSet {
    return states.map((set, node) => (set === EMPTY ? EMPTY : this.algebra.image(set, predicate(node))));
  }

  first(states: StateSet): SymbolicState | undefined {
    const node = states.findIndex((set) => set !== EMPTY);
    return node < 0 ? undefined : { node, value: this.load(this.bits, states[node]).values()[0] };
  }

  /**
   * The values of a set that have no step from a node, or with `orStutter`, none that changes the state. The result is
   * valid until the next operation.
   */
  stuck(node: number, set: number, orStutter: boolean): Bits {
    const { firstEdge, edges, relations, local } = this.graph;
    const [first, end] = [firstEdge.data[node], firstEdge.data[node + 1]];
    for (let edge = first; edge < end; edge += EDGE_WIDTH) {
      if (relations[edges.data[edge + RELATION]].isIdentity) return this.bits.clear();
    }
    const bits = this.load(this.bits, set);
    for (let edge = first; edge < end && bits.length > 0; edge += EDGE_WIDTH) {
      bits.sift(relations[edges.data[edge + RELATION]].prepare(bits).enabled, false);
    }
    for (const relation of bits.length > 0 ? local[node].items : []) {
      bits.sift(relation.prepare(bits)[orStutter ? "moves" : "enabled"], false);
    }
    return bits;
  }
}

function byTarget({ edges, size }: OuterGraph): [Int32Array, Int32Array] {
  const starts = new Int32Array(size + 2);
  for (let edge = 0; edge < edges.length; edge += EDGE_WIDTH) starts[edges.data[edge + TARGET] + 2]++;
  for (let node = 2; node < starts.length; node++) starts[node] += starts[node - 1];
  const sorted = new Int32Array(edges.length / EDGE_WIDTH);
  for (let edge = 0; edge < edges.length; edge += EDGE_WIDTH) sorted[starts[edges.data[edge + TARGET] + 1]++] = edge;
  return [sorted, starts];
}

function reversePostOrder({ explored: size, firstEdge, edges }: OuterGraph): Int32Array {
  const order = new Int32Array(size);
  const nextEdge = firstEdge.data.slice(0, size);
  const seen = new Uint8Array(size);
  let left = size;
  for (let root = 0; root < size; root++) {
    const path = seen[root] ? [] : [root];
    seen[root] = 1;
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (nextEdge[node] === firstEdge.data[node + 1]) {
        order[--left] = path.pop() as number;
        continue;
      }
      const target = edges.data[nextEdge[node] + TARGET];
      nextEdge[node] += EDGE_WIDTH;
      if (target >= size || seen[target]) continue;
      path.push(target);
      seen[target] = 1;
    }
  }
  return order;
}
