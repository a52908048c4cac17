/** Says for all literals of a table at once, with one bit for each, what a guard does that has the literal in one place. */

import type { TruthTable } from "./pool.js";
import { Truth } from "./walk.js";

/** By situation, the truth of the guard where the literal is false, and where it is true. */
export type Outcomes = readonly [whenFalse: Uint8Array, whenTrue: Uint8Array];

/** The literals that would leave the guard without a value in some situation. */
export function unfitLiterals(
  { words, size, holding, failing }: TruthTable,
  [whenFalse, whenTrue]: Outcomes,
): Int32Array {
  const unfit = new Int32Array(words);
  for (let at = 0; at < size; at++) {
    if (whenFalse[at] === whenTrue[at]) continue;
    for (let word = 0; word < words; word++) unfit[word] |= failing[at * words + word];
    if (whenTrue[at] !== Truth.none && whenFalse[at] !== Truth.none) continue;
    const flip = whenTrue[at] === Truth.none ? 0 : -1;
    for (let word = 0; word < words; word++) unfit[word] |= holding[at * words + word] ^ flip;
  }
  return unfit;
}

/** For each literal, how many of the lists the guard makes all decisions of. */
export function countMade(
  lists: readonly (readonly { at: number; truth: number }[])[],
  { words, holding }: TruthTable,
  [whenFalse, whenTrue]: Outcomes,
): BitCounter {
  const counter = new BitCounter(words);
  const mask = new Int32Array(words);
  for (const list of lists) {
    if (list.some(({ at, truth }) => whenFalse[at] !== truth && whenTrue[at] !== truth)) continue;
    let rows = 0;
    for (const { at, truth } of list) {
      if (whenFalse[at] === whenTrue[at]) continue;
      if (rows++ === 0) mask.fill(-1);
      const flip = whenTrue[at] === truth ? 0 : -1;
      for (let word = 0, from = at * words; word < words; word++) mask[word] &= holding[from + word] ^ flip;
    }
    if (rows === 0) counter.always++;
    else counter.add(mask);
    counter.operations += 4 * list.length + (rows === 0 ? 0 : (rows + 4) * words);
  }
  return counter;
}

/** A counter for each bit of a row, kept as planes of binary digits, so that a whole row is added a word at a time. */
export class BitCounter {
  /** What is added to every count. */
  always = 0;
  /** What the counting took. */
  operations = 0;
  private readonly planes: Int32Array[] = [];

  constructor(private readonly words: number) {}

  add(row: Int32Array): void {
    const { planes, words } = this;
    for (let word = 0; word < words; word++) {
      for (let carry = row[word], digit = 0; carry !== 0; digit++) {
        if (digit === planes.length) planes.push(new Int32Array(words));
        const plane = planes[digit];
        const next = plane[word] & carry;
        plane[word] ^= carry;
        carry = next;
      }
    }
  }

  at(bit: number): number {
    let count = this.always;
    for (let digit = 0; digit < this.planes.length; digit++)
      count += ((this.planes[digit][bit >> 5] >>> bit) & 1) << digit;
    return count;
  }
}
