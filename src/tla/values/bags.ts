/** The Bags module. A bag is a function from its elements to their positive counts. */
import { apply, entriesOf, functionOf, functionOn, inDomain, isFunction } from "./functions.js";
import { integerValue, isInteger, numberOf } from "./scalars.js";
import { elementsOf, interval, product, setOf } from "./sets.js";
import type { Value } from "./value.js";

function bagOf(counts: Iterable<readonly [Value, number]>): Value {
  const totals = new Map<Value, number>();
  for (const [element, count] of counts) totals.set(element, (totals.get(element) ?? 0) + count);
  return functionOf([...totals].filter(([, n]) => n > 0).map(([element, n]) => [element, integerValue(n)]));
}

function countsOf(bag: Value): [Value, number][] {
  return entriesOf(bag).map(([element, count]) => [element, numberOf(count)]);
}

export function isBag(value: Value): boolean {
  return isFunction(value) && entriesOf(value).every(([, count]) => isInteger(count) && count > 0);
}

export function setToBag(set: Value): Value {
  return functionOn(set, elementsOf(set).fill(1));
}

export function copiesIn(element: Value, bag: Value): Value {
  return inDomain(element, bag) ? apply(bag, element) : 0;
}

export function bagSum(bags: readonly Value[]): Value {
  return bagOf(bags.flatMap(countsOf));
}

export function bagDifference(a: Value, b: Value): Value {
  return bagOf([...countsOf(a), ...countsOf(b).map(([element, count]) => [element, -count] as const)]);
}

export function isSubBag(a: Value, b: Value): boolean {
  return countsOf(a).every(([element, count]) => count <= numberOf(copiesIn(element, b)));
}

export function subBags(bag: Value): Value {
  const choices = functionOf(entriesOf(bag).map(([element, count]) => [element, interval(0, count)]));
  return setOf(elementsOf(product(choices)).map((counts) => bagOf(countsOf(counts))));
}

export function mapBag(f: (element: Value) => Value, bag: Value): Value {
  return bagOf(countsOf(bag).map(([element, count]) => [f(element), count]));
}

export function bagCardinality(bag: Value): Value {
  return integerValue(countsOf(bag).reduce((sum, [, count]) => sum + count, 0));
}
