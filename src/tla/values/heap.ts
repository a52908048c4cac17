/**
 * Where compound values live, each stored once. The heap is a typed array that belongs to the thread, so the garbage
 * collector never walks it and a run frees it by ending its thread. The helpers of a parallel check share their owner's.
 *
 * A cell is a header (length and kind) and then its items. A function that is no tuple has its domain after them.
 */

import { totalmem } from "node:os";
import { workerData } from "node:worker_threads";
import { LimitError } from "../diagnostic.js";
import { enlarged, sharedCopy, sharedWords } from "./hash-table.js";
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

/** What a helper's thread is started with, as `workerData.heap`. An array of 4 GB does not survive a message, but its buffer does. */
export interface SharedHeap {
  readonly words: ArrayBufferLike;
  readonly table: ArrayBufferLike;
  /** The first word that no thread has claimed, and about how many cells there are. */
  readonly counters: Int32Array;
}

const joined: SharedHeap | undefined = workerData?.heap;

// Reserved at once, so that compiled code can treat the array as a constant. Only touched pages take memory.
export const heap = joined
  ? new Int32Array(joined.words)
  : reserve(Math.min(FALSE - UNSET, Math.floor(totalmem() / 8)));

/** Under a limit on address space (`ulimit -v`), tries a quarter as much, which leaves room for the states too. */
function reserve(words: number): Int32Array {
  try {
    return sharedWords(words);
  } catch (error) {
    if (words < 1 << 20) throw error;
    return reserve(Math.floor(words / 4));
  }
}

/** While the heap is shared, a thread claims this many words at a time, and reports this many cells at a time. */
const CLAIM = 1 << 15;
const REPORT = 64;
/** It leaves room for the cells that the threads have not yet reported. */
const LEAST_SHARED_TABLE = 1 << 18;

/** The thread writes its next cell at `top`, and owns the words up to `limit`. */
let top = joined ? 0 : FIRST_REFERENCE - UNSET;
let limit = joined ? 0 : heap.length;
let cells = 0;
/** Open addressing over pairs of hash and value. Another thread may have written a value, and not yet its hash. */
let table: Int32Array = joined ? new Int32Array(joined.table) : new Int32Array(1 << 13);
let counters = joined?.counters;
let safepoint = () => {};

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
  if (top + capacity + 2 > limit) claim(Math.max(CLAIM, capacity + 2));
  return top + 1;
}

function claim(words: number): void {
  for (let start = counters ? Atomics.load(counters, 0) : heap.length; counters && start + words <= heap.length; ) {
    const seen = Atomics.compareExchange(counters, 0, start, start + words);
    if (seen === start) {
      [top, limit] = [start, start + words];
      return;
    }
    start = seen;
  }
  throw new LimitError("memory", "The memory for values is used up.");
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
  const value = start | UNSET;
  let slot = (hash << 1) & mask;
  for (; ; slot = (slot + 2) & mask) {
    let found = slots[slot + 1];
    if (found === 0 && counters !== undefined) found = Atomics.compareExchange(slots, slot + 1, 0, value);
    if (found === 0) break;
    // It is read once: between two reads, another thread could turn the 0 into this very hash.
    const stored = slots[slot];
    if (stored === hash || stored === 0) {
      let at = start;
      for (let other = found & OFFSET_MASK; at < end && heap[at] === heap[other]; other++) at++;
      if (at === end) return found;
    }
  }
  slots[slot] = hash;
  top = end;
  cells++;
  if (counters === undefined) {
    slots[slot + 1] = value;
    if (cells * 3 > slots.length) table = enlarged(table);
  } else if (cells % REPORT === 0) {
    Atomics.add(counters, 1, REPORT);
    safepoint();
  }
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

/**
 * Lets other threads make values here. From now on the table grows only by `enlargeTable`, and `atSafepoint` is called every few
 * cells, where it may be replaced.
 */
export function shareHeap(atSafepoint: () => void): SharedHeap {
  safepoint = atSafepoint;
  if (counters === undefined) {
    while (table.length < LEAST_SHARED_TABLE) table = enlarged(table);
    table = sharedCopy(table);
    counters = sharedCopy(Int32Array.of(top, cells));
    limit = top;
  }
  return { words: heap.buffer, table: table.buffer, counters };
}

/** The share of the shared table's slots that are taken. */
export function tableLoad(): number {
  return counters ? (2 * counters[1]) / table.length : 0;
}

/** No other thread may be making values, and each must be given the result with `useTable` before it goes on. */
export function enlargeTable(): ArrayBufferLike {
  table = enlarged(table);
  return table.buffer;
}

export function useTable(larger: ArrayBufferLike): void {
  table = new Int32Array(larger);
}
