import { expect, test } from "vitest";
import { changesBetween } from "../../src/results/changes.js";
import { itfValue } from "../../src/results/itf.js";
import { buildModel } from "../../src/tla/model/model.js";
import { resolveExpression } from "../../src/tla/semantics/expressions.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../src/tla/semantics/spec.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { parseExpression } from "../../src/tla/syntax/parse/parse.js";

const modules = loadModules({ file: "A.tla", text: "---- MODULE A ----\nEXTENDS Integers, TLC\nCONSTANTS a, b\n====" });
const config = parseConfig({ file: "A.cfg", text: "CONSTANTS a = a b = b" });
const { spec, evaluator } = buildModel(resolveSpec(modules, config));

function evaluate(text) {
  const node = parseExpression({ source: { file: "value", text }, start: 0, end: text.length });
  return evaluator.evaluate(resolveExpression(node, spec.scope));
}

test.each([
  ["-3", { "#bigint": "-3" }],
  ['<<TRUE, "s", a>>', [true, "s", "a"]],
  ["{a, b}", { "#set": ["a", "b"] }],
  ["[f |-> {}]", { f: { "#set": [] } }],
  ["a :> FALSE", { "#map": [["a", false]] }],
  ["Nat", { "#unserializable": "Nat" }],
])("%s in ITF", (text, itf) => {
  expect(itfValue(evaluate(text))).toEqual(itf);
});

test.each([
  ["{1}", "{1}", []],
  ["{1}", "{1, 2}", ["v = {1, 2}"]],
  ["a :> 0 @@ b :> 0", "a :> 0 @@ b :> 1", ["v[b] = 1"]],
  ["a :> [f |-> 0, g |-> <<1, 2>>]", "a :> [f |-> 0, g |-> <<1, 3>>]", ["v[a].g[2] = 3"]],
  ["<<1, 2>>", "<<2, 1>>", ["v = <<2, 1>>"]],
  ["<<1, 2>>", "<<1>>", ["v = <<1>>"]],
  ["<<1>>", "<<>>", ["v = <<>>"]],
  ["a :> 0", "b :> 0", ["v = (b :> 0)"]],
])("from %s to %s shows %j", (before, after, shown) => {
  const changes = changesBetween(new Map([["v", evaluate(before)]]), new Map([["v", evaluate(after)]]));
  expect(changes.map(({ path, value }) => `${path} = ${value}`)).toEqual(shown);
});
