/** Seeded randomness: the same spec gives the same result on every run. */
import { fail } from "./error.js";
import { domainOf, functionOn } from "./functions.js";
import { itemAt, itemsOf } from "./heap.js";
import { Form } from "./inspect.js";
import { expected, integerValue, numberOf } from "./scalars.js";
import { checkSetSize, elementsOf, orderedSet, setOf } from "./sets.js";
import { isSymbolic, sizeOf, sizeToList } from "./symbolic.js";
import type { Value } from "./value.js";

export class Random {
  constructor(private state: number) {}

  /** Starts one of the many streams of a seed. */
  reseed(seed: number, stream: number): void {
    this.state = seed;
    this.state = this.below(2 ** 32) ^ stream;
    this.state = this.below(2 ** 32) ^ Math.floor(stream / 2 ** 32);
  }

  /** An integer from 0 to `bound - 1`. A Weyl sequence goes through the finalizer of MurmurHash3. */
  below(bound: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * bound);
  }

  /** An element of a finite set, which need not be small enough to list. */
  element(set: Value): Value {
    const [form, a, b] = isSymbolic(set) ? itemsOf(set) : [];
    switch (form) {
      case Form.interval:
        return integerValue(numberOf(a) + this.below(sizeOf(set)));
      case Form.subsets:
        return orderedSet(elementsOf(a).filter(() => this.below(2) === 0));
      case Form.functions: {
        const items = elementsOf(a).map(() => this.element(b));
        return functionOn(a, items);
      }
      case Form.product: {
        const items = itemsOf(a).map((factor) => this.element(factor));
        return functionOn(domainOf(a), items);
      }
      default: {
        const size = sizeToList(set);
        return size > 0 ? itemAt(set, this.below(size)) : fail(() => "Cannot pick an element of the empty set.");
      }
    }
  }

  /** `count` elements of a set, or all of them if it has fewer. */
  subset(count: Value, set: Value): Value {
    if (numberOf(count) < 0) expected("a natural number", count);
    if (count >= sizeOf(set)) return set;
    checkSetSize(count);
    const picked = new Set<Value>();
    while (picked.size < count) picked.add(this.element(set));
    return setOf([...picked]);
  }

  /** Up to `count` subsets of a set, with `meanSize` elements on average. */
  subsets(count: Value, meanSize: Value, set: Value): Value {
    const elements = elementsOf(set);
    if (numberOf(count) < 0) expected("a natural number", count);
    if (numberOf(meanSize) < 0 || meanSize > elements.length) expected(`a number in 0..${elements.length}`, meanSize);
    checkSetSize(count);
    const pick = () => orderedSet(elements.filter(() => this.below(elements.length) < meanSize));
    return setOf(Array.from({ length: count }, pick));
  }
}
