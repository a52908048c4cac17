import type { Literal } from "./literal.js";

/** Reasons that are not clauses. */
export const DECISION = -1;
export const THEORY = -2;

/** A partial assignment, in the order in which it was made. */
export class Trail {
  /** By literal: 1 true, -1 false, 0 unassigned. */
  values = new Int8Array(256);
  /** By variable. */
  readonly levels: number[] = [];
  /** By variable: DECISION, THEORY, or the clause that implied it. */
  readonly reasons: number[] = [];
  readonly literals: Literal[] = [];
  /** By decision level from 1: where it starts in `literals`. */
  readonly starts: number[] = [];

  addVariable(): number {
    const variable = this.levels.push(0) - 1;
    this.reasons.push(DECISION);
    if (2 * variable === this.values.length) {
      const values = new Int8Array(2 * this.values.length);
      values.set(this.values);
      this.values = values;
    }
    return variable;
  }

  assign(literal: Literal, reason: number): void {
    this.values[literal] = 1;
    this.values[literal ^ 1] = -1;
    this.levels[literal >> 1] = this.starts.length;
    this.reasons[literal >> 1] = reason;
    this.literals.push(literal);
  }
}
