import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeValue, encodeValue } from "../../src/tla/eval/community/value-stream.js";
import { OVERRIDES } from "../../src/tla/stdlib/table.js";
import { checkText, expressionIn, modelOf, refusal, SHIPPED, summary, valueIn } from "../models.js";

const NAMES = readdirSync(SHIPPED)
  .map((file) => file.replace(".tla", ""))
  .filter((name) => name !== "Attacker");

/** The same modules under other names, so that each operator has its TLA+ definition: what stock TLC evaluates. */
const PLAIN = Object.fromEntries(
  NAMES.map((name) => {
    const body = readFileSync(join(SHIPPED, `${name}.tla`), "utf8")
      .split("\n")
      .slice(1, -2)
      .join("\n");
    const renamed = (line) => line.replace(/\w+/g, (word) => (NAMES.includes(word) ? `Plain${word}` : word));
    return [`Plain${name}`, body.replace(/(EXTENDS|INSTANCE) .*/g, renamed)];
  }),
);

const DOMAINS = String.raw`
Seqs == UNION {[1..n -> 1..2] : n \in 0..3}
Texts == {"", "a", "ab", "aab", "abab"}
Fcns == Seqs \cup [{0, 5} -> 1..3]
Digits(a, b) == 10 * a + b
IsTwo(a) == a = 2
Arcs == [node : {1..3}, edge : {E \in SUBSET ((1..3) \X (1..3)) : Cardinality(E) \in {0, 2, 3}}]
Lines == [node : {1..3}, edge : SUBSET {{1}, {1, 2}, {2, 3}, {1, 3}}]`;

/** For each operator with native code: calls of it, and the sets of their arguments. */
const CALLS = {
  Functions: String.raw`IsInjective(f); FoldFunction(Digits, 0, f); FoldFunctionOnSet(Digits, 0, f, DOMAIN f \ {1}); SumFunction(f) | f \in Fcns
    AntiFunction(f) | f \in {<<>>, <<2, 1>>, <<4, 5, 3>>}`,
  FiniteSetsExt: String.raw`FoldSet(Digits, 0, S); Quantify(S, IsTwo); kSubset(k, S) | S \in SUBSET (1..4), k \in -1..5`,
  SequencesExt: String.raw`SetToSeq(S); SetToSeqs(S) | S \in SUBSET (1..3)
    Contains(s, 2); Suffixes(s); AllSubSeqs(s); SelectInSeq(s, IsTwo); SelectLastInSeq(s, IsTwo); RemoveFirst(s, 2); RemoveFirstMatch(s, IsTwo) | s \in Seqs
    SelectInSubSeq(s, 2, Len(s), IsTwo); SelectLastInSubSeq(s, 2, Len(s), IsTwo) | s \in Seqs
    FoldSeq(Digits, 0, s); FoldLeft(Digits, 0, s); FoldRight(Digits, s, 0); FoldLeftDomain(Digits, 0, s); FoldRightDomain(Digits, s, 0) | s \in Seqs
    IsPrefix(s, t); LongestCommonPrefix({s, t}); ReplaceFirstSubSeq(<<7>>, s, t); ReplaceAllSubSeqs(<<7>>, s, t) | s, t \in Seqs
    IsPrefix(s, t); LongestCommonPrefix({s, t}); ReplaceFirstSubSeq("x", s, t); ReplaceAllSubSeqs("x", s, t) | s, t \in Texts`,
  BagsExt: String.raw`FoldBag(Digits, 0, B) | B \in Fcns`,
  Bitwise: String.raw`&(a, b); |(a, b); ^^(a, b); Not(a); shiftR(a, b) | a, b \in 0..9`,
  Combinatorics: String.raw`choose(n, k) | n, k \in 0..8`,
  DyadicRationals: String.raw`Half([num |-> n, den |-> d]) | n \in 0..6, d \in {1, 2, 4}`,
  Graphs: String.raw`SimplePath(G); AreConnectedIn(1, n, G); IsStronglyConnected(G) | G \in Arcs, n \in 0..3`,
  UndirectedGraphs: String.raw`SimplePath(G); AreConnectedIn(1, n, G); ConnectedComponents(G) | G \in Lines, n \in 0..3`,
  VectorClocks: String.raw`CausalOrder(log, LAMBDA e : e, LAMBDA e : 1, LAMBDA c : DOMAIN c) | log \in [1..3 -> [1..2 -> 0..1]]`,
  IOUtils: String.raw`atoi(s) | s \in {"0", "-12", "+7", "2048"}`,
};

test.each(Object.entries(CALLS))("the native operators of %s are their TLA+ definitions", (module, text) => {
  const model = modelOf(
    `EXTENDS Integers, Sequences, FiniteSets\nNative == INSTANCE ${module}\nPlain == INSTANCE Plain${module}${DOMAINS}`,
    "",
    { modules: PLAIN },
  );
  for (const [, calls, bounds] of text.matchAll(/^\s*(.*) \| (.*)$/gm))
    for (const call of calls.split("; "))
      expect(valueIn(model, `\\A ${bounds} : Native!${call} = Plain!${call}`), call).toBe("TRUE");
  const compared = Object.values(OVERRIDES.get(module).operators).filter(
    ({ name, javaOnly }) => !javaOnly && name !== "Reduce",
  );
  for (const { name } of compared) expect(text).toContain(`${name}(`);
});

test("every module loads, and has the operators that the table overrides", () => {
  for (const name of NAMES) {
    const { scope } = modelOf(`EXTENDS ${name}`, "").spec;
    for (const operator of Object.keys(OVERRIDES.get(name)?.operators ?? {}).filter((it) => it !== "Reduce"))
      expect(scope.lookup(operator)?.kind, operator).toBe("builtin");
  }
});

test("a spec may define what SequencesExt only passes on, and may use it otherwise", () => {
  expect(valueIn(modelOf("EXTENDS SequencesExt\nMax(a, b) == a", ""), "Max(Last(<<1, 2>>), 3)")).toBe("2");
  expect(valueIn(modelOf("EXTENDS SequencesExt", ""), "Max({1, 3}) + 1")).toBe("4");
});

test("each module loads in that form too", () => {
  const instances = NAMES.map((name) => `I${name} == INSTANCE ${name}`).join("\n");
  expect(valueIn(modelOf(`EXTENDS SequencesExt\nMax == 1\n${instances}`, ""), "IBagsExt!SumBag(<<2, 1>>)")).toBe("4");
});

test("a library of theorems passes on the module that it is about", () => {
  expect(valueIn(modelOf("EXTENDS SequencesExtTheorems", ""), "Reverse(<<1, 2>>)")).toBe("<<2, 1>>");
});

test("a native operator fails where the user wrote it", async () => {
  const verdict = await checkText("EXTENDS SequencesExt\nASSUME Contains({}, 1)", "");
  expect(verdict.diagnostic).toMatchObject({ file: "M.tla", line: 3 });
});

test("a command is not run unless that is allowed", async () => {
  const run = () => checkText('EXTENDS IOUtils\nASSUME IOExec(<<"true">>).exitValue = 0', "");
  expect(await refusal(run)).toMatchObject({ code: "execution-not-allowed", line: 3 });
});

test("a missing variable of the environment does not give the others away", async () => {
  const verdict = await checkText('EXTENDS IOUtils\nASSUME IOEnv.NO_SUCH_VARIABLE = ""', "");
  expect(verdict.diagnostic.message).toBe('"NO_SUCH_VARIABLE" is not in the domain of IOEnv.');
});

test("Pearson's test tells a fair die from a loaded one", async () => {
  const die = 'ChiSquare([i \\in 1..6 |-> 1], <<9, 11, 10, 8, 12, n>>, "0.05")';
  expect(
    summary(await checkText(`EXTENDS Statistics\nASSUME {n \\in {10, 19, 25, 400} : ${die}} = {10, 19}`, "")),
  ).toBe("ok 0");
});

test("a value comes back from TLC's binary format", () => {
  const model = modelOf("EXTENDS Integers, TLC\nCONSTANT Nil", "CONSTANT Nil = Nil");
  const value = model.evaluator.evaluate(
    expressionIn(model, '<<[a |-> {-1, 2}, b |-> "é"], 5 :> Nil, TRUE, <<>>, {}>>'),
  );
  expect(decodeValue(encodeValue(value))).toBe(value);
});
