/** A solver for the constraints over the present classes, with or without wildcards. It is void once the classes change. */
import type { Enumerator } from "../../enumerate/enumerator.js";
import type { Representative } from "../../enumerate/plan.js";
import type { Literal } from "../../sat/literal.js";
import { Solver } from "../../sat/solver.js";
import { sum, type Unary } from "../../sat/totalizer.js";
import { Domains } from "./domains.js";
import type { Formula } from "./formula.js";
import { HoleLiterals, memberCount } from "./hole-literals.js";
import type { Order } from "./symmetry-breaking.js";
import { Translation } from "./translation.js";

/** The totalizer counts this far past the bound, so that it lasts for some raises. */
const SPARE_DIGITS = 6;
/** In how many places the order of two holes is stated from the start. */
const ORDER_CUTS = 64;

/** By hole: its term, or nothing for the wildcard. */
export type Choice = readonly (Representative | undefined)[];

export type SolverOutcome =
  | { readonly kind: "satisfiable"; readonly choice: Choice }
  | { readonly kind: "unsatisfiable"; readonly core: readonly Literal[] };

export class Encoding {
  readonly holes: readonly HoleLiterals[];
  /** An assumption: some hole takes its wildcard. */
  readonly someWildcard: Literal;
  private readonly domains: Domains;
  private readonly solver: Solver;
  private readonly translation: Translation;
  private total: { digits: number; excess: Unary } = { digits: 0, excess: [] };

  constructor(
    enumerators: readonly Enumerator[],
    formula: Formula,
    private readonly orders: readonly Order[],
    wildcards: boolean,
  ) {
    const counts = enumerators.map(({ classes }) => memberCount(classes, wildcards));
    const domains = new Domains(counts);
    const solver = new Solver(domains);
    const truth = solver.addVariable("auxiliary");
    solver.addClause([truth]);
    this.domains = domains;
    this.solver = solver;
    this.holes = enumerators.map((it, hole) => new HoleLiterals(hole, it, counts[hole], { solver, domains, truth }));
    this.translation = new Translation(formula, this.holes, solver, truth);
    this.someWildcard = solver.addVariable("auxiliary");
    const wild = this.holes.flatMap(({ enumerated }) => (enumerated === undefined ? [] : [enumerated ^ 1]));
    solver.addClause([this.someWildcard ^ 1, ...wild]);
    for (const order of orders) {
      const { terms } = this.holes[order.first].classes;
      const stride = Math.ceil(terms.length / ORDER_CUTS);
      for (let index = 1; index < terms.length; index++) {
        if (index % stride === 0 || terms[index].size > terms[index - 1].size) this.orderAround(order, index);
      }
    }
  }

  get conflicts(): number {
    return this.solver.conflicts;
  }

  get bytes(): number {
    return this.solver.bytes + this.domains.bytes;
  }

  /** Assumptions: the total size exceeds the least possible by no more than this. */
  totalExcessAtMost(excess: number): Literal[] {
    if (excess >= this.total.digits && this.holes.length > 0) {
      const digits = excess + SPARE_DIGITS;
      const numbers = this.holes.map((hole) => hole.excess);
      this.total = { digits, excess: sum(this.solver, numbers, digits) };
    }
    return excess < this.total.excess.length ? [this.total.excess[excess] ^ 1] : [];
  }

  /** For another measure than size, by hole and class: assumptions that each hole takes a class that has a cost, and that the sum is within a bound. */
  costing(costs: readonly (readonly number[])[]): { known: Literal[]; atMost(bound: number): Literal[] } {
    const numbers = this.holes.map((hole, i) => {
      const levels = costs[i].reduce((most, cost) => Math.max(most, cost), 0);
      return Array.from({ length: levels }, (_, level) => hole.among((member) => costs[i][member] > level));
    });
    let total = { digits: 0, cost: [] as Unary };
    return {
      known: this.holes.map((hole, i) => hole.among((member) => member < costs[i].length)),
      atMost: (bound) => {
        const digits = bound + SPARE_DIGITS;
        if (bound >= total.digits) total = { digits, cost: sum(this.solver, numbers, digits) };
        return bound < total.cost.length ? [total.cost[bound] ^ 1] : [];
      },
    };
  }

  /** Assumptions: the hole exceeds its least size by no more than this. */
  excessAtMost(hole: number, excess: number): Literal[] {
    const digits = this.holes[hole].excess;
    return excess < digits.length ? [digits[excess] ^ 1] : [];
  }

  /** Assumptions: none of these holes takes its wildcard. */
  enumerated(holes: readonly number[]): Literal[] {
    return holes.flatMap((hole) => this.holes[hole].enumerated ?? []);
  }

  /** Nothing, if there is no answer after about `maxConflicts`. */
  solve(assumptions: readonly Literal[], maxConflicts: number): SolverOutcome | undefined {
    this.translation.catchUp();
    const stopAt = this.conflicts + maxConflicts;
    for (;;) {
      const answer = this.solver.solve(assumptions, stopAt - this.conflicts);
      if (answer?.kind !== "satisfiable") return answer;
      const choice: Choice = this.holes.map(({ classes }, hole) => classes.terms.at(this.domains.first(hole)));
      if (this.inOrder(choice)) return { kind: "satisfiable", choice };
    }
  }

  /** The whole order would take a variable per class, so the rest is added only where a choice breaks it. */
  private inOrder(choice: Choice): boolean {
    let inOrder = true;
    for (const order of this.orders) {
      const [left, right] = [choice[order.first], choice[order.second]];
      if (!left || !right || left.index <= right.index || (order.totalOnly && !(left.total && right.total))) continue;
      this.orderAround(order, left.index);
      inOrder = false;
    }
    return inOrder;
  }

  private orderAround({ first, second, totalOnly }: Order, index: number): void {
    const late = this.holes[first].within(index, Infinity, totalOnly);
    const early = this.holes[second].within(0, index, totalOnly);
    this.solver.addClause([late ^ 1, early ^ 1]);
  }
}
