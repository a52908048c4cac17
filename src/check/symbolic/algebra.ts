/** Operations on numbered sets of inner values. There are far fewer distinct sets than nodes, so most results are recalled. */
import { MemoTable } from "../../tla/eval/memo.js";
import { Bits, Bitsets, EMPTY, type SharedList } from "./bitsets.js";
import type { InnerValues } from "./inner-values.js";
import { type Relation, saturate } from "./relation.js";

const [UNION, IMAGE, PERMUTED, SATURATED] = [0, 1, 2, 3];

/** The escapes are forgotten when they and their lists are this many. */
const MAX_ESCAPES = 1 << 22;
const NONE: readonly number[] = [];

export class SetAlgebra {
  readonly sets = new Bitsets();
  /** By operation and operands. */
  private readonly results = new MemoTable(4);
  private readonly operands = new Int32Array(3);
  /**
   * By set and relation: the values outside the set that it leads to in one step, mostly none. A set meets many lists of
   * steps that share most of their relations, so this spares most of the work of saturation.
   */
  private readonly escapes = new Map<number, Map<Relation, readonly number[]>>();
  private escapesKept = 0;
  private readonly source = new Bits();
  private readonly target = new Bits();
  private readonly frontier = new Bits();

  constructor(readonly inner: InnerValues) {}

  load(bits: Bits, set: number): Bits {
    return this.sets.addTo(bits.clear(), set);
  }

  union(a: number, b: number): number {
    if (a === EMPTY || a === b) return b;
    if (b === EMPTY) return a;
    const known = this.recall(UNION, Math.min(a, b), Math.max(a, b));
    if (known >= 0) return known;
    this.sets.addTo(this.load(this.target, a), b);
    return this.keep();
  }

  image(set: number, relation: Relation): number {
    const known = set === EMPTY || relation.isIdentity ? set : this.recall(IMAGE, set, relation.id);
    if (known >= 0) return known;
    relation.imageInto(this.target.clear(), this.load(this.source, set));
    return this.keep();
  }

  permuted(set: number, member: number): number {
    const known = set === EMPTY || member === 0 ? set : this.recall(PERMUTED, set, member);
    if (known >= 0) return known;
    this.inner.permuteInto(this.target.clear(), this.load(this.source, set), member);
    return this.keep();
  }

  /** A set with all that the steps lead to from it. */
  saturated(set: number, steps: SharedList<Relation>): number {
    const known = set === EMPTY ? set : this.recall(SATURATED, set, steps.id);
    if (known >= 0) return known;
    const frontier = this.escapesFrom(set, steps.items);
    if (frontier.length === 0) return this.results.store(this.operands, set);
    saturate(this.load(this.target, set).include(frontier), frontier, steps.items);
    return this.keep();
  }

  /** The same, going only through the values that pass a test. */
  saturatedWithin(set: number, steps: SharedList<Relation>, test: Relation): number {
    const passed = this.image(set, test);
    return this.sets.numberOf(
      saturate(this.load(this.target, passed), this.load(this.frontier, passed), steps.items, test),
    );
  }

  private escapesFrom(set: number, steps: readonly Relation[]): Bits {
    if (this.escapesKept > MAX_ESCAPES) {
      this.escapes.clear();
      this.escapesKept = 0;
    }
    const known = this.escapes.get(set) ?? new Map<Relation, readonly number[]>();
    this.escapes.set(set, known);
    const { source, target } = this;
    const frontier = this.frontier.clear();
    let occupied: Int32Array | undefined;
    for (const step of steps) {
      let values = known.get(step);
      if (values === undefined) {
        occupied ??= this.load(source, set).occupied();
        step.movesInto(target.clear(), source, occupied, source);
        values = target.length === 0 ? NONE : target.values();
        known.set(step, values);
        this.escapesKept += 1 + values.length;
      }
      for (let i = 0; i < values.length; i++) frontier.add(values[i]);
    }
    return frontier;
  }

  private recall(operation: number, a: number, b: number): number {
    const { operands } = this;
    operands[0] = operation;
    operands[1] = a;
    operands[2] = b;
    return this.results.find(operands);
  }

  /** Keeps `target` as the result of what `recall` was last asked for. */
  private keep(): number {
    return this.results.store(this.operands, this.sets.numberOf(this.target));
  }
}
