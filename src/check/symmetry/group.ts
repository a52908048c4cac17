/** A group of permutations of model values, acting on values and states. */
import { LimitError } from "../../tla/diagnostic.js";
import type { Span } from "../../tla/source.js";
import { functionOn, tupleOf } from "../../tla/values/functions.js";
import {
  cell,
  FUNCTION,
  firstItem,
  itemAt,
  itemsOf,
  kindOf,
  SET,
  SYMBOLIC,
  storedDomain,
  TUPLE,
} from "../../tla/values/heap.js";
import { isModelValue } from "../../tla/values/names.js";
import { find } from "../../tla/values/order.js";
import { setOf } from "../../tla/values/sets.js";
import { FALSE, FIRST_STRING, UNSET, type Value } from "../../tla/values/value.js";
import { Canonizer } from "./canonical.js";

const MAX_GROUP_SIZE = 50_000;
const MAX_CACHE_WORDS = 1 << 25;

export type Permutation = ReadonlyMap<Value, Value>;

export function requireGroupSize(size: number, span?: Span): void {
  if (size <= MAX_GROUP_SIZE) return;
  const message = `The SYMMETRY is over the limit of ${MAX_GROUP_SIZE} permutations. Use it for fewer or smaller sets.`;
  throw new LimitError("set-size", message, span);
}

/** Its members are known by their numbers. 0 is the identity. */
export class Group {
  readonly size: number;
  private readonly members: Permutation[];
  private readonly inverses: Int32Array;
  /** A row is a value and then its images, UNSET until they are needed. A new value evicts the one in its row. */
  private images: Int32Array;
  private shift = 32 - 4;
  private credit = 16;
  readonly canonizer: Canonizer;

  constructor(generators: readonly Permutation[], span?: Span) {
    const moved = [...new Set(generators.flatMap((generator) => [...generator.keys()]))];
    const keyOf = (images: readonly Value[]) => images.join();
    const found = new Map([[keyOf(moved), moved]]);
    const basis: Permutation[] = [];
    for (const generator of generators) {
      if (found.has(keyOf(moved.map((value) => generator.get(value) ?? value)))) continue;
      basis.push(generator);
      for (const images of found.values()) {
        for (const step of basis) {
          const product = images.map((value) => step.get(value) ?? value);
          if (!found.has(keyOf(product))) found.set(keyOf(product), product);
        }
        requireGroupSize(found.size, span);
      }
    }
    const numbers = new Map([...found.keys()].map((key, i) => [key, i]));
    const all = [...found.values()];
    this.size = all.length;
    this.members = all.map((images) => new Map(moved.map((value, i) => [value, images[i]])));
    this.inverses = Int32Array.from(
      all,
      (images) => numbers.get(keyOf(moved.map((value) => moved[images.indexOf(value)]))) as number,
    );
    this.images = new Int32Array(this.size << (32 - this.shift)).fill(UNSET);
    this.canonizer = new Canonizer(this);
  }

  inverse(member: number): number {
    return this.inverses[member];
  }

  fixes(value: Value): boolean {
    return this.members.every((_, member) => this.image(value, member) === value);
  }

  image(value: Value, member: number): Value {
    if (value >= FIRST_STRING) return value;
    const row = this.rowOf(value);
    const known = this.images[row + member];
    return known !== UNSET ? known : this.computeImage(value, member);
  }

  private rowOf(value: Value): number {
    const row = (Math.imul(value, 0x9e3779b1) >>> this.shift) * this.size;
    return this.images[row] === value ? row : this.claimRow(value);
  }

  private claimRow(value: Value): number {
    if (--this.credit < 0 && this.images.length * 4 <= MAX_CACHE_WORDS) {
      this.images = new Int32Array(this.images.length * 4).fill(UNSET);
      this.shift -= 2;
      this.credit = 1 << (32 - this.shift - 1);
    }
    const row = (Math.imul(value, 0x9e3779b1) >>> this.shift) * this.size;
    this.images.fill(UNSET, row, row + this.size);
    this.images[row] = value;
    return row;
  }

  private computeImage(value: Value, member: number): Value {
    const image = this.permute(value, member);
    const row = this.rowOf(value);
    this.images[row + member] = image;
    return image;
  }

  private permute(value: Value, member: number): Value {
    if (value >= FALSE) return isModelValue(value) ? (this.members[member].get(value) ?? value) : value;
    const items = () => itemsOf(value).map((item) => this.image(item, member));
    switch (kindOf(value)) {
      case SET:
        return setOf(items());
      case TUPLE:
        return tupleOf(items());
      case FUNCTION:
        return this.permuteFunction(storedDomain(value), items(), member);
      case SYMBOLIC:
        return cell(SYMBOLIC, items());
      default:
        return value;
    }
  }

  /** The image of the domain is remembered, so the entries need no sorting. */
  private permuteFunction(keys: Value, items: readonly Value[], member: number): Value {
    const domain = this.image(keys, member);
    const placed = items.slice();
    for (let i = 0; i < items.length; i++) {
      const key = this.image(itemAt(keys, i), member);
      if (key !== itemAt(domain, i)) placed[find(firstItem(domain), items.length, key)] = items[i];
    }
    return functionOn(domain, placed);
  }
}
