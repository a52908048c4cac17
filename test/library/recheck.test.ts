import { expect, test } from "vitest";
import { synthesize } from "../../src/index.js";
import { moduleOf } from "./specs.js";

const FIRST = 'CHOOSE s \\in {"red", "blue"} : TRUE';

test.each([
  ["fails", `x # (${FIRST})`, { status: "error", diagnostics: [{ code: "choice-order" }] }],
  ["passes", `x # "green" /\\ (${FIRST}) # "green"`, { status: "solved", warnings: [{ code: "choice-order" }] }],
])("an answer that changes what a CHOOSE picks is checked from its text, where it %s", async (_, invariant, result) => {
  const body = `CONSTANT H\nVARIABLE x\nInit == x = "none"\nNext == x' = H\nInv == ${invariant}`;
  expect(
    await synthesize({
      spec: { text: moduleOf(body) },
      config: { text: "INIT Init NEXT Next INVARIANT Inv" },
      holes: { text: JSON.stringify({ holes: { H: { grammar: { E: ['"blue"'] } } } }) },
    }),
  ).toMatchObject(result);
});
