/** TLC's binary format of values, which IOSerialize writes and IODeserialize reads. */

import { fail } from "../../values/error.js";
import { entriesOf, functionOf, functionOn, tupleOf } from "../../values/functions.js";
import { lengthOf } from "../../values/heap.js";
import { inspect } from "../../values/inspect.js";
import { allModelValues, stringValue } from "../../values/names.js";
import { booleanValue, expected, integerValue } from "../../values/scalars.js";
import { interval, setOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";

const Tag = {
  boolean: 0,
  integer: 1,
  string: 3,
  record: 4,
  set: 5,
  tuple: 7,
  function: 9,
  modelValue: 21,
  interval: 23,
  repeat: 26,
};
/** A count up to this takes two bytes. A greater one is negated, and takes four. */
const MAX_SHORT = 0x7fff;
/** How the keys of a function follow: as an interval, or each before its value and in no order. */
const Keys = { interval: 0, unordered: 2 };

export function encodeValue(whole: Value): Buffer {
  const chunks: Buffer[] = [];
  const put = (bytes: number, number: number) => {
    const chunk = Buffer.alloc(bytes);
    chunk.writeIntBE(number, 0, bytes);
    chunks.push(chunk);
  };
  const count = (size: number) => (size > MAX_SHORT ? put(4, -size) : put(2, size));
  const write = (value: Value): void => {
    const seen = inspect(value);
    if (seen.kind === "symbolic") expected("a finite value", value);
    put(1, Tag[seen.kind]);
    if (seen.kind === "boolean") put(1, Number(seen.value));
    if (seen.kind === "integer") put(4, seen.value);
    if (seen.kind === "modelValue") put(2, allModelValues().indexOf(value));
    if (seen.kind === "string") {
      for (const number of [-1, -1, seen.value.length]) put(4, number);
      chunks.push(Buffer.from(seen.value, "latin1"));
    }
    // A negative size tells the reader to sort, as its order of strings may be another.
    if (seen.kind === "set" || seen.kind === "record") put(4, -lengthOf(value));
    if (seen.kind === "tuple" || seen.kind === "function") count(lengthOf(value));
    if (seen.kind === "function") put(1, Keys.unordered);
    const parts = "items" in seen ? seen.items : "value" in seen ? [] : entriesOf(value).flat();
    parts.forEach(write);
  };
  write(whole);
  return Buffer.concat(chunks);
}

/** Throws if the bytes are no value. */
export function decodeValue(bytes: Buffer): Value {
  let at = 0;
  /** The strings and compound values in the order in which they begin, for those that come again. */
  const earlier: Value[] = [];
  const get = (size: number) => {
    at += size;
    return bytes.readIntBE(at - size, size);
  };
  const count = () => (bytes.readInt8(at) < 0 ? -get(4) : get(2));
  const many = <Item>(size: number, item: () => Item) =>
    Array.from({ length: Math.min(Math.abs(size), bytes.length) }, item);
  const entries = (size: number) => functionOf(many(size, () => [read(), read()] as const));
  const compound = (tag: number): Value => {
    if (tag === Tag.set) return setOf(many(get(4), read));
    if (tag === Tag.tuple) return tupleOf(many(count(), read));
    if (tag === Tag.record) return entries(get(4));
    if (tag === Tag.function) {
      const size = count();
      return get(1) === Keys.interval ? functionOn(range(), many(size, read)) : entries(size);
    }
    if (tag !== Tag.string) throw new Error(`no value begins with the byte ${tag}`);
    const [, , length] = many(3, () => get(4));
    at += length;
    return stringValue(bytes.toString("latin1", at - length, at));
  };
  const range = () => interval(integerValue(get(4)), integerValue(get(4)));
  const known = (value: Value | undefined) => value ?? fail(() => "The file refers to a value that is not known here.");
  const read = (): Value => {
    const tag = get(1);
    if (tag === Tag.boolean) return booleanValue(get(1) !== 0);
    if (tag === Tag.integer) return integerValue(get(4));
    if (tag === Tag.interval) return range();
    if (tag === Tag.modelValue) return known(allModelValues()[get(2)]);
    if (tag === Tag.repeat) return known(earlier[count()]);
    const index = earlier.length++;
    earlier[index] = compound(tag);
    return earlier[index];
  };
  return read();
}
