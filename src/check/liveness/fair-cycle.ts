/** Finds a cycle of the product that is fair and puts off no `<>` for ever. */
import type { Fairness } from "../../tla/model/temporal.js";
import { Components } from "./components.js";
import { type Product, STUTTER } from "./product.js";

/** The target and the label of an edge of the state graph. */
export interface GraphStep {
  readonly state: number;
  readonly label: number;
}

/** A lasso of the state graph. A cycle without steps stutters. */
export interface GraphLasso {
  readonly initial: number;
  readonly prefix: readonly GraphStep[];
  /** From the end of the prefix back to it. */
  readonly cycle: readonly GraphStep[];
}

/** What holds on a set of nodes and edges that is gone round for ever. All are bit sets. */
class Tally {
  alwaysEnabled = -1n;
  everEnabled = 0n;
  taken = 0n;
  alwaysPostponed = -1n;

  addState(bits: bigint): void {
    this.alwaysEnabled &= bits;
    this.everEnabled |= bits;
  }

  addStep(bits: bigint, postponed: bigint): void {
    this.taken |= bits;
    this.alwaysPostponed &= postponed;
  }
}

export class FairCycleSearch {
  private readonly weak: bigint;
  private readonly strong: bigint;
  private readonly components: Components;
  /** The accepting component that is nearest to an initial state, and its nearest node. */
  private best?: { entry: number; region: number };
  /** By node, if all accepting components are wanted: whether it is in one. */
  private accepting?: Uint8Array;
  /** Regions that are left of components after the states that enable a neglected strong condition are taken out. */
  private readonly remainders: { nodes: Int32Array; region: number }[] = [];

  constructor(
    private readonly product: Product,
    private readonly bits: readonly bigint[],
    fairness: readonly Fairness[],
  ) {
    const maskOf = (strong: boolean) =>
      fairness.reduce((mask, condition, i) => (condition.strong === strong ? mask | (1n << BigInt(i)) : mask), 0n);
    this.weak = maskOf(false);
    this.strong = maskOf(true) | product.tableau.pairBits;
    this.components = new Components(product);
  }

  find(poll: () => void): GraphLasso | undefined {
    this.search(poll);
    return this.best && this.lassoThrough(this.best.entry, this.best.region);
  }

  /** By node: whether a fair, accepting cycle goes through it. */
  findAll(poll: () => void): Uint8Array {
    this.accepting = new Uint8Array(this.product.size);
    this.search(poll);
    return this.accepting;
  }

  private search(poll: () => void): void {
    const judge = this.judge.bind(this);
    const firstEdge = this.product.firstEdge.data;
    for (let node = 0; node < (this.best?.entry ?? this.product.size); node++) {
      if ((node & 0xffff) === 0xffff) poll();
      if (firstEdge[node] === firstEdge[node + 1]) continue;
      this.components.split(node, 0, judge);
      for (let rest = this.remainders.pop(); rest !== undefined; rest = this.remainders.pop()) {
        for (const root of rest.nodes) this.components.split(root, rest.region, judge);
      }
    }
  }

  private judge(nodes: Int32Array, from: number, to: number): void {
    const { product, accepting } = this;
    const { region } = this.components;
    const tally = new Tally();
    let entry = nodes[from];
    let last = -1;
    for (let i = from; i < to; i++) {
      const node = nodes[i];
      entry = Math.min(entry, node);
      for (let edge = product.firstEdge.data[node]; edge < product.firstEdge.data[node + 1]; edge++) {
        if (region[product.target.data[edge]] !== region[node] || (last >= 0 && this.areAlike(edge, last))) continue;
        last = edge;
        tally.addStep(this.takenOn(edge), this.postponedOn(edge));
      }
    }
    if (last < 0 || tally.alwaysPostponed !== 0n || entry >= (this.best?.entry ?? product.size)) return;
    for (let i = from; i < to; i++) tally.addState(this.enabledAt(nodes[i]));
    if ((this.weak & tally.alwaysEnabled & ~tally.taken) !== 0n) return;
    const neglected = this.strong & tally.everEnabled & ~tally.taken;
    if (neglected === 0n && accepting) {
      for (let i = from; i < to; i++) accepting[nodes[i]] = 1;
    } else if (neglected === 0n) {
      this.best = { entry, region: region[entry] };
    } else if (to - from > 1) {
      const rest = nodes.slice(from, to).filter((node) => (this.enabledAt(node) & neglected) === 0n);
      this.remainders.push({ nodes: rest, region: this.components.enclose(rest) });
    }
  }

  private areAlike(a: number, b: number): boolean {
    const { label, postponed } = this.product;
    return label.data[a] === label.data[b] && postponed.data[a] === postponed.data[b];
  }

  /** A Streett pair of the tableau counts as one more strong condition: enabled unless excused, and taken if granted. */
  private enabledAt(node: number): bigint {
    return this.product.tableau.requestsOf(this.product.labelOf(node));
  }

  private takenOn(edge: number): bigint {
    const { tableau, label, postponed } = this.product;
    const taken = label.data[edge] === STUTTER ? 0n : this.bits[label.data[edge]];
    if (tableau.pairBits === 0n) return taken;
    return taken | (tableau.pairBits & ~tableau.postponements.bits[postponed.data[edge]]);
  }

  private postponedOn(edge: number): bigint {
    const { tableau, postponed } = this.product;
    const bits = tableau.postponements.bits[postponed.data[edge]];
    return tableau.pairBits === 0n ? bits : bits & ~tableau.pairBits;
  }

  /** Goes from `entry` to the nearest edge that settles something still open, again and again, and then back. */
  private lassoThrough(entry: number, region: number): GraphLasso {
    const { product } = this;
    const enabledAfter = (edge: number) => this.enabledAt(product.target.data[edge]);
    const tally = new Tally();
    tally.addState(this.enabledAt(entry));
    const edges: number[] = [];
    for (let at = entry; ; at = product.target.data[edges[edges.length - 1]]) {
      const weak = this.weak & tally.alwaysEnabled & ~tally.taken;
      const open = weak | (this.strong & tally.everEnabled & ~tally.taken);
      const postponed = tally.alwaysPostponed;
      const settled = open === 0n && postponed === 0n;
      if (settled && at === entry) break;
      const settles = (edge: number) =>
        ((open & this.takenOn(edge)) | (weak & ~enabledAfter(edge)) | (postponed & ~this.postponedOn(edge))) !== 0n;
      for (const edge of this.pathTo(at, region, settled ? (last) => product.target.data[last] === entry : settles)) {
        edges.push(edge);
        tally.addStep(this.takenOn(edge), this.postponedOn(edge));
        tally.addState(enabledAfter(edge));
      }
    }
    const prefix: GraphStep[] = [];
    let node = entry;
    for (; product.parent.data[node] >= 0; node = product.parent.data[node]) {
      if (product.arrival.data[node] !== STUTTER)
        prefix.push({ state: product.state.data[node], label: product.arrival.data[node] });
    }
    return {
      initial: product.state.data[node],
      prefix: prefix.reverse(),
      cycle: edges
        .filter((edge) => product.label.data[edge] !== STUTTER)
        .map((edge) => ({ state: product.state.data[product.target.data[edge]], label: product.label.data[edge] })),
    };
  }

  /** A shortest path within a region whose last edge is wanted. */
  private pathTo(start: number, region: number, wanted: (edge: number) => boolean): number[] {
    const { firstEdge, target } = this.product;
    const arrivals = new Map<number, { edge: number; from: number } | undefined>([[start, undefined]]);
    for (const node of arrivals.keys()) {
      for (let edge = firstEdge.data[node]; edge < firstEdge.data[node + 1]; edge++) {
        const to = target.data[edge];
        if (this.components.region[to] !== region) continue;
        if (wanted(edge)) {
          const path = [edge];
          for (let back = arrivals.get(node); back !== undefined; back = arrivals.get(back.from)) path.push(back.edge);
          return path.reverse();
        }
        if (!arrivals.has(to)) arrivals.set(to, { edge, from: node });
      }
    }
    throw new Error("an accepting component lacks an edge that made it so");
  }
}
