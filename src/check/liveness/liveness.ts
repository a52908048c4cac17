/** Checks a model's temporal properties on a graph of its states. */
import type { Model } from "../../tla/model/model.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { IntVector } from "../int-vector.js";
import { FairCycleSearch, type GraphLasso } from "./fair-cycle.js";
import { type Goals, goalsOf } from "./goals.js";
import { Labeller } from "./labeller.js";
import { Product } from "./product.js";
import type { StateGraph } from "./state-graph.js";
import { Tableau } from "./tableau.js";

export class Liveness {
  readonly labeller: Labeller;
  private readonly goals: Goals;
  /** The one that was violated last comes first, as the next candidate is likely to fail it too. */
  private readonly tableaux: { readonly name: string; readonly tableau: Tableau }[];

  constructor(model: Model) {
    this.goals = goalsOf(model);
    this.labeller = new Labeller(this.goals, dynamicsOf(model));
    this.tableaux = this.goals.goals.map(({ name, formula }) => ({
      name,
      tableau: new Tableau({ kind: "and", operands: [formula, ...this.goals.assumed] }, this.labeller),
    }));
  }

  /** A violation among the explored states is one of the whole model, so the graph need not be complete. */
  findViolation(graph: StateGraph, poll: () => void): { name: string; lasso: GraphLasso } | undefined {
    for (const [i, { name, tableau }] of this.tableaux.entries()) {
      const product = new Product(graph, tableau, poll);
      const lasso = new FairCycleSearch(product, this.labeller.labels.bits, this.goals.fairness).find(poll);
      if (lasso === undefined) continue;
      this.tableaux.unshift(...this.tableaux.splice(i, 1));
      return { name, lasso };
    }
    return undefined;
  }

  /**
   * Weak and strong fairness of sub-actions of Next rule out no finite behaviour (Abadi and Lamport, "An old-fashioned
   * recipe for real time", Proposition 1), so then no search is needed.
   */
  get isMachineClosedByText(): boolean {
    return this.labeller.onlySubactions && this.goals.assumed.length === 0;
  }

  /**
   * The states of a complete graph that are on no fair behaviour, in two kinds: `escaping` ones lead through their like
   * to a state that `hasExit`, and `stuck` ones do not.
   */
  unfairStates(graph: StateGraph, hasExit: (state: number) => boolean, poll: () => void) {
    const predecessors = new Predecessors();
    const tableau = new Tableau({ kind: "and", operands: this.goals.assumed }, this.labeller);
    const product = new Product(graph, tableau, poll, (from, to) => predecessors.add(from, to));
    const live = new FairCycleSearch(product, this.labeller.labels.bits, this.goals.fairness).findAll(poll);
    predecessors.spread(live);
    const isFair = new Uint8Array(graph.size);
    for (let node = 0; node < live.length; node++) isFair[product.state.data[node]] |= live[node];
    const unfair: number[] = [];
    for (let state = 0; state < graph.size; state++) if (!isFair[state]) unfair.push(state);
    const escapes = new Uint8Array(graph.size);
    const unfairPredecessors = new Predecessors();
    for (const state of unfair) {
      if (hasExit(state)) escapes[state] = 1;
      for (const target of graph.successorsOf(state)) unfairPredecessors.add(state, target);
    }
    unfairPredecessors.spread(escapes);
    return { escaping: unfair.filter((state) => escapes[state]), stuck: unfair.filter((state) => !escapes[state]) };
  }
}

/** The edges of a graph, as a linked list for each target. */
class Predecessors {
  private readonly head = new IntVector();
  private readonly next = new IntVector();
  private readonly source = new IntVector();

  add(from: number, to: number): void {
    this.head.extend(to + 1, -1);
    this.next.push(this.head.data[to]);
    this.head.data[to] = this.source.length;
    this.source.push(from);
  }

  /** Marks every node that has a path to a marked one. */
  spread(marks: Uint8Array): void {
    this.head.extend(marks.length, -1);
    const waiting = new IntVector();
    for (let node = 0; node < marks.length; node++) if (marks[node]) waiting.push(node);
    for (let i = 0; i < waiting.length; i++) {
      for (let edge = this.head.data[waiting.data[i]]; edge >= 0; edge = this.next.data[edge]) {
        const from = this.source.data[edge];
        if (!marks[from]) waiting.push(from);
        marks[from] = 1;
      }
    }
  }
}
