/** The product of the state graph with a tableau, as far as it is reachable. Nodes are numbered breadth first. */
import { IntVector } from "../int-vector.js";
import type { StateGraph } from "./state-graph.js";
import type { Move, Tableau } from "./tableau.js";

/** What an edge of the product is marked with. */
export interface Mark {
  readonly label: number;
  readonly postponed: bigint;
  /** It leaves the state as it is. */
  readonly stutters: boolean;
}

export class Product {
  /** By node. */
  readonly state = new IntVector();
  readonly parent = new IntVector();
  /** The label of the step from the parent, or -1 if that stutters. */
  readonly arrival = new IntVector();
  /** By node, and one more: where its edges start. Only edges that may lie on a cycle are kept. */
  readonly firstEdge = new IntVector();
  readonly target = new IntVector();
  /** By edge: an index into `marks`. */
  readonly mark = new IntVector();
  readonly marks: Mark[] = [];
  private readonly tableauNode = new IntVector();
  /** By tableau node and state: the node, plus one. */
  private readonly numbers: Int32Array[] = [];
  private readonly markNumbers = [new Map<Move, number>(), new Map<Move, number>()];

  constructor(
    readonly graph: StateGraph,
    tableau: Tableau,
    poll: () => void,
  ) {
    const states = graph.states.data;
    const edges = graph.edges.data;
    for (let i = 0; i < graph.initial.length; i++) {
      if (graph.isExplored(graph.initial.data[i])) this.nodeOf(graph.initial.data[i], 0, -1, -1);
    }
    for (let node = 0; node < this.state.length; node++) {
      if ((node & 0xffff) === 0xffff) poll();
      const state = this.state.data[node];
      const from = this.tableauNode.data[node];
      const stateLabel = states[3 * state];
      const row = tableau.row(from, stateLabel);
      this.firstEdge.push(this.target.length);
      // The stuttering step comes first, in the place of the edge before the state's own.
      const first = states[3 * state + 1];
      for (let edge = first - 2; edge < states[3 * state + 2]; edge += 2) {
        const to = edge < first ? state : edges[edge];
        const label = edge < first ? 0 : edges[edge + 1];
        const { moves, repeatable } = row[label] ?? tableau.movesOn(from, stateLabel, label);
        if (moves.length === 0 || !graph.isExplored(to)) continue;
        for (let i = 0; i < moves.length; i++) {
          const target = this.nodeOf(to, moves[i].node, node, edge < first ? -1 : label);
          if (!repeatable) continue;
          this.target.push(target);
          this.mark.push(this.markOf(moves[i], label, edge < first));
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

  private markOf(move: Move, label: number, stutters: boolean): number {
    const numbers = this.markNumbers[stutters ? 1 : 0];
    let number = numbers.get(move);
    if (number === undefined) {
      number = this.marks.push({ label, postponed: move.postponed, stutters }) - 1;
      numbers.set(move, number);
    }
    return number;
  }
}
