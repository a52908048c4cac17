/** Interpretation reduction: two terms of a non-terminal are one class if they agree on all its points. */

import { withRoom } from "../sat/room.js";
import type { Interpretation, Operand, Term } from "../sketch/grammar/grammar.js";
import { FAILED, type Value } from "../tla/values/value.js";
import type { OperatorCache } from "./column.js";
import type { EnumerationPlan, PlannedRule, Representative } from "./plan.js";
import type { Point, Points } from "./points.js";

/** The vectors of one non-terminal's classes, end to end, and room after them for the one being tried. */
class Matrix {
  cells: Int32Array = new Int32Array(0);
  rows = 0;
  private readonly lastWithHash = new Map<number, number>();
  private readonly previousWithHash: number[] = [];

  constructor(readonly width: number) {}

  /** Where the next row starts. */
  reserve(): number {
    const start = this.rows * this.width;
    this.cells = withRoom(this.cells, start + this.width);
    return start;
  }

  /** Keeps the reserved row if no other equals it. */
  keepIfNew(): boolean {
    const { cells, width } = this;
    const start = this.rows * width;
    let hash = 0;
    for (let i = 0; i < width; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ cells[start + i], 0x9e3779b1);
    hash >>= 2;
    const last = this.lastWithHash.get(hash) ?? -1;
    for (let row = last; row >= 0; row = this.previousWithHash[row]) {
      const other = row * width;
      let i = 0;
      while (i < width && cells[other + i] === cells[start + i]) i++;
      if (i === width) return false;
    }
    this.previousWithHash.push(last);
    this.lastWithHash.set(hash, this.rows++);
    return true;
  }
}

/** The vectors of one enumeration, over the points that were known when it began. */
export class Vectors {
  /** A binder asked for a point that the vectors lack, so classes under it may have been merged wrongly. */
  missed = false;
  /** By non-terminal; none for those that are not merged by value. */
  private readonly matrices: (Matrix | undefined)[];
  /** By pointwise rule and slot: for each point of the head, the index of the slot's point. */
  private readonly projections: Int32Array[][] = [];

  constructor(
    plan: EnumerationPlan,
    private readonly points: Points,
    private readonly operators: OperatorCache,
    underBinders: boolean,
  ) {
    points.complete();
    this.matrices = plan.nonTerminals.map(({ bound }, index) =>
      underBinders || bound.length === 0 ? new Matrix(points.lists[index].length) : undefined,
    );
    for (const { id, head, slots, pointwise } of plan.rules.flat()) {
      if (!pointwise) continue;
      this.projections[id] = slots.map(
        (slot) => new Int32Array(points.lists[head].map((point) => points.project(point, slot).index)),
      );
    }
  }

  get bytes(): number {
    return this.matrices.reduce((sum, matrix) => sum + (matrix?.cells.byteLength ?? 0), 0);
  }

  covers(nonTerminal: number): boolean {
    return this.matrices[nonTerminal] !== undefined;
  }

  width(nonTerminal: number): number {
    return this.matrices[nonTerminal]?.width ?? 0;
  }

  /** Whether the rule on these operands starts a new class of its head, which must be covered. */
  admit(rule: PlannedRule, operands: readonly Representative[]): boolean {
    const matrix = this.matrices[rule.head] as Matrix;
    const start = matrix.reserve();
    if (rule.pointwise) this.fillPointwise(matrix, start, rule, operands);
    else this.fill(matrix, start, rule, operands);
    return matrix.keepIfNew();
  }

  neverFails(nonTerminal: number, index: number): boolean {
    const { cells, width } = this.matrices[nonTerminal] as Matrix;
    for (let cell = index * width, end = cell + width; cell < end; cell++) if (cells[cell] === FAILED) return false;
    return true;
  }

  /** The values of the first `count` classes at a point, if the vectors have it. */
  column({ nonTerminal, index }: Point, count: number): Int32Array | undefined {
    const { cells, width } = this.matrices[nonTerminal] as Matrix;
    if (index >= width) return undefined;
    const column = new Int32Array(count);
    for (let row = 0; row < count; row++) column[row] = cells[row * width + index];
    return column;
  }

  private fillPointwise(
    { cells, width }: Matrix,
    start: number,
    rule: PlannedRule,
    operands: readonly Representative[],
  ) {
    const last = operands.length - 1;
    const { cells: left, width: leftWidth } = this.matrices[rule.slots[0]] as Matrix;
    const leftRow = operands[0].index * leftWidth;
    const toLeft = this.projections[rule.id][0];
    if (rule.production.unit) {
      for (let i = 0; i < width; i++) cells[start + i] = left[leftRow + toLeft[i]];
      return;
    }
    const { cells: right, width: rightWidth } = this.matrices[rule.slots[last]] as Matrix;
    const rightRow = operands[last].index * rightWidth;
    const toRight = this.projections[rule.id][last];
    const points = this.points.lists[rule.head];
    const { operators } = this;
    for (let i = 0; i < width; i++) {
      cells[start + i] = operators.apply(rule, points[i], left[leftRow + toLeft[i]], right[rightRow + toRight[i]]);
    }
  }

  private fill({ cells, width }: Matrix, start: number, rule: PlannedRule, operands: readonly Representative[]) {
    const points = this.points.lists[rule.head];
    let at = 0;
    const operand: Operand = (slot, bound) => this.valueAt(operands[slot], at, bound);
    for (let i = 0; i < width; i++) {
      at = points[i].at;
      cells[start + i] = rule.production.evaluate(this.points.interpretations[at], points[i].bound, operand);
    }
  }

  private valueAt(term: Representative, at: number, bound: readonly Value[]): Value {
    const matrix = this.matrices[term.rule.head];
    if (matrix !== undefined) {
      const { index } = this.points.find(term.rule.head, at, bound);
      if (index < matrix.width) return matrix.cells[term.index * matrix.width + index];
      this.missed = true;
    }
    return evaluateTerm(term, this.points.interpretations[at], bound);
  }
}

/** The value of a term, or FAILED. `bound` has the values of its non-terminal's bound names; the start has none. */
export function evaluateTerm(term: Term, at: Interpretation, bound: readonly Value[] = []): Value {
  return term.production.evaluate(at, bound, (slot, inner) => evaluateTerm(term.operands[slot], at, inner));
}
