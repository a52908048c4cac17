import { expect, test } from "vitest";
import { inputsOf } from "../../tools/harness/scythe.js";
import { moduleText } from "../models.js";
import { outcomeWith } from "./parallel.js";
import { randomModel } from "./random/wide-generator.js";

const inputs = (body, cfg, more = {}) => ({
  ...inputsOf({ "M.tla": moduleText(`EXTENDS Integers, Sequences, FiniteSets, TLC\n${body}`), "M.cfg": cfg }),
  ...more,
});

test("random models give the same verdict, count, warnings and traces with helpers", async () => {
  for (let seed = 0; seed < 25; seed++) {
    const options = inputsOf(randomModel(seed).files);
    expect(await outcomeWith(options, 3, 1 + (seed % 3)), `seed ${seed}`).toEqual(await outcomeWith(options, 1));
  }
});

test.each([
  [
    "strings that the search makes keep their order",
    inputs(
      `VARIABLES s, n\nInit == s = {"q"} /\\ n = 0\nNext == n < 4 /\\ n' = n + 1 /\\ \\E t \\in s, c \\in {"z", "y"} : s' = s \\cup {t \\o c}\nShort == \\A t \\in s : Len(t) < 5`,
      "INIT Init NEXT Next INVARIANT Short CHECK_DEADLOCK FALSE",
    ),
    "violated",
  ],
  [
    "the table of values grows while helpers make them",
    inputs(
      `VARIABLES x, y\nInit == x \\in 1..40 /\\ y = 0\nNext == y = 0 /\\ x' = x /\\ y' = Cardinality({<<x, i, j>> : i, j \\in 1..90})`,
      "INIT Init NEXT Next CHECK_DEADLOCK FALSE",
    ),
    "ok",
  ],
  [
    "what the spec prints comes once, and in order",
    inputs(
      `VARIABLE x\nInit == x \\in 0..9\nNext == x < 90 /\\ x' = x + 10 /\\ (x % 7 # 0 \\/ PrintT(x))`,
      "INIT Init NEXT Next CHECK_DEADLOCK FALSE",
    ),
    "ok",
  ],
  [
    "a witness is the first in order, under a VIEW too",
    inputs(
      `VARIABLES x, y\nInit == x = 0 /\\ y = 0\nNext == \\E d \\in 1..3 : x' = (x + d) % 50 /\\ y' = y + d * d\nV == x`,
      "INIT Init NEXT Next VIEW V",
      { reach: ["x = 31", "y % 7 = 6 /\\ x > 9"] },
    ),
    "ok",
  ],
])("%s", async (_, options, status) => {
  const shared = await outcomeWith(options, 3, 2);
  expect(shared.status).toBe(status);
  expect(shared).toEqual(await outcomeWith(options, 1));
});
