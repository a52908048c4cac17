/** Booleans and integers. Integers have TLC's range of 32 bits, and leaving it is an error. */

import { fail } from "./error.js";
import { BOXED, cell, itemAt, kindOf } from "./heap.js";
import { brief } from "./inspect.js";
import { isString, nameOf } from "./names.js";
import { FALSE, MIN_PLAIN_INTEGER, TRUE, type Value } from "./value.js";

export const MAX_INTEGER = 0x7fffffff;

export function expected(what: string, value: Value): never {
  return fail(() => `Expected ${what}, but the value is ${brief(value)}.`);
}

export function booleanValue(truth: boolean): Value {
  return truth ? TRUE : FALSE;
}

export function truthOf(value: Value): boolean {
  return value === TRUE || (value !== FALSE && expected("TRUE or FALSE", value));
}

export function stringOf(value: Value): string {
  return isString(value) ? nameOf(value) : expected("a string", value);
}

export function integerValue(n: number): Value {
  return n >= MIN_PLAIN_INTEGER && n <= MAX_INTEGER ? n | 0 : boxInteger(n);
}

function boxInteger(n: number): Value {
  if (n === (n | 0)) return cell(BOXED, [n]);
  return fail(() => `The result ${n} is outside the range of integers, -2^31..2^31-1.`, "integer-overflow");
}

export function isInteger(value: Value): boolean {
  return value >= MIN_PLAIN_INTEGER || kindOf(value) === BOXED;
}

export function numberOf(value: Value): number {
  return value >= MIN_PLAIN_INTEGER ? value : unboxInteger(value);
}

function unboxInteger(value: Value): number {
  return kindOf(value) === BOXED ? itemAt(value, 0) : expected("an integer", value);
}
