/** The CommunityModules, as their Java overrides have them. Folds go from the least element or key to the greatest. */
import { apply, domainOf, tupleOf } from "../../values/functions.js";
import { itemsOf } from "../../values/heap.js";
import { truthOf } from "../../values/scalars.js";
import { checkSetSize, elementsOf, setOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations, OperatorValue } from "../builtins.js";
import { positiveCountsOf } from "./bags.js";
import { sequenceItems, subsequence } from "./sequences.js";

export const FiniteSetsExt: Implementations<"FiniteSetsExt"> = {
  FoldSet: (op, base, set) => elementsOf(set).reduce((sofar, element) => op(element, sofar), base),
};

export const Functions: Implementations<"Functions"> = {
  FoldFunction: foldFunction,
  FoldFunctionOnSet: foldFunction,
};

export const SequencesExt: Implementations<"SequencesExt"> = {
  FoldSeq: foldFunction,
  AllSubSeqs: allSubsequences,
  SelectInSubSeq: (sequence, from, to, test) => {
    const at = sequenceItems(subsequence(sequence, from, to)).findIndex((item) => truthOf(test(item)));
    return at < 0 ? 0 : from + at;
  },
  SelectLastInSubSeq: (sequence, from, to, test) => {
    const at = sequenceItems(subsequence(sequence, from, to)).findLastIndex((item) => truthOf(test(item)));
    return at < 0 ? 0 : from + at;
  },
};

export const BagsExt: Implementations<"BagsExt"> = {
  FoldBag: (op, base, bag) => {
    let sofar = base;
    for (const [element, count] of positiveCountsOf(bag)) for (let i = 0; i < count; i++) sofar = op(sofar, element);
    return sofar;
  },
};

function foldFunction(op: OperatorValue, base: Value, fn: Value, keys = domainOf(fn)): Value {
  return elementsOf(keys).reduce((sofar, key) => op(apply(fn, key), sofar), base);
}

function allSubsequences(sequence: Value): Value {
  const found = new Set([tupleOf([])]);
  for (const item of sequenceItems(sequence)) {
    for (const shorter of [...found]) found.add(tupleOf([...itemsOf(shorter), item]));
    checkSetSize(found.size);
  }
  return setOf([...found]);
}
