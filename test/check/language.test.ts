import { expect, test } from "vitest";
import { requireWellLevelled } from "../../src/tla/model/levels.js";
import { configWarnings } from "../../src/tla/model/warnings.js";
import { checkText, modelOf, refusal, summary, verify } from "../models.js";

const HEAD = "EXTENDS Integers, Sequences, FiniteSets, TLC, TLCExt\nVARIABLES x, y\nInit == x = 0 /\\ y = 0\n";
const run = (body, more = "", options = {}) =>
  checkText(HEAD + body, `INIT Init NEXT Next CHECK_DEADLOCK FALSE ${more}`, options);
const STEPS = String.raw`Up == x < 6 /\ x' \in {x + 1, x + 2} /\ UNCHANGED y
Copy(v) == y' = v /\ UNCHANGED x
`;

test.each([
  [
    "the second action starts where the first ends",
    String.raw`Next == Up \cdot Copy(x)
Inv == x = y`,
    "INVARIANT Inv",
    "ok 8",
  ],
  ["what follows it reads the state before it", String.raw`Next == (Up \cdot Up) /\ x = 0`, "", "ok 4"],
  ["a variable that has its value already must agree", String.raw`Next == x' = x + 3 /\ (Up \cdot Up)`, "", "ok 3"],
  [
    "it nests",
    String.raw`Next == Up \cdot Up \cdot Copy(x)
Inv == y # 1 /\ y = x`,
    "INVARIANT Inv",
    "ok 7",
  ],
  [
    "it is tested in a property",
    String.raw`Next == Up
Two == [][Up \cdot Up]_x`,
    "PROPERTY Two",
    "property Two",
  ],
  [
    "it may be enabled",
    String.raw`Next == Up
Inv == ENABLED (Up \cdot Up) <=> x < 5`,
    "INVARIANT Inv",
    "ok 8",
  ],
  ["its first action must be complete", String.raw`Next == (x' = 1) \cdot Up`, "", "error"],
])("action composition: %s", async (_, body, cfg, expected) => {
  for (const plain of [false, true]) expect(summary(await run(STEPS + body, cfg, { plain }))).toBe(expected);
});

test.each([
  [
    "an action is an item of a function",
    String.raw`Go[k \in 1..2] == x' = k /\ y' = y
Next == \E k \in 1..2 : Go[k]`,
    "ok 3",
  ],
  [
    "a recursive operator gives its argument a value",
    String.raw`RECURSIVE Set(_, _)
Set(v, n) == IF n = 0 THEN v = 4 ELSE Set(v, n - 1)
Next == Set(x', 2) /\ Set(y', 1)`,
    "ok 2",
  ],
  [
    "a search ends early in a set that is too large to list",
    String.raw`Next == UNCHANGED y /\ x' = Cardinality(CHOOSE s \in SUBSET (1..40) : 2 \in s)
ASSUME \E f \in [1..30 -> 0..1] : f[29] = 1`,
    "ok 2",
  ],
  [
    "a record holds an infinite set",
    String.raw`Types == [a |-> [even |-> {n \in Nat : n % 2 = 0}], b |-> <<[n \in Nat |-> n + 1]>>]
Next == x \in Types.a.even /\ x' = Types.b[1][x] /\ UNCHANGED y`,
    "ok 2",
  ],
  [
    "an EXCEPT goes deep into infinite functions",
    String.raw`Next == x' = [[i \in Nat |-> [j \in Nat |-> i + j]] EXCEPT ![2][3] = @ + 1][2][3] - 6 /\ y' = y`,
    "ok 1",
  ],
  [
    "power sets are compared by their bases",
    String.raw`Next == SUBSET (1..30) \subseteq SUBSET (0..40) /\ x' = 1 /\ y' = y`,
    "ok 2",
  ],
  [
    "a function takes no key of another type",
    String.raw`Next == x' = [(TLCModelValue("A_1") :> 1) EXCEPT ![TLCModelValue("B_1")] = 2] /\ y' = y`,
    "error",
  ],
  ["Nat is not Int", String.raw`Next == Nat # Int /\ x' = 1 /\ y' = 1`, "ok 2"],
])("%s", async (_, body, expected) => expect(summary(await run(body))).toBe(expected));

test("the steps of a disjunction under a common conjunct have their names", async () => {
  const { trace } = await run(
    String.raw`A == x = 0 /\ x' = 2
B(n) == x = 2 /\ x' = n
Next == y < 4 /\ (A \/ \E n \in {1} : B(n)) /\ y' = y + 1
Inv == x # 1`,
    "INVARIANT Inv",
  );
  expect(trace.steps.slice(1).map(({ action }) => action.name)).toEqual(["A", "B"]);
});

test("a temporal property may recur on a constant", async () => {
  const body = String.raw`Next == x < 2 /\ x' = x + 1 /\ UNCHANGED y
Spec == Init /\ [][Next]_<<x, y>> /\ WF_x(Next)
RECURSIVE All(_)
All(n) == <>(x = n) /\ (n > 0 => All(n - 1))
Two == All(2)
Three == All(3)`;
  const check = async (name) =>
    summary(await checkText(HEAD + body, `SPECIFICATION Spec CHECK_DEADLOCK FALSE PROPERTY ${name}`));
  expect([await check("Two"), await check("Three")]).toEqual(["ok 3", "property Three"]);
});

test.each([
  'TLCGet("all") = <<<<2>>>> /\\ TLCGet("all:named") = ("s:n" :> <<2>>)',
  'TLCGet("stats").initial = 1 /\\ TLCGet("stats").diameter = 3 /\\ TLCGet("config").mode = "bfs"',
  '{a.name : a \\in TLCGet("spec").actions} = {"Up"} /\\ {v.name : v \\in TLCGet("spec").variables} = {"x", "y"}',
  'CounterExample.state = {} /\\ ToTrace(CounterExample) = <<>> /\\ TLCGet("-Dunset") = "-Dunset"',
])("a postcondition sees %s", async (post) => {
  const body = String.raw`Up == x < 2 /\ x' = x + 1 /\ TLCSet(1, x') /\ TLCSet("s:n", x') /\ UNCHANGED y
Next == Up
Post == ${post}`;
  expect(summary(await run(body, "POSTCONDITION Post"))).toBe("ok 3");
});

test("a postcondition is shown the counterexample", async () => {
  const body = `${STEPS}Next == Up\nInv == x # 3\nPost == TLCSet(7, [i \\in 1..3 |-> ToTrace(CounterExample)[i].x]) /\\ TLCGet(7) = <<0, 1, 3>> /\\ PrintT(TLCGet(7))`;
  const model = modelOf(HEAD + body, "INIT Init NEXT Next INVARIANT Inv POSTCONDITION Post");
  const printed = [];
  model.evaluator.print = (text) => printed.push(text);
  expect([summary(await verify(model)), printed]).toEqual(["invariant Inv", ["<<0, 1, 3>>"]]);
});

test.each([
  "<>(x' = 1)",
  "(x' = 1)'",
  "ENABLED [](x = 1)",
  "x' = 1 ~> TRUE",
  "x' = 1 /\\ [](x = 1)",
  "WF_(x')(x' = 1)",
])("%s is refused even if nothing uses it", async (formula) => {
  const { spec } = modelOf(`${HEAD}Unused == ${formula}`, "");
  expect(await refusal(() => requireWellLevelled(spec.definitions()))).toMatchObject({ code: "level", line: 5 });
});

test.each(["3 * -2", "-(5, 2)"])("%s draws a warning, as TLC cannot parse it", (text) => {
  expect(configWarnings(modelOf(`EXTENDS Integers\nASSUME (${text}) < 9`, ""))).toMatchObject([
    { code: "differs-from-tlc" },
  ]);
});

test("an override of an infinite set holds inside the module that it comes from", async () => {
  const modules = { Inner: "EXTENDS Naturals\nVARIABLE x\nBig == Nat \\ {0}\nNext == x' \\in Big" };
  const cfg = "INIT Init NEXT Next CONSTANT Big <- Few";
  expect(summary(await checkText("VARIABLE x\nINSTANCE Inner\nFew == {1, 2}\nInit == x = 0", cfg, { modules }))).toBe(
    "ok 3",
  );
});
