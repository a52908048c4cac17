/**
 * Predicates whose truth values make up a label. Those that read the same variables are remembered together, so the
 * many instances of a quantified property cost one look-up.
 */
import { type Compiled, type Evaluator, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { MemoTable } from "../../tla/eval/memo.js";
import { factsOf, IMPURE, stateIndices } from "../../tla/semantics/facts.js";
import type { Expr } from "../../tla/semantics/ir.js";

/** Sets of small numbers, each stored once, so that a state or an edge carries a single integer. 0 is the empty set. */
export class Labels {
  /** By label: its members as bits. */
  readonly bits: bigint[] = [0n];
  private readonly numbers = new Map([[0n, 0]]);
  private readonly unions: number[][] = [[]];

  of(bits: bigint): number {
    let label = this.numbers.get(bits);
    if (label === undefined) {
      label = this.bits.push(bits) - 1;
      this.numbers.set(bits, label);
      this.unions.push([]);
    }
    return label;
  }

  union(a: number, b: number): number {
    if (a === 0 || a === b) return b;
    if (b === 0) return a;
    const row = this.unions[a];
    row[b] ??= this.of(this.bits[a] | this.bits[b]);
    return row[b];
  }
}

interface Batch {
  readonly tests: { readonly holds: Compiled<boolean>; readonly label: number }[];
  readonly memo?: { readonly reads: number[]; readonly primedReads: number[]; readonly table: MemoTable };
}

export class LabelTests {
  private readonly batches: Batch[] = [];
  private readonly byReads = new Map<string, Batch>();
  private readonly keys: Int32Array;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly labels: Labels,
  ) {
    this.keys = new Int32Array(2 * evaluator.current.length);
  }

  add(predicate: Expr, bit: bigint): void {
    const { evaluator } = this;
    const facts = factsOf(predicate);
    const [reads, primedReads] = [facts.reads, facts.primedReads].map((bits) =>
      stateIndices(bits, evaluator.current.length),
    );
    const remembered = evaluator.remembers && facts.holes.size === 0 && (facts.flags & IMPURE) === 0;
    const key = remembered ? `${reads}'${primedReads}` : "";
    let batch = this.byReads.get(key);
    if (batch === undefined) {
      const table = new MemoTable(reads.length + primedReads.length + 1);
      batch = { tests: [], memo: remembered ? { reads, primedReads, table } : undefined };
      this.byReads.set(key, batch);
      this.batches.push(batch);
    }
    batch.tests.push({ holds: evaluator.compilePredicate(predicate, { remembered }), label: this.labels.of(bit) });
  }

  /** Adds to a label the bits of the predicates that hold in the evaluator's states. */
  extend(label: number): number {
    const { batches, labels } = this;
    let result = label;
    for (let i = 0; i < batches.length; i++) result = labels.union(result, this.recall(batches[i]));
    return result;
  }

  private recall(batch: Batch): number {
    if (batch.memo === undefined) return this.evaluate(batch);
    const { reads, primedReads, table } = batch.memo;
    const { current, next } = this.evaluator;
    const { keys } = this;
    let count = 0;
    for (let i = 0; i < reads.length; i++) keys[count++] = current[reads[i]];
    for (let i = 0; i < primedReads.length; i++) keys[count++] = next[primedReads[i]];
    const known = table.find(keys);
    return known >= 0 ? known : table.store(keys, this.evaluate(batch));
  }

  private evaluate({ tests }: Batch): number {
    let label = 0;
    for (const test of tests) if (test.holds(NO_ARGUMENTS)) label = this.labels.union(label, test.label);
    return label;
  }
}
