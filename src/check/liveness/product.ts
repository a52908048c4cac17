/** The product of the state graph with a tableau, as far as it is reachable. Nodes are numbered breadth first. */
import { IntVector } from "../int-vector.js";
import type { StateGraph } from "./state-graph.js";
import type { Tableau } from "./tableau.js";

/** In the place of the label of a step that leaves the state as it is. */
export const STUTTER = -1;

export class Product {
  /** By node. */
  readonly state = new IntVector();
  readonly parent = new IntVector();
  /** The label of the step from the parent, or STUTTER. */
  readonly arrival = new IntVector();
  /** By node, and one more: where its edges start. Only edges that may lie on a cycle are kept. */
  readonly firstEdge = new IntVector();
  readonly target = new IntVector();
  /** By edge: the label of its step, or STUTTER, and what its move puts off. */
  readonly label = new IntVector();
  readonly postponed = new IntVector();
  private readonly tableauNode = new IntVector();
  /** By tableau node and state: the node, plus one. */
  private readonly numbers: Int32Array[] = [];

  /** `onEdge` is told of every edge, kept or not. */
  constructor(
    readonly graph: StateGraph,
    readonly tableau: Tableau,
    poll: () => void,
    onEdge?: (from: number, to: number) => void,
  ) {
    const states = graph.states.data;
    const edges = graph.edges.data;
    for (let i = 0; i < graph.initial.length; i++) {
      if (graph.isExplored(graph.initial.data[i])) this.nodeOf(graph.initial.data[i], 0, -1, STUTTER);
    }
    for (let node = 0; node < this.state.length; node++) {
      if ((node & 0xffff) === 0xffff) poll();
      const state = this.state.data[node];
      const from = this.tableauNode.data[node];
      const stateLetter = tableau.letterOf(states[3 * state]);
      const row = tableau.row(from, stateLetter);
      this.firstEdge.push(this.target.length);
      // The stuttering step comes first, in the place of the edge before the state's own.
      const first = states[3 * state + 1];
      for (let edge = first - 2; edge < states[3 * state + 2]; edge += 2) {
        const to = edge < first ? state : edges[edge];
        const label = edge < first ? STUTTER : edges[edge + 1];
        const letter = label <= 0 ? 0 : tableau.letterOf(label);
        const moves = row[letter] ?? tableau.movesOn(from, stateLetter, letter);
        if (moves.length === 0 || !graph.isExplored(to)) continue;
        for (let i = 0; i < moves.length; i++) {
          const target = this.nodeOf(to, moves[i].node, node, label);
          onEdge?.(node, target);
          if (!moves[i].repeatable) continue;
          this.target.push(target);
          this.label.push(label);
          this.postponed.push(moves[i].postponed);
        }
      }
    }
    this.firstEdge.push(this.target.length);
  }

  get size(): number {
    return this.state.length;
  }

  labelOf(node: number): number {
    return this.graph.states.data[3 * this.state.data[node]];
  }

  private nodeOf(state: number, tableauNode: number, parent: number, arrival: number): number {
    this.numbers[tableauNode] ??= new Int32Array(this.graph.size);
    const numbers = this.numbers[tableauNode];
    if (numbers[state] === 0) {
      this.state.push(state);
      this.tableauNode.push(tableauNode);
      this.parent.push(parent);
      this.arrival.push(arrival);
      numbers[state] = this.state.length;
    }
    return numbers[state] - 1;
  }
}
