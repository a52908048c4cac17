/** The module SequencesExt. As in TLC, the operators on prefixes and replacements also take strings. */

import { tupleOf } from "../../values/functions.js";
import { itemsOf, lengthOf } from "../../values/heap.js";
import { isString, nameOf, stringValue } from "../../values/names.js";
import { equal } from "../../values/order.js";
import { booleanValue, expected, truthOf } from "../../values/scalars.js";
import { checkSetSize, EMPTY_SET, elementsOf, permutations, setOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";
import { sequenceItems, subsequence } from "../modules/sequences.js";
import { foldFunction } from "./folds.js";

type Test = (item: Value) => Value;

export const SequencesExt: Implementations<"SequencesExt"> = {
  SetToSeq: (set) => tupleOf(elementsOf(set)),
  SetToSeqs: (set) => setOf(itemsOf(permutations(set)).map((order) => tupleOf(itemsOf(order)))),
  Contains: (sequence, wanted) => booleanValue(sequenceItems(sequence).some((item) => equal(item, wanted))),
  IsPrefix: (start, whole) => booleanValue(standsAt(unitsIn(start, whole), unitsIn(whole, start), 0)),
  LongestCommonPrefix: (set) => {
    const [first, ...others] = set === EMPTY_SET ? expected("a set that is not empty", set) : elementsOf(set);
    const rows = others.map((other) => unitsIn(other, first));
    const end = unitsIn(first, first).findIndex((unit, i) =>
      rows.some((row) => i >= row.length || !equal(row[i], unit)),
    );
    return end < 0 ? first : subsequence(first, 1, end);
  },
  Suffixes: (sequence) =>
    setOf([...sequenceItems(sequence), 0].map((_, i) => subsequence(sequence, i + 1, lengthOf(sequence)))),
  AllSubSeqs: allSubsequences,
  SelectInSeq: (sequence, test) => firstIndex(sequence, test),
  SelectLastInSeq: (sequence, test) => lastIndex(sequence, test),
  SelectInSubSeq: (sequence, from, to, test) => shifted(firstIndex(subsequence(sequence, from, to), test), from),
  SelectLastInSubSeq: (sequence, from, to, test) => shifted(lastIndex(subsequence(sequence, from, to), test), from),
  RemoveFirst: (sequence, unwanted) => removeFirst(sequence, (item) => booleanValue(equal(item, unwanted))),
  RemoveFirstMatch: removeFirst,
  ReplaceFirstSubSeq: (by, part, whole) => replaced(by, part, whole, 1),
  ReplaceAllSubSeqs: (by, part, whole) => replaced(by, part, whole, Infinity),
  FoldSeq: foldFunction,
  FoldLeft: (op, base, sequence) => sequenceItems(sequence).reduce((sofar, item) => op(sofar, item), base),
  FoldRight: (op, sequence, base) => sequenceItems(sequence).reduceRight((sofar, item) => op(item, sofar), base),
  FoldLeftDomain: (op, base, sequence) => sequenceItems(sequence).reduce((sofar, _, i) => op(sofar, i + 1), base),
  FoldRightDomain: (op, sequence, base) => sequenceItems(sequence).reduceRight((sofar, _, i) => op(i + 1, sofar), base),
};

/** The items of a sequence, or if it and `peer` are strings, the codes of its characters. */
function unitsIn(value: Value, peer: Value): Value[] {
  if (!isString(value) || !isString(peer)) return sequenceItems(value);
  return nameOf(value)
    .split("")
    .map((character) => character.charCodeAt(0));
}

function standsAt(part: readonly Value[], whole: readonly Value[], at: number): boolean {
  return at + part.length <= whole.length && part.every((unit, i) => equal(unit, whole[at + i]));
}

/** An empty `part` stands before each item, and in an empty `whole`. */
function replaced(by: Value, part: Value, whole: Value, times: number): Value {
  const [replacement, sought, units] = [unitsIn(by, whole), unitsIn(part, whole), unitsIn(whole, part)];
  const result: Value[][] = [];
  for (let at = 0, left = times; at < Math.max(units.length, 1); ) {
    const isHere = left > 0 && standsAt(sought, units, at);
    if (isHere) result.push(replacement);
    if (isHere) left--;
    if (isHere && sought.length > 0) at += sought.length;
    else result.push(units.slice(at, ++at));
  }
  return isString(whole)
    ? stringValue(
        result
          .flat()
          .map((code) => String.fromCharCode(code))
          .join(""),
      )
    : tupleOf(result.flat());
}

function firstIndex(sequence: Value, test: Test): number {
  return sequenceItems(sequence).findIndex((item) => truthOf(test(item))) + 1;
}

function lastIndex(sequence: Value, test: Test): number {
  return sequenceItems(sequence).findLastIndex((item) => truthOf(test(item))) + 1;
}

function shifted(index: number, from: number): number {
  return index === 0 ? 0 : index + from - 1;
}

function removeFirst(sequence: Value, test: Test): Value {
  const index = firstIndex(sequence, test);
  return index === 0 ? sequence : tupleOf(itemsOf(sequence).toSpliced(index - 1, 1));
}

function allSubsequences(sequence: Value): Value {
  const found = new Set([tupleOf([])]);
  for (const item of sequenceItems(sequence)) {
    for (const shorter of [...found]) found.add(tupleOf([...itemsOf(shorter), item]));
    checkSetSize(found.size);
  }
  return setOf([...found]);
}
