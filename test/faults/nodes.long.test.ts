import { expect, test } from "vitest";
import { repair, synthesize } from "../../src/index.js";
import { inputs, SEARCHES } from "./node-protocols.js";

test("a sketch gets another answer when nodes restart", async () => {
  const options = { ...inputs(SEARCHES.sketch), holes: { text: SEARCHES.sketch.holes } };
  expect((await synthesize(options)).holes).toEqual({ MayVote: "~voted[n]" });
  expect((await synthesize({ ...options, faults: ["restart"], volatile: ["voted"] })).holes).toEqual({
    MayVote: "ballot[n] = {}",
  });
});

test("a spec that passes is repaired when nodes crash", async () => {
  expect((await repair(inputs(SEARCHES.waiting))).status).toBe("already-correct");
  const result = await repair({ ...inputs(SEARCHES.waiting), faults: ["crash"] });
  expect(result.status).toBe("repaired");
  expect(result.diff).toMatch(/^\+Finish\(n\)/m);
});
