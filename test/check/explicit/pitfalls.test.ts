/** The kinds of fault that have bitten users of TLA+ tools. Editing and writing files is tested with the editor. */
import { describe, expect, test } from "vitest";
import { checkText, modelOf, moduleText, refusal, summary, valueIn } from "../../models.js";

const COUNTER = "EXTENDS Integers, TLC\nVARIABLE x\nInit == x = 0\nInc == x < 2 /\\ x' = x + 1\n";
const SPEC = "SPECIFICATION Spec CHECK_DEADLOCK FALSE";
const codes = (verdict) => verdict.warnings.map(({ code }) => code);

describe("a cfg", () => {
  test("takes any constant expression", () => {
    const cfg = "CONSTANTS N = -42 S = 0..4 T = <<1, a>> U = 0..(N + 43) R = [n |-> b]";
    const model = modelOf("CONSTANTS N, S, T, U, R", cfg);
    expect(valueIn(model, "<<N, S, T, U, R>>")).toBe("<<-42, {0, 1, 2, 3, 4}, <<1, a>>, {0, 1}, [n |-> b]>>");
  });

  test("takes strings with dashes, and comments and line breaks anywhere", () => {
    const model = modelOf("CONSTANT S", 'CONSTANT (* c *) S\n\\* d\n= {"a-b",\n "c---- d"} (* e (* f *) *)');
    expect(valueIn(model, "S")).toBe('{"a-b", "c---- d"}');
  });
});

describe("a file as it is saved", () => {
  const clean = moduleText(
    "EXTENDS Naturals\nVARIABLE x\n----\nInit == x = 0\nNext ==\n        /\\ x < 3\n        /\\ \\/ x' = x + 1\n           \\/ x' = 0\nSpec == Init /\\ [][Next]_x",
  );

  test.each([
    ["clean", clean],
    ["tabs", clean.replace("        /\\ x < 3", "\t/\\ x < 3").replace("           \\/", "  \t   \\/")],
    ["CRLF and a BOM", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["text above and below", `It's "a (* draft\n${clean}notes ) "\n`],
    [
      "Unicode",
      clean
        .replace("/\\ \\/ x'", "∧  ∨ x'")
        .replace("/\\ x <", "∧ x <")
        .replace("\\/", "∨")
        .replaceAll(" == ", " ≜ ")
        .replace("[][", "□["),
    ],
  ])("%s", async (_, text) => {
    expect(summary(await checkText(text, SPEC))).toBe("ok 4");
  });

  test("columns count characters", async () => {
    expect(await refusal(() => modelOf('A ≜ "😀" ∈ {} ∧ b', ""))).toMatchObject({ line: 2, column: 16 });
  });
});

describe("SYMMETRY with liveness", () => {
  const body = (property) => String.raw`EXTENDS TLC
CONSTANT P
VARIABLE turn
Pass(p) == turn # p /\ turn' = p
Next == \E p \in P : Pass(p)
Spec == turn \in P /\ [][Next]_turn /\ WF_turn(Next)
Perms == Permutations(P)
Live == ${property}`;
  const cfg = (members) => `SPECIFICATION Spec CONSTANT P = {${members}} SYMMETRY Perms PROPERTY Live`;

  test("gives no false violation", async () => {
    const verdict = await checkText(body("\\A p \\in P : []<>(turn = p)"), cfg("a, b"));
    expect([summary(verdict), codes(verdict)]).toEqual(["ok 2", ["symmetry-dropped"]]);
  });

  test("misses no real one", async () => {
    expect(summary(await checkText(body("\\A p \\in P : []<>(turn = p)"), cfg("a, b, c")))).toBe("property Live");
  });

  test("counts a step to a state's own permutation as a step", async () => {
    expect(summary(await checkText(body("[]<><<Next>>_turn"), cfg("a, b, c")))).toBe("ok 1");
    const { trace } = await checkText(body("<>[][FALSE]_turn"), cfg("a, b, c"));
    expect(trace.steps.length - trace.loop.start).toBe(2);
    expect(trace.loop.back.state).toEqual(trace.steps[trace.loop.start].state);
  });
});

test("a constraint that makes liveness hold vacuously gives TLC's verdict and a warning", async () => {
  const body = `${COUNTER}Spec == Init /\\ [][Inc]_x /\\ WF_x(Inc)\nSmall == x < 2\nLive == <>(x = 7)`;
  const verdict = await checkText(body, `${SPEC} CONSTRAINT Small PROPERTY Live`);
  expect([summary(verdict), codes(verdict)]).toEqual(["ok 2", ["no-fair-behaviour", "constraint-with-liveness"]]);
});

test.each([
  ["another disjunct", "A \\/ B"],
  ["no disjunct", "A"],
])("a step counts for every fair action that it satisfies, even one that is %s", async (_, next) => {
  const body = `${COUNTER}A == x' = 1 - x\nB == x' \\in {0, 1} \\ {x}\nSpec == Init /\\ [][${next}]_x /\\ SF_x(A) /\\ SF_x(B)\nLive == <>(x = 7)`;
  expect(summary(await checkText(body, `${SPEC} PROPERTY Live`))).toBe("property Live");
});

test.each(["FALSE ~> (x = 7)", "<>TRUE", "\\A n \\in {} : <>(x = n)", "[]TRUE", "<>(x = 7) => <>FALSE"])(
  "%s holds",
  async (property) => {
    const body = `${COUNTER}Spec == Init /\\ [][Inc]_x\nLive == ${property}`;
    expect(summary(await checkText(body, `${SPEC} PROPERTY Live`))).toBe("ok 3");
  },
);

describe("through INSTANCE", () => {
  const modules = {
    Inner:
      "EXTENDS Naturals\nVARIABLES a, b\nUp == a < 2 /\\ a' = a + 1 /\\ UNCHANGED b\nFair == WF_<<a, b>>(Up)\nSplit == ENABLED (a' = 0 /\\ b' = 1)",
  };
  const check = (rest, cfg) => checkText(`EXTENDS Naturals\nVARIABLES x, y, z\n${rest}`, `${SPEC} ${cfg}`, { modules });
  const init = "x = 0 /\\ y = 0 /\\ z = 0";

  test("what is substituted decides what is an assignment", async () => {
    const rest = `I == INSTANCE Inner WITH a <- x, b <- <<y, z>>
Spec == ${init} /\\ [][I!Up]_<<x, y, z>> /\\ I!Fair
Inv == ENABLED I!Up <=> x < 2
Live == <>(x = 2)`;
    expect(summary(await check(rest, "INVARIANT Inv PROPERTY Live"))).toBe("ok 3");
  });

  test.each([
    ["WF_x(Up)", "ok 3"],
    ["TRUE", "property Live"],
  ])("the instance's own ENABLED ranges over its own variables, under %s", async (fairness, result) => {
    const rest = `I == INSTANCE Inner WITH a <- x + y, b <- 0
Same == INSTANCE Inner WITH a <- z, b <- z
Up == x < 2 /\\ x' = x + 1 /\\ UNCHANGED <<y, z>>
Spec == ${init} /\\ [][Up]_x /\\ ${fairness}
Inv == Same!Split
Live == I!Fair`;
    expect(summary(await check(rest, "INVARIANT Inv PROPERTY Live"))).toBe(result);
  });
});

test.each([
  ["[](x < 1)", "a conjunct []P"],
  ["[][x' < 1]_x", "a second [][A]_v"],
])("a further conjunct %s of the specification is refused, not dropped", async (conjunct, message) => {
  const diagnostic = await refusal(() => modelOf(`${COUNTER}Spec == Init /\\ [][Inc]_x /\\ ${conjunct}`, SPEC));
  expect(diagnostic).toMatchObject({ line: 6, column: 30, message: expect.stringContaining(message) });
});

test("a pass reports actions never taken and premises never true", async () => {
  const body = `${COUNTER}Reset(n) == x = 9 /\\ x' = n
Spec == Init /\\ [][Inc \\/ \\E n \\in 0..1 : Reset(n)]_x
Inv == /\\ \\A n \\in 2..3 : x = n => TRUE
       /\\ \\A n \\in 3..4 : x = n => FALSE
Live == x = 5 ~> FALSE
Step == [][x' < x => FALSE]_x`;
  const { warnings } = await checkText(body, `${SPEC} INVARIANT Inv PROPERTIES Live Step`);
  expect(warnings.map(({ line, message }) => `${line}: ${message}`)).toEqual([
    "6: The action Reset is never taken.",
    "9: This premise in Inv is never true.",
    "11: This premise in Step is never true.",
    "10: This premise in Live is never true.",
  ]);
});

test("an action never taken is found under a quantifier over a set that changes", async () => {
  const body = `${COUNTER}Keep(n) == x' = n\nWin(n) == n > 5 /\\ x' = 0\nSpec == Init /\\ [][Inc \\/ \\E k \\in {1}, n \\in 1..x : Keep(n) \\/ Win(n + k)]_x`;
  expect((await checkText(body, `${SPEC} PROPERTY Spec`)).warnings.map(({ message }) => message)).toEqual([
    "The action Win is never taken.",
  ]);
});

test("an action that leaves a variable unassigned is named, with the variable", async () => {
  const verdict = await checkText(
    "VARIABLES x, y\nInit == x = 0 /\\ y = 0\nHalf == x' = 1\nNext == Half",
    "INIT Init NEXT Next",
  );
  expect(verdict.diagnostic).toMatchObject({ line: 4, message: "The action Half gives no value to y." });
});

test("a prime in an invariant is refused before the search, at the prime", async () => {
  const body = `${COUNTER}Grows == x' > x\nInv == x > 7 => Grows`;
  expect(await refusal(() => modelOf(body, "INIT Init NEXT Inc INVARIANT Inv"))).toMatchObject({
    code: "level",
    line: 6,
    column: 10,
  });
});

test("a mismatch of kinds fails at the operator, with both values and the trace so far", async () => {
  const body = `${COUNTER}Next == Inc \\/ (x = 2 /\\ x' = {1} \\cup [a |-> 1])`;
  const { diagnostic, trace } = await checkText(body, "INIT Init NEXT Next");
  expect(diagnostic).toMatchObject({ line: 6, column: 31, message: expect.stringContaining("{1} and [a |-> 1]") });
  expect(trace.steps.map(({ state }) => state[0])).toEqual([0, 1, 2]);
});

test("an action over the empty set is a deadlock", async () => {
  expect(summary(await checkText(`${COUNTER}Next == \\E p \\in {} : x' = p`, "INIT Init NEXT Next"))).toBe("deadlock");
});

test("PlusCal's defaultInitValue without a value gets a hint", async () => {
  const { hint } = await refusal(() => modelOf("CONSTANT defaultInitValue", ""));
  expect(hint).toContain("CONSTANT defaultInitValue = defaultInitValue");
});
