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
}
