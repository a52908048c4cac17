/**
 * A value is one 32-bit integer, and equal values are the same integer. From the bottom of the range:
 *
 *   UNSET, FAILED, pending marks │ references into the heap │ FALSE, TRUE │ model values │ strings │ integers
 *
 * Integers from MIN_PLAIN_INTEGER up stand for themselves, so arithmetic needs no decoding.
 */
export type Value = number;

/** A variable that has no value yet. */
export const UNSET: Value = -0x80000000;
/** The outcome of an evaluation that failed. It is never part of a state or of another value. */
export const FAILED: Value = UNSET + 1;
/** Marks from here to FIRST_REFERENCE stand for the values of holes while an action is traced. */
export const FIRST_PENDING: Value = UNSET + 2;
export const FIRST_REFERENCE: Value = UNSET + 1024;
export const FALSE: Value = -0x40000000;
export const TRUE: Value = FALSE + 1;
export const FIRST_MODEL_VALUE: Value = FALSE + 2;
export const MAX_NAMES = 1 << 24;
export const FIRST_STRING: Value = FIRST_MODEL_VALUE + MAX_NAMES;
export const MIN_PLAIN_INTEGER = FIRST_STRING + MAX_NAMES;

export function isPending(value: Value): boolean {
  return value >= FIRST_PENDING && value < FIRST_REFERENCE;
}
