import { describe, expect, test } from "vitest";
import { LimitError } from "../../../src/tla/diagnostic.js";
import { modelOf, refusal, valueIn } from "../../models.js";
import { CONFIG, PRELUDE, VALUES } from "./expressions.js";

describe.each([
  ["with memos", false],
  ["plainly", true],
])("evaluating %s", (_, plain) => {
  const model = modelOf(PRELUDE, CONFIG, { plain });

  test.each(VALUES)("%s is %s", (expression, value) => {
    expect(valueIn(model, expression)).toBe(value);
  });

  test.each([
    ['1 = "x"', 1, 'Cannot compare 1 with "x"'],
    ['<<1>> # <<"x">>', 1, 'Cannot compare 1 with "x"'],
    ["1 + (<<1>>[2])", 6, "2 is not in the domain of <<1>>"],
    ["fib[-1]", undefined, "-1 is not in the domain"],
    ["2147483647 + 1", 1, "outside the range of integers"],
    ["65536 * 65536", 1, "outside the range of integers"],
    ["1 + Head(<<>>)", 5, "Head of the empty sequence"],
    ["CHOOSE n \\in 1..3 : n > 3", 1, "No element"],
    ["CASE FALSE -> 1", 1, "No arm"],
    ["\\E n \\in Nat : n = 1", 10, "Cannot list the elements of Nat"],
    ["TRUE /\\ 3", 9, "Expected TRUE or FALSE"],
    ["CHOOSE n : n \\notin Node", 1, "CHOOSE without a set"],
    ["(4 :> 0) (+) (5 :> 1)", undefined, "Expected a bag"],
    ["BagCardinality(4 :> 0)", 1, "Expected a bag"],
    ["ToJsonObject(3)", 1, "Expected a function"],
    ["TLCSet(-1, 0)", 1, "Expected a register"],
    ["T_a = U_a", 1, "Cannot compare T_a with U_a"],
    ["1 # T_a", 1, "Cannot compare 1 with T_a"],
    ["U_a \\in {T_a} \\cup {T_b}", 1, "Cannot compare U_a"],
    ["T_a \\in Nat", 1, "Expected an integer"],
    ["1.5", 1, "a real number"],
  ])("%s has no value", async (expression, column, message) => {
    const diagnostic = await refusal(() => valueIn(model, expression));
    expect(diagnostic.message).toContain(message);
    if (column !== undefined) expect(diagnostic.column).toBe(column);
  });

  test("a set that is too large to list is a limit, not an error", () => {
    expect(() => valueIn(model, "{s : s \\in SUBSET (1..40)} = {}")).toThrow(LimitError);
  });
});

test("a constant that picks at random has one value", () => {
  const model = modelOf("EXTENDS TLC, Naturals\nPick == [i \\in 1..9 |-> RandomElement(1..1000)]", "");
  expect(valueIn(model, "Pick = Pick /\\ \\A i \\in 1..9 : Pick[i] = Pick[i]")).toBe("TRUE");
});

test("a recursive function does not compute an item twice", () => {
  const body =
    "EXTENDS Naturals\nPaths(k) == LET f[n \\in Nat] == IF n = 0 THEN k ELSE (f[n - 1] + f[n - 1]) % 7 IN f[200]";
  expect(valueIn(modelOf(body, ""), "{Paths(i + 1) : i \\in {0}}")).toBe("{4}");
});

test("no text of the user's runs as code", () => {
  const model = modelOf('constructor == "\\"); throw 1; (\\""\n__proto__ == [toString |-> constructor]', "");
  expect(valueIn(model, "__proto__.toString")).toBe('"\\"); throw 1; (\\""');
});
