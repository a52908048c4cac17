import { IntVector } from "../int-vector.js";

/** The explored states with their labels and edges. Every state also stutters, which is not stored. */
export class StateGraph {
  readonly initial = new IntVector();
  /** By state, three each: its label, or -1 until it is explored, and the range of its edges. */
  readonly states = new IntVector();
  /** Two each: the target and the label. */
  readonly edges = new IntVector();

  get size(): number {
    return this.states.length / 3;
  }

  isExplored(state: number): boolean {
    return 3 * state < this.states.length && this.states.data[3 * state] >= 0;
  }

  /** The targets of the edges of an explored state, with repeats. */
  successorsOf(state: number): number[] {
    const { states, edges } = this;
    const targets: number[] = [];
    for (let at = states.data[3 * state + 1]; at < states.data[3 * state + 2]; at += 2) targets.push(edges.data[at]);
    return targets;
  }

  /** Makes the edges from `firstEdge` on those of a state. */
  close(state: number, label: number, firstEdge: number): void {
    const { states } = this;
    if (states.length === 3 * state) {
      states.reserve(3);
      states.length += 3;
    } else {
      states.extend(3 * state + 3, -1);
    }
    states.data[3 * state] = label;
    states.data[3 * state + 1] = firstEdge;
    states.data[3 * state + 2] = this.edges.length;
  }
}
