/** The Sequences module. As in TLC, `Len`, `\o`, `Tail` and `SubSeq` also take strings. */
import { fail } from "../../values/error.js";
import { tupleOf } from "../../values/functions.js";
import { draft, firstItem, heap, itemAt, itemsOf, kindOf, lengthOf, seal, TUPLE } from "../../values/heap.js";
import { brief } from "../../values/inspect.js";
import { isString, nameOf, stringValue } from "../../values/names.js";
import { expected, numberOf, truthOf } from "../../values/scalars.js";
import { sequences } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";

export const Sequences: Implementations<"Sequences"> = {
  Seq: sequences,
  Len: sequenceLength,
  Head: head,
  Tail: tail,
  "\\o": concatenate,
  Append: append,
  SubSeq: subsequence,
  SelectSeq: selectSequence,
};

function sequenceLength(sequence: Value): number {
  if (kindOf(sequence) === TUPLE) return lengthOf(sequence);
  return isString(sequence) ? nameOf(sequence).length : expected("a sequence", sequence);
}

function tupleLength(sequence: Value): number {
  return kindOf(sequence) === TUPLE ? lengthOf(sequence) : expected("a sequence", sequence);
}

export function sequenceItems(sequence: Value): Value[] {
  tupleLength(sequence);
  return itemsOf(sequence);
}

function copy(from: number, length: number, to: number): void {
  for (let i = 0; i < length; i++) heap[to + i] = heap[from + i];
}

function append(sequence: Value, item: Value): Value {
  const length = tupleLength(sequence);
  const out = draft(length + 1);
  copy(firstItem(sequence), length, out);
  heap[out + length] = item;
  return seal(TUPLE, length + 1);
}

function concatenate(a: Value, b: Value): Value {
  if (isString(a) && isString(b)) return stringValue(nameOf(a) + nameOf(b));
  const length = tupleLength(a) + tupleLength(b);
  const out = draft(length);
  copy(firstItem(a), lengthOf(a), out);
  copy(firstItem(b), lengthOf(b), out + lengthOf(a));
  return seal(TUPLE, length);
}

function head(sequence: Value): Value {
  return tupleLength(sequence) > 0 ? itemAt(sequence, 0) : fail(() => "Cannot take the Head of the empty sequence.");
}

function tail(sequence: Value): Value {
  const length = sequenceLength(sequence);
  return length > 0 ? subsequence(sequence, 2, length) : fail(() => "Cannot take the Tail of the empty sequence.");
}

export function subsequence(sequence: Value, from: Value, to: Value): Value {
  const available = sequenceLength(sequence);
  const length = Math.max(0, numberOf(to) - numberOf(from) + 1);
  if (length > 0 && (from < 1 || to > available)) {
    fail(() => `SubSeq from ${brief(from)} to ${brief(to)} is outside ${brief(sequence)}.`);
  }
  if (isString(sequence)) return stringValue(length > 0 ? nameOf(sequence).slice(from - 1, to) : "");
  copy(firstItem(sequence) + from - 1, length, draft(length));
  return seal(TUPLE, length);
}

function selectSequence(sequence: Value, test: (item: Value) => Value): Value {
  return tupleOf(sequenceItems(sequence).filter((item) => truthOf(test(item))));
}

/** Sorts by insertion, so that an order that is not strict or not total gives TLC's result. */
export function sortSequence(sequence: Value, before: (a: Value, b: Value) => Value): Value {
  const sorted: Value[] = [];
  for (const item of sequenceItems(sequence)) {
    let at = sorted.length;
    while (at > 0 && truthOf(before(item, sorted[at - 1]))) at--;
    sorted.splice(at, 0, item);
  }
  return tupleOf(sorted);
}
