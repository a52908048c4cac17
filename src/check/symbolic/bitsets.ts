/** Sets of inner values. Those that are kept are stored once each and known by number; work is done in `Bits`. */
import { enlarged } from "../../tla/values/hash-table.js";
import { IntVector, lowestBit } from "../int-vector.js";
import { NotApplicable } from "./split.js";

export const MAX_INNER_VALUES = 1 << 16;
const MAX_STORED_WORDS = 1 << 27;

/** A set that is being worked on. Its words from `length` on are zero. */
export class Bits {
  readonly words = new Int32Array(MAX_INNER_VALUES / 32);
  length = 0;
  private readonly indices = new Int32Array(MAX_INNER_VALUES / 32);

  clear(): this {
    this.words.fill(0, 0, this.length);
    this.length = 0;
    return this;
  }

  add(value: number): void {
    this.words[value >> 5] |= 1 << value;
    if (value >> 5 >= this.length) this.length = (value >> 5) + 1;
  }

  has(value: number): boolean {
    return (this.words[value >> 5] & (1 << value)) !== 0;
  }

  include(other: Bits): this {
    return this.includeWords(other.words, 0, other.length);
  }

  includeWords(source: Int32Array, start: number, length: number): this {
    const { words } = this;
    for (let i = 0; i < length; i++) words[i] |= source[start + i];
    if (length > this.length) this.length = length;
    return this;
  }

  /** Keeps what is in `mask`, or with `inside` false, what is not. The mask must be at least as long. */
  sift(mask: Int32Array, inside: boolean): this {
    const { words } = this;
    const flip = inside ? 0 : -1;
    for (let i = 0; i < this.length; i++) words[i] &= mask[i] ^ flip;
    return this.trim();
  }

  trim(): this {
    while (this.length > 0 && this.words[this.length - 1] === 0) this.length--;
    return this;
  }

  /** The indices of the words that are not zero. */
  occupied(): Int32Array {
    let count = 0;
    for (let i = 0; i < this.length; i++) if (this.words[i] !== 0) this.indices[count++] = i;
    return this.indices.subarray(0, count);
  }

  count(): number {
    let count = 0;
    for (let i = 0; i < this.length; i++) for (let word = this.words[i]; word !== 0; word &= word - 1) count++;
    return count;
  }

  values(): number[] {
    const values: number[] = [];
    for (let i = 0; i < this.length; i++) {
      for (let word = this.words[i]; word !== 0; word &= word - 1) values.push((i << 5) + lowestBit(word));
    }
    return values;
  }
}

export const EMPTY = 0;

export class Bitsets {
  /** For each set, its length, its words and the number of its members. A set's number is where it starts. */
  private readonly store = new IntVector();
  private table: Int32Array = new Int32Array(1 << 10);
  private count = 0;

  constructor() {
    this.store.extend(2, 0);
  }

  /** Adds the members of a set to `bits`. */
  addTo(bits: Bits, set: number): Bits {
    return bits.includeWords(this.store.data, set + 1, this.store.data[set]);
  }

  sizeOf(set: number): number {
    return this.store.data[set + 1 + this.store.data[set]];
  }

  numberOf(bits: Bits): number {
    const { words, length } = bits.trim();
    if (length === 0) return EMPTY;
    let hash = 0;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x9e3779b1);
    hash ^= hash >>> 15;
    const { table, store } = this;
    let slot = (hash << 1) & (table.length - 1);
    for (; table[slot + 1] !== 0; slot = (slot + 2) & (table.length - 1)) {
      if (table[slot] === hash && this.equals(table[slot + 1], bits)) return table[slot + 1];
    }
    if (store.length > MAX_STORED_WORDS) throw new NotApplicable("its sets take too much memory");
    const set = store.length;
    store.reserve(length + 1);
    store.data[set] = length;
    store.data.set(words.subarray(0, length), set + 1);
    store.length += length + 1;
    store.push(bits.count());
    table[slot] = hash;
    table[slot + 1] = set;
    if (++this.count * 3 > table.length) this.table = enlarged(table);
    return set;
  }

  private equals(set: number, { words, length }: Bits): boolean {
    const { data } = this.store;
    if (data[set] !== length) return false;
    for (let i = 0; i < length; i++) if (data[set + 1 + i] !== words[i]) return false;
    return true;
  }
}

let lists = 0;

/** A list without repeats that is stored once, so that nodes share it and results can be remembered for it. */
export class SharedList<Item> {
  readonly id = lists++;
  private readonly longer = new Map<Item | SharedList<Item>, SharedList<Item>>();

  constructor(readonly items: readonly Item[] = []) {}

  with(item: Item): SharedList<Item> {
    return (
      this.longer.get(item) ?? this.keep(item, this.items.includes(item) ? this : new SharedList([...this.items, item]))
    );
  }

  withAll(other: SharedList<Item>): SharedList<Item> {
    return (
      this.longer.get(other) ??
      this.keep(
        other,
        other.items.reduce<SharedList<Item>>((list, item) => list.with(item), this),
      )
    );
  }

  private keep(addition: Item | SharedList<Item>, list: SharedList<Item>): SharedList<Item> {
    this.longer.set(addition, list);
    return list;
  }
}
