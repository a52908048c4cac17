/** Checks a model's temporal properties on a graph of its states. */
import type { Model } from "../../tla/model/model.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { FairCycleSearch, type GraphLasso } from "./fair-cycle.js";
import { type Goals, goalsOf } from "./goals.js";
import { Labeller } from "./labeller.js";
import { Product } from "./product.js";
import type { StateGraph } from "./state-graph.js";
import { Tableau } from "./tableau.js";

export class Liveness {
  readonly labeller: Labeller;
  private readonly goals: Goals;
  private readonly tableaux: readonly Tableau[];

  constructor(model: Model) {
    this.goals = goalsOf(model);
    this.labeller = new Labeller(this.goals, dynamicsOf(model));
    this.tableaux = this.goals.goals.map(
      ({ formula }) => new Tableau({ kind: "and", operands: [formula, ...this.goals.assumed] }, this.labeller),
    );
  }

  /** A violation among the explored states is one of the whole model, so the graph need not be complete. */
  findViolation(graph: StateGraph, poll: () => void): { name: string; lasso: GraphLasso } | undefined {
    for (const [i, tableau] of this.tableaux.entries()) {
      const product = new Product(graph, tableau, poll);
      const lasso = new FairCycleSearch(product, this.labeller.labels.bits, this.goals.fairness).find(poll);
      if (lasso !== undefined) return { name: this.goals.goals[i].name, lasso };
    }
    return undefined;
  }
}
