/**
 * The states found so far, numbered in order, in typed arrays. States are compared in full and not by fingerprint, so
 * none is ever missed. Under SYMMETRY or a VIEW, the first state found stands for those with its key, as in TLC.
 */
import { enlarged } from "../../tla/values/hash-table.js";
import type { Value } from "../../tla/values/value.js";
import { IntVector } from "../int-vector.js";
import type { Group } from "../symmetry/group.js";
import type { State } from "../verifier.js";

export class StateStore {
  size = 0;
  /** How many states the stored ones stand for under the group. */
  represented = 0;
  /** A row is the key, the parent, and what gives the state back: a permutation, or under a VIEW the state itself. */
  private readonly rows = new IntVector();
  private readonly keyWidth: number;
  private readonly rowWidth: number;
  private readonly key: Int32Array;
  /** Open addressing over pairs of hash and number plus one. */
  private table: Int32Array = new Int32Array(1 << 9);
  private member = 0;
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
  }

  /** The number of the incoming state, which is `size - 1` afterwards if it is new. */
  add(parent: number): number {
    const hash = this.computeKey();
    const slot = this.slotOf(hash);
    if (this.table[slot + 1] !== 0) return this.table[slot + 1] - 1;
    const { rows, key, keyWidth, incoming } = this;
    rows.reserve(this.rowWidth);
    const { data, length: at } = rows;
    for (let i = 0; i < keyWidth; i++) data[at + i] = key[i];
    data[at + keyWidth] = parent;
    if (this.view) for (let i = 0; i < incoming.length; i++) data[at + keyWidth + 1 + i] = incoming[i];
    else if (this.group) data[at + keyWidth + 1] = this.group.inverse(this.member);
    rows.length += this.rowWidth;
    this.represented += this.group ? this.group.size / this.group.canonizer.minimizers.length : 1;
    this.table[slot] = hash;
    this.table[slot + 1] = ++this.size;
    if (this.size * 3 > this.table.length) this.table = enlarged(this.table);
    return this.size - 1;
  }

  /** The number of the incoming state, or -1. */
  find(): number {
    return this.table[this.slotOf(this.computeKey()) + 1] - 1;
  }

  parentOf(state: number): number {
    return this.rows.data[state * this.rowWidth + this.keyWidth];
  }

  load(state: number, into: Int32Array): void {
    const { group, view } = this;
    const { data } = this.rows;
    const at = state * this.rowWidth + (view ? 2 : 0);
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
    const { rows, rowWidth, incoming } = this;
    for (let at = this.view ? 2 : 0; at < rows.length; at += rowWidth)
      for (let i = 0; i < incoming.length; i++) if (isSought(rows.data[at + i])) return i;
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
    while (depths.length <= state) depths.push((depths.data[this.parentOf(depths.length)] ?? 0) + 1);
    return depths.data[state] ?? 0;
  }

  private computeKey(): number {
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

  private slotOf(hash: number): number {
    const { table, key, rowWidth } = this;
    const { data } = this.rows;
    const mask = table.length - 1;
    let slot = (hash << 1) & mask;
    for (; table[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (table[slot] !== hash) continue;
      const at = (table[slot + 1] - 1) * rowWidth;
      let i = 0;
      while (i < key.length && data[at + i] === key[i]) i++;
      if (i === key.length) break;
    }
    return slot;
  }
}
