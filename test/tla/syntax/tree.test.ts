import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/tla/source.js";
import { printExpression } from "../../../src/tla/syntax/print.js";
import { childrenOf, mapChildren, sameTree } from "../../../src/tla/syntax/tree.js";
import { expressionOf } from "./text.js";

describe("childrenOf and mapChildren", () => {
  it.each([
    "{1 : x \\in 2, y \\in 3}",
    "[1 EXCEPT ![2].a = 3]",
    "LET f[x \\in 1] == 2 IN 3",
    "CASE 1 -> 2 [] OTHER -> 3",
    "I(1)!F(2, 3)",
  ])("go through %s in the order of the text", (text) => {
    const expr = expressionOf(text);
    expect(childrenOf(expr).map(({ span }) => textOf(span))).toEqual(["1", "2", "3"]);
    expect(printExpression(mapChildren(expr, () => expressionOf("0")))).toBe(text.replace(/\d/g, "0"));
  });
});

describe("sameTree", () => {
  it.each([
    ["(a) + ((b))", "a+b", true],
    ["/\\ a\n/\\ b /\\ c", "a /\\ (b /\\ c)", true],
    ["\\/ a", "a", true],
    ["a /\\ b", "b /\\ a", false],
    ["a /\\ b", "a \\/ b", false],
    ["a + (b + c)", "a + b + c", false],
    ["(A \\X B) \\X C", "A \\X B \\X C", false],
    ["{a}", "{a, a}", false],
    ["\\E <<x>> \\in S : x", "\\E x \\in S : x", false],
    ["[span |-> 1]", "[kind |-> 1]", false],
  ])("compares %j with %j", (a, b, same) => {
    expect(sameTree(expressionOf(a), expressionOf(b))).toBe(same);
  });
});
