/** Moves sets of inner values along the edges of a complete outer graph. */
import type { Group } from "../symmetry/group.js";
import { Bits, Bitsets, EMPTY } from "./bitsets.js";
import type { InnerValues } from "./inner-values.js";
import { EDGE_WIDTH, MEMBER, type OuterGraph, RELATION, type SharedList, SOURCE, TARGET } from "./outer-graph.js";
import { type Relation, saturate } from "./relation.js";

/** A set of states: for each node, the number of a set of inner values that is closed under the node's stabilizer. */
export type StateSet = Int32Array;

/** A state, up to symmetry. */
export interface Point {
  readonly node: number;
  readonly value: number;
}

/** A state predicate: for each node, the test of its inner values. */
export type Filter = (node: number) => Relation;

export class Flow {
  readonly sets = new Bitsets();
  /** The nodes in reverse post-order, in which a graph without cycles needs a single sweep. */
  private readonly order: Int32Array;
  /** The offsets of the edges, by target and then by member of the group, and where those of each node start. */
  private readonly incoming: Int32Array;
  private readonly firstIncoming: Int32Array;
  private readonly saturated = new Map<SharedList<Relation>, Map<number, number>>();
  private readonly source = new Bits();
  private readonly unpermuted = new Bits();
  private readonly gathered = new Bits();

  constructor(
    readonly graph: OuterGraph,
    readonly inner: InnerValues,
    readonly group: Group,
    readonly poll: () => void,
  ) {
    const offsets = Int32Array.from({ length: graph.edges.length / EDGE_WIDTH }, (_, i) => i * EDGE_WIDTH);
    const { data } = graph.edges;
    [this.incoming, this.firstIncoming] = sortedBy(
      sortedBy(offsets, data, MEMBER, group.size)[0],
      data,
      TARGET,
      graph.size,
    );
    this.order = reversePostOrder(graph);
  }

  edgesInto(node: number): Int32Array {
    return this.incoming.subarray(this.firstIncoming[node], this.firstIncoming[node + 1]);
  }

  load(bits: Bits, set: number): Bits {
    return this.sets.addTo(bits.clear(), set);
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

  /** The values that reach a node from other nodes in one step. The result is valid until the next call. */
  arrivals(states: StateSet, node: number, start = EMPTY): Bits {
    const { incoming, unpermuted, gathered, graph } = this;
    const edges = graph.edges.data;
    this.load(gathered, start);
    const end = this.firstIncoming[node + 1];
    for (let at = this.firstIncoming[node]; at < end; ) {
      // Permuting goes bit by bit, so the edges with the same permutation are united first.
      const member = edges[incoming[at] + MEMBER];
      const into = member === 0 ? gathered : unpermuted.clear();
      for (; at < end && edges[incoming[at] + MEMBER] === member; at++) {
        const set = states[edges[incoming[at] + SOURCE]];
        const relation = graph.relations[edges[incoming[at] + RELATION]];
        if (relation.isIdentity) this.sets.addTo(into, set);
        else if (set !== EMPTY) relation.imageInto(into, this.load(this.source, set), false);
      }
      if (member !== 0) this.inner.permuteInto(gathered, unpermuted, member);
    }
    const symmetries = graph.stabilizer[node].items;
    if (symmetries.length > 1) unpermuted.clear().include(gathered);
    for (let i = 1; i < symmetries.length; i++) this.inner.permuteInto(gathered, unpermuted, symmetries[i]);
    return gathered;
  }

  /** The states that `start` reaches, going only through those `within`. `visit` hears of each node that grows. */
  reach(start: StateSet, within?: Filter, visit?: (node: number, states: StateSet) => void): StateSet {
    const states: StateSet = new Int32Array(start.length);
    this.settle(
      states,
      (node) => {
        const bits = this.arrivals(states, node, start[node]);
        if (bits.trim().length === 0) return EMPTY;
        const test = within?.(node);
        if (test !== undefined) bits.sift(test.prepare(bits).enabled, true);
        const steps = this.graph.local[node];
        return test ? this.sets.numberOf(saturate(bits, steps.items, test)) : this.saturation(bits, steps);
      },
      visit && ((node) => visit(node, states)),
    );
    return states;
  }

  private saturation(bits: Bits, steps: SharedList<Relation>): number {
    const known = this.saturated.get(steps) ?? new Map<number, number>();
    const set = this.sets.numberOf(bits);
    if (!known.has(set)) this.saturated.set(steps, known.set(set, this.sets.numberOf(saturate(bits, steps.items))));
    return known.get(set) as number;
  }

  filter(states: StateSet, predicate: Filter): StateSet {
    return states.map((set, node) => {
      if (set === EMPTY) return EMPTY;
      const test = predicate(node);
      return this.sets.numberOf(this.load(this.source, set).sift(test.prepare(this.source).enabled, true));
    });
  }

  first(states: StateSet): Point | undefined {
    const node = states.findIndex((set) => set !== EMPTY);
    return node < 0 ? undefined : { node, value: this.load(this.source, states[node]).values()[0] };
  }

  /** Leaves in `bits` the values that have no step from a node, or with `orStutter`, none that changes the state. */
  stuck(node: number, bits: Bits, orStutter: boolean): Bits {
    const { firstEdge, edges, relations, local } = this.graph;
    for (let edge = firstEdge.data[node]; edge < firstEdge.data[node + 1] && bits.length > 0; edge += EDGE_WIDTH) {
      const relation = relations[edges.data[edge + RELATION]];
      if (relation.isIdentity) bits.clear();
      else bits.sift(relation.prepare(bits).enabled, false);
    }
    for (const relation of bits.length > 0 ? local[node].items : []) {
      bits.sift(relation.prepare(bits)[orStutter ? "moves" : "enabled"], false);
    }
    return bits;
  }
}

/** A stable counting sort of edges by one field, and where each value of the field starts. */
function sortedBy(offsets: Int32Array, edges: Int32Array, field: number, range: number): [Int32Array, Int32Array] {
  const starts = new Int32Array(range + 2);
  for (let i = 0; i < offsets.length; i++) starts[edges[offsets[i] + field] + 2]++;
  for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
  const sorted = new Int32Array(offsets.length);
  for (let i = 0; i < offsets.length; i++) sorted[starts[edges[offsets[i] + field] + 1]++] = offsets[i];
  return [sorted, starts];
}

function reversePostOrder({ size, firstEdge, edges }: OuterGraph): Int32Array {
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
      if (!seen[target]) path.push(target);
      seen[target] = 1;
    }
  }
  return order;
}
