import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { findProblems } from "../../src/cli/problems.js";
import { evaluateTerm } from "../../src/enumerate/vectors.js";
import { parseGrammarFile } from "../../src/sketch/grammar/rules.js";
import { holesSchema } from "../../src/sketch/holes-file/schema.js";
import { loadSketch } from "../../src/sketch/load.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { readSource } from "../../src/tla/source.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { printExpression } from "../../src/tla/syntax/print.js";
import { TRUE } from "../../src/tla/values/value.js";
import { CFG, derive, GUARD, load, refusal, UPDATE, voting } from "./sketches.js";

const only = (...productions: string[]) => ({ H: { grammar: { E: productions } } });
const fill = (sketch: ReturnType<typeof load>, shielded: number[] = []) =>
  sketch.complete(
    sketch.holes.map(({ grammar }) => derive(grammar.nonTerminals[0])),
    shielded,
  );

test("holes.schema.json is current", () => {
  expect(JSON.parse(readFileSync("holes.schema.json", "utf8"))).toEqual(z.toJSONSchema(holesSchema));
});

test.each(findProblems("protocols"))("the sketch $name loads", ({ holes: file, specs }) => {
  expect(specs).toHaveLength(1);
  const [spec, holes] = [readSource(specs[0]), readSource(file)];
  const config = parseConfig(readSource(specs[0].replace(/tla$/, "cfg")));
  expect(
    loadSketch({ modules: loadModules(spec, { shipped: "modules" }), config, holes }).holes.map((it) => it.name),
  ).toEqual(Object.keys(JSON.parse(holes.text).holes));
});

describe("a declared hole", () => {
  test.each([
    [GUARD, "n \\in votes \\/ count = 0", "pre", "(n \\in votes \\/ count = 0) /\\ UNCHANGED vars"],
    [UPDATE, "votes \\cup {n}", "post", "votes' = votes \\cup {n} /\\"],
    ["~H /\\ UNCHANGED vars", "flag[n]", "pre", "~flag[n] /\\"],
    ["IF H THEN Nil = Nil /\\ UNCHANGED vars ELSE FALSE", "flag[n]", "pre", "IF flag[n] THEN"],
    ["CASE flag[n] -> votes' = H [] OTHER -> FALSE", "{n}", "post", "votes' = {n} []"],
    ["LET k == count + 1 IN count' = H", "k + 1", "post", "count' = k + 1"],
    ["LET g == H IN g /\\ UNCHANGED vars", "flag[n]", "pre", "g == flag[n] IN"],
    ["\\E m \\in Node : votes' = H", "{m, n}", "post", "votes' = {m, n}"],
    ["flag' = [flag EXCEPT ![n] = H]", "~@", "post", "![n] = ~@]"],
  ])("is filled in %s", (action, production, kind, text) => {
    const sketch = load(voting(action), only(production));
    expect(sketch.holes).toMatchObject([{ name: "H", kind, action: "Act" }]);
    expect(fill(sketch).sources[0].text).toContain(text);
    expect(fill(sketch).sources[0].text).not.toContain("CONSTANT H");
  });

  test("loses its arguments when it is filled", () => {
    const sketch = load(voting("votes' = H(votes, n)", { declare: "CONSTANT H(_, _)" }), only("votes \\cup {n}"));
    expect(fill(sketch).sources[0].text).toContain("Act(n) == votes' = votes \\cup {n}\n");
  });

  test.each([
    ["EXTENDS Inner", "Step"],
    ["CONSTANT H\nVARIABLE x\nINSTANCE Inner", "Step"],
    ["CONSTANT H\nVARIABLE y\nI == INSTANCE Inner WITH x <- y\nx == y", "I!Step"],
  ])("is filled in another module: %j", (head, step) => {
    const inner = "---- MODULE Inner ----\nCONSTANT H\nVARIABLE x\nStep(k) == x' = H\n====";
    const root = `---- MODULE Voting ----\n${head}\nInit == x = 0\nNext == ${step}(1)\n====`;
    const { sources } = fill(load(root, only("k"), { cfg: "INIT Init NEXT Next", others: [inner] }));
    expect(sources[1].text).toContain("x' = k");
    expect(sources.map(({ text }) => text).join()).not.toContain("CONSTANT");
  });

  test("reads the variables behind a substitution", () => {
    const inner = "---- MODULE Inner ----\nCONSTANT H\nVARIABLE x\nReady == H\n====";
    const spec = voting("I!Ready /\\ UNCHANGED vars", { above: "I == INSTANCE Inner WITH x <- count + 1" });
    const { grammar } = load(spec, only("x = 3"), { others: [inner] }).holes[0];
    expect(grammar.variables).toEqual([1]);
    expect(evaluateTerm(derive(grammar.nonTerminals[0]), { instance: 0, values: [2] })).toBe(TRUE);
  });

  test("is warned of in a PlusCal translation", () => {
    const spec = voting(GUARD, { above: "\\* BEGIN TRANSLATION", below: "\\* END TRANSLATION" });
    const sketch = load(spec, only("TRUE"));
    const terms = [derive(sketch.holes[0].grammar.nonTerminals[0])];
    expect(sketch.complete(terms, []).warnings).toMatchObject([{ code: "pluscal-translation" }]);
  });

  test("reads the same inputs in every cfg", () => {
    const spec = voting(GUARD, { above: "Ok(m) == TRUE\nVoted(m) == m \\in votes" });
    const sketch = load(spec, only("Ok(n)"), { extra: [`${CFG} Ok <- Voted`] });
    const terms = [derive(sketch.holes[0].grammar.nonTerminals[0])];
    expect([0, 1].map((i) => sketch.candidate(terms, i).fillings[0].params.map((it) => it.name))).toEqual([
      ["n"],
      ["n"],
    ]);
    expect(sketch.holes[0].grammar.variables).toEqual([0]);
  });
});

describe("at", () => {
  const at = (place: object, production: string) => ({ at: { action: "Act", ...place }, grammar: { E: [production] } });
  test.each([
    ["flag[n] /\\ flag' = flag", [at({ guard: "(flag [n])" }, "TRUE")], "TRUE /\\ flag' = flag"],
    ["IF count > 0 THEN Nil = n ELSE FALSE", [at({ guard: "count>0" }, "flag[n]")], "IF flag[n] THEN"],
    ["LET k == 1 IN count' = k", [at({}, "k < count")], "IN k < count /\\ count' = k"],
    ["count' = 1", [at({}, "flag[n]"), at({ update: "count" }, "2")], "flag[n] /\\ count' = 2"],
    ["UNCHANGED count", [at({ update: "count" }, "2")], "== count' = 2\n"],
    ["UNCHANGED <<log, count>>", [at({ update: "count" }, "2")], "count' = 2 /\\ UNCHANGED log"],
    [
      "UNCHANGED vars",
      [at({ update: "count" }, "2"), at({ update: "votes" }, "{n}")],
      "count' = 2 /\\ votes' = {n} /\\ UNCHANGED <<log, flag>>",
    ],
  ])("cuts %s", (action, holes, text) => {
    const sketch = load(voting(action, { declare: "" }), Object.fromEntries(holes.map((hole, i) => [`H${i}`, hole])));
    expect(fill(sketch).sources[0].text).toContain(text);
  });

  test.each([
    [{ action: "Acts" }, "place-not-found"],
    [{ guard: "count = 7" }, "place-not-found"],
    [{ update: "log" }, "place-not-found"],
    [{ guard: "flag[n]" }, "ambiguous-place"],
    [{ update: "count" }, "ambiguous-place"],
    [{ guard: "TRUE", update: "count" }, "bad-holes-file"],
  ])("refuses %j", (place, code) => {
    const spec = voting("(flag[n] /\\ count' = 1) \\/ (flag[n] /\\ UNCHANGED count)", { declare: "" });
    expect(refusal(() => load(spec, { H: at(place, "TRUE") }))).toMatchObject({ code, file: "holes.json" });
  });

  test("refuses two holes in one place", () => {
    const holes = { A: at({ update: "count" }, "1"), B: at({ update: "count" }, "1") };
    expect(refusal(() => load(voting("count' = 1", { declare: "" }), holes)).code).toBe("overlapping-holes");
  });
});

describe("a grammar", () => {
  test("is shared by holes in one scope, and adjacent guards are interchangeable", () => {
    const { H } = only("flag[n]");
    const sketch = load(voting("A /\\ B /\\ count = 0 /\\ C", { declare: "CONSTANTS A, B, C" }), { A: H, B: H, C: H });
    expect(new Set(sketch.holes.map(({ grammar }) => grammar)).size).toBe(1);
    expect(sketch.interchangeable).toEqual([[0, 1]]);
  });

  test("loses dead rules, and is split by bound names", () => {
    const grammar = { G: ["\\A x \\in Node : T", "T", "Loop"], T: ["x = n", "TRUE"], Loop: ["~Loop"], Lost: ["1"] };
    const { nonTerminals } = load(voting(GUARD), { H: { grammar } }).holes[0].grammar;
    expect(nonTerminals.map((it) => `${it.name}(${it.bound}) ${it.productions.length}`)).toEqual([
      "G() 2",
      "T(x) 2",
      "T() 1",
    ]);
  });

  test("renames a nested binder", () => {
    const sketch = load(voting(GUARD), { H: { grammar: { G: ["\\E x \\in S : G", "flag[x]"], S: ["{x}", "votes"] } } });
    const term = derive(sketch.holes[0].grammar.nonTerminals[0], [0, 0, 0, 0, 1]);
    expect(sketch.complete([term], []).expressions).toEqual(["\\E x \\in votes : \\E x2 \\in {x} : flag[x2]"]);
  });

  test.each([
    ["n \\in votes /\\ count + 1 > Cardinality(votes)", true],
    ["\\A x \\in SUBSET Node : x \\subseteq votes", true],
    ["Len(log) = 0", true],
    ["flag[n]", false],
    ["Head(log) = 1", false],
    ["First = 1", false],
    ["risky = 1", false],
    ["count \\div count = 1", false],
    ["(CHOOSE x \\in votes : TRUE) = n", false],
    ["\\E x \\in Nat : x = count", false],
    ["CASE count = 0 -> TRUE", false],
    ['(IF count = 0 THEN 1 ELSE "a") = 1', false],
  ])("knows whether %s is total", (production, total) => {
    const spec = voting(`LET risky == log[1] IN ${GUARD}`, { above: "First == Head(log)" });
    expect(load(spec, only(production)).holes[0].grammar.nonTerminals[0].productions[0].total).toBe(total);
  });

  test("doubts a variable into which another hole may put a Nil", () => {
    const holes = { ...only("count > 0"), K: { grammar: { E: ["Nil", "1"] } } };
    const sketch = load(voting("H /\\ count' = K", { declare: "CONSTANTS H, K" }), holes);
    expect(sketch.holes[0].grammar.nonTerminals[0].productions[0].total).toBe(false);
    expect(sketch.holes[1].grammar.nonTerminals[0].sort).toBe("other");
  });

  test("file is split at bars outside brackets and strings", () => {
    const text = '\uFEFF\\* a | b\r\nE ::= [a |-> "|"] | (E | E)\r\n\t| F\r\nF ::=\r\n  | <<1>> (* | *) | E ∪ E';
    const rules = parseGrammarFile({ file: "g", text }).list();
    expect(rules.map(({ productions }) => productions.map((it) => printExpression(it)))).toEqual([
      ['[a |-> "|"]', "E | E", "F"],
      ["<<1>>", "E \\cup E"],
    ]);
  });

  test.each(["", "E = 1", "E ::= 1 |", "E ::= (1 | 2", "E ::= 1\nE ::= 2"])("file %j is refused", (text) => {
    expect(refusal(() => parseGrammarFile({ file: "g", text })).file).toBe("g");
  });
});

describe("a candidate", () => {
  test("has the same definition for the same expression", () => {
    const sketch = load(voting(GUARD), only("flag[n]"));
    const filling = () => sketch.candidate([derive(sketch.holes[0].grammar.nonTerminals[0])], 0).fillings[0];
    expect(filling()).toBe(filling());
  });

  test.each([
    ["log = <<>> \\/ log[1] = 0", "(log = <<>> \\/ log[1] = 0) = TRUE /\\"],
    ["log = <<>> \\/ count = 0", "(log = <<>> \\/ count = 0) /\\"],
    ["log[1] = 0", "== log[1] = 0 /\\"],
  ])("shields %s only if TLC could fail on it", (production, text) => {
    const sketch = load(voting(GUARD), only(production));
    expect(sketch.candidate([derive(sketch.holes[0].grammar.nonTerminals[0])], 0).sources()[0].text).toContain(text);
  });

  test.each([
    ["~({} = votes)", "votes # {}"],
    ["~(n \\in (votes))", "n \\notin votes"],
    ["~(1 < count)", "count <= 1"],
    ["Node = votes", "votes = Node"],
    ["~~flag[n]", "flag[n]"],
    ["\\A x \\in votes : \\A y \\in Node : x = y", "\\A x \\in votes, y \\in Node : x = y"],
    ["\\E x \\in votes : \\E y \\in votes : x # y", "\\E x, y \\in votes : x # y"],
    ["\\A x \\in votes : \\A y \\in {x} : x = y", "\\A x \\in votes : \\A y \\in {x} : x = y"],
    ["\\A x \\in votes : \\A y \\in {log[1]} : y = 0", "\\A x \\in votes : \\A y \\in {log[1]} : y = 0"],
  ])("writes %s as %s", (production, text) => {
    expect(fill(load(voting(GUARD), only(production))).expressions).toEqual([text]);
  });
});
