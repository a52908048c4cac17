/**
 * Where compound values live, each stored once. The heap is a typed array that belongs to the thread, so the garbage
 * collector never walks it and a run frees it by ending its thread.
 *
 * A cell is a header (length and kind) and then its items. A function that is no tuple has its domain after them.
 */
import { totalmem } from "node:os";
import { LimitError } from "../diagnostic.js";
import { enlarged } from "./hash-table.js";
import { FALSE, FIRST_REFERENCE, UNSET, type Value } from "./value.js";

/** The items are in TLC's order, without repeats. */
export const SET = 1;
/** A function on `1..n`, the empty function included. */
export const TUPLE = 2;
/** Any other function, records included. The items follow the order of the domain. */
export const FUNCTION = 3;
/** A set that is infinite or too large to list; see symbolic.ts. */
export const SYMBOLIC = 4;
/** An integer below MIN_PLAIN_INTEGER. */
export const BOXED = 5;

export const OFFSET_MASK = 0x7fffffff;
export const KIND_BITS = 3;
export const KIND_MASK = 7;

/** The most elements of a set that is listed. */
export const MAX_SET_SIZE = 10_000_000;

// Reserved at once, so that compiled code can treat the array as a constant. Only touched pages take memory.
export const heap = reserve(Math.min(FALSE - UNSET, Math.floor(totalmem() / 8)));

/** Under a limit on address space (`ulimit -v`), tries a quarter as much, which leaves room for the states too. */
function reserve(words: number): Int32Array {
  try {
    return new Int32Array(words);
  } catch (error) {
    if (words < 1 << 20) throw error;
    return reserve(Math.floor(words / 4));
  }
}

let top = FIRST_REFERENCE - UNSET;
let cells = 0;
/** Open addressing over pairs of hash and value. */
let table: Int32Array = new Int32Array(1 << 13);

/** The kind of a compound value, and 0 for any other. */
export function kindOf(value: Value): number {
  return value < FALSE ? heap[value & OFFSET_MASK] & KIND_MASK : 0;
}

export function lengthOf(value: Value): number {
  return heap[value & OFFSET_MASK] >> KIND_BITS;
}

/** The heap offset of the first item. */
export function firstItem(value: Value): number {
  return (value & OFFSET_MASK) + 1;
}

export function itemAt(value: Value, index: number): Value {
  return heap[firstItem(value) + index];
}

export function itemsOf(value: Value): Value[] {
  const items: Value[] = [];
  for (let at = firstItem(value), end = at + lengthOf(value); at < end; at++) items.push(heap[at]);
  return items;
}

/** The domain of a value of kind FUNCTION. */
export function storedDomain(value: Value): Value {
  return heap[firstItem(value) + lengthOf(value)];
}

/** The offset at which to write up to `capacity` items for `seal`. No other value may be made in between. */
export function draft(capacity: number): number {
  if (top + capacity + 2 > heap.length) throw new LimitError("memory", "The memory for values is used up.");
  return top + 1;
}

/** Turns the draft into a value. */
export function seal(kind: number, length: number): Value {
  const start = top;
  const end = start + length + (kind === FUNCTION ? 2 : 1);
  heap[start] = (length << KIND_BITS) | kind;
  let hash = 0;
  for (let at = start; at < end; at++) {
    hash = Math.imul(hash ^ heap[at], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  const slots = table;
  const mask = slots.length - 1;
  let slot = (hash << 1) & mask;
  for (let found = slots[slot + 1]; found !== 0; found = slots[slot + 1]) {
    if (slots[slot] === hash) {
      let at = start;
      for (let other = found & OFFSET_MASK; at < end && heap[at] === heap[other]; other++) at++;
      if (at === end) return found;
    }
    slot = (slot + 2) & mask;
  }
  const value = start | UNSET;
  slots[slot] = hash;
  slots[slot + 1] = value;
  top = end;
  if (++cells * 3 > slots.length) table = enlarged(table);
  return value;
}

/** A value of any kind but FUNCTION, from items that are already in order. */
export function cell(kind: number, items: readonly Value[]): Value {
  const out = draft(items.length);
  for (let i = 0; i < items.length; i++) heap[out + i] = items[i];
  return seal(kind, items.length);
}

/** How many distinct compound values the thread has made. */
export function valueCount(): number {
  return cells;
}
