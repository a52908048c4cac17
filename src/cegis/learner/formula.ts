/** The constraints as clauses. They do not depend on the classes, so they outlive each solver. */

import type { Clause, Literal } from "../../sat/literal.js";
import type { Interpretation } from "../../sketch/grammar/grammar.js";
import type { Value } from "../../tla/values/value.js";
import type { Atom, Constraint, Route } from "../constraint.js";

/** An atom, with the number of its interpretation. */
export interface Fact {
  readonly kind: "fact";
  readonly hole: number;
  readonly at: number;
  readonly value: Value;
}

/** A gate implies its clauses. A waypoint is true only if it is not reached, and its clauses come one by one. */
export type AtomMeaning =
  Fact | { readonly kind: "gate"; readonly clauses: readonly Clause[] } | { readonly kind: "waypoint" };

export class Formula {
  /** By variable. Gates and waypoints occur negated only to say what they imply. */
  readonly meanings: AtomMeaning[] = [];
  readonly clauses: Clause[] = [];
  tentative: Clause[] = [];
  private readonly variables = new Map<string, Literal>();
  /** By sign. The generalizer hands over the same objects again and again. */
  private readonly translated = [new WeakMap<Constraint, Clause>(), new WeakMap<Constraint, Clause>()];
  private readonly arrivals = new Set<string>();

  constructor(private readonly intern: (hole: number, at: Interpretation) => number) {}

  require(constraint: Constraint): void {
    for (const clause of this.clausesOf(constraint, 0)) this.clauses.push(clause);
  }

  assume(constraint: Constraint): void {
    for (const clause of this.clausesOf(constraint, 0)) this.tentative.push(clause);
  }

  private clausesOf(part: Constraint, sign: number): Clause[] {
    if (part.kind === "not") return this.clausesOf(part.operand, sign ^ 1);
    if (part.kind === "atom" || !isConjunction(part.kind, sign)) return [this.disjuncts(part, sign)];
    return part.operands.flatMap((operand) => this.clausesOf(operand, sign));
  }

  /** A clause that implies the constraint, or with `sign` 1 its negation. */
  private disjuncts(constraint: Constraint, sign: number): Clause {
    if (constraint.kind === "not") return this.disjuncts(constraint.operand, sign ^ 1);
    let clause = this.translated[sign].get(constraint);
    if (clause === undefined) {
      clause = this.translate(constraint, sign);
      this.translated[sign].set(constraint, clause);
    }
    return clause;
  }

  private translate(constraint: Exclude<Constraint, { kind: "not" }>, sign: number): Clause {
    if (constraint.kind === "atom") return [this.fact(constraint) ^ sign];
    if (isConjunction(constraint.kind, sign)) return [this.gate(this.clausesOf(constraint, sign))];
    if (constraint.kind === "route") return this.unreached(constraint);
    const literals = new Set<Literal>();
    for (const operand of constraint.operands) {
      for (const literal of this.disjuncts(operand, sign)) literals.add(literal);
    }
    return [...literals];
  }

  /** Each step that arrives in a waypoint gives it a clause: the step is not taken, or it starts in a waypoint not reached. */
  private unreached({ operands, waypoints }: Route): Clause {
    let before: Clause = [];
    for (const [i, waypoint] of waypoints.entries()) {
      const key = `at ${waypoint}`;
      const gate = this.variables.get(key) ?? this.addVariable(key, { kind: "waypoint" });
      const clause = [gate ^ 1, ...before, ...this.disjuncts(operands[i], 1)];
      const known = this.arrivals.size;
      if (this.arrivals.add(clause.join()).size > known) this.clauses.push(clause);
      before = [gate];
    }
    return before;
  }

  private fact({ hole, at: interpretation, value }: Atom): Literal {
    const at = this.intern(hole, interpretation);
    const key = `${hole} ${at} ${value}`;
    return this.variables.get(key) ?? this.addVariable(key, { kind: "fact", hole, at, value });
  }

  /** A literal that implies all the clauses. */
  private gate(clauses: readonly Clause[]): Literal {
    const key = `and ${clauses.join(";")}`;
    return this.variables.get(key) ?? this.addVariable(key, { kind: "gate", clauses });
  }

  private addVariable(key: string, meaning: AtomMeaning): Literal {
    const literal = 2 * (this.meanings.push(meaning) - 1);
    this.variables.set(key, literal);
    return literal;
  }
}

function isConjunction(kind: "all" | "any" | "route", sign: number): boolean {
  return (kind !== "any") === (sign === 0);
}
