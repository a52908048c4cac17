/** States of one instance, 32 to a word, so that a circuit is evaluated on all of them at once. */
import type { Literal } from "../../sat/literal.js";
import { Simulator } from "./circuit.js";
import type { Bits, Instance } from "./instance.js";

export class Samples {
  count = 0;
  /** Each has a word for each bit of the instance. The lanes of the last that are not yet used repeat its first state. */
  readonly batches: Int32Array[] = [];

  constructor(readonly instance: Instance) {}

  add(state: Bits): void {
    const lane = this.count++ & 31;
    if (lane === 0) this.batches.push(Int32Array.from(state));
    const batch = this.batches[this.batches.length - 1];
    for (let bit = 0; bit < state.length; bit++) batch[bit] ^= (batch[bit] ^ state[bit]) & (1 << lane);
  }

  at(index: number): Bits {
    const batch = this.batches[index >> 5];
    const state = new Int8Array(batch.length);
    for (let bit = 0; bit < state.length; bit++) state[bit] = -((batch[bit] >> (index & 31)) & 1);
    return state;
  }

  /** For each wire in turn, a word for each batch. */
  columns(wires: readonly Literal[], simulator = new Simulator(this.instance.circuit, wires)): Int32Array {
    const { length } = this.batches;
    const columns = new Int32Array(wires.length * length);
    for (const [at, batch] of this.batches.entries()) {
      const words = simulator.run(this.instance.bits, batch);
      for (let i = 0; i < wires.length; i++) columns[i * length + at] = words[wires[i]];
    }
    return columns;
  }

  /** For each wire, the first state in which it is off. */
  counterexamples(wires: readonly Literal[]): (Bits | undefined)[] {
    const [columns, { length }] = [this.columns(wires), this.batches];
    return wires.map((_, i) => {
      const at = columns.subarray(i * length, (i + 1) * length).findIndex((word) => word !== -1);
      return at < 0 ? undefined : this.at(32 * at + lowestLane(~columns[i * length + at]));
    });
  }
}

export function lowestLane(word: number): number {
  return 31 - Math.clz32(word & -word);
}
