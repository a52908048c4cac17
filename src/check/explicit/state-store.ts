/**
 * The states found so far, numbered in order, in typed arrays. States are compared in full and not by fingerprint, so
 * none is ever missed. Under SYMMETRY or a VIEW, the first state found stands for those with its key, as in TLC.
 */
import { enlarged, sharedCopy, sharedWords } from "../../tla/values/hash-table.js";
import type { Value } from "../../tla/values/value.js";
import { IntVector } from "../int-vector.js";
import type { Group } from "../symmetry/group.js";
import type { State } from "../verifier.js";

/** Rows lie in blocks of this many, so that the store grows without being copied. */
const BLOCK_BITS = 14;
const BLOCK_MASK = (1 << BLOCK_BITS) - 1;

/** What a store is made of, for another thread to read. */
export interface Shelves {
  blocks: Int32Array[];
  /** Open addressing over pairs of hash and number plus one. */
  table: Int32Array;
}

export class StateStore implements Shelves {
  size = 0;
  /** How many states the stored ones stand for under the group. */
  represented = 0;
  blocks: Int32Array[];
  table: Int32Array = new Int32Array(1 << 9);
  /** A row is the key, the parent, and what gives the state back: a permutation, or under a VIEW the state itself. */
  readonly rowWidth: number;
  protected readonly keyWidth: number;
  protected readonly key: Int32Array;
  private member = 0;
  private isShared = false;
  /** Of the states up to the last whose depth was asked for. */
  private readonly depths = new IntVector();

  /** `incoming` is where states are handed in. `view` gives the key of the state that is there. */
  constructor(
    private readonly incoming: Int32Array,
    private readonly group?: Group,
    private readonly view?: () => Value,
  ) {
    this.keyWidth = view ? 1 : incoming.length;
    this.rowWidth = this.keyWidth + 1 + (view ? incoming.length : group ? 1 : 0);
    this.key = view || group ? new Int32Array(this.keyWidth) : incoming;
    this.blocks = [new Int32Array(32 * this.rowWidth)];
  }

  /** The number of the incoming state, which is `size - 1` afterwards if it is new. */
  add(parent: number): number {
    return this.addKeyed(this.computeKey(), parent);
  }

  protected addKeyed(hash: number, parent: number): number {
    const { key, keyWidth, incoming } = this;
    const slot = this.slotOf(this, hash, key, 0, this.size);
    if (this.table[slot + 1] !== 0) return this.table[slot + 1] - 1;
    const data = this.nextBlock();
    const at = this.offsetOf(this.size);
    for (let i = 0; i < keyWidth; i++) data[at + i] = key[i];
    data[at + keyWidth] = parent;
    if (this.view) for (let i = 0; i < incoming.length; i++) data[at + keyWidth + 1 + i] = incoming[i];
    else if (this.group) data[at + keyWidth + 1] = this.group.inverse(this.member);
    return this.enter(slot, hash, this.group ? this.group.size / this.group.canonizer.minimizers.length : 1);
  }

  /** The same for a row that another store has made, and that stands for `orbit` states. */
  addRow(words: Int32Array, from: number, hash: number, orbit: number): number {
    const slot = this.slotOf(this, hash, words, from, this.size);
    if (this.table[slot + 1] !== 0) return this.table[slot + 1] - 1;
    const data = this.nextBlock();
    const at = this.offsetOf(this.size);
    for (let i = 0; i < this.rowWidth; i++) data[at + i] = words[from + i];
    return this.enter(slot, hash, orbit);
  }

  /** The number of the incoming state, or -1. */
  find(): number {
    return this.table[this.slotOf(this, this.computeKey(), this.key, 0, this.size) + 1] - 1;
  }

  /** From now on other threads can read its blocks and its table. */
  share(): void {
    this.isShared = true;
    this.blocks = this.blocks.map((it) => sharedCopy(it, this.rowWidth << BLOCK_BITS));
    this.table = sharedCopy(this.table);
  }

  parentOf(state: number): number {
    return this.blockOf(state)[this.offsetOf(state) + this.keyWidth];
  }

  load(state: number, into: Int32Array): void {
    this.loadFrom(this, state, into);
  }

  protected loadFrom({ blocks }: Shelves, state: number, into: Int32Array): void {
    const { group, view } = this;
    const data = blocks[state >> BLOCK_BITS];
    const at = this.offsetOf(state) + (view ? 2 : 0);
    const member = group && !view ? data[at + this.keyWidth + 1] : 0;
    for (let i = 0; i < into.length; i++)
      into[i] = member === 0 ? data[at + i] : (group as Group).image(data[at + i], member);
  }

  stateAt(state: number): State {
    const values = new Int32Array(this.incoming.length);
    this.load(state, values);
    return Array.prototype.slice.call(values);
  }

  /** The index of a variable that has such a value in some state, or -1. */
  findVariable(isSought: (value: Value) => boolean): number {
    for (let state = 0; state < this.size; state++) {
      const [data, at] = [this.blockOf(state), this.offsetOf(state) + (this.view ? 2 : 0)];
      for (let i = 0; i < this.incoming.length; i++) if (isSought(data[at + i])) return i;
    }
    return -1;
  }

  /** The states through which a state was first reached, ending with it. */
  pathTo(state: number): State[] {
    const path: State[] = [];
    for (let at = state; at >= 0; at = this.parentOf(at)) path.push(this.stateAt(at));
    return path.reverse();
  }

  depthOf(state: number): number {
    const { depths } = this;
    while (depths.length <= state && depths.length < this.size)
      depths.push((depths.data[this.parentOf(depths.length)] ?? 0) + 1);
    return depths.data[state] ?? 0;
  }

  protected blockOf(state: number): Int32Array {
    return this.blocks[state >> BLOCK_BITS];
  }

  protected offsetOf(state: number): number {
    return (state & BLOCK_MASK) * this.rowWidth;
  }

  /** The block that has room for one more row. The first starts small, as most stores of a search stay so. */
  private nextBlock(): Int32Array {
    const { blocks, size, rowWidth } = this;
    if (size >> BLOCK_BITS === blocks.length)
      blocks.push(this.isShared ? sharedWords(rowWidth << BLOCK_BITS) : new Int32Array(rowWidth << BLOCK_BITS));
    else if (size <= BLOCK_MASK && size * rowWidth === blocks[0].length) {
      const larger = new Int32Array(2 * size * rowWidth);
      larger.set(blocks[0]);
      blocks[0] = larger;
    }
    return this.blockOf(size);
  }

  private enter(slot: number, hash: number, orbit: number): number {
    this.represented += orbit;
    this.table[slot] = hash;
    this.table[slot + 1] = ++this.size;
    if (this.size * 3 > this.table.length) this.table = enlarged(this.table);
    return this.size - 1;
  }

  protected computeKey(): number {
    const { key, group, view } = this;
    if (view) key[0] = view();
    else if (group) this.member = group.canonizer.canonicalize(this.incoming, key);
    let hash = 0;
    for (let i = 0; i < key.length; i++) {
      hash = Math.imul(hash ^ key[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  /** The slot of the key at `from` among the first `count` states, or else a free one. */
  protected slotOf({ table, blocks }: Shelves, hash: number, words: Int32Array, from: number, count: number): number {
    const { keyWidth } = this;
    const mask = table.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const state = table[slot + 1] - 1;
      if (state < 0) return slot;
      if (table[slot] !== hash || state >= count) continue;
      const data = blocks[state >> BLOCK_BITS];
      const at = this.offsetOf(state);
      let i = 0;
      while (i < keyWidth && data[at + i] === words[from + i]) i++;
      if (i === keyWidth) return slot;
    }
  }
}
