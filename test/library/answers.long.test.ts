import { join } from "node:path";
import picocolors from "picocolors";
import { describe, expect, test } from "vitest";
import { synthesize } from "../../src/index.js";
import { documentOf } from "../../src/report/documents/result.js";
import { formatDocument } from "../../src/report/terminal.js";
import { COUNTER, counterConfig, folderOf, guardsOf, moduleOf } from "./specs.js";

const SAFETY = `${counterConfig(2)}CHECK_DEADLOCK FALSE`;

const run = (guards, { body = COUNTER, config = SAFETY, ...options } = {}) =>
  synthesize({
    spec: { text: moduleOf(body) },
    config: { text: config },
    holes: { text: guardsOf(...guards) },
    ...options,
  });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const textOf = (answer) => formatDocument(documentOf(answer, ""), picocolors.createColors(false));

describe("a degenerate completion", () => {
  test("gives way to a larger one, which is not called least", async () => {
    const holes = { text: JSON.stringify({ holes: { MayGrow: { grammar: { G: ["FALSE", "x < E"], E: ["Max"] } } } }) };
    const result = await run([], { holes });
    expect(result).toMatchObject({
      holes: { MayGrow: "x < Max" },
      least: false,
      passedOver: { holes: { MayGrow: "FALSE" }, idleActions: ["Grow"] },
      warnings: [],
      diff: expect.stringContaining("+Grow == /\\ x < Max"),
    });
    expect(textOf(result)).toContain("in it Grow would do nothing");
  });

  test("is given with a warning if there is no other", async () => {
    const result = await run(["FALSE", "TRUE"]);
    expect(result).toMatchObject({ holes: { MayGrow: "FALSE" }, least: true });
    expect(result.warnings[0]).toMatchObject({ code: "degenerate-completion", file: "Spec.tla", line: 6 });
  });

  test("is not one whose action is busy on a larger instance", async () => {
    const result = await run(["x + 2 < Max"], { extraChecks: [{ text: SAFETY.replace("2", "3") }] });
    expect(codesOf(result)).not.toContain("degenerate-completion");
  });

  test("is not one whose action is meant to stutter", async () => {
    const body = `${COUNTER.replace("x' = x + 1", "UNCHANGED x")}`;
    const result = await run(["FALSE", "x = 0"], { body });
    expect([result.holes.MayGrow, codesOf(result).includes("degenerate-completion")]).toEqual(["x = 0", false]);
  });
});

describe("reach", () => {
  test("rejects a completion that loses a state", async () => {
    expect(await run(["x < 1", "x < Max"], { reach: ["x = 2"] })).toMatchObject({ holes: { MayGrow: "x < Max" } });
  });

  test("can make a sketch unrealizable", async () => {
    const result = await run(["x < 1", "TRUE"], { reach: ["x = 2"], explain: true });
    expect(result.counterexamples.map(({ violation }) => violation.kind).sort()).toEqual(["invariant", "reach"]);
    expect(textOf(result)).toContain("make the spec pass and reach x = 2");
  });

  test("a predicate that consults a hole tells apart completions with the same states", async () => {
    const body = COUNTER.replace("x' = x + 1", "x' = 0").replace("x = Max /\\ x' = 0", "x < Max /\\ x' = x + 1");
    const result = await run(["FALSE", "x = 1", "x = 2"], { body, reach: ["x = 2 /\\ ENABLED Grow"] });
    expect(result).toMatchObject({ holes: { MayGrow: "x = 2" } });
  });

  test("a predicate that depends on more than the state is refused", async () => {
    const result = await run(["x < Max"], { reach: ['TLCGet("level") = 2'] });
    expect(result).toMatchObject({ status: "error", diagnostics: [{ code: "unsupported", file: "--reach" }] });
  });

  const asking = (...reach) => ({ text: JSON.stringify({ ...JSON.parse(guardsOf("x < 1", "x < Max")), reach }) });

  test("holes.json adds its predicates to those of the option", async () => {
    const holes = asking("x \\in {2}");
    expect(await run([], { holes })).toMatchObject({ holes: { MayGrow: "x < Max" } });
    expect(await run([], { holes, reach: ["x = 3"] })).toMatchObject({
      status: "unrealizable",
      reach: ["x = 3", "x \\in {2}"],
    });
  });

  test.each(["x =", "y = 1", "x' = 1"])("a fault in %s is shown in holes.json", async (predicate) => {
    const result = await run([], { holes: asking(predicate) });
    expect(result).toMatchObject({ status: "error", cause: "input", diagnostics: [{ file: "holes.json" }] });
  });

  test("a predicate without a value is bad input, unless it is met elsewhere", async () => {
    const failing = { status: "error", cause: "input", diagnostics: [{ file: "--reach" }] };
    expect(await run(["x < Max"], { reach: ["<<1, 1>>[x] = 2"] })).toMatchObject(failing);
    expect(await run(["x < Max"], { reach: ["<<1, 2>>[x] = 2"] })).toMatchObject({ status: "solved" });
  });
});

describe("solutions", () => {
  test("have different state graphs, the degenerate last, and end when there are no more", async () => {
    const result = await run(["FALSE", "x < 1", "x = 0", "x < Max", "x # Max", "TRUE"], { solutions: 5 });
    expect(result.solutions.map(({ verifiedBy }) => verifiedBy[0].distinctStates).sort()).toEqual([1, 2, 3]);
    expect(result.solutions.map((it) => codesOf(it).includes("degenerate-completion"))).toEqual([false, false, true]);
    expect(result).toMatchObject({ holes: result.solutions[0].holes, allSolutions: true });
    expect(textOf(result)).toMatch(/Solution 3.*No other completion/s);
  });

  /** The first completion is found at once, and the second has no end. */
  const endless = (options) =>
    run([], {
      body: COUNTER.replace("x <= Max", "x >= 0"),
      holes: { text: JSON.stringify({ holes: { MayGrow: { grammar: { G: ["x < Max", "x >= E"], E: ["0"] } } } }) },
      solutions: 2,
      ...options,
    });

  test("those found are kept by an abort", async () => {
    const controller = new AbortController();
    const result = await endless({
      signal: controller.signal,
      onProgress: (event) => event.kind === "provisional" && controller.abort(),
    });
    expect(result).toMatchObject({ status: "limit", answer: { solutions: [{ holes: { MayGrow: "x < Max" } }] } });
  });

  test("a limit after the first is a warning, and the first is written", async () => {
    const body = COUNTER.replace("x <= Max", "x >= 0").replace("x + 1", "2 * x + 1");
    const result = await endless({ body, out: join(folderOf({}), "out") });
    expect(result).toMatchObject({ status: "solved", allSolutions: false, solutions: [{ size: 1 }] });
    expect([codesOf(result).at(-1), result.written.length]).toEqual(["search-cut-short", 2]);
  });
});

describe("explain", () => {
  test("shows the shortest trace without a guard", async () => {
    const result = await run(["x < Max"], { explain: true });
    const [{ status, shortest, without }] = result.guards;
    expect([status, shortest, without.violation.name]).toEqual(["needed", true, "Bounded"]);
    expect(without.trace.states.map((state) => state["#meta"].action)).toEqual([undefined, "Grow", "Grow", "Grow"]);
    expect(textOf(result)).toContain("Without MayGrow, on Spec.cfg:\n\nInvariant Bounded is violated.");
  });

  test.each([
    ["not-needed", COUNTER.replace("x + 1", "(x + 1) % 3"), "MayGrow is not needed"],
    ["unknown", COUNTER.replace("x <= Max", "x >= 0"), "is not known"],
    ["needed", COUNTER.replace("x + 1", "<<1, 2>>[x + 1]"), "The behaviour up to the error"],
  ])("says %s", async (status, body, text) => {
    const result = await run(["x < Max"], { body, explain: true });
    expect(result.guards).toMatchObject([{ hole: "MayGrow", status }]);
    expect(textOf(result)).toContain(text);
  });

  test("gives counterexamples that no completion escapes together", async () => {
    const result = await run(["FALSE", "x < 1", "TRUE"], { config: counterConfig(2), explain: true });
    expect(result).toMatchObject({ status: "unrealizable", core: { minimal: true } });
    expect(result.counterexamples.map(({ violation }) => violation.kind).sort()).toEqual([
      "deadlock",
      "deadlock",
      "invariant",
    ]);
    expect(textOf(result)).toContain("one of these 3 counterexamples");
  });
});

test("the counterexamples that are kept show the actions of their own candidates", async () => {
  const holes = { text: JSON.stringify({ holes: { MayGrow: { grammar: { G: ["TRUE", "x < E"], E: ["Max"] } } } }) };
  const [{ candidate, trace }] = (await run([], { holes, keepCounterexamples: true })).counterexamples;
  expect([candidate, trace.states.at(-1)["#meta"].action]).toEqual([{ MayGrow: "TRUE" }, "Grow"]);
});
