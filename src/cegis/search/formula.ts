/** The constraints as clauses. They do not depend on the classes, so they outlive each solver. */
import type { Interpretation } from "../../sketch/grammar.js";
import type { Value } from "../../tla/values/value.js";
import type { Atom, Constraint } from "../constraint.js";
import type { Clause, Literal } from "./literal.js";

/** An atom, with the number of its interpretation. */
export interface Fact {
  readonly hole: number;
  readonly at: number;
  readonly value: Value;
}

type Translated = readonly [positive: Map<Constraint, Literal>, negative: Map<Constraint, Literal>];

export class Formula {
  /** By variable. The others are gates: each implies a part of a constraint, and occurs negated only to say so. */
  readonly facts: (Fact | undefined)[] = [];
  readonly clauses: Clause[] = [];
  tentative: Clause[] = [];
  private readonly variables = new Map<string, Literal>();

  constructor(private readonly intern: (hole: number, at: Interpretation) => number) {}

  require(constraint: Constraint): void {
    for (const clause of this.translate(constraint)) this.clauses.push(clause);
  }

  assume(constraint: Constraint): void {
    for (const clause of this.translate(constraint)) this.tentative.push(clause);
  }

  private translate(constraint: Constraint): Clause[] {
    const translated: Translated = [new Map(), new Map()];
    const clausesOf = (part: Constraint, sign: number): Clause[] => {
      if (part.kind === "not") return clausesOf(part.operand, sign ^ 1);
      if (part.kind === "atom" || !isConjunction(part.kind, sign)) return [this.disjuncts(part, sign, translated)];
      return part.operands.flatMap((operand) => clausesOf(operand, sign));
    };
    return clausesOf(constraint, 0);
  }

  /** A clause that implies the constraint, or with `sign` 1 its negation. */
  private disjuncts(constraint: Constraint, sign: number, translated: Translated): Literal[] {
    if (constraint.kind === "not") return this.disjuncts(constraint.operand, sign ^ 1, translated);
    if (constraint.kind === "atom") return [this.fact(constraint) ^ sign];
    let gate = translated[sign].get(constraint);
    if (gate === undefined) {
      const parts = constraint.operands.map((operand) => this.disjuncts(operand, sign, translated));
      if (!isConjunction(constraint.kind, sign)) return [...new Set(parts.flat())];
      gate = this.gate(parts);
      translated[sign].set(constraint, gate);
    }
    return [gate];
  }

  private fact({ hole, at: interpretation, value }: Atom): Literal {
    const at = this.intern(hole, interpretation);
    const key = `${hole} ${at} ${value}`;
    return this.variables.get(key) ?? this.addVariable(key, { hole, at, value });
  }

  /** A literal that implies all the clauses. */
  private gate(clauses: readonly Clause[]): Literal {
    const key = `and ${clauses.map(String).sort().join(";")}`;
    const known = this.variables.get(key);
    if (known !== undefined) return known;
    const gate = this.addVariable(key, undefined);
    for (const clause of clauses) this.clauses.push([gate ^ 1, ...clause]);
    return gate;
  }

  private addVariable(key: string, fact: Fact | undefined): Literal {
    const literal = 2 * (this.facts.push(fact) - 1);
    this.variables.set(key, literal);
    return literal;
  }
}

function isConjunction(kind: "all" | "any", sign: number): boolean {
  return (kind === "all") === (sign === 0);
}
