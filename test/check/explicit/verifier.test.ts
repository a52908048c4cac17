import { describe, expect, test } from "vitest";
import { formatValue } from "../../../src/tla/values/inspect.js";
import { checkText, expressionIn, modelOf, summary, verify } from "../../models.js";

const HEAD = "EXTENDS Integers, Sequences, TLC, TLCExt\nVARIABLES x, y\nvars == <<x, y>>\nInit == x = 0 /\\ y = 0\n";
const CFG = "INIT Init NEXT Next CHECK_DEADLOCK FALSE";
const GRID = "Next == (x < 3 /\\ x' = x + 1 /\\ y' = y) \\/ (y < 3 /\\ y' = y + 1 /\\ x' = x)\n";

describe.each([
  ["with memos and masks", false],
  ["plainly", true],
])("searching %s", (_, plain) => {
  test.each([
    ["a guard after an update", "Next == x' \\in 0..5 /\\ x' % 2 = 0 /\\ y' = x'", "", "ok 3"],
    ["a second assignment as a test", "Next == x' \\in 0..5 /\\ x' = 2 /\\ y' \\in {0} /\\ UNCHANGED y", "", "ok 2"],
    ["primed arguments", "Put(new, old) == new = (old + 1) % 3\nNext == Put(x', x) /\\ Put(y', x')", "", "ok 4"],
    ["an action as an argument", "Both(A, B) == A /\\ B\nNext == Both(x' \\in 0..1, y' = x' + 1)", "", "ok 3"],
    ["an operator that primes", "Each(F(_)) == F(x) /\\ F(y)\nNext == Each(LAMBDA v : v' \\in 0..1)", "", "ok 4"],
    ["a LET over the next state", "Next == LET n == x' + 1 IN x' \\in 0..2 /\\ y' = n", "", "ok 4"],
    ["a primed definition", "Sum == x + y\nNext == x' \\in 0..3 /\\ y' \\in 0..3 /\\ Sum' = 3", "", "ok 5"],
    ["\\A as a conjunction", "Next == y' = y /\\ \\A n \\in 1..2 : x' = n \\/ x' = 5", "", "ok 2"],
    [
      "CASE and =>",
      "Next == (x = 0 => y' = 1) /\\ (x # 0 => y' = y) /\\ CASE x = 0 -> x' = 1 [] OTHER -> x' = 2",
      "",
      "ok 3",
    ],
    ["[A]_v and <<A>>_v", "Next == <<[x' = 1]_x /\\ y' \\in 0..1>>_y", "", "ok 4"],
    [
      "a recursive action",
      "RECURSIVE Any3(_)\nAny3(n) == n < 3 /\\ (x' = n \\/ Any3(n + 1))\nNext == Any3(0) /\\ y' = y",
      "",
      "ok 3",
    ],
    [
      "a LET over an operator that primes",
      "Op(F(_)) == LET t == F(x) IN x' \\in 1..2 /\\ y' = t\nNext == Op(LAMBDA v : v')\nInv == x = y",
      "INVARIANT Inv",
      "ok 3",
    ],
    [
      "a violation before a guard that fails",
      "Next == (y' = y /\\ x' = 1) \\/ \\E i \\in 1..2 : <<1>>[i] = 1 /\\ UNCHANGED vars\nInv == x = 0",
      "INVARIANT Inv",
      "invariant Inv",
    ],
    [
      "ENABLED",
      "Up == x < 2 /\\ x' = x + 1\nNext == IF ENABLED Up THEN Up /\\ y' = y ELSE y' = 1 /\\ x' = x",
      "",
      "ok 4",
    ],
    [
      "a guard that protects the next",
      "Next == \\E i \\in 0..2 : i > 0 /\\ <<1, 2>>[i] > x /\\ x' = i /\\ y' = y",
      "",
      "ok 3",
    ],
    [
      "every disjunct of a guard, as TLC",
      "Next == \\E i \\in 0..1 : (i = 0 \\/ <<1>>[i] = 1) /\\ UNCHANGED vars",
      "",
      "error",
    ],
    [
      "but not once all is assigned",
      "Next == \\E i \\in 0..1 : UNCHANGED vars /\\ (i = 0 \\/ <<1>>[i] = 1)",
      "",
      "ok 1",
    ],
    ["a variable read too soon", "Next == y' = x' /\\ x' = 1", "", "error"],
    ["CONSTRAINT", `${GRID}Low == x + y < 2`, "CONSTRAINT Low", "ok 3"],
    ["an invariant just past a CONSTRAINT", `${GRID}Low == x + y < 2`, "CONSTRAINT Low INVARIANT Low", "invariant Low"],
    ["ACTION_CONSTRAINT", `${GRID}Flat == y' = y`, "ACTION_CONSTRAINT Flat", "ok 4"],
    ["VIEW", `${GRID}Sum == x + y`, "VIEW Sum", "ok 7"],
    ["POSTCONDITION", `${GRID}Post == TLCGet("distinct") = 15`, "POSTCONDITION Post", "postcondition Post"],
    [
      'TLCGet("level") and Trace',
      `${GRID}Inv == TLCGet("level") = x + y + 1 /\\ Len(Trace) = x + y + 1`,
      "INVARIANT Inv",
      "ok 16",
    ],
    [
      'TLCGet("level") under a prime',
      `${GRID}Rises == [][TLCGet("level")' = TLCGet("level") + 1]_vars`,
      "PROPERTY Rises",
      "ok 16",
    ],
    ["[]P as an invariant", `${GRID}Safe == [](x < 3)`, "PROPERTY Safe", "invariant Safe"],
    [
      "a quantified []P as an invariant",
      `${GRID}Safe == \\A n \\in 2..3 : [](x # n)`,
      "PROPERTY Safe",
      "invariant Safe",
    ],
    ["a property of the initial state", `${GRID}Starts == x = 1`, "PROPERTY Starts", "property Starts"],
    [
      "a quantified action property",
      `${GRID}Stays == \\A n \\in 1..2 : [][x = n => x' = n]_vars`,
      "PROPERTY Stays",
      "property Stays",
    ],
    ["an assumption", `${GRID}ASSUME Wrong == 1 > 2`, "", "assumption Wrong"],
    ["Assert", "Next == Assert(x < 1, \"big\") /\\ x' = 1 /\\ y' = y", "", "assert"],
  ])("%s", async (_, body, cfg, result) => {
    expect(summary(await checkText(HEAD + body, `${CFG} ${cfg}`, { plain }))).toBe(result);
  });
});

test("an initial predicate assigns through definitions, and tests what is assigned", async () => {
  const body =
    "EXTENDS Naturals\nVARIABLES x, y\nIn(v, S) == v \\in S\nInit == In(x, 1..3) /\\ In(y, 1..x) /\\ \\A n \\in 1..30 : x # n \\/ y # n\nNext == UNCHANGED <<x, y>>";
  expect(summary(await checkText(body, CFG))).toBe("ok 3");
});

test("a trace names each action with its arguments, and the conjunct that is false", async () => {
  const body = `${HEAD}Add(n) == x' = x + n /\\ y' = y
Copy(v) == y' = v /\\ x' = x
Next == (\\E n \\in {2} : Add(n)) \\/ \\E v \\in 0..x : Copy(v)
Inv == /\\ x < 9
       /\\ y # 1`;
  const { trace, violation } = await checkText(body, `${CFG} INVARIANT Inv`);
  const labels = trace.steps.map(
    ({ action }) => action && `${action.name}(${action.args.map((arg) => `${arg.name} = ${formatValue(arg.value)}`)})`,
  );
  expect(labels).toEqual([undefined, "Add(n = 2)", "Copy(v = 1)"]);
  expect(violation.detail).toMatchObject({ line: 10, column: 11 });
});

test("finds a shortest witness for a predicate, or none", async () => {
  const model = modelOf(HEAD + GRID, CFG);
  const { witnesses } = await verify(model, {
    reach: ["x = 2 /\\ y = 1", "x = 4"].map((text) => expressionIn(model, text)),
  });
  expect(witnesses.map((witness) => witness?.steps.length)).toEqual([4, undefined]);
});

describe("symmetry is not inferred", () => {
  const check = (init, rest) =>
    checkText(
      `EXTENDS Integers, Sequences\nCONSTANT N\nVARIABLE q\nInit == ${init}\n${rest}`,
      `${CFG} CONSTANT N = {a, b} INVARIANT Inv`,
    );

  test("where it would hide a failure behind a quantifier's first witness", async () => {
    const init = "\\E m \\in N : q = [n \\in N |-> IF n = m THEN <<1>> ELSE <<>>]";
    expect(summary(await check(init, "Next == q' = q\nInv == \\E n \\in N : Head(q[n]) = 1"))).toBe("error");
  });

  test("from a CHOOSE that only looks like a minimum", async () => {
    expect(
      summary(await check("q = {}", "Next == q' = {CHOOSE n \\in N : \\A m \\in q \\ N : n <= m}\nInv == TRUE")),
    ).toBe("ok 2");
  });
});

describe("with an effort", () => {
  test("there are no walks where the path to a state matters", async () => {
    const body = `${HEAD}Next == x' \\in {x, x + 1} /\\ y' \\in {y, y + 1}\nNear == TLCGet("level") <= 50\nInv == x # 48 \\/ y # 48`;
    expect(summary(await verify(modelOf(body, `${CFG} INVARIANT Inv CONSTRAINT Near`), { effort: 1 }))).toBe(
      "invariant Inv",
    );
  });

  test.each([
    ["deep", "Next == x' = x + 1 /\\ y' = y"],
    ["wide", "Next == \\E n \\in 0..3 : y' = y /\\ x' = IF y = 0 /\\ ToString(x) = \"0\" THEN <<n>> ELSE Append(x, n)"],
  ])("an endless search that is %s is undecided", async (_, next) => {
    expect(summary(await verify(modelOf(HEAD + next, CFG), { effort: 0.1 }))).toBe("undecided");
  });

  test("walks find a violation far beyond the states that are searched", async () => {
    const body = `${HEAD}Next == \\E n \\in 0..4 : x' = x + 1 /\\ y' = (5 * y + n) % 1000003\nInv == x < 60`;
    const verdict = await verify(modelOf(body, `${CFG} INVARIANT Inv`), { effort: 1 });
    expect([summary(verdict), verdict.distinctStates < 10_000]).toEqual(["invariant Inv", true]);
  });

  test("walks leave the count of a model that passes as it is", async () => {
    const body = `${HEAD}${GRID.replaceAll("3", "99")}Spec == Init /\\ [][Next]_vars /\\ WF_vars(Next)\nLive == <>(x + y = 198)`;
    const model = modelOf(body, "SPECIFICATION Spec PROPERTY Live CHECK_DEADLOCK FALSE");
    expect(summary(await verify(model, { effort: 1 }))).toBe("ok 10000");
  });
});
