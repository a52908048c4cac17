import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/tla/diagnostic.js";
import { textOf } from "../../../src/tla/source.js";
import { SYMBOLS } from "../../../src/tla/syntax/operators.js";
import { parseExpression, parseModule } from "../../../src/tla/syntax/parse/parse.js";
import { WORDS } from "../../../src/tla/syntax/parse/vocabulary.js";
import { childrenOf, sameTree } from "../../../src/tla/syntax/tree.js";
import { expressionOf, inModule, moduleOf, refusalOf, sourceOf } from "./text.js";

describe("parseExpression", () => {
  it.each([
    ["a + b * c - d", "a + ((b * c) - d)"],
    ["a - b - c", "(a - b) - c"],
    ["-a * b + c", "(-(a * b)) + c"],
    ["~a = b /\\ c => d", "((~(a = b)) /\\ c) => d"],
    ["SUBSET S \\cup T", "(SUBSET S) \\cup T"],
    ["a + f'[x].y'", "a + ((((f')[x]).y)')"],
    ["a /\\ \\E x : b \\/ c", "a /\\ (\\E x : (b \\/ c))"],
    ["CASE a -> CASE b -> c [] OTHER -> d [] e -> []f", "CASE a -> (CASE b -> c [] OTHER -> d) [] e -> ([]f)"],
    ["-(1, 2) + -(\\E x, y : x)", "(1 - 2) + (-(\\E x, y : x))"],
    ["S\\T \\inU", "(S \\ T) \\in U"],
    ["\\b101 + \\o17 + \\HfF", "5 + 15 + 255"],
    ["⟨ℕ, ℤ, ℝ⟩ (* a (* b *) c *) \\* d", "<<Nat, Int, Real>>"],
    ["/\\ a \\/ b\n/\\ c", "(a \\/ b) /\\ c"],
    ["/\\ a\n/\\ b\n\\/ c", "(a /\\ b) \\/ c"],
    ["/\\ a\n/\\ b\n => c", "a /\\ (b => c)"],
    ["/\\ \\E x, y : \\/ a\n             \\/ b\n/\\ c", "(\\E x, y : a \\/ b) /\\ c"],
    ["IF /\\ a THEN \\/ b ELSE <</\\ c, /\\ d>>", "IF a THEN b ELSE <<c, d>>"],
    ["/\\ LET x == /\\ a y == b IN c\n/\\ d", "(LET x == a y == b IN c) /\\ d"],
    [
      "CASE a -> /\\ CASE b -> c\n             [] d -> e\n[] f -> /\\ g [] h -> i",
      "CASE a -> (CASE b -> c [] d -> e) [] f -> g [] h -> i",
    ],
    ["\t/\\ a \\/ b\n   \t/\\ c\n        /\\ d", "(a \\/ b) /\\ c /\\ d"],
    ["(*😀*) /\\ a \\/ b\r\n      /\\ c", "(a \\/ b) /\\ c"],
  ])("reads %j as %s", (text, plain) => {
    expect(sameTree(expressionOf(text), expressionOf(plain))).toBe(true);
  });

  it.each([
    ["{x \\in S}", { kind: "set" }],
    ["{<<x, y>> \\in S : x \\in T}", { kind: "filter", bound: { tuple: true } }],
    ["{x : x, y \\in S, z \\in T}", { kind: "map", bounds: [{ names: [{}, {}] }, { names: [{}] }] }],
    ["[x \\in S]_v", { kind: "subscripted", form: "box" }],
    ["[x \\in S |-> 1]", { kind: "function" }],
    ["[NEW |-> r.DOMAIN]", { kind: "record", fields: [{ value: { field: { name: "DOMAIN" } } }] }],
    ["r.SF_", { kind: "field", field: { name: "SF_" } }],
    ["A \\X B \\times C", { symbol: "\\X", operands: [{}, {}, {}] }],
    ["a /\\ b /\\ c", { kind: "operator", operands: [{ kind: "operator" }, { name: "c" }] }],
    ["SF_f(1)(A)", { form: "SF", subscript: { name: "f", args: [{}] }, action: { name: "A" } }],
    ["F(\\union, -., -)", { args: [{ name: "\\cup" }, { name: "-." }, { name: "-" }] }],
    ["I(1)!<<!2!(a)", { selectors: [{ name: "I" }, { name: "<<" }, { name: "2" }, { name: "", args: [{}] }] }],
    ["l(x) :: 1.5", { kind: "label", params: [{ name: "x" }], inner: { kind: "decimal" } }],
    ['"a\\"\\\\\\n(*"', { value: 'a"\\\n(*' }],
  ])("builds the node of %s", (text, node) => {
    expect(expressionOf(text)).toMatchObject(node);
  });

  it("gives every spelling of an operator its canonical symbol", () => {
    for (const { symbol, synonyms, fixity } of SYMBOLS.values()) {
      for (const spelling of [symbol, ...synonyms]) {
        const text = `${fixity === "prefix" ? "" : "a"} ${spelling} ${fixity === "postfix" ? "" : "b"}`;
        expect(expressionOf(text)).toMatchObject({ kind: "operator", symbol });
      }
    }
  });

  it("parses a range, with spans into the whole source", () => {
    const source = sourceOf('😀 ::= "😀" \\o x | y');
    const expr = parseExpression({ source, start: 7, end: 16 });
    expect([expr, ...childrenOf(expr)].map(({ span }) => textOf(span))).toEqual(['"😀" \\o x', '"😀"', "x"]);
  });

  it("takes long lists and chains", () => {
    const many = (separator) => expressionOf(`{${Array(10_000).fill("~a").join(separator)}}`);
    expect(many(", ").items).toHaveLength(10_000);
    expect(sameTree(many(" /\\ "), many(" \\land "))).toBe(true);
  });

  it.each([
    ["(", ")"],
    ["~", ""],
    ["/\\ ", ""],
    ["IF a THEN b ELSE ", ""],
    ["LET a == ", " IN a"],
    ["", "[1]"],
    ["[a]_", ""],
  ])("limits the nesting of %s a %s", (open, close) => {
    expect(refusalOf(() => expressionOf(`${open.repeat(5000)}a${close.repeat(5000)}`)).code).toBe("nesting-too-deep");
  });

  it.each([
    ["ASSUME ", " PROVE a"],
    ["\n---- MODULE M ----\n", "\n====\n"],
  ])("limits the nesting of %j in a module", (open, close) => {
    expect(refusalOf(() => moduleOf(`THEOREM ${open.repeat(5000)}a${close.repeat(5000)}`)).code).toBe(
      "nesting-too-deep",
    );
  });

  it("answers any sequence of tokens with a tree or an InputError", () => {
    const words = [...new Set([...WORDS.values()].map(({ type }) => type))].map(
      (type) => [...WORDS.values()].find((word) => word.type === type).text,
    );
    const word = fc.oneof(fc.constantFrom(...words), fc.constantFrom("a", "a", "1", "/\\", "-", "\n", "<1>a", "(a)"));
    const property = fc.property(
      fc.constantFrom("", "A ==", "THEOREM a"),
      fc.array(word, { maxLength: 6 }),
      (start, rest) => {
        try {
          moduleOf([start, ...rest].join(" "));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).not.toContain("undefined");
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("parseModule", () => {
  it("builds every kind of unit, and drops proofs", () => {
    const module = moduleOf(`EXTENDS A, B
      CONSTANTS c, f(_, _), _ \\oplus _ VARIABLE v
      ----
      RECURSIVE g(_)
      LOCAL a ++ b == 1
      -. a == 2
      h[x \\in S] == 3
      I(p) == INSTANCE N WITH x <- p, + <- -
      LOCAL INSTANCE N
      AXIOM Ax == TRUE
      THEOREM T == ASSUME NEW x \\in S PROVE x
        <1>1. CASE x
          <2> DEFINE d == 1
          <2> QED BY <1>1 DEF d, ++
        <1> QED OBVIOUS
      USE T
      ---- MODULE Inner ----
      ====`);
    expect(module.extends).toMatchObject([{ name: "A" }, { name: "B" }]);
    expect(module.units).toMatchObject([
      { kind: "constants", names: [{ arity: 0 }, { arity: 2 }, { name: "(+)", arity: 2 }] },
      { kind: "variables", names: [{ name: "v" }] },
      { kind: "recursive" },
      { kind: "definition", local: true, name: { name: "++" }, params: [{ name: "a" }, { name: "b" }] },
      { kind: "definition", local: false, name: { name: "-." } },
      { kind: "functionDefinition" },
      { kind: "instance", name: { name: "I" }, instance: { substitutions: [{}, { value: { name: "-" } }] } },
      { kind: "instance", local: true },
      { kind: "assumption", axiom: true, name: { name: "Ax" } },
      { kind: "theorem", name: { name: "T" } },
      { kind: "module", module: { name: { name: "Inner" } } },
    ]);
  });

  it("ignores a BOM, CRLF and the text around the module", () => {
    const body = "A == /\\ a\n     /\\ b \\/ c";
    const saved = `\uFEFFabove " (*\n${inModule(body)}below " (*`.replaceAll("\n", "\r\n");
    expect(sameTree(parseModule(sourceOf(saved)), moduleOf(body))).toBe(true);
  });

  it("lists identifiers and strings as they first appear", () => {
    expect(moduleOf('B == <<"z", a, B>> \\* c').identifiers).toEqual(["M", "B", "z", "a"]);
  });

  it.each([
    ["A == IF a b", 11, "Expected THEN, found `b`."],
    ["A == 1 + B == 2", 10, "Expected an expression, found the start of a definition."],
    ["A = 1", 1, "Expected a definition, a declaration or `====`, found `A`."],
    ["A == [a |-> 1, 2]", 16, "Expected a name, found `2`."],
    ["A == (1 + {2)", 11, "This `{` is never closed."],
    ["A == (1]", 8, "Expected `)` to close the `(` of line 2, found `]`."],
    ["A == 1)", 7, "This `)` closes nothing."],
    ["A == 1 (* (* *)", 8, "This comment is never closed."],
    ['A == "a', 6, "This string is never closed, or has an unknown escape."],
    ["A ==\u00a01", 5, "The character U+00A0 has no meaning in TLA+."],
    ["A == a /\\ b \\/ c", 13, "`/\\` and `\\/` cannot be mixed: neither binds tighter than the other."],
    ["A == a = b = c", 12, "`=` does not chain: it is not associative."],
    ["A == a * l :: b + c", 10, "This label changes how the operators around it group."],
    ["A == a [] b -> c", 8, "This `[]` continues no CASE."],
    ["A == [x |-> 1][\\E x \\in S, y : 1]", 28, "Expected `\\in` and a set after this."],
    ["A == /\\ (a\n     )", 6, "Expected `)`, found `)` outside the bulleted item."],
    ["THEOREM a <1> b <2> QED", 11, "This proof has no QED step."],
    ["THEOREM a <1> QED <1> QED", 19, "The step <1> has a level that does not fit here."],
  ])("refuses %j", (body, column, message) => {
    expect(refusalOf(() => moduleOf(body))).toMatchObject({ message, column, hint: expect.any(String) });
  });

  it.each([
    ["A == 1", "There is no module header."],
    ["---- MODULE M ----\nA == 1", "The module has no closing `====`."],
  ])("refuses the file %j", (text, message) => {
    expect(refusalOf(() => parseModule(sourceOf(text))).message).toBe(message);
  });

  it("has a grammar that needs no adaptive prediction", () => {
    const generated = readFileSync(new URL("../../../src/tla/syntax/generated/TlaParser.ts", import.meta.url), "utf8");
    expect(generated).not.toContain("adaptivePredict");
  });
});
