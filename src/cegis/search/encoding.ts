/** A solver for the constraints over the present classes. It is void once the classes change. */
import type { Enumerator } from "../../enumerate/enumerator.js";
import type { Representative } from "../../enumerate/plan.js";
import { Domains } from "./domains.js";
import type { Formula } from "./formula.js";
import { HoleLiterals, memberCount } from "./hole-literals.js";
import type { Clause, Literal } from "./literal.js";
import { Solver } from "./sat.js";
import { sum, type Unary } from "./totalizer.js";

/** The totalizer counts this far past the bound, so that it lasts for some raises. */
const SPARE_DIGITS = 6;

/** By hole: its term, or nothing for the wildcard. */
export type Choice = readonly (Representative | undefined)[];

export type Outcome =
  | { readonly kind: "satisfiable"; readonly choice: Choice }
  | { readonly kind: "unsatisfiable"; readonly core: readonly Literal[] };

export class Encoding {
  readonly holes: readonly HoleLiterals[];
  private readonly domains: Domains;
  private readonly solver: Solver;
  /** By variable of the formula. */
  private readonly literals: Literal[] = [];
  private readonly added = { clauses: 0, tentative: 0 };
  private total: { digits: number; excess: Unary } = { digits: 0, excess: [] };

  constructor(
    enumerators: readonly Enumerator[],
    private readonly formula: Formula,
    /** Pairs of holes whose terms, if neither can fail, are taken in ascending order only. */
    private readonly ordered: readonly (readonly [number, number])[],
  ) {
    this.domains = new Domains(enumerators.map(({ classes }) => memberCount(classes)));
    this.solver = new Solver(this.domains);
    this.holes = enumerators.map((enumerator, hole) => new HoleLiterals(hole, enumerator, this.solver, this.domains));
    for (const [first, second] of ordered) {
      const { terms } = this.holes[first].classes;
      for (let index = 1; index < terms.length; index++) {
        if (terms[index].size > terms[index - 1].size) this.orderAround(first, second, index);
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

  /** Assumptions: the hole is one of its classes, and exceeds its least size by no more than this. */
  excessAtMost(hole: number, excess: number): Literal[] {
    const { excess: digits, enumerated } = this.holes[hole];
    if (excess < digits.length) return [digits[excess] ^ 1];
    return enumerated === undefined ? [] : [enumerated];
  }

  /** Nothing, if there is no answer after about `maxConflicts`. */
  solve(assumptions: readonly Literal[], maxConflicts: number): Outcome | undefined {
    const { clauses, tentative } = this.formula;
    while (this.added.clauses < clauses.length) this.add(clauses[this.added.clauses++]);
    while (this.added.tentative < tentative.length) this.add(tentative[this.added.tentative++]);
    const stopAt = this.conflicts + maxConflicts;
    for (;;) {
      const answer = this.solver.solve(assumptions, stopAt - this.conflicts);
      if (answer?.kind !== "satisfiable") return answer;
      const choice: Choice = this.holes.map(({ classes }, hole) => classes.terms.at(this.domains.first(hole)));
      if (this.inOrder(choice)) return { kind: "satisfiable", choice };
    }
  }

  private add(clause: Clause): void {
    this.solver.addClause(clause.map((literal) => this.literalFor(literal >> 1) ^ (literal & 1)));
  }

  private literalFor(variable: number): Literal {
    while (this.literals.length <= variable) {
      const fact = this.formula.facts[this.literals.length];
      this.literals.push(
        fact ? this.holes[fact.hole].gives(fact.at, fact.value) : this.solver.addVariable("auxiliary"),
      );
    }
    return this.literals[variable];
  }

  /** The order within one size would take a variable per class, so it is added only where a choice breaks it. */
  private inOrder(choice: Choice): boolean {
    let inOrder = true;
    for (const [first, second] of this.ordered) {
      const [left, right] = [choice[first], choice[second]];
      if (!left?.total || !right?.total || left.index <= right.index) continue;
      this.orderAround(first, second, left.index);
      inOrder = false;
    }
    return inOrder;
  }

  private orderAround(first: number, second: number, index: number): void {
    const late = this.holes[first].totalWithin(index, Infinity);
    const early = this.holes[second].totalWithin(0, index);
    this.solver.addClause([late ^ 1, early ^ 1]);
  }
}
