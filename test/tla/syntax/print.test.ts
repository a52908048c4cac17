import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { printExpression } from "../../../src/tla/syntax/print.js";
import { sameTree } from "../../../src/tla/syntax/tree.js";
import { expressionOf } from "./text.js";
import { trees } from "./trees.js";

describe("printExpression", () => {
  it.each([
    "x \\cup {n}",
    "1..N",
    "[f EXCEPT ![i] = 0, !.a[1, 2] = @ + 1]",
    "\\A x, y \\in S, <<a, b>> \\in T : x' # y",
    "[][A]_<<x, y>> /\\ WF_I!v(A) /\\ []<><<A>>_(x + y)",
    "a - (b - c)",
    "(a /\\ b) \\/ c",
    "(A \\X B) \\X C",
    "a * (-b)",
    "- -a",
    "(IF a THEN b ELSE c) + 1",
    "1 + IF a THEN b ELSE c",
    "CASE a -> (CASE b -> c) [] d -> e [] OTHER -> f",
    "{(x \\in S) : x \\in T}",
    "[(x \\in S)]_x",
    "{x \\in S}",
    "[A]_(f(x))",
    "ENABLED (f')[x]",
    "F( +, LAMBDA a, b : a )",
    "LET RECURSIVE f(_) f(g(_), _ + _) == 1 a ++ b == 2 h[x \\in S] == 3 I == INSTANCE M WITH a <- 1 IN I!b!<<!(1)",
    '"a\\"b\\\\c\\n"',
  ])("keeps %s", (text) => {
    expect(printExpression(expressionOf(text))).toBe(text);
  });

  it.each([
    ["((a + (b * c)))", "a + b * c"],
    ["(a - b) - c", "a - b - c"],
    ["a /\\ (b /\\ c)", "a /\\ b /\\ c"],
    ["/\\ a\n/\\ \\/ b\n   \\/ c", "a /\\ (b \\/ c)"],
    ["~(a = b)", "~a = b"],
    ["∀ x ∈ ℕ : ⟨x⟩ ≠ \\hFF", "\\A x \\in Nat : <<x>> # 255"],
    ["+(1, 2) * .5", "(1 + 2) * 0.5"],
  ])("prints %j as %s", (text, printed) => {
    expect(printExpression(expressionOf(text))).toBe(printed);
  });

  it("prints any tree so that it parses back", () => {
    const parsesBack = (tree) => sameTree(expressionOf(printExpression(tree)), tree);
    fc.assert(fc.property(trees, parsesBack), { seed: 1, numRuns: 1000 });
  });

  it("prints a long chain", () => {
    const text = Array(20_000).fill("a").join(" + ");
    expect(printExpression(expressionOf(text))).toBe(text);
  });
});
