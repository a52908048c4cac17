/** Collects conditions on many states, most of which repeat each other where the holes read only a part of the state. */
import { all, type Constraint } from "../constraint.js";

export class Conjunction {
  private readonly conjuncts = new Map<string, Constraint>();
  private readonly points = new Map<string, number>();

  /** How many interpretations the conditions are about. Each makes every enumeration dearer. */
  get interpretations(): number {
    return this.points.size;
  }

  get constraint(): Constraint {
    return all([...this.conjuncts.values()]);
  }

  add(condition: Constraint): void {
    if (condition.kind === "all") for (const operand of condition.operands) this.add(operand);
    else this.conjuncts.set(this.keyOf(condition), condition);
  }

  private keyOf(condition: Constraint): string {
    if (condition.kind === "not") return `~${this.keyOf(condition.operand)}`;
    if (condition.kind !== "atom") return `${condition.kind}(${condition.operands.map((it) => this.keyOf(it))})`;
    const values = condition.at.values.join();
    if (!this.points.has(values)) this.points.set(values, this.points.size);
    return `${condition.hole} ${this.points.get(values)} ${condition.value}`;
  }
}
