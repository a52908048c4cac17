/** Making sets. A result is listed whenever it can be, so that equal sets are the same value. */

import { LimitError } from "../diagnostic.js";
import { fail } from "./error.js";
import { domainOf, functionOn } from "./functions.js";
import { cell, draft, firstItem, heap, itemAt, itemsOf, kindOf, lengthOf, MAX_SET_SIZE, SET, seal } from "./heap.js";
import { brief, Form } from "./inspect.js";
import { isModelValue } from "./names.js";
import { checkTypeTags, compare, search } from "./order.js";
import { integerValue, numberOf } from "./scalars.js";
import { contains, isSymbolic, sizeOf, sizeToList, symbolic } from "./symbolic.js";
import { FALSE, TRUE, type Value } from "./value.js";

export const EMPTY_SET = cell(SET, []);
export const BOOLEAN = cell(SET, [FALSE, TRUE]);

/** The set of items that are in order and distinct. */
export function orderedSet(items: readonly Value[]): Value {
  return cell(SET, items);
}

/** The set of any items. Reorders the array. */
export function setOf(items: Value[]): Value {
  checkSetSize(items.length);
  // Sorting by insertion beats the library's sort on the few, mostly ordered items that specs have.
  if (items.length > 24) items.sort(compare);
  const out = draft(items.length);
  let length = 0;
  for (const item of items) {
    let at = length;
    if (length > 0 && compare(heap[out + length - 1], item) >= 0) at = ~search(out, length, item);
    if (at < 0) continue;
    for (let i = length++; i > at; i--) heap[out + i] = heap[out + i - 1];
    heap[out + at] = item;
  }
  if (length > 1 && isModelValue(heap[out]))
    for (let i = 1; i < length; i++) checkTypeTags(heap[out + i - 1], heap[out + i]);
  return seal(SET, length);
}

export function checkSetSize(size: number): void {
  if (size > MAX_SET_SIZE) throw new LimitError("set-size", `A set is over the limit of ${MAX_SET_SIZE} elements.`);
}

export function elementsOf(set: Value): Value[] {
  sizeToList(set);
  return itemsOf(set);
}

export function cardinality(set: Value): Value {
  if (kindOf(set) === SET) return lengthOf(set);
  const size = sizeOf(set);
  return Number.isFinite(size) ? integerValue(size) : fail(() => `Cannot count the elements of ${brief(set)}.`);
}

export function isFiniteSet(set: Value): boolean {
  const size = sizeOf(set);
  return Number.isNaN(size) ? fail(() => `Cannot tell whether ${brief(set)} is finite.`) : Number.isFinite(size);
}

function bothListed(operator: string, a: Value, b: Value): boolean {
  if (kindOf(a) === SET && kindOf(b) === SET) return true;
  try {
    isSymbolic(a);
    isSymbolic(b);
    return false;
  } catch {
    return fail(() => `${operator} needs two sets, but its operands are ${brief(a)} and ${brief(b)}.`);
  }
}

export function union(a: Value, b: Value): Value {
  if (!bothListed("\\cup", a, b)) return symbolic(Form.union, a, b);
  const large = lengthOf(a) < lengthOf(b) ? b : a;
  const small = large === a ? b : a;
  const out = draft(lengthOf(a) + lengthOf(b));
  let length = 0;
  let from = firstItem(large);
  const end = from + lengthOf(large);
  for (let i = 0; i < lengthOf(small); i++) {
    const item = itemAt(small, i);
    const found = heap[from] === item && from < end ? 0 : search(from, end - from, item);
    for (const stop = from + (found < 0 ? ~found : found + 1); from < stop; ) heap[out + length++] = heap[from++];
    if (found < 0) heap[out + length++] = item;
  }
  if (length + end - from === lengthOf(large)) return large;
  while (from < end) heap[out + length++] = heap[from++];
  checkSetSize(length);
  return seal(SET, length);
}

export function intersection(a: Value, b: Value): Value {
  if (bothListed("\\cap", a, b) || !isSymbolic(a)) return sift(a, b, true);
  return isSymbolic(b) ? symbolic(Form.intersection, a, b) : sift(b, a, true);
}

export function difference(a: Value, b: Value): Value {
  if (!bothListed("\\", a, b) && isSymbolic(a)) return symbolic(Form.difference, a, b);
  if (kindOf(b) !== SET || lengthOf(b) !== 1) return sift(a, b, false);
  const from = firstItem(a);
  const length = lengthOf(a) - 1;
  const found = search(from, length + 1, itemAt(b, 0));
  if (found < 0) return a;
  const out = draft(length);
  for (let i = 0; i < length; i++) heap[out + i] = heap[from + (i < found ? i : i + 1)];
  return seal(SET, length);
}

/** The elements of the listed set `a` that are in `b`, or that are not. */
function sift(a: Value, b: Value, inside: boolean): Value {
  const kept: Value[] = [];
  for (let i = 0; i < lengthOf(a); i++) if (contains(b, itemAt(a, i)) === inside) kept.push(itemAt(a, i));
  return kept.length === lengthOf(a) ? a : orderedSet(kept);
}

export function unionOfAll(sets: Value): Value {
  const parts = elementsOf(sets);
  if (parts.length <= 4 || parts.some(isSymbolic)) return parts.reduce(union, EMPTY_SET);
  return setOf([...new Set(parts.flatMap(itemsOf))]);
}

export function interval(low: Value, high: Value): Value {
  const first = numberOf(low);
  const size = numberOf(high) - first + 1;
  if (size > MAX_SET_SIZE) return symbolic(Form.interval, low, high);
  const items: Value[] = [];
  for (let i = 0; i < size; i++) items.push(integerValue(first + i));
  return orderedSet(items);
}

export function subsets(set: Value): Value {
  if (isSymbolic(set) || 2 ** lengthOf(set) > MAX_SET_SIZE) return symbolic(Form.subsets, set);
  const elements = itemsOf(set);
  return orderedSet([...elements, 0].flatMap((_, size) => subsetsOfSize(elements, size)));
}

/** In order, if the elements are. */
export function subsetsOfSize(elements: readonly Value[], size: number): Value[] {
  const result: Value[] = [];
  const chosen: Value[] = [];
  const extend = (from: number, missing: number): void => {
    if (missing === 0) result.push(orderedSet(chosen));
    for (let i = from; missing > 0 && i + missing <= elements.length; i++) {
      chosen.push(elements[i]);
      extend(i + 1, missing - 1);
      chosen.pop();
    }
  };
  extend(0, size);
  return result;
}

export function sequences(set: Value): Value {
  isSymbolic(set);
  return set === EMPTY_SET ? orderedSet([functionOn(EMPTY_SET, [])]) : symbolic(Form.sequences, set);
}

/** `[domain -> range]`. */
export function functionSet(domain: Value, range: Value): Value {
  isSymbolic(range);
  if (isSymbolic(domain)) return range === EMPTY_SET ? EMPTY_SET : symbolic(Form.functions, domain, range);
  return listFunctions(domain, new Array(lengthOf(domain)).fill(range)) ?? symbolic(Form.functions, domain, range);
}

/** Given a tuple or record of sets, the set of the tuples or records that take one element from each. */
export function product(factors: Value): Value {
  return listFunctions(domainOf(factors), itemsOf(factors)) ?? symbolic(Form.product, factors);
}

function listFunctions(domain: Value, ranges: readonly Value[]): Value | undefined {
  const unlisted = ranges.filter(isSymbolic).length > 0;
  if (ranges.includes(EMPTY_SET)) return EMPTY_SET;
  const size = unlisted ? Number.POSITIVE_INFINITY : ranges.reduce((size, range) => size * lengthOf(range), 1);
  if (size > MAX_SET_SIZE) return undefined;
  const result: Value[] = [];
  const items = new Array<Value>(ranges.length).fill(0);
  for (let n = 0; n < size; n++) {
    for (let i = ranges.length - 1, rest = n; i >= 0; rest = Math.floor(rest / lengthOf(ranges[i--]))) {
      items[i] = itemAt(ranges[i], rest % lengthOf(ranges[i]));
    }
    result.push(functionOn(domain, items));
  }
  return orderedSet(result);
}

/** The set of all one-to-one functions from a set onto itself. */
export function permutations(set: Value): Value {
  const elements = elementsOf(set);
  checkSetSize(elements.reduce((count, _, i) => count * (i + 1), 1));
  const arrange = (rest: readonly Value[]): Value[][] =>
    rest.length === 0
      ? [[]]
      : rest.flatMap((first, i) => arrange(rest.toSpliced(i, 1)).map((others) => [first, ...others]));
  return orderedSet(arrange(elements).map((items) => functionOn(set, items)));
}
