/** The modules Functions, FiniteSetsExt and BagsExt. Folds go from the least element or key to the greatest. */

import { apply, domainOf, entriesOf, functionOf, isFunction } from "../../values/functions.js";
import { itemsOf, lengthOf } from "../../values/heap.js";
import { booleanValue, expected, integerValue, numberOf, truthOf } from "../../values/scalars.js";
import { cardinality, checkSetSize, elementsOf, orderedSet, subsetsOfSize } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations, OperatorValue } from "../builtins.js";
import { invoke } from "../context.js";
import { value } from "../expressions.js";
import { positiveCountsOf } from "../modules/bags.js";
import { binomial } from "./numbers.js";

export const Functions: Implementations<"Functions"> = {
  IsInjective: {
    // TLC takes `[a : 1, b : 2]` for a record here, and the module's own tests rely on that.
    emit: ({ args: [fn], span }, cx) => {
      const operand = fn.kind === "builtin" && fn.name === "[:]" ? { ...fn, name: "[|->]" } : fn;
      return invoke(cx, span, isInjective, value(operand, cx));
    },
  },
  AntiFunction: (fn) =>
    functionOf(
      new Map(
        entriesOf(fn)
          .map(([key, item]) => [item, key] as const)
          .reverse(),
      ),
    ),
  FoldFunction: foldFunction,
  FoldFunctionOnSet: (op, base, fn, keys) => {
    domainOf(fn);
    return elementsOf(keys).reduce((sofar, key) => op(apply(fn, key), sofar), base);
  },
  SumFunction: (fn) => integerValue(valuesIn(fn).reduce((sum, item) => sum + numberOf(item), 0)),
};

export const FiniteSetsExt: Implementations<"FiniteSetsExt"> = {
  FoldSet: (op, base, set) => elementsOf(set).reduce((sofar, element) => op(element, sofar), base),
  Quantify: (set, test) => elementsOf(set).filter((element) => truthOf(test(element))).length,
  kSubset: (size, set) => {
    checkSetSize(size >= 0 ? binomial(cardinality(set), size) : numberOf(size));
    return orderedSet(subsetsOfSize(elementsOf(set), numberOf(size)));
  },
};

export const BagsExt: Implementations<"BagsExt"> = {
  FoldBag: (op, base, bag) => {
    let sofar = base;
    for (const [element, count] of positiveCountsOf(bag)) for (let i = 0; i < count; i++) sofar = op(sofar, element);
    return sofar;
  },
};

function isInjective(fn: Value): Value {
  return booleanValue(new Set(valuesIn(fn)).size === lengthOf(fn));
}

function valuesIn(fn: Value): Value[] {
  return isFunction(fn) ? itemsOf(fn) : expected("a function", fn);
}

export function foldFunction(op: OperatorValue, base: Value, fn: Value): Value {
  return valuesIn(fn).reduce((sofar, item) => op(item, sofar), base);
}
