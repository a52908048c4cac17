import { expect, test } from "vitest";
import { modelOf, refusal, valueIn } from "../../models.js";

const modules = {
  Base: "EXTENDS Naturals\nCONSTANT K\nLOCAL Hidden == 100\nUnit == 1\nScaled(n) == K * n * Unit + Hidden\nASSUME K > 0",
  Left: "EXTENDS Base",
  Right: "EXTENDS Base",
  Apply: "CONSTANT F(_)\nOnOne == F(1)",
  Nested: "CONSTANT J\nB(k) == INSTANCE Base WITH K <- <<J, k>>[2]",
  Loop: "EXTENDS M",
};

test.each([
  ["EXTENDS Left, Right", "CONSTANT K = 2", "Scaled(3)", "106"],
  ["EXTENDS Base\nHidden == 7", "CONSTANT K = 2", "Hidden + Scaled(0)", "107"],
  ["K == 3\nINSTANCE Base", "", "Scaled(1) + 1", "104"],
  ["B(k) == INSTANCE Base WITH K <- k", "", "B(2)!Scaled(B(3)!Scaled(1))", "306"],
  ["N(j) == INSTANCE Nested WITH J <- j", "", "N(0)!B(5)!Scaled(1)", "105"],
  ["A == INSTANCE Apply WITH F <- LAMBDA n : {n}", "", "A!OnOne", "{1}"],
  ["Of(k) == LET B == INSTANCE Base WITH K <- k IN B!Scaled(1)", "", "Of(4)", "104"],
  [
    "Two == 2\n---- MODULE In ----\nCONSTANT C\nPair == <<C, Two>>\n====\nI == INSTANCE In WITH C <- 1",
    "",
    "I!Pair",
    "<<1, 2>>",
  ],
  ["EXTENDS Base\nTen == 10", "CONSTANTS K = 2 Unit <- Ten", "Scaled(1)", "120"],
  ["INSTANCE Base WITH K <- 2\nTen == 10", "CONSTANT Unit <- Ten", "<<Unit, Scaled(1)>>", "<<10, 102>>"],
  ["INSTANCE Base WITH K <- 2\nTen == 10", "CONSTANT Unit <- [Base] Ten", "<<Unit, Scaled(1)>>", "<<10, 120>>"],
  [
    "EXTENDS Base\nB == INSTANCE Base\nMore(n) == B!Scaled(n) + 1",
    "CONSTANTS K = 2 Scaled <- More",
    "Scaled(1)",
    "103",
  ],
  ["EXTENDS Naturals\nSmall == 0..2", "CONSTANT Nat <- Small", "{n \\in Nat : n > 0}", "{1, 2}"],
  ["Nil == CHOOSE v : v \\notin {1}", "CONSTANTS Nil = Nil Undeclared = 1", "Nil", "Nil"],
  ["CONSTANT F(_, _)", "CONSTANTS F(1, 2) = 3 F(2, 1) = 4", "<<F(1, 2), F(2, 1)>>", "<<3, 4>>"],
  [
    "EXTENDS TLAPS, NaturalsInduction\nLemma == NatInduction\nTHEOREM T == 1 = 1 BY Zenon",
    "",
    "<<1 + 1, T>>",
    "<<2, TRUE>>",
  ],
])("%j with %j gives %s = %s", (body, cfg, expression, value) => {
  expect(valueIn(modelOf(body, cfg, { modules }), expression)).toBe(value);
});

test.each([
  ["VARIABLE counter\nA == countre", "", "unknown-name", 3, "Did you mean counter?"],
  ["A == 1 + 1", "", "unknown-name", 2, "Add Naturals to EXTENDS."],
  ["A == B\nB == 1", "", "unknown-name", 2, "before its first use"],
  ["A == 1\nA == 2", "", "duplicate-name", 3, "Rename"],
  ["A(x) == \\E x \\in {} : TRUE", "", "duplicate-name", 2, "Rename"],
  ["A(x) == x\nB == A(1, 2)", "", "arity", 3, ""],
  ["RECURSIVE A(_)", "", "unknown-name", 2, ""],
  ["EXTENDS Missing", "", "module-not-found", 2, "--lib"],
  ["EXTENDS Loop", "", "module-cycle", 2, ""],
  ["INSTANCE Base", "", "missing-substitution", 2, "WITH K <-"],
  ["CONSTANT N", "", "unassigned-constant", 2, "CONSTANT N ="],
  ["CONSTANT N\nF(a) == a", "CONSTANT N <- F", "arity", 1, ""],
  ["VARIABLE x\nInit == x = 0", "INIT Init NEXT Nxt", "unknown-name", 1, ""],
  ["VARIABLE x\nInv == []x", "INVARIANT Inv", "level", 3, "PROPERTY"],
  ["VARIABLE x\nInv == x", "INVARIANT Inv", "no-specification", 1, "SPECIFICATION"],
])("%j with %j is refused as %s", async (body, cfg, code, line, hint) => {
  const diagnostic = await refusal(() => modelOf(body, cfg, { modules }));
  expect(diagnostic).toMatchObject({ code, line });
  expect(diagnostic.hint ?? "").toContain(hint);
});
