import type { Interpretation } from "../sketch/grammar/grammar.js";
import type { Value } from "../tla/values/value.js";
import type { Rule } from "./plan.js";
import type { Point } from "./points.js";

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
  apply(rule: Rule, point: Point, first: Value, second: Value): Value {
    const { lines } = this;
    const hash = Math.imul(Math.imul(Math.imul(rule.id, 0x2c1b3c6d) + first, 0x85ebca6b) + second, 0x9e3779b1);
    const line = (hash >>> (32 - INDEX_BITS)) << 2;
    if (lines[line] === rule.id && lines[line + 1] === first && lines[line + 2] === second) return lines[line + 3];
    return this.fill(line, rule, point, first, second);
  }

  private fill(line: number, rule: Rule, { at, bound }: Point, first: Value, second: Value): Value {
    const result = rule.production.evaluate(this.interpretations[at], bound, (slot) => (slot === 0 ? first : second));
    this.lines[line] = rule.id;
    this.lines[line + 1] = first;
    this.lines[line + 2] = second;
    this.lines[line + 3] = result;
    return result;
  }
}
