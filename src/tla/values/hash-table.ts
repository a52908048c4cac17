import { LimitError } from "../diagnostic.js";

const MAX_WORDS = 1 << 30;

/**
 * A larger copy of a table of open addressing. Its slots are pairs of a hash and an entry, where 0 is no entry; a hash
 * starts its search at the index `hash << 1`.
 */
export function enlarged(table: Int32Array): Int32Array {
  if (table.length >= MAX_WORDS) throw new LimitError("memory", "There are more states or values than a table holds.");
  const length = table.length * (table.length < 1 << 20 ? 4 : 2);
  const slots = table.buffer instanceof SharedArrayBuffer ? sharedWords(length) : new Int32Array(length);
  const mask = slots.length - 1;
  for (let from = 0; from < table.length; from += 2) {
    if (table[from + 1] === 0) continue;
    let slot = (table[from] << 1) & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = table[from];
    slots[slot + 1] = table[from + 1];
  }
  return slots;
}

/** Other threads can be given these. */
export function sharedWords(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

export function sharedCopy(words: Int32Array, length = words.length): Int32Array {
  const copy = sharedWords(length);
  copy.set(words);
  return copy;
}
