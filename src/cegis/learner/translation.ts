/**
 * Puts the formula's clauses into a solver. Many atoms are one literal there, or a constant, as no class tells them
 * apart. So many gates and clauses are one too, and the solver is far smaller than the formula.
 */

import type { Clause, Literal } from "../../sat/literal.js";
import type { Solver } from "../../sat/solver.js";
import type { Formula } from "./formula.js";
import type { HoleLiterals } from "./hole-literals.js";

export class Translation {
  /** By variable of the formula. */
  private readonly literals: Literal[] = [];
  private readonly gates = new Map<string, Literal>();
  private readonly clauses = new Set<string>();
  private readonly added = { clauses: 0, tentative: 0 };

  constructor(
    private readonly formula: Formula,
    private readonly holes: readonly HoleLiterals[],
    private readonly solver: Solver,
    private readonly truth: Literal,
  ) {}

  /** Adds the clauses that have come since the last call. */
  catchUp(): void {
    const { clauses, tentative, meanings } = this.formula;
    while (this.literals.length < meanings.length) this.literals.push(-1);
    while (this.added.clauses < clauses.length) this.add(clauses[this.added.clauses++]);
    while (this.added.tentative < tentative.length) this.add(tentative[this.added.tentative++]);
  }

  private add(original: Clause): void {
    const clause = this.simplified(original);
    const known = this.clauses.size;
    if (clause !== undefined && this.clauses.add(clause.join()).size > known) this.solver.addClause(clause);
  }

  /** Sorted, without repeats and constants. Nothing if it is true. */
  private simplified(original: Clause): Clause | undefined {
    const literals: Literal[] = [];
    for (const each of original) {
      if (this.literals[each >> 1] < 0) this.literals[each >> 1] = this.literalFor(each >> 1);
      const literal = this.literals[each >> 1] ^ (each & 1);
      if (literal === this.truth) return undefined;
      if (literal !== (this.truth ^ 1)) literals.push(literal);
    }
    if (literals.length < 2) return literals;
    literals.sort((a, b) => a - b);
    return literals.filter((literal, i) => i === 0 || literal !== literals[i - 1]);
  }

  private literalFor(variable: number): Literal {
    const meaning = this.formula.meanings[variable];
    if (meaning.kind === "fact") return this.holes[meaning.hole].gives(meaning.at, meaning.value);
    return meaning.kind === "gate" ? this.gate(meaning.clauses) : this.solver.addVariable("auxiliary");
  }

  private gate(originals: readonly Clause[]): Literal {
    const clauses = new Map<string, Clause>();
    let last: Clause = [this.truth];
    for (const original of originals) {
      const clause = this.simplified(original);
      if (clause === undefined) continue;
      if (clause.length === 0) return this.truth ^ 1;
      clauses.set(clause.join(), clause);
      last = clause;
    }
    if (clauses.size <= 1 && last.length === 1) return last[0];
    const key = [...clauses.keys()].sort().join(";");
    let gate = this.gates.get(key);
    if (gate === undefined) {
      gate = this.solver.addVariable("auxiliary");
      this.gates.set(key, gate);
      for (const clause of clauses.values()) this.solver.addClause([gate ^ 1, ...clause]);
    }
    return gate;
  }
}
