/**
 * The Bags module. A bag is a function from its elements to their positive counts. On a function with a count of 0 or
 * less, each operator does what TLC's Java code does, which is not always what Bags.tla says.
 */
import {
  apply,
  domainOf,
  entriesOf,
  functionOf,
  functionOn,
  inDomain,
  isFunction,
  tupleOf,
} from "../../values/functions.js";
import { booleanValue, expected, integerValue, isInteger, numberOf } from "../../values/scalars.js";
import { elementsOf, interval, product, setOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";

type Counts = (readonly [element: Value, count: number])[];

export const Bags: Implementations<"Bags"> = {
  EmptyBag: tupleOf([]),
  IsABag: (bag) => booleanValue(isBag(bag)),
  BagToSet: domainOf,
  SetToBag: (set) => functionOn(set, elementsOf(set).fill(1)),
  BagUnion: (set) => {
    const bags = elementsOf(set);
    return bags.length === 1 ? bags[0] : sum(bags.flatMap(countsOf));
  },
  SubBag: subBags,
  BagCardinality: (bag) => integerValue(positiveCountsOf(bag).reduce((total, [, count]) => total + count, 0)),
  BagIn: (element, bag) => booleanValue(copiesIn(element, bag) > 0),
  "(+)": (a, b) => sum([...positiveCountsOf(a), ...positiveCountsOf(b)]),
  "(-)": (a, b) => sum(surplus(a, b)),
  "\\sqsubseteq": (a, b) => booleanValue(surplus(a, b).length === 0),
  CopiesIn: (element, bag) => integerValue(copiesIn(element, bag)),
  BagOfAll: (map, bag) => sum(countsOf(bag).map(([element, count]) => [map(element), count])),
};

function isBag(value: Value): boolean {
  return isFunction(value) && entriesOf(value).every(([, count]) => isInteger(count) && count > 0);
}

function countsOf(bag: Value): Counts {
  return entriesOf(bag).map(([element, count]) => [element, numberOf(count)]);
}

/** The counts of what must be a bag. */
export function positiveCountsOf(bag: Value): Counts {
  const counts = countsOf(bag);
  return counts.every(([, count]) => count > 0) ? counts : expected("a bag, whose counts are positive", bag);
}

/** Adds up the counts of each element. An element whose total is 0 stays. */
function sum(counts: Counts): Value {
  const totals = new Map<Value, number>();
  for (const [element, count] of counts) totals.set(element, (totals.get(element) ?? 0) + count);
  return functionOf([...totals].map(([element, total]) => [element, integerValue(total)]));
}

function copiesIn(element: Value, bag: Value): number {
  return inDomain(element, bag) ? numberOf(apply(bag, element)) : 0;
}

/** The elements of `a` of which it has more than `b`, and how many more. */
function surplus(a: Value, b: Value): Counts {
  if (!isFunction(b)) expected("a bag", b);
  return positive(countsOf(a).map(([element, count]) => [element, count - copiesIn(element, b)]));
}

function positive(counts: Counts): Counts {
  return counts.filter(([, count]) => count > 0);
}

function subBags(bag: Value): Value {
  const choices = functionOf(positiveCountsOf(bag).map(([element, count]) => [element, interval(0, count)]));
  return setOf(elementsOf(product(choices)).map((counts) => sum(positive(countsOf(counts)))));
}
