import { expect, test } from "vitest";
import { lassoOf, violatedProperty } from "../../../src/tla/model/lasso.js";
import { modelOf } from "../../models.js";

/** `behaviour` lists the values of n, with a bar before the cycle. */
function violates(behaviour, property, fairness = "TRUE") {
  const body = `EXTENDS Integers\nVARIABLE n\nLeave == n = 1 /\\ n' = 9
Spec == n = 0 /\\ [][n' \\in 0..9]_n /\\ ${fairness}\nLive == ~~(${property})`;
  const model = modelOf(body, "SPECIFICATION Spec PROPERTY Live");
  const [prefix, cycle] = behaviour.split("|").map((part) => [...part].map((digit) => [Number(digit)]));
  return violatedProperty(model, lassoOf([...prefix, ...cycle], prefix.length, model.evaluator)) !== undefined;
}

test.each([
  ["0|12", "<>(n = 0)", true],
  ["0|12", "[]<>(n = 0)", false],
  ["0|12", "[]<>(n = 1)", true],
  ["0|12", "<>[](n > 0)", true],
  ["0|12", "<>[](n = 2)", false],
  ["0|12", "n = 2 ~> n = 1", true],
  ["01|2", "n = 2 ~> n = 1", false],
  ["0|12", "[]<><<n' < n>>_n", true],
  ["01|2", "[]<><<n' >= n>>_n", false],
  ["0|12", "WF_n(Leave)", true],
  ["0|12", "SF_n(Leave)", false],
  ["0|1", "WF_n(Leave)", false],
  ["0|19", "SF_n(Leave)", true],
  ["0|12", "~SF_n(Leave)", true],
])("on %s, %s is %s", (behaviour, property, holds) => {
  expect(violates(behaviour, property)).toBe(!holds);
});

test("a lasso that is not fair violates nothing", () => {
  expect(["WF_n(Leave)", "SF_n(Leave)"].map((it) => violates("0|12", "<>(n = 9)", it))).toEqual([true, false]);
});
