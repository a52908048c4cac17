/**
 * TLC's order of values, which decides what CHOOSE picks. Like TLC, it refuses to compare values of different kinds,
 * as TLA+ does not say whether `1 = "a"`. Only a model value without a type differs from everything.
 */

import { fail } from "./error.js";
import {
  FUNCTION,
  firstItem,
  heap,
  itemAt,
  KIND_BITS,
  KIND_MASK,
  OFFSET_MASK,
  SET,
  SYMBOLIC,
  storedDomain,
  TUPLE,
} from "./heap.js";
import { brief, Form } from "./inspect.js";
import { isModelValue, nameOf } from "./names.js";
import { isInteger, numberOf } from "./scalars.js";
import { FALSE, FIRST_REFERENCE, FIRST_STRING, MIN_PLAIN_INTEGER, TRUE, type Value } from "./value.js";

/** Negative, zero or positive. */
export function compare(a: Value, b: Value): number {
  if (a === b) return 0;
  if (a < FALSE && b < FALSE) return compareCells(a, b);
  const low = a < b ? a : b;
  const high = a < b ? b : a;
  if (low >= MIN_PLAIN_INTEGER || (low >= FIRST_STRING && high < MIN_PLAIN_INTEGER)) return a < b ? -1 : 1;
  if (low < FIRST_REFERENCE) return incomparable(a, b);
  if (isModelValue(a)) return isModelValue(b) ? a - b : -1;
  if (isModelValue(b)) return 1;
  if (low === FALSE && high === TRUE) return a - b;
  return compareIntegers(a, b);
}

function compareCells(a: Value, b: Value): number {
  const headerA = heap[a & OFFSET_MASK];
  const headerB = heap[b & OFFSET_MASK];
  const kindA = headerA & KIND_MASK;
  const kindB = headerB & KIND_MASK;
  const functions = (kindA === TUPLE || kindA === FUNCTION) && (kindB === TUPLE || kindB === FUNCTION);
  if (kindA === SYMBOLIC && kindB === SYMBOLIC && Math.max(itemAt(a, 0), itemAt(b, 0)) === Form.int)
    return itemAt(a, 0) - itemAt(b, 0);
  if (!functions && (kindA !== SET || kindB !== SET)) return compareIntegers(a, b);
  const length = headerA >> KIND_BITS;
  if (length !== headerB >> KIND_BITS) return length - (headerB >> KIND_BITS);
  if (kindA !== kindB) return kindA === TUPLE ? -compareToIndices(b) : compareToIndices(a);
  const i = firstItem(a);
  const j = firstItem(b);
  if (kindA === FUNCTION && heap[i + length] !== heap[j + length]) {
    return compareCells(heap[i + length], heap[j + length]);
  }
  let at = 0;
  while (heap[i + at] === heap[j + at]) at++;
  return compare(heap[i + at], heap[j + at]);
}

/** Compares the domain of a function with that of a tuple of its length. */
function compareToIndices(fn: Value): number {
  const keys = firstItem(storedDomain(fn));
  let at = 0;
  while (heap[keys + at] === at + 1) at++;
  return compare(heap[keys + at], at + 1);
}

function compareIntegers(a: Value, b: Value): number {
  return isInteger(a) && isInteger(b) ? Math.sign(numberOf(a) - numberOf(b)) : incomparable(a, b);
}

function incomparable(a: Value, b: Value): never {
  return fail(() => `Cannot compare ${brief(a)} with ${brief(b)}.`);
}

export function equal(a: Value, b: Value): boolean {
  if (a === b || (a >= MIN_PLAIN_INTEGER && b >= MIN_PLAIN_INTEGER)) return a === b;
  if (!isModelValue(a) && !isModelValue(b)) return compare(a, b) === 0;
  checkTypeTags(a, b);
  return a < FIRST_REFERENCE || b < FIRST_REFERENCE ? incomparable(a, b) : false;
}

/** The type of a model value whose name has one, as `N_1` has the type `N`. */
export function typeTagOf(modelValue: Value): string | undefined {
  const name = nameOf(modelValue);
  return name.length > 2 && name[1] === "_" ? name[0] : undefined;
}

/** As in TLC, a typed model value may be compared only with one of its type, or with an untyped one. */
export function checkTypeTags(a: Value, b: Value): void {
  const tagA = isModelValue(a) ? typeTagOf(a) : "";
  if (tagA === undefined) return;
  const tagB = isModelValue(b) ? typeTagOf(b) : "";
  if (tagB !== undefined && tagA !== tagB) incomparable(a, b);
}

/** The index of `value` among the `length` ordered items at `start`, or the complement of the index it would get. */
export function search(start: number, length: number, value: Value): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const order = compare(value, heap[start + middle]);
    if (order === 0) return middle;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return ~low;
}

/** Up to this many items, looking at each is quicker than a binary search, which compares values in depth. */
export const MAX_SCANNED = 48;

/** Like `search`, but quick on a hit, since equal values are identical. */
export function find(start: number, length: number, value: Value): number {
  if (length <= MAX_SCANNED) {
    for (let at = 0; at < length; at++) if (heap[start + at] === value) return at;
  }
  return search(start, length, value);
}
