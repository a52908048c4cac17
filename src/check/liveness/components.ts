/** Strongly connected components, by Tarjan's algorithm without recursion. */
import type { Product } from "./product.js";

export class Components {
  /** By node: the region that it is in. Edges count only within a region. */
  readonly region: Int32Array;
  private regions = 1;
  /** By node: 0 until it is visited, then its place on the stack, then the lowest place that it reaches. */
  private readonly low: Int32Array;
  private readonly stack: Int32Array;
  /** Three each: a node under way, its next edge, and its own place on the stack. */
  private readonly calls: Int32Array;

  /** At first all nodes are in region 0. */
  constructor(private readonly product: Product) {
    this.region = new Int32Array(product.size);
    this.low = new Int32Array(product.size);
    this.stack = new Int32Array(product.size + 1);
    this.calls = new Int32Array(3 * product.size);
  }

  /** Makes a region of its own from some nodes. */
  enclose(nodes: ArrayLike<number>, from = 0, to = nodes.length): number {
    for (let i = from; i < to; i++) {
      this.region[nodes[i]] = this.regions;
      this.low[nodes[i]] = 0;
    }
    return this.regions++;
  }

  /** Splits what `root` reaches in its region. Each component becomes a region, and is handed over as a range. */
  split(root: number, region: number, found: (nodes: Int32Array, from: number, to: number) => void): void {
    const { low, stack, calls } = this;
    const firstEdge = this.product.firstEdge.data;
    const target = this.product.target.data;
    if (this.region[root] !== region) return;
    let height = 0;
    let top = -3;
    let entering = root;
    do {
      if (entering >= 0) {
        stack[++height] = entering;
        low[entering] = height;
        top += 3;
        calls[top] = entering;
        calls[top + 1] = firstEdge[entering];
        calls[top + 2] = height;
        entering = -1;
      }
      const node = calls[top];
      let edge = calls[top + 1];
      for (; edge < firstEdge[node + 1] && entering < 0; edge++) {
        const to = target[edge];
        if (this.region[to] !== region) continue;
        if (low[to] === 0) entering = to;
        else if (low[to] < low[node]) low[node] = low[to];
      }
      calls[top + 1] = edge;
      if (entering >= 0) continue;
      const place = calls[top + 2];
      top -= 3;
      if (low[node] === place) {
        this.enclose(stack, place, height + 1);
        found(stack, place, height + 1);
        height = place - 1;
      } else if (low[node] < low[calls[top]]) {
        low[calls[top]] = low[node];
      }
    } while (top >= 0);
  }
}
