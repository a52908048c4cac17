import { describe, expect, test } from "vitest";
import { checkText, modelOf, summary, verify } from "../models.js";

const HEAD = "EXTENDS Integers, TLC\nVARIABLE n\nInit == n = 0\nUp == n' = n + 1\nReset == n = 2 /\\ n' = 0\n";
const CFG = "SPECIFICATION Spec PROPERTY Live CHECK_DEADLOCK FALSE";

const codes = ({ warnings }) => warnings.map(({ code }) => code);
const values = (trace) => trace?.steps.map(({ state }) => state[0]).join(" ");

function spec(next, fairness, live = "<>(n = 1)") {
  return `${HEAD}Next == ${next}\nSpec == Init /\\ [][Next]_n /\\ ${fairness}\nLive == ${live}\nSmall == n <= 3\n`;
}

describe.each([false, true])("fairness (plain: %s)", (plain) => {
  test.each([
    ["a sub-action", "n < 3 /\\ Up", "WF_n(Next)", "", {}],
    ["an action that is one only in effect", "n < 3 /\\ Up", "SF_n(Up /\\ n < 3)", "", {}],
    ["an action that Next holds back", "n < 3 /\\ Up", "WF_n(Up)", "", { none: true, deadEnd: "0 1 2 3" }],
    ["a fair cycle beside a dead end", "(n < 3 /\\ Up) \\/ Reset", "WF_n(Up)", "", { deadEnd: "0 1 2 3" }],
    ["a recurrence that can be lost", "(n < 3 /\\ Up) \\/ Reset", "[]<>(n = 1)", "", { deadEnd: "0 1 2 3" }],
    ["an eventuality that is met on the way", "n < 3 /\\ Up", "<>(n = 1)", "", {}],
    ["a persistence that is met late", "n < 3 /\\ Up", "<>[](n = 3)", "", {}],
    ["a false constant", "n < 3 /\\ Up", "<>(1 > 2)", "", { none: true, deadEnd: "0 1 2 3" }],
    ["a run out of the model", "Up", "WF_n(Up)", "CONSTRAINT Small", { none: true, escape: "0 1 2 3 4" }],
    ["a cycle beside such a run", "Up \\/ Reset", "WF_n(Up)", "CONSTRAINT Small", { escape: "0 1 2 3 4" }],
    ["a cut that costs no state its cycle", "Up \\/ (n = 3 /\\ n' = 0)", "WF_n(Up)", "CONSTRAINT Small", {}],
  ])("of %s", async (_, next, fairness, more, expected) => {
    const verdict = await checkText(spec(next, fairness), `${CFG} ${more}`, { plain });
    const { noFairBehaviour, deadEnd, escape: leaving, cutOff } = verdict.vacuity;
    expect({ none: noFairBehaviour || undefined, deadEnd: values(deadEnd), escape: values(leaving) }).toEqual(expected);
    expect(values(cutOff)).toBe(more ? "0 1 2 3 4" : undefined);
    expect(codes(verdict).includes("no-fair-behaviour")).toBe(noFairBehaviour);
    expect(codes(verdict).includes("not-machine-closed")).toBe(!noFairBehaviour && deadEnd !== undefined);
  });
});

test.each(["CONSTRAINT Stay", "ACTION_CONSTRAINT Near"])("a step that leaves a %s is not taken", async (limit) => {
  const body = `${HEAD}Jump == n' = n + 9\nNext == (n < 2 /\\ Up) \\/ Jump\nStay == n < 5\nNear == n' < n + 2`;
  const verdict = await verify(modelOf(body, `INIT Init NEXT Next ${limit}`), { coverage: "actions" });
  expect(verdict.coverage.actions.filter(({ taken }) => !taken).map(({ name }) => name)).toEqual(["Jump"]);
  expect(verdict.warnings.map(({ message }) => message)).toEqual([expect.stringMatching(/Jump .* leaves them/)]);
  expect(values(verdict.vacuity.cutOff)).toBe("0 9");
});

test("a constraint on the depth leaves the actions taken", async () => {
  const model = modelOf(`${HEAD}Shallow == TLCGet("level") < 4`, "INIT Init NEXT Up CONSTRAINT Shallow");
  expect((await verify(model, { coverage: "actions" })).coverage.actions).toMatchObject([{ changes: true }]);
});

test.each([
  ["INIT None NEXT Reset", "noInitialState", "no-states"],
  ["INIT Init NEXT Reset CONSTRAINT Big", "noInitialState", "no-states"],
  ["INIT Init NEXT Flip CHECK_DEADLOCK FALSE", "nothingToCheck", "nothing-to-check"],
])("%s is an empty pass", async (cfg, field, code) => {
  const verdict = await checkText(`${HEAD}None == n \\in {}\nBig == n > 5\nFlip == n' = 1 - n`, cfg);
  expect([verdict.vacuity[field], codes(verdict)]).toEqual([true, [code]]);
});

test.each([
  ["\\A k \\in {} : <>(n = k)", 1],
  ["[](\\A k \\in 1..0 : n = k)", 1],
  ["<>TRUE", 1],
  ["(n = 1) ~> (2 > 1)", 1],
  ["(1 > 2) => <>(n = 9)", 1],
  ["~(\\E k \\in {} : [](n = k))", 1],
  ["Fair", 1],
  ["<>(n = 1) /\\ \\A k \\in {} : <>(n = k)", 1],
  ["1 < 2 /\\ <>(n = 1)", 0],
  ["\\A k \\in 1..9 : k < 3 => <>(n = k)", 0],
])("%s has %i parts that cannot fail", async (live, count) => {
  const body = spec("n < 3 /\\ Up\nFair == WF_n(Next)", "Fair", live);
  const verdict = await checkText(body, CFG);
  expect(summary(verdict)).toBe("ok 4");
  const found = verdict.warnings.filter(({ code }) => code === "vacuous-property");
  expect(found).toEqual(Array(count).fill(expect.objectContaining({ message: expect.stringContaining("Live") })));
});

describe("a bounded check", () => {
  const check = (body, bound) => verify(modelOf(`${HEAD}${body}`, "INIT Start NEXT Next"), { bound });

  test.each([
    ["Start == Init\nNext == Up", { states: 50 }, "undecided"],
    ["Start == Init\nNext == n' = (n + 1) % 50", { states: 50 }, "ok 50"],
    ["Start == Init\nNext == n' = (n + 1) % 51", { states: 50 }, "undecided"],
    ["Start == n \\in 1..100000\nNext == n' = n", { states: 50 }, "undecided"],
    ["Start == n = <<0>>\nNext == n' = <<n[1] + 1>>", { values: 100 }, "undecided"],
  ])("of %j within %j is %s", async (body, bound, expected) => {
    const verdict = await check(body, bound);
    expect(summary(verdict)).toBe(expected);
    expect(verdict.distinctStates).toBeLessThan(5000);
  });
});
