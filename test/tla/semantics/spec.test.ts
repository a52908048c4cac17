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
  ["EXTENDS RealTime, Toolbox\nT == INSTANCE RealTime WITH now <- 0", "", "1 + 1", "2"],
])("%j with %j gives %s = %s", (body, cfg, expression, value) => {
  expect(valueIn(modelOf(body, cfg, { modules }), expression)).toBe(value);
});

const PARTS = String.raw`EXTENDS Naturals
On(F(_, _), a, b) == F(a, b)
Each(k) == \A i \in {1}, <<j, m>> \in {2} : body(j, i, m):: LET Mul(n) == n * k  ten == 10 IN <<i, ten + j, last:: m>>
Arms == CASE 1 = 2 -> 3 [] OTHER -> 4
Forms == <<[f |-> 5, g |-> 6].g, Arms[7, 8], WF_(1)(2), {n * 2 : n \in {9}}>>
B(k) == INSTANCE Base WITH K <- k`;

test.each([
  ["<<Each(0)!1, Each(0)!2>>", "<<{1}, {2}>>"],
  ["Each(0)!(3, 4, 5)", "<<3, 14, 5>>"],
  ["Each(0)!body(3, 4, 5)", "<<4, 13, 5>>"],
  ["Each(0)!body(3, 4, 5)!last", "5"],
  ["Each(0)!(3, 4, 5)!1!>>", "14"],
  ["Each(6)!body(3, 4, 5)!:!Mul(7)", "42"],
  ["On(Each!(0, 0, 0)!Mul, 6, 7)", "42"],
  ["<<Arms!1!1, Arms!1!2, Arms!2!2>>", "<<FALSE, 3, 4>>"],
  ["<<Forms!1!1!2, Forms!1!2, Forms!2!2, Forms!3!1, Forms!4!1, Forms!4!(4)>>", '<<6, "g", <<7, 8>>, 1, {9}, 8>>'],
  ["On(B!Scaled, 2, 3)", "106"],
])("the part %s is %s", (expression, value) => {
  expect(valueIn(modelOf(PARTS, "", { modules }), expression)).toBe(value);
});

test("an action that an operator puts under ENABLED makes a state predicate", () => {
  const body = "VARIABLE x\nCan(A) == ENABLED A\nInit == x = 0\nNext == x' = x\nInv == Can(Next)\nBad == Inv /\\ Next";
  expect(modelOf(body, "INIT Init NEXT Next INVARIANT Inv").invariants).toHaveLength(1);
  expect(() => modelOf(body, "INIT Init NEXT Next INVARIANT Bad")).toThrow("speaks of the next state");
});

test("a specification without variables needs no initial predicate", () => {
  expect(modelOf("Spec == [][TRUE]_<<>>", "SPECIFICATION Spec").behaviours).toBeUndefined();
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
  ["EXTENDS Missing", "", "module-not-found", 2, "Save it as Missing.tla"],
  ["(* --algorithm A { { skip } } *)\nInit == TRUE\nInv == x", "", "unknown-name", 4, "before its first use"],
  ["EXTENDS Loop", "", "module-cycle", 2, ""],
  ["INSTANCE Base", "", "missing-substitution", 2, "WITH K <-"],
  ["CONSTANT N", "", "unassigned-constant", 2, "CONSTANT N ="],
  ["CONSTANT N", "", "unassigned-constant", 2, "scythe synth"],
  ["CONSTANT Node", "CONSTANT Nodes = {a}", "unassigned-constant", 1, "Did you mean Node?"],
  ["A == TRUE", "INVARIANT A PROPERTIE A", "config-syntax", 1, "Did you mean PROPERTIES?"],
  ["CONSTANT N", "CONSTANT N = 1 INVARIENT A", "config-syntax", 1, "Did you mean INVARIANT?"],
  ["A == TRUE", "specification A", "config-syntax", 1, "Did you mean SPECIFICATION?"],
  ["A == TRUE", "\uFFFD\uFFFDI\0", "syntax", 1, "UTF-8"],
  ["A == 1\nVote(n, F(_)) = n", "", "syntax", 3, "Write `==`"],
  ["f[n \\in {}] = n", "", "syntax", 2, "Write `==`"],
  ["CONSTANT N\nF(a) == a", "CONSTANT N <- F", "arity", 1, ""],
  ["CONSTANT M, N", "CONSTANT M <- N N <- M", "bad-assignment", 1, ""],
  ["VARIABLE x\nInit == x = 0", "INIT Init NEXT Nxt", "unknown-name", 1, ""],
  ["CONSTANT N\nVARIABLE x\nF == x", "CONSTANT N <- F", "level", 4, ""],
  ["VARIABLE x\nInv == []x", "INVARIANT Inv", "level", 3, "PROPERTY"],
  ["VARIABLE x\nInv == x", "INVARIANT Inv", "no-specification", 1, "SPECIFICATION"],
])("%j with %j is refused as %s", async (body, cfg, code, line, hint) => {
  const diagnostic = await refusal(() => modelOf(body, cfg, { modules }));
  expect(diagnostic).toMatchObject({ code, line });
  expect(diagnostic.hint ?? "").toContain(hint);
});
