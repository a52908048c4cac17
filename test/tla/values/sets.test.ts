import fc from "fast-check";
import { expect, test } from "vitest";
import { Group } from "../../../src/check/symmetry/group.js";
import { functionOf, tupleOf } from "../../../src/tla/values/functions.js";
import { itemsOf } from "../../../src/tla/values/heap.js";
import { modelValue } from "../../../src/tla/values/names.js";
import { compare } from "../../../src/tla/values/order.js";
import { integerValue } from "../../../src/tla/values/scalars.js";
import { difference, intersection, setOf, union, unionOfAll } from "../../../src/tla/values/sets.js";
import { contains } from "../../../src/tla/values/symbolic.js";

const nodes = ["a", "b", "c"].map(modelValue);
const node = fc.constantFrom(...nodes);
const integer = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer()).map(integerValue);
const element = fc.oneof(
  fc.tuple(node, integer).map(tupleOf),
  fc.tuple(node, integer, fc.array(node).map(setOf)).map(tupleOf),
  node,
);
const items = fc.array(element, { maxLength: 40, size: "max" });
const seeded = { seed: 1, numRuns: 200 };
const sorted = (values) => [...new Set(values)].sort(compare);

test("set operations agree with those on lists, and equal sets are identical", () => {
  const property = fc.property(items, items, (a, b) => {
    const [left, right] = [setOf([...a]), setOf([...b])];
    expect(itemsOf(left)).toEqual(sorted(a));
    expect(union(left, right)).toBe(setOf([...b, ...a]));
    expect(itemsOf(intersection(left, right))).toEqual(sorted(a.filter((item) => b.includes(item))));
    expect(itemsOf(difference(left, right))).toEqual(sorted(a.filter((item) => !b.includes(item))));
    expect(b.map((item) => contains(left, item))).toEqual(b.map((item) => a.includes(item)));
    expect(unionOfAll(setOf(a.map((item) => setOf([item]))))).toBe(left);
  });
  fc.assert(property, seeded);
});

test("all the images of a state have one canonical form, from which each comes back", () => {
  const [a, b, c] = nodes;
  const swap = (p, q) =>
    new Map([
      [p, q],
      [q, p],
    ]);
  const group = new Group([swap(a, b), swap(b, c)]);
  expect(group.size).toBe(6);
  const byNode = fc
    .tuple(element, element, element)
    .map((values) => functionOf(values.map((value, i) => [nodes[i], value])));
  const property = fc.property(fc.tuple(node, items.map(setOf), byNode), (state) => {
    const images = Array.from({ length: 6 }, (_, member) => state.map((value) => group.image(value, member)));
    const least = images.toSorted((p, q) => p.map((value, i) => value - q[i]).find((gap) => gap !== 0) ?? 0)[0];
    for (const image of images) {
      const canonical = new Int32Array(3);
      const back = group.inverse(group.canonizer.canonicalize(Int32Array.from(image), canonical));
      expect([...canonical]).toEqual(least);
      expect(least.map((value) => group.image(value, back))).toEqual(image);
    }
  });
  fc.assert(property, seeded);
});
