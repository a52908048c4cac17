import { expect, test } from "vitest";
import { InputError } from "../../../src/tla/diagnostic.js";
import { buildModel } from "../../../src/tla/model/model.js";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../../src/tla/semantics/spec.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { ModelTypes } from "../../../src/tla/types/model-types.js";
import { formatType, parseType } from "../../../src/tla/types/notation.js";
import { contradicts } from "../../../src/tla/types/type.js";

const parse = (text: string) => parseType(text, (start, end) => ({ source: { file: "type", text }, start, end }));

test.each(["Set(<<NODE, Int>>)", "NODE -> Seq(Str) -> Bool", "(Int -> Int) -> a", "{ to: NODE, body: Set(Int) }"])(
  "%s is written as it is read",
  (text) => expect(formatType(parse(text))).toBe(text),
);

test.each(["", "Set", "Set(Int", "Node", "<<>>", "{ a Int }", "Int Int", "(".repeat(50_000)])(
  "bad notation %# is refused",
  (text) => expect(() => parse(text)).toThrow(InputError),
);

test.each([
  ["Set(NODE)", "Set(Str)", false],
  ["Set(NODE)", "Set(Int)", true],
  ["Seq(Int)", "<<Int, Int>>", false],
  ["<<Int, Int>>", "<<Int>>", true],
  ["NODE -> Int", "Seq(Int)", true],
  ["{ a: Int }", "{ b: Str }", false],
  ["{ a: Int }", "{ a: Str }", true],
])("whether %s rules out %s", (declared, actual, expected) => {
  expect(contradicts(parse(declared), parse(actual))).toBe(expected);
});

test.each([
  ["{}", "\\E n \\in Node : x' = x \\cup {n}", "Set(NODE)"],
  ["[n \\in Node |-> <<>>]", "\\E n \\in Node : x' = [x EXCEPT ![n] = Append(@, 1)]", "NODE -> Seq(Int)"],
  ["Nil", "x' \\in Node", "NODE"],
  ["Nil", "x' = 1", "a"],
  ["{}", "x' = {x}", "Set(Set(Set(Set(Set(a)))))"],
  ["{[a |-> 1]}", "x' = {[b |-> TRUE]}", "Set({ a: Int, b: Bool })"],
  ["{}", "(\\E m \\in x : m[1] > 0 /\\ m[2]) \\/ x' = {<<1, TRUE>>}", "Set(<<Int, Bool>>)"],
  ["<<Id(1), Id({TRUE})>>", "UNCHANGED x", "<<Int, Set(Bool)>>"],
  ["Sum({1})", "UNCHANGED x", "Int"],
  ["Apply(LAMBDA v : {v}, 1)", "UNCHANGED x", "Set(Int)"],
])("x = %s with %s has the type %s", (init, next, type) => {
  const text = `---- MODULE M ----
EXTENDS Integers, Sequences
CONSTANTS Node, Nil
VARIABLE x
Id(v) == v
Apply(F(_), v) == F(v)
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET e == CHOOSE e \\in S : TRUE IN e + Sum(S \\ {e})
Init == x = ${init}
Next == ${next}
====`;
  const config = parseConfig({ file: "M.cfg", text: "INIT Init NEXT Next CONSTANTS Node = {a, b} Nil = Nil" });
  const model = buildModel(resolveSpec(loadModules({ file: "M.tla", text }), config));
  expect(formatType(new ModelTypes(model).variable(0))).toBe(type);
});
