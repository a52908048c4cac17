/** Says how much of its past each position of a lasso needs in order to violate a temporal property. */
import type { Goal } from "../../check/liveness/goals.js";
import type { Temporal } from "../../tla/model/temporal.js";
import type { Expr } from "../../tla/semantics/ir.js";

/** Positions from 0 to `length - 1`, after which comes `start` again. */
export interface Lasso {
  readonly length: number;
  readonly start: number;
  /** The truth of a predicate on the step that leaves a position. */
  holds(predicate: Expr, position: number): boolean;
}

export class Obligations {
  private readonly numbers = new Map<Temporal, number>();

  /**
   * For each position up to the start of the cycle, a name for the formulas that a behaviour must satisfy from there on
   * to meet one of the goals, as the lasso does. It is empty where any path to the state will do.
   */
  along(lasso: Lasso, goals: readonly Goal[]): string[] | undefined {
    const holds = truthOn(lasso);
    const goal = goals.find(({ formula }) => holds(formula, 0))?.formula;
    if (goal === undefined) return undefined;
    const names: string[] = [];
    let owed = new Set([goal]);
    for (let position = 0; position <= lasso.start; position++) {
      const isFree = owed.size === 1 && owed.has(goal) && canWait(goal);
      names.push(isFree ? "" : `owes ${[...owed].map((formula) => this.numberOf(formula)).sort()}`);
      const next = new Set<Temporal>();
      const settle = (formula: Temporal): void => {
        if (canWait(formula) && holds(formula, Math.min(position + 1, lasso.start))) next.add(formula);
        else if (formula.kind === "or") settle(formula.operands.find((it) => holds(it, position)) as Temporal);
        else if (formula.kind === "and") formula.operands.forEach(settle);
        else if ("operand" in formula) {
          if (formula.kind === "always") next.add(formula);
          settle(formula.operand);
        }
      };
      if (position < lasso.start) owed.forEach(settle);
      owed = next;
    }
    return names;
  }

  private numberOf(formula: Temporal): number {
    if (!this.numbers.has(formula)) this.numbers.set(formula, this.numbers.size);
    return this.numbers.get(formula) as number;
  }
}

/** A behaviour satisfies it if any of its suffixes does. */
function canWait(formula: Temporal): boolean {
  return formula.kind === "eventually" || (formula.kind === "always" && formula.operand.kind === "eventually");
}

function truthOn(lasso: Lasso): (formula: Temporal, position: number) => boolean {
  const rows = new Map<Temporal, boolean[]>();
  const holds = (formula: Temporal, position: number): boolean => {
    if (formula.kind === "atom") return lasso.holds(formula.expr, position) === formula.holds;
    if (formula.kind === "and") return formula.operands.every((operand) => holds(operand, position));
    if (formula.kind === "or") return formula.operands.some((operand) => holds(operand, position));
    if (!("operand" in formula)) throw new Error("a goal has a fairness condition that is not spelled out");
    let row = rows.get(formula);
    if (row === undefined) {
      const decisive = formula.kind === "eventually";
      let last = lasso.length - 1;
      while (last >= 0 && holds(formula.operand, last) !== decisive) last--;
      row = Array.from({ length: lasso.length }, (_, at) => Math.min(at, lasso.start) <= last === decisive);
      rows.set(formula, row);
    }
    return row[position];
  };
  return holds;
}
