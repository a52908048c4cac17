import { expect, test } from "vitest";
import { tupleOf } from "../../../src/tla/values/functions.js";
import { brief, formatUpTo, formatValue, nodeCount } from "../../../src/tla/values/inspect.js";
import { interval, subsets } from "../../../src/tla/values/sets.js";

test("a text that is cut still closes its brackets", () => {
  const sets = subsets(interval(1, 3));
  expect(formatUpTo(sets, 28)).toBe("{{}, {1}, {2}, {3}, {1, ...}, ...}");
  expect(formatUpTo(sets, 1000)).toBe(formatValue(sets));
});

test("the start of a value of 2^60 nodes is printed and counted", () => {
  let tree = 0;
  for (let depth = 0; depth < 60; depth++) tree = tupleOf([tree, tree]);
  expect(brief(tree)).toHaveLength(200);
  expect(nodeCount(tree, 1000)).toBeGreaterThan(1000);
  expect(nodeCount(tupleOf([1, interval(1, 2)]), 1000)).toBe(5);
});
