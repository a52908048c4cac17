import fc from "fast-check";
import { expect, test } from "vitest";
import { cheapestHittingSet } from "../../src/prove/infer/hitting-set.js";

const ITEMS = [0, 1, 2, 3, 4, 5, 6];

test("it costs as little as the cheapest of all subsets", () => {
  const items = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.subarray([0, 1, 2])), {
    minLength: 7,
    maxLength: 7,
  });
  const property = fc.property(items, fc.array(fc.subarray(ITEMS), { maxLength: 8 }), (all, sets) => {
    const sorted = all.toSorted(([a], [b]) => a - b);
    const [costs, variables] = [sorted.map(([cost]) => cost), sorted.map(([, own]) => own)];
    const missed = (chosen) => sets.find((set) => !set.some((it) => chosen.includes(it)));
    const costOf = (chosen) =>
      chosen.reduce((sum, it) => sum + costs[it], new Set(chosen.flatMap((it) => variables[it])).size);
    const subsets = Array.from({ length: 128 }, (_, mask) => ITEMS.filter((it) => (mask >> it) & 1));
    const least = Math.min(...subsets.filter((it) => !missed(it)).map(costOf));
    const found = cheapestHittingSet({ costs, variables, missed }, 12, Infinity);
    expect(found && [costOf(found), missed(found)]).toEqual(least > 12 ? undefined : [least, undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
