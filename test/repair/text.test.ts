import { expect, test } from "vitest";
import { textAfter } from "../../src/repair/change.js";
import { filledSources } from "../../src/sketch/holes/write.js";
import { moduleText } from "../models.js";
import { problemOf } from "./problems.js";

const HEAD = "VARIABLES x, y\nvars == <<x, y>>\nInit == x = 0 /\\ y = 0\nNext == ";
const lines = (...items) => items.join("\n        ");

test.each([
  [lines("/\\ x ≠ 1 \\* why", "/\\ x' = y"), "y = 0", lines("/\\ x ≠ 1 \\* why", "/\\ y = 0", "/\\ x' = y")],
  ["x' = y", "y = 0", "y = 0 /\\ x' = y"],
  [lines("/\\ x' = 1", "/\\ y > 1"), "", "/\\ x' = 1"],
  ["y > 1 /\\ x' = 1", "", "x' = 1"],
  ["x  <  (y) /\\ x' = 1", "x <= y", "x  <=  (y) /\\ x' = 1"],
  ["x /= 1 /\\ x' = 1", "x # 1 \\/ y = 0", "(x /= 1 \\/ y = 0) /\\ x' = 1"],
  [
    lines("/\\ \\E i \\in {1} : \\* why", "      x = i", "/\\ x' = 1"),
    "\\A i \\in {1} : x = i",
    lines("/\\ \\A i \\in {1} : \\* why", "      x = i", "/\\ x' = 1"),
  ],
  [
    lines("/\\ \\/ x = 1", "   \\/ x = 2", "/\\ x' = 1"),
    "x = 1 \\/ y = 0 \\/ x = 2",
    lines("/\\ \\/ x = 1", "   \\/ y = 0", "   \\/ x = 2", "/\\ x' = 1"),
  ],
  [lines("/\\ x > 1", "/\\ UNCHANGED vars"), "y' = 1", lines("/\\ x > 1", "/\\ y' = 1", "/\\ UNCHANGED x")],
  ["x > 1 /\\ UNCHANGED <<x, y>>", "x' = x + 1", "x > 1 /\\ x' = x + 1 /\\ UNCHANGED y"],
])("in %j the change to %j keeps the rest of the text", (before, after, expected) => {
  const { modules, places, editSpace } = problemOf(HEAD + before);
  const changes = [2, 3, 4, 5, 6].flatMap((cost) => places.flatMap((place) => [...editSpace.changes(place, cost)]));
  const change = changes.find((it) => textAfter(it) === after);
  expect(filledSources(modules, [change])[0].text).toBe(moduleText(`EXTENDS Naturals\n${HEAD}${expected}`));
});
