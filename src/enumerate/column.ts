import type { Interpretation } from "../sketch/grammar/grammar.js";
import { UNSET, type Value } from "../tla/values/value.js";
import type { PlannedRule, Representative } from "./plan.js";
import type { Point, Points } from "./points.js";

const INDEX_BITS = 13;

/**
 * The results of pointwise rules, by operand values. Most of enumeration is a few operators on a few values, so this
 * is a direct-mapped table in a typed array: a hit costs one hash and no call into the evaluator.
 */
export class OperatorCache {
  /** Rule, first operand, second operand, result. */
  private readonly lines = new Int32Array(4 << INDEX_BITS);

  constructor(private readonly interpretations: readonly Interpretation[]) {}

  /** A rule with one slot ignores `second`. */
  apply(rule: PlannedRule, point: Point, first: Value, second: Value): Value {
    const { lines } = this;
    const hash = Math.imul(Math.imul(Math.imul(rule.id, 0x2c1b3c6d) + first, 0x85ebca6b) + second, 0x9e3779b1);
    const line = (hash >>> (32 - INDEX_BITS)) << 2;
    if (lines[line] === rule.id && lines[line + 1] === first && lines[line + 2] === second) return lines[line + 3];
    return this.fill(line, rule, point, first, second);
  }

  private fill(line: number, rule: PlannedRule, { at, bound }: Point, first: Value, second: Value): Value {
    const result = rule.production.evaluate(this.interpretations[at], bound, (slot) => (slot === 0 ? first : second));
    this.lines[line] = rule.id;
    this.lines[line + 1] = first;
    this.lines[line + 2] = second;
    this.lines[line + 3] = result;
    return result;
  }
}

/** Past this many cells, subterms are evaluated again instead of remembered. */
const MAX_MEMO_CELLS = 1 << 24;
const TERMS_PER_POLL = 256;

/**
 * The values of terms of the start on one interpretation. They share most of their subterms, so each subterm is
 * evaluated once per point. `classes` has all representatives, by non-terminal.
 */
export function evaluateColumn(
  terms: readonly Representative[],
  classes: readonly (readonly Representative[])[],
  start: Point,
  points: Points,
  operators: OperatorCache,
  poll: () => void,
): Int32Array {
  const at = points.interpretations[start.at];
  const visited: Point[] = [];
  let cells = 0;

  function compute({ rule, operands }: Representative, point: Point): Value {
    const { slots } = rule;
    if (!rule.pointwise) {
      return rule.production.evaluate(at, point.bound, (slot, bound) =>
        recall(operands[slot], points.find(slots[slot], start.at, bound)),
      );
    }
    const first = recall(operands[0], points.project(point, slots[0]));
    if (rule.production.unit) return first;
    const second = slots.length === 1 ? first : recall(operands[1], points.project(point, slots[1]));
    return operators.apply(rule, point, first, second);
  }

  function recall(term: Representative, point: Point): Value {
    if (point.memo === undefined) {
      if (cells > MAX_MEMO_CELLS) return compute(term, point);
      point.memo = new Int32Array(classes[point.nonTerminal].length).fill(UNSET);
      cells += point.memo.length;
      visited.push(point);
    }
    const { memo } = point;
    if (memo[term.index] === UNSET) memo[term.index] = compute(term, point);
    return memo[term.index];
  }

  try {
    const column = new Int32Array(terms.length);
    for (let index = 0; index < terms.length; index++) {
      if (index % TERMS_PER_POLL === 0) poll();
      column[index] = recall(terms[index], start);
    }
    return column;
  } finally {
    for (const point of visited) point.memo = undefined;
  }
}
