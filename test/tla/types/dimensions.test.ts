import { expect, test } from "vitest";
import { buildModel } from "../../../src/tla/model/model.js";
import { resolveExpression } from "../../../src/tla/semantics/expressions.js";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../../src/tla/semantics/spec.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { parseExpression } from "../../../src/tla/syntax/parse/parse.js";
import { Dimensions } from "../../../src/tla/types/dimensions.js";

const SPEC = `---- MODULE M ----
EXTENDS Naturals, Sequences
VARIABLES term, log, commit, box
Init == term = 0 /\\ log = <<>> /\\ commit = 0 /\\ box = [last |-> <<>>]
Next == /\\ term' = term + 1 /\\ log' = Append(log, [at |-> term]) /\\ commit' = Len(log)
        /\\ box' = [last |-> box]
====`;

test.each([
  ["log[commit].at = term", false],
  ["commit < Len(log)", false],
  ["term + 1 > 0", false],
  ["term = Len(log)", true],
  ["term > 2", true],
  ["term + log[1].at > term", true],
])("whether %s mixes dimensions: %s", (text, hasClash) => {
  const config = parseConfig({ file: "M.cfg", text: "INIT Init NEXT Next" });
  const model = buildModel(resolveSpec(loadModules({ file: "M.tla", text: SPEC }), config));
  const dimensions = new Dimensions(model);
  dimensions.of(
    resolveExpression(parseExpression({ source: { file: "", text }, start: 0, end: text.length }), model.spec.scope),
  );
  expect(dimensions.hasClash).toBe(hasClash);
});
