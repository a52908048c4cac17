import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Evaluator } from "../../src/tla/eval/evaluator.js";
import { buildModel } from "../../src/tla/model/model.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../src/tla/semantics/spec.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { summary, verify } from "../models.js";

function source(name, more = "") {
  const file = `protocols/fallback-chain/${name}`;
  return { file, text: readFileSync(file, "utf8") + more };
}

const modules = loadModules(source("Bugs.tla"));

async function verdictOn(config, more = "") {
  const spec = resolveSpec(modules, parseConfig(source(config, more)));
  return summary(await verify(buildModel(spec, { evaluator: new Evaluator(spec, true) })));
}

test.each([
  ["fallback-chain.cfg", "ok 266"],
  ["1x2.cfg", "ok 4040"],
])("the fallback chain holds under %s", async (config, verdict) => {
  expect(await verdictOn(config)).toBe(verdict);
});

test("it also holds if the mail that nobody reads is kept", async () => {
  expect(await verdictOn("fallback-chain.cfg", "CONSTANT StillRead <- AlwaysRead")).toBe("ok 430");
});

test.each([
  ["no-give-up", "deadlock"],
  ["ignore-ids", "ok 302"],
  ["ignore-ids-1x2", "invariant D1"],
  ["no-legacy-deadline", "deadlock"],
  ["skip-legacy", "invariant S3"],
  ["timeout-clean", "invariant D2"],
  ["timeout-mal", "invariant S1"],
  ["late-enforcement", "invariant S2"],
])("the seeded bug %s gives %s", async (bug, verdict) => {
  expect(await verdictOn(`bugs/${bug}.cfg`)).toBe(verdict);
});
