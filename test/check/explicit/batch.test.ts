import { expect, test } from "vitest";
import { Explorer } from "../../../src/check/explicit/explorer.js";
import { planFor } from "../../../src/check/explicit/plan.js";
import { Search } from "../../../src/check/explicit/search.js";
import { symmetryFor } from "../../../src/check/symmetry/choose.js";
import { modelOf } from "../../models.js";
import { randomModel } from "../sets/generator.js";

function searched(model, inBatches) {
  const plan = planFor(model);
  plan.dynamics.fill([]);
  const explorer = new Explorer(plan, symmetryFor(model, [], [], true)?.group);
  if (inBatches) explorer.takeStepsInBatches();
  const { kind, path, trace } = new Search(explorer, () => {}, undefined, false).run(Infinity);
  const { store, generated, taken } = explorer;
  return { kind, path: path ?? trace?.steps.map(({ state }) => state), states: store.size, generated, taken };
}

test("batches change nothing in the search of random models", () => {
  const kinds = new Set();
  for (let seed = 0; seed < 25; seed++) {
    const { body, cfg } = randomModel(seed);
    const model = modelOf(body, cfg);
    const plain = searched(model, false);
    expect(searched(model, true), body).toEqual(plain);
    kinds.add(plain.kind);
  }
  expect(kinds.size).toBeGreaterThan(2);
});

test.each([
  ["more steps than a batch holds", "x' \\in {x + 1, 0} /\\ y' \\in 0..99 /\\ x < 3", "TRUE", "complete"],
  ["a violation in a full batch", "x' = 1 /\\ y' \\in 0..99", "y # 30", "invariant"],
  [
    "a violation before an action that fails",
    "(x' = 1 /\\ y' = 1) \\/ (x' = 1 \\div x /\\ y' = 2)",
    "y # 1",
    "invariant",
  ],
  ["an action that fails after a step", "(x' = 1 /\\ y' = 1) \\/ (x' = 1 \\div x /\\ y' = 2)", "TRUE", "error"],
  ["an invariant that fails in a full batch", "x' = 1 /\\ y' \\in 0..99", "1 \\div (30 - y) >= 0", "error"],
])("batches change nothing with %s", (_, next, invariant, kind) => {
  const body = `EXTENDS Integers\nVARIABLES x, y\nInit == x = 0 /\\ y = 0\nNext == ${next}\nInv == x >= 0 /\\ (${invariant})`;
  const model = modelOf(body, "INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE");
  expect(searched(model, true)).toEqual({ ...searched(model, false), kind });
});
