/** Sets that are infinite or have over MAX_SET_SIZE elements. They answer membership, but cannot be listed. */
import { LimitError } from "../diagnostic.js";
import { fail } from "./error.js";
import { domainOf, isFunction } from "./functions.js";
import { cell, firstItem, itemAt, itemsOf, kindOf, lengthOf, MAX_SET_SIZE, SET, SYMBOLIC, TUPLE } from "./heap.js";
import { brief, Form } from "./inspect.js";
import { isModelValue, isString } from "./names.js";
import { checkTypeTags, equal, find, typeTagOf } from "./order.js";
import { expected, isInteger, numberOf } from "./scalars.js";
import type { Value } from "./value.js";

export function symbolic(form: number, ...operands: Value[]): Value {
  return cell(SYMBOLIC, [form, ...operands]);
}

export const NAT = symbolic(Form.nat);
export const INT = symbolic(Form.int);
export const REAL = symbolic(Form.real);
export const STRING = symbolic(Form.string);
export const ANY = symbolic(Form.any);

/** Whether the set is symbolic. Fails if it is no set. */
export function isSymbolic(set: Value): boolean {
  const kind = kindOf(set);
  return kind === SYMBOLIC || (kind !== SET && expected("a set", set));
}

/** The number of elements of a set that is about to be listed. */
export function sizeToList(set: Value): number {
  return kindOf(set) === SET ? lengthOf(set) : cannotList(set);
}

function cannotList(set: Value): never {
  if (sizeOf(set) === Number.POSITIVE_INFINITY) fail(() => `Cannot list the elements of ${brief(set)}.`);
  throw new LimitError("set-size", `${brief(set)} is over the limit of ${MAX_SET_SIZE} elements for listing a set.`);
}

/** The number of elements. Infinity means that the set is infinite, NaN that its size is unknown. */
export function sizeOf(set: Value): number {
  if (!isSymbolic(set)) return lengthOf(set);
  const [form, a, b] = itemsOf(set);
  switch (form) {
    case Form.subsets:
      return sizeOfProduct(2 ** sizeOf(a), [a]);
    case Form.functions:
      return sizeOf(b) === 1 ? 1 : sizeOfProduct(sizeOf(b) ** sizeOf(a), [a, b]);
    case Form.product: {
      const size = itemsOf(a).reduce((size, factor) => size * sizeOf(factor), 1);
      return sizeOfProduct(size, itemsOf(a));
    }
    case Form.interval:
      return numberOf(b) - numberOf(a) + 1;
    case Form.union:
      return isInfinite(a) || isInfinite(b) ? Number.POSITIVE_INFINITY : Number.NaN;
    case Form.difference:
      return isInfinite(a) && Number.isFinite(sizeOf(b)) ? Number.POSITIVE_INFINITY : Number.NaN;
    case Form.intersection:
      return Number.NaN;
    default:
      return Number.POSITIVE_INFINITY;
  }
}

function isInfinite(set: Value): boolean {
  return sizeOf(set) === Number.POSITIVE_INFINITY;
}

/** Keeps a finite size finite where floating point overflows. */
function sizeOfProduct(size: number, operands: readonly Value[]): number {
  return operands.some(isInfinite) ? size : Math.min(size, Number.MAX_VALUE);
}

/**
 * The next five say whether a value has the kind of a set's elements. As with `=`, only an untyped model value may be of
 * another kind: it is in no such set.
 */
export function fitsInteger(value: Value): boolean {
  return isInteger(value) || misfit("an integer", value);
}

function fitsString(value: Value): boolean {
  return isString(value) || misfit("a string", value);
}

export function fitsSet(value: Value): boolean {
  return kindOf(value) === SET || kindOf(value) === SYMBOLIC || misfit("a set", value);
}

export function fitsFunction(value: Value): boolean {
  return isFunction(value) || misfit("a function", value);
}

export function fitsSequence(value: Value): boolean {
  return fitsFunction(value) && kindOf(value) === TUPLE;
}

function misfit(what: string, value: Value): boolean {
  return (!isModelValue(value) || typeTagOf(value) !== undefined) && expected(`${what} as the element`, value);
}

export function contains(set: Value, value: Value): boolean {
  if (kindOf(set) !== SET) return containsSymbolic(set, value);
  const length = lengthOf(set);
  if (find(firstItem(set), length, value) >= 0) return true;
  if (length > 0) checkTypeTags(value, itemAt(set, length - 1));
  return false;
}

function containsSymbolic(set: Value, value: Value): boolean {
  if (kindOf(set) !== SYMBOLIC) expected("a set", set);
  const [form, a, b] = itemsOf(set);
  switch (form) {
    case Form.nat:
      return fitsInteger(value) && value >= 0;
    case Form.int:
    case Form.real:
      return fitsInteger(value);
    case Form.string:
      return fitsString(value);
    case Form.sequences:
      return fitsSequence(value) && itemsOf(value).every((item) => contains(a, item));
    case Form.subsets:
      return fitsSet(value) && isSubset(value, a);
    case Form.functions:
      return fitsFunction(value) && hasDomain(value, a) && itemsOf(value).every((item) => contains(b, item));
    case Form.product:
      return (
        fitsFunction(value) &&
        domainOf(value) === domainOf(a) &&
        itemsOf(value).every((item, i) => contains(itemAt(a, i), item))
      );
    case Form.interval:
      return fitsInteger(value) && numberOf(a) <= numberOf(value) && numberOf(value) <= numberOf(b);
    case Form.union:
      return contains(a, value) || contains(b, value);
    case Form.intersection:
      return contains(a, value) && contains(b, value);
    case Form.difference:
      return contains(a, value) && !contains(b, value);
    default:
      return true;
  }
}

export function hasDomain(fn: Value, domain: Value): boolean {
  return equal(domainOf(fn), domain);
}

export function isSubset(a: Value, b: Value): boolean {
  const size = sizeToList(a);
  if (size === 0) isSymbolic(b);
  for (let i = 0; i < size; i++) if (!contains(b, itemAt(a, i))) return false;
  return true;
}
