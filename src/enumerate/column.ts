import { UNSET, type Value } from "../tla/values/value.js";
import type { OperatorCache } from "./operator-cache.js";
import type { Representative } from "./plan.js";
import type { Point, Points } from "./points.js";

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
