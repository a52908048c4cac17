/** The places at which each non-terminal has been asked for a value. */
import type { Interpretation } from "../sketch/grammar/grammar.js";
import { LimitError } from "../tla/diagnostic.js";
import type { Value } from "../tla/values/value.js";
import type { EnumerationPlan } from "./plan.js";

/** An interpretation, and values for the bound names of one non-terminal. */
export interface Point {
  readonly nonTerminal: number;
  /** Its place among the points of its non-terminal. */
  readonly index: number;
  /** The number of its interpretation. */
  readonly at: number;
  readonly bound: readonly Value[];
  /** By non-terminal: the point that has the same values for the same names. */
  readonly projections: Point[];
  /** By class: the values found here while one column is worked out. */
  memo: Int32Array | undefined;
}

type Trie = Map<Value, Trie | Point>;

export const MAX_POINTS = 1 << 20;

export class Points {
  /** By non-terminal, in order of discovery. */
  readonly lists: Point[][];
  count = 0;
  private readonly roots: (Trie | Point)[][];

  constructor(
    private readonly plan: EnumerationPlan,
    readonly interpretations: readonly Interpretation[],
  ) {
    this.lists = plan.nonTerminals.map(() => []);
    this.roots = plan.nonTerminals.map(() => []);
  }

  /** The point, which is added if it is new. */
  find(nonTerminal: number, at: number, bound: readonly Value[]): Point {
    const roots = this.roots[nonTerminal];
    roots[at] ??= bound.length === 0 ? this.add(nonTerminal, at, bound) : new Map();
    let node = roots[at];
    for (let depth = 0; depth < bound.length; depth++) {
      let child = (node as Trie).get(bound[depth]);
      if (child === undefined) {
        child = depth === bound.length - 1 ? this.add(nonTerminal, at, bound) : new Map();
        (node as Trie).set(bound[depth], child);
      }
      node = child;
    }
    return node as Point;
  }

  /** The point of a non-terminal whose bound names are all bound at `point`. */
  project(point: Point, nonTerminal: number): Point {
    const known = point.projections[nonTerminal];
    if (known !== undefined) return known;
    const names = this.plan.nonTerminals[point.nonTerminal].bound;
    const bound = this.plan.nonTerminals[nonTerminal].bound.map((name) => point.bound[names.lastIndexOf(name)]);
    point.projections[nonTerminal] = this.find(nonTerminal, point.at, bound);
    return point.projections[nonTerminal];
  }

  /** Adds the points that are known to be needed before anything is evaluated. */
  complete(): void {
    this.plan.nonTerminals.forEach(({ bound }, nonTerminal) => {
      if (bound.length > 0) return;
      for (let at = 0; at < this.interpretations.length; at++) this.find(nonTerminal, at, []);
    });
    const rules = this.plan.rules.flat().filter((rule) => rule.pointwise);
    for (let before = -1; before !== this.count; ) {
      before = this.count;
      for (const { head, slots } of rules) {
        for (const slot of slots) for (const point of this.lists[head]) this.project(point, slot);
      }
    }
  }

  private add(nonTerminal: number, at: number, bound: readonly Value[]): Point {
    if (++this.count > MAX_POINTS) {
      throw new LimitError("search", `The grammar is evaluated on over ${MAX_POINTS} states and bound values`);
    }
    const list = this.lists[nonTerminal];
    const point = { nonTerminal, index: list.length, at, bound: [...bound], projections: [], memo: undefined };
    list.push(point);
    return point;
  }
}
