/** Functions, with tuples and records as special cases. */

import { fail } from "./error.js";
import {
  cell,
  draft,
  FUNCTION,
  firstItem,
  heap,
  itemAt,
  itemsOf,
  KIND_BITS,
  KIND_MASK,
  kindOf,
  lengthOf,
  OFFSET_MASK,
  SET,
  seal,
  storedDomain,
  TUPLE,
} from "./heap.js";
import { brief } from "./inspect.js";
import { isModelValue, stringValue } from "./names.js";
import { checkTypeTags, compare, find, MAX_SCANNED, search } from "./order.js";
import { expected, numberOf } from "./scalars.js";
import { FALSE, type Value } from "./value.js";

export function tupleOf(items: readonly Value[]): Value {
  return cell(TUPLE, items);
}

export function isFunction(value: Value): boolean {
  const kind = kindOf(value);
  return kind === TUPLE || kind === FUNCTION;
}

/** The function on a listed set, with `items` in the order of that set. */
export function functionOn(domain: Value, items: readonly Value[]): Value {
  const length = items.length;
  const out = draft(length);
  for (let i = 0; i < length; i++) heap[out + i] = items[i];
  heap[out + length] = domain;
  const indexed = length === 0 || (itemAt(domain, 0) === 1 && itemAt(domain, length - 1) === length);
  return seal(indexed ? TUPLE : FUNCTION, length);
}

/** The function with these entries, whose keys are distinct. */
export function functionOf(entries: Iterable<readonly [Value, Value]>): Value {
  const sorted = [...entries].sort((a, b) => compare(a[0], b[0]));
  const keys = sorted.map((entry) => entry[0]);
  const items = sorted.map((entry) => entry[1]);
  if (isModelValue(keys[0])) for (let i = 1; i < keys.length; i++) checkTypeTags(keys[i - 1], keys[i]);
  return functionOn(cell(SET, keys), items);
}

export function recordOf(fields: Readonly<Record<string, Value>>): Value {
  return functionOf(Object.entries(fields).map(([name, value]) => [stringValue(name), value]));
}

export function fieldOf(record: Value, name: string): Value {
  return apply(record, stringValue(name));
}

export function entriesOf(fn: Value): [Value, Value][] {
  return itemsOf(domainOf(fn)).map((key, i) => [key, itemAt(fn, i)]);
}

const indexSets = new Map<number, Value>();

export function domainOf(fn: Value): Value {
  const kind = kindOf(fn);
  if (kind === FUNCTION) return storedDomain(fn);
  if (kind !== TUPLE) expected("a function", fn);
  const length = lengthOf(fn);
  let indices = indexSets.get(length);
  if (indices === undefined) {
    const out = draft(length);
    for (let i = 0; i < length; i++) heap[out + i] = i + 1;
    indices = seal(SET, length);
    indexSets.set(length, indices);
  }
  return indices;
}

/** The position of `key` in the domain of `fn`, or a negative number. */
function positionOf(fn: Value, key: Value): number {
  const kind = kindOf(fn);
  if (kind === FUNCTION) {
    const position = find(firstItem(storedDomain(fn)), lengthOf(fn), key);
    if (position < 0 && isModelValue(key)) checkTypeTags(key, itemAt(storedDomain(fn), lengthOf(fn) - 1));
    return position;
  }
  if (kind !== TUPLE) expected("a function", fn);
  if (lengthOf(fn) === 0 || isModelValue(key)) return -1;
  const index = numberOf(key);
  return index >= 1 && index <= lengthOf(fn) ? index - 1 : -1;
}

export function inDomain(key: Value, fn: Value): boolean {
  return positionOf(fn, key) >= 0;
}

/** `fn[key]`, the hottest operation of all: most domains are runs of consecutive codes, so it guesses the position. */
export function apply(fn: Value, key: Value): Value {
  if (fn < FALSE) {
    const at = fn & OFFSET_MASK;
    const header = heap[at];
    const length = header >> KIND_BITS;
    if ((header & KIND_MASK) === FUNCTION) {
      const keys = (heap[at + 1 + length] & OFFSET_MASK) + 1;
      const guess = (key - heap[keys]) | 0;
      if (guess >= 0 && guess < length && heap[keys + guess] === key) return heap[at + 1 + guess];
      // The fields of a record, or the messages of a bag.
      for (let i = length <= MAX_SCANNED ? length - 1 : -1; i >= 0; i--)
        if (heap[keys + i] === key) return heap[at + 1 + i];
    } else if ((header & KIND_MASK) === TUPLE && key >= 1 && key <= length) {
      return heap[at + key];
    }
  }
  return applyBySearch(fn, key);
}

function applyBySearch(fn: Value, key: Value): Value {
  const position = positionOf(fn, key);
  return position >= 0 ? itemAt(fn, position) : outsideDomain(key, fn);
}

function outsideDomain(key: Value, fn: Value): never {
  return fail(() => `${brief(key)} is not in the domain of ${brief(fn)}.`);
}

/** The heap offset of `fn[key]`, or 0 if there is none, in which case an EXCEPT leaves the function as it is. */
export function locateItem(fn: Value, key: Value): number {
  const position = positionOf(fn, key);
  return position < 0 ? 0 : firstItem(fn) + position;
}

/** `fn` with `item` at the offset that `locateItem` gave. */
export function replaceItem(fn: Value, offset: number, item: Value): Value {
  if (heap[offset] === item) return fn;
  const length = lengthOf(fn);
  const from = firstItem(fn);
  const out = draft(length);
  for (let i = 0; i <= length; i++) heap[out + i] = heap[from + i];
  heap[out + offset - from] = item;
  return seal(kindOf(fn), length);
}

/** `f @@ g`. */
export function merge(f: Value, g: Value): Value {
  // Mostly one message is added to a bag.
  if (kindOf(f) === FUNCTION && kindOf(g) === FUNCTION && lengthOf(g) === 1) {
    const [keys, key] = [storedDomain(f), itemAt(storedDomain(g), 0)];
    const at = ~search(firstItem(keys), lengthOf(f), key);
    if (at < 0) return f;
    if (!isModelValue(key))
      return functionOn(cell(SET, itemsOf(keys).toSpliced(at, 0, key)), itemsOf(f).toSpliced(at, 0, itemAt(g, 0)));
  }
  return functionOf(new Map([...entriesOf(g), ...entriesOf(f)]));
}

/** Checks that a value fits the pattern `<<x1, ..., xn>>`. */
export function checkTuple(value: Value, length: number): void {
  if (kindOf(value) !== TUPLE || lengthOf(value) !== length) expected(`a tuple of length ${length}`, value);
}
