/** The classes of one grammar, kept up with its interpretations as they arrive. */
import type { Grammar, Interpretation } from "../sketch/grammar/grammar.js";
import { evaluateColumn, OperatorCache } from "./column.js";
import { Enumeration } from "./enumeration.js";
import { type EnumerationPlan, planOf, type Representative } from "./plan.js";
import { MAX_POINTS, Points } from "./points.js";
import type { Reduction } from "./reduction.js";
import { Vectors } from "./vectors.js";

/** Work that is done without being asked for: it is cheaper than finding out whether it is needed. */
const EAGER_WORK = 1 << 13;
const WORK_PER_POLL = 1 << 14;
/** Binders whose points have not settled after this many passes may never settle. */
const MAX_PASSES = 64;
const BYTES_PER_POINT = 250;
/** Terms are evaluated and printed by recursion. */
export const MAX_TERM_SIZE = 256;

export interface Classes {
  /** One term per class, smallest first. It too stays the same object while its content does. */
  readonly terms: readonly Representative[];
  /** No term outside these classes is smaller than this. Infinity if there is none. */
  readonly frontier: number;
}

export class Enumerator {
  readonly interpretations: Interpretation[] = [];
  /** Stays the same object for as long as its content is the same. */
  classes: Classes = { terms: [], frontier: 1 };
  generated = 0;
  /** Every term of the start gives TRUE or FALSE. */
  readonly alwaysBoolean: boolean;
  private readonly plan: EnumerationPlan;
  private readonly numbers = new Map<string, number>();
  private readonly operators = new OperatorCache(this.interpretations);
  private points: Points;
  private mergesUnderBinders: boolean;
  private pass: Enumeration;
  /** How many interpretations the pass began with. */
  private known = 0;
  private columns = new Map<number, Int32Array>();
  /** The size that `deepen` last reached, and the most work that it took. */
  private wanted = { size: 0, work: 0 };

  constructor(
    grammar: Grammar,
    private readonly reduction: Reduction,
    private readonly poll: () => void,
  ) {
    this.plan = planOf(grammar);
    const total = this.plan.rules.flat().every(({ production }) => production.unit || production.total);
    this.alwaysBoolean = total && grammar.nonTerminals[0].sort === "boolean";
    this.points = new Points(this.plan, this.interpretations);
    this.mergesUnderBinders = reduction === "interpretation";
    this.pass = this.begin();
  }

  get leastSize(): number {
    return this.plan.leastSize;
  }

  /** How many interpretations came after the classes were made. Unless it is 0, `frontier` proves nothing. */
  get unseen(): number {
    return this.reduction === "interpretation" ? this.interpretations.length - this.known : 0;
  }

  /** What the present classes cost. */
  get work(): number {
    return this.pass.work;
  }

  get canDeepen(): boolean {
    return this.classes.frontier <= MAX_TERM_SIZE;
  }

  /** An estimate of the memory that is held. */
  get bytes(): number {
    return this.pass.bytes + this.points.count * BYTES_PER_POINT + this.columns.size * this.classes.terms.length * 4;
  }

  /** Interpretations with equal content get the same number. */
  intern(at: Interpretation): number {
    const key = `${at.instance}:${at.values.join()}`;
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.interpretations.push({ instance: at.instance, values: [...at.values] }) - 1;
      this.numbers.set(key, number);
    }
    return number;
  }

  /** The value of each class on an interpretation. */
  column(at: number): Int32Array {
    let column = this.columns.get(at);
    if (column === undefined) {
      const terms = this.pass.classes[0].slice(0, this.pass.complete);
      // Evaluating on the lasting points finds most of those that the next pass will need.
      const points = this.mergesUnderBinders ? this.points : new Points(this.plan, this.interpretations);
      column =
        this.pass.vectors?.column(this.points.find(0, at, []), terms.length) ??
        evaluateColumn(terms, this.pass.classes, points.find(0, at, []), points, this.operators, this.poll);
      this.columns.set(at, column);
    }
    return column;
  }

  /** Brings the classes up to date, as far as they went before if that takes no more than `allowance` or than it did. */
  refresh(allowance: number): void {
    if (this.unseen > 0) this.pass = this.begin();
    const limit = Math.max(allowance, this.wanted.work);
    this.advance(({ work, size }) => work < EAGER_WORK || (size < this.wanted.size && work < limit));
  }

  /** Goes on until there are new classes, or none can come, or `work` reaches `limit`. */
  deepen(limit: number): void {
    const { terms, frontier } = this.classes;
    if (this.unseen > 0) this.pass = this.begin();
    this.advance(({ work, size, complete }) => work < limit && (size < frontier || complete <= terms.length));
    this.wanted = { size: this.pass.size, work: Math.max(this.wanted.work, this.pass.work) };
  }

  private begin(): Enumeration {
    this.known = this.interpretations.length;
    const vectors =
      this.reduction === "interpretation"
        ? new Vectors(this.plan, this.points, this.operators, this.mergesUnderBinders)
        : undefined;
    return new Enumeration(this.plan, this.reduction, vectors);
  }

  private advance(wantsMore: (pass: Enumeration) => boolean): void {
    for (let passes = 1; !this.run(wantsMore); passes++) {
      if (passes === MAX_PASSES || this.points.count > MAX_POINTS / 2) {
        this.mergesUnderBinders = false;
        this.points = new Points(this.plan, this.interpretations);
      }
      this.pass = this.begin();
    }
    const { classes, complete, closed, size } = this.pass;
    const terms = classes[0].slice(0, complete);
    const frontier = closed ? Infinity : size + 1;
    const before = this.classes.terms;
    if (terms.length !== before.length || !terms.every((term, index) => sameTerm(term, before[index]))) {
      this.columns = new Map();
      this.classes = { terms, frontier };
    } else if (frontier !== this.classes.frontier) {
      this.classes = { terms: before, frontier };
    }
  }

  /** False if the pass turned out to lack points, and must begin again with them. */
  private run(wantsMore: (pass: Enumeration) => boolean): boolean {
    const { pass } = this;
    const before = pass.generated;
    let going = true;
    for (let pollAt = 0; going && (pass.complete === 0 || (pass.size < MAX_TERM_SIZE && wantsMore(pass))); ) {
      going = pass.step();
      if (pass.work < pollAt) continue;
      pollAt = pass.work + WORK_PER_POLL;
      this.poll();
    }
    this.generated += pass.generated - before;
    return going || pass.closed;
  }
}

function sameTerm(left: Representative, right: Representative): boolean {
  if (left === right) return true;
  return left.rule === right.rule && left.operands.every((operand, slot) => sameTerm(operand, right.operands[slot]));
}
