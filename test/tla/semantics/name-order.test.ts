import { expect, test } from "vitest";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { adoptOrder, hasOrderInForce, nameOrder, pinningLine } from "../../../src/tla/semantics/name-order.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { modelOf, valueIn } from "../../models.js";

const sourceOf = (name, body) => ({ file: `${name}.tla`, text: `---- MODULE ${name} ----\n${body}\n====` });

function inputOf(body, cfg = "", others = {}) {
  const sources = Object.entries(others).map(([name, text]) => sourceOf(name, text));
  return [loadModules(sourceOf("M", body), { sources }), parseConfig({ file: "M.cfg", text: cfg })] as const;
}

const orderOf = (input, names) => nameOrder(input[0], input[1]).filter((name) => names.split(" ").includes(name));

test.each([
  ["names come before literals", 'A == {"up", "down"}\ndown == 1', "", {}, "down up"],
  ["so do fields", 'A == <<"up", "down">>\nB == [down |-> 1, up |-> 2]', "", {}, "down up"],
  ["and keywords", 'A == {"OUT", "IN"}\nB == LET c == 1 IN c', "", {}, "IN OUT"],
  ["and numerals", 'A == {"7", "8"}\nB == 8', "", {}, "8 7"],
  ["and symbols, used or not", 'A == {"+", "*", "TRUE", "FALSE"}', "", {}, "FALSE TRUE * +"],
  ["the cfg comes first", 'A == up\nB == "TRUE"', 'CONSTANT C = {TRUE, "down", left}', {}, "down left TRUE up"],
  ["standard modules have names", 'EXTENDS Naturals\nA == {"c", "b", "a"}', "", {}, "a b c"],
  ["also those that they use", 'EXTENDS FiniteSets\nA == {"c", "t", "b", "x"}', "", {}, "x b t c"],
  ["a set is analysed before its image", 'A == {"up" : v \\in {"down"}}', "", {}, "down up"],
  ["proofs count", 'THEOREM TRUE\n<1>1. "down" = "down"\n<1> QED\nA == {"up", "down"}', "", {}, "down up"],
  ["the root's names are first", "EXTENDS N\nup == 1", "", { N: "down == 1" }, "up down"],
  ["the root's literals are last", 'EXTENDS N\nA == "up"', "", { N: 'B == "down"' }, "down up"],
  [
    "what is extended is read before what is instantiated",
    "EXTENDS N, O\nI == INSTANCE P",
    "",
    { N: "EXTENDS Q\nn1 == 1\nJ == INSTANCE R", O: "o1 == 1", P: "p1 == 1", Q: "q1 == 1", R: "r1 == 1" },
    "n1 o1 q1 p1 r1",
  ],
])("%s", (_, body, cfg, others, order) => {
  expect(orderOf(inputOf(body, cfg, others), order).join(" ")).toBe(order);
});

test("CHOOSE goes by that order", () => {
  const model = modelOf('First == CHOOSE k \\in {"Ask", "Tell"} : TRUE\nTell == TRUE', "");
  expect(valueIn(model, "First")).toBe('"Tell"');
});

test("another text or cfg has the order in force only if its values come in the same order", () => {
  const body = 'CONSTANT S\nA == {"ebb", "flow"}';
  adoptOrder(...inputOf(body, "CONSTANT S = {sun, moon}"));
  expect(hasOrderInForce(...inputOf(`B == "ebb"\n${body}`, "CONSTANT S = {sun, moon}"))).toBe(true);
  expect(hasOrderInForce(...inputOf(`B == "flow"\n${body}`, "CONSTANT S = {sun, moon}"))).toBe(false);
  expect(hasOrderInForce(...inputOf(body, "CONSTANT S = {moon, sun}"))).toBe(false);
  expect(hasOrderInForce(...inputOf(body, "CONSTANT S = {moon, sun}"), new Set(["ebb", "flow"]))).toBe(true);
});

test("the pinning line gives another root module the order in force", () => {
  const body = 'A == {"hill", "dale", "a\\"b"}\nB == [moor |-> 1]';
  const input = inputOf(body);
  adoptOrder(...input);
  const wrapped = (cfg) => orderOf(inputOf("EXTENDS N\ndale == 1", cfg, { N: body }), "hill dale moor");
  expect(wrapped("")).toEqual(["dale", "moor", "hill"]);
  expect(wrapped(pinningLine(...input))).toEqual(["moor", "hill", "dale"]);
});
