/** Says how much of its past each position of a lasso needs in order to violate a temporal property. */
import type { Goal } from "../../check/liveness/goals.js";
import { type Lasso, truthOn } from "../../tla/model/lasso.js";
import type { Temporal } from "../../tla/model/temporal.js";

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
