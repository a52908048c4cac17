/**
 * One guard, for all the instances of its action at once. For each valuation of the variables that it reads, a row
 * has two bit masks over the instances: for which it has been evaluated, and for which it holds. Most states then
 * cost one look-up per guard, however many instances there are.
 */
import type { Compiled, Evaluator } from "../../tla/eval/evaluator.js";
import { MemoTable } from "../../tla/eval/memo.js";
import { factsOf, stateIndices } from "../../tla/semantics/facts.js";
import type { Definition, Expr, Local } from "../../tla/semantics/ir.js";
import type { Value } from "../../tla/values/value.js";
import { lowestBit } from "../int-vector.js";

export class GuardMask {
  private readonly holds: Compiled<boolean>;
  private readonly state: Int32Array;
  private readonly words: number;
  /** For each instance, those that give the guard the same arguments. */
  private readonly peers: (readonly number[])[];
  private reads = new Int32Array(0);
  private table = new MemoTable(1);
  private fillings?: readonly Definition[];

  constructor(
    private readonly guard: Expr,
    params: readonly Local[],
    private readonly instances: readonly (readonly Value[])[],
    evaluator: Evaluator,
  ) {
    this.holds = evaluator.compilePredicate(guard, { params, asGuard: true, remembered: true });
    this.state = evaluator.current;
    this.words = (instances.length + 31) >> 5;
    const used = params.map((param) => factsOf(guard).locals.has(param));
    const groups = new Map<string, number[]>();
    this.peers = instances.map((args, instance) => {
      const key = `${args.filter((_, i) => used[i])}`;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(instance);
      return group;
    });
  }

  /** Forgets what is known if a hole in the guard gets another filling. */
  fill(all: readonly Definition[]): void {
    const facts = factsOf(this.guard);
    const fillings = [...facts.holes].map((hole) => all[hole]);
    if (this.fillings?.every((filling, i) => filling === fillings[i])) return;
    this.fillings = fillings;
    const reads = fillings.reduce((bits, { body }) => bits | factsOf(body).reads, facts.reads);
    this.reads = Int32Array.from(stateIndices(reads, this.state.length));
    this.table = new MemoTable(this.reads.length + 1 + 2 * this.words);
  }

  /** Clears the bits of the instances for which the guard is false, and says whether any are left. */
  narrow(live: Int32Array): boolean {
    const { reads, state, words, table } = this;
    let hash = 0;
    for (let i = 0; i < reads.length; i++) hash = Math.imul((hash + state[reads[i]]) | 0, 0x9e3779b1);
    const rows = table.rows;
    const row = (hash >>> table.shift) * (reads.length + 1 + 2 * words);
    const masks = row + reads.length + 1;
    let hit = rows[masks - 1] === 0;
    for (let i = 0; hit && i < reads.length; i++) hit = rows[row + i] === state[reads[i]];
    if (hit) table.hits++;
    else this.claim(rows, row);
    let left = 0;
    for (let word = 0, at = masks; word < words; word++, at += 2) {
      if ((live[word] & ~rows[at]) !== 0) this.evaluate(live[word], word, rows, masks);
      live[word] &= rows[at + 1];
      left |= live[word];
    }
    return left !== 0;
  }

  private claim(rows: Int32Array, row: number): void {
    const { reads, state, table } = this;
    for (let i = 0; i < reads.length; i++) rows[row + i] = state[reads[i]];
    for (let i = 0; i <= 2 * this.words; i++) rows[row + reads.length + i] = 0;
    if (--table.credit < 0) table.review();
  }

  /** Evaluates only for live instances: for the others, an earlier guard may be what keeps this one from failing. */
  private evaluate(live: number, word: number, rows: Int32Array, masks: number): void {
    for (let open = live & ~rows[masks + 2 * word]; open !== 0; open = live & ~rows[masks + 2 * word]) {
      const instance = (word << 5) + lowestBit(open);
      const holds = this.holds(this.instances[instance]);
      const peers = this.peers[instance];
      for (let i = 0; i < peers.length; i++) {
        const at = masks + 2 * (peers[i] >> 5);
        rows[at] |= 1 << peers[i];
        if (holds) rows[at + 1] |= 1 << peers[i];
      }
    }
  }
}
