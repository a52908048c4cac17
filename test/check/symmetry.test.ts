import { expect, test } from "vitest";
import { tlcVariableOrder } from "../../src/check/symmetry/canonical.js";
import { checkText, modelOf, summary } from "../models.js";

const fillers = (count) => Array.from({ length: count }, (_, i) => `D${i} == 1`).join("\n");

// The expected orders are those that TLC's parser gives. `Aa` and `BB` have the same hash.
test.each([
  [0, "Aa BB msgs history last pc load"],
  [38, "Aa BB msgs history last pc load"],
  [39, "load pc BB Aa msgs last history"],
  [200, "msgs history last pc Aa BB load"],
])("beside %i definitions, TLC orders the variables as %s", (count, expected) => {
  const { spec } = modelOf(
    `EXTENDS Naturals, TLC\nVARIABLES load, Aa, last, BB, pc, msgs, history\n${fillers(count)}`,
    "",
  );
  expect(tlcVariableOrder(spec).map((index) => spec.variables[index].name)).toEqual(expected.split(" "));
});

test.each([
  ["on, last", "last", 6],
  ["last, on", "last", 6],
  ["on, x", "x", 4],
  ["x, on", "x", 4],
])("with VARIABLES %s, a VIEW under SYMMETRY has TLC's count", async (variables, hidden, count) => {
  const body = `EXTENDS TLC\nCONSTANT P\nVARIABLES ${variables}\nInit == on = [p \\in P |-> FALSE] /\\ ${hidden} = {}
Next == \\E p \\in P : on' = [on EXCEPT ![p] = ~@] /\\ ${hidden}' = {p}\nPerms == Permutations(P)\nSeen == on`;
  const verdict = await checkText(body, "INIT Init NEXT Next CONSTANT P = {a, b, c} SYMMETRY Perms VIEW Seen");
  expect(summary(verdict)).toBe(`ok ${count}`);
});

const PICK = "EXTENDS TLC\nCONSTANTS P, Q\nVARIABLE x\nInit == x \\in P \\X Q\nNext == x' = x\nPerms == ";
const members = (prefix, count) => `{${Array.from({ length: count }, (_, i) => prefix + i)}}`;
const pick = (perms, p, q) =>
  checkText(PICK + perms, `INIT Init NEXT Next SYMMETRY Perms CONSTANTS P = ${members("p", p)} Q = ${members("q", q)}`);

test.each([
  ["Permutations(P)", 2],
  ["Permutations(P) \\cup Permutations(Q)", 1],
  ["UNION {Permutations(S) : S \\in {P, Q}}", 1],
])("SYMMETRY %s leaves %i states", async (perms, count) => {
  expect(summary(await pick(perms, 3, 2))).toBe(`ok ${count}`);
});

test.each([
  ["Permutations(P)", 30, 1],
  ["Permutations(Q) \\cup Permutations(P)", 12, 2],
  ["Permutations(P) \\cup Permutations(Q)", 6, 6],
])("SYMMETRY %s of %i and %i values is refused by name", async (perms, p, q) => {
  await expect(pick(perms, p, q)).rejects.toThrow(/SYMMETRY is over the limit of 50000/);
});
