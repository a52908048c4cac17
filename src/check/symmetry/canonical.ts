/**
 * Finds the least image of a state under a group, which stands for all its images. The members that can still give it
 * are narrowed variable by variable. Each narrowing is remembered, so a state mostly costs one look-up per variable
 * however large the group is.
 */
import { MemoTable } from "../../tla/eval/memo.js";
import type { ScopeEntry } from "../../tla/semantics/scope.js";
import type { Spec } from "../../tla/semantics/spec.js";
import { compare } from "../../tla/values/order.js";
import { FIRST_STRING, type Value } from "../../tla/values/value.js";
import type { Group } from "./group.js";

/** A row is a value, the candidates before it, its least image under them, and the candidates that give that. */
const ROW = 4;

export class Canonizer {
  /** The members that gave the last result, in order. They are as many as leave the state as it is. */
  minimizers: readonly number[];
  /** Lists of members, by number. Each single member is its own number, and the whole group comes next. */
  private readonly lists: (readonly number[])[];
  private readonly numbers = new Map<string, number>();
  private readonly table = new MemoTable(ROW);

  /** Any fixed order of values will do, so it compares their codes, unless TLC's own choice of an image matters. */
  constructor(
    private readonly group: Group,
    private readonly inTlcOrder = false,
  ) {
    this.minimizers = Array.from({ length: group.size }, (_, member) => member);
    this.lists = [...this.minimizers.map((member) => [member]), this.minimizers];
  }

  /** Writes the image to `least`, and returns a member that gives it. */
  canonicalize(state: Int32Array, least: Int32Array): number {
    const { table } = this;
    let list = this.group.size;
    for (let variable = 0; variable < state.length; variable++) {
      const value = state[variable];
      least[variable] = value;
      if (value >= FIRST_STRING) continue;
      const { rows } = table;
      const row = (Math.imul((Math.imul(list, 0x85ebca6b) + value) | 0, 0x9e3779b1) >>> table.shift) * ROW;
      if (rows[row] === value && rows[row + 1] === list) table.hits++;
      else this.narrow(value, list, rows, row);
      least[variable] = rows[row + 2];
      list = rows[row + 3];
    }
    this.minimizers = this.lists[list];
    return this.minimizers[0];
  }

  private narrow(value: Value, list: number, rows: Int32Array, row: number): void {
    const members = this.lists[list];
    let best = this.group.image(value, members[0]);
    let kept = [members[0]];
    for (let i = 1; i < members.length; i++) {
      const image = this.group.image(value, members[i]);
      if (image === best) {
        kept.push(members[i]);
      } else if (this.inTlcOrder ? compare(image, best) < 0 : image < best) {
        best = image;
        kept = [members[i]];
      }
    }
    rows[row] = value;
    rows[row + 1] = list;
    rows[row + 2] = best;
    rows[row + 3] = kept.length === 1 ? kept[0] : kept.length === members.length ? list : this.numberOf(kept);
    if (--this.table.credit < 0) this.table.review();
  }

  private numberOf(members: readonly number[]): number {
    const key = members.join();
    if (!this.numbers.has(key)) this.numbers.set(key, this.lists.push(members) - 1);
    return this.numbers.get(key) as number;
  }
}

/** Replaces a state by the image that TLC takes for the least, which compares the variables in `order`. */
export function leastInTlcOrder(group: Group, order: readonly number[]): (state: Int32Array) => void {
  const canonizer = new Canonizer(group, true);
  const reordered = new Int32Array(order.length);
  return (state) => {
    for (let i = 0; i < order.length; i++) reordered[i] = state[order[i]];
    canonizer.canonicalize(reordered, reordered);
    for (let i = 0; i < order.length; i++) state[order[i]] = reordered[i];
  };
}

/** The built-in operators, which the table starts with, and the number of buckets that it has then. */
const BUILT_IN_NAMES = 72;
const FIRST_CAPACITY = 191;
const LOAD_FACTOR = 0.75;

/** The indices of the variables, first to last. */
export function tlcVariableOrder({ variables, scope }: Spec): number[] {
  const order: number[] = [];
  let [names, capacity] = [BUILT_IN_NAMES, FIRST_CAPACITY];
  const bucketOf = (index: number) => (javaHash(variables[index].name) & 0x7fffffff) % capacity;
  const sort = () => order.sort((a, b) => bucketOf(a) - bucketOf(b));
  for (const entry of scope.module.entries.values()) {
    for (names += namesIn(entry); names > Math.floor(capacity * LOAD_FACTOR); capacity = 2 * capacity + 1) {
      // Growing the table turns the chain of each bucket round.
      sort().reverse();
    }
    if (entry.meaning.kind === "variable") order.push(entry.meaning.variable.index);
  }
  return sort();
}

/** `I == INSTANCE M` brings in `I`, and `I!Op` for each operator of M. */
function namesIn({ meaning }: ScopeEntry): number {
  return meaning.kind === "instance" ? [...meaning.members.values()].reduce((sum, it) => sum + namesIn(it), 1) : 1;
}

function javaHash(text: string): number {
  return text.split("").reduce((hash, unit) => (Math.imul(hash, 31) + unit.charCodeAt(0)) | 0, 0);
}
