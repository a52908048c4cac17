import { describe, expect, test } from "vitest";
import { check } from "../../src/index.js";
import { ENDLESS_EVALUATION, ENDLESS_STATES, INIT_NEXT, moduleOf, RING } from "./specs.js";

const run = (body, config, options = {}) =>
  check({ spec: { text: moduleOf(body) }, config: { text: config }, ...options });
const changesOf = (trace) => trace.states.map((state) => state["#meta"].changes.map((c) => `${c.path} = ${c.value}`));

describe("verdicts", () => {
  test("a spec that holds has its count, checker and instance", async () => {
    expect(await run(`CONSTANT N\n${RING}`, `${INIT_NEXT}CONSTANT N = {a, b}`)).toMatchObject({
      status: "ok",
      distinctStates: 3,
      warnings: [],
      verifiedBy: [{ checker: "embedded", config: "Spec.cfg", constants: ["N = {a, b}"], distinctStates: 3 }],
    });
  });

  test("a spec of assumptions alone has no states", async () => {
    expect(await run("ASSUME 1 + 1 = 2", "")).toMatchObject({ status: "ok", distinctStates: 0 });
  });

  test.each([
    [RING, `${INIT_NEXT}INVARIANT Small`, { kind: "invariant", name: "Small", detail: { line: 10 } }],
    [RING, "SPECIFICATION Fair PROPERTY Settles", { kind: "property", name: "Settles" }],
    ["VARIABLE x\nInit == x = 0\nNext == x = 0 /\\ x' = 1", INIT_NEXT, { kind: "deadlock" }],
    ["ASSUME Wrong == 1 = 2", "", { kind: "assumption", name: "Wrong" }],
  ])("a violation has its kind and name (%#)", async (body, config, violation) => {
    expect(await run(body, config)).toMatchObject({ status: "violated", violation });
  });

  test.each(["CHOOSE v : v # x", "1.5"])(
    "an ALIAS with the unsupported %s gives way to the variables",
    async (field) => {
      const result = await run(`${RING}\nShown == [y |-> ${field}]`, `${INIT_NEXT}INVARIANT Small ALIAS Shown`);
      expect(changesOf(result.trace)).toEqual([["x = 0"], ["x = 1"], ["x = 2"]]);
    },
  );

  test("an expression without a value is an error with its place and the trace so far", async () => {
    const result = await run("VARIABLE x\nInit == x = 1\nNext == x' = <<2>>[x]", INIT_NEXT);
    expect(result).toMatchObject({ status: "error", cause: "input", diagnostics: [{ file: "Spec.tla", line: 5 }] });
    expect(changesOf(result.trace)).toEqual([["x = 1"], ["x = 2"]]);
  });

  test.each(["\n", "\r\n"])(
    "modules and the cfg may follow the spec in its file, and keep their lines (%j)",
    async (end) => {
      const sections = [moduleOf("VARIABLE x INSTANCE Inner"), moduleOf(RING, "Inner")];
      const text = `${sections.join("")}---- CONFIG Spec ----\n${INIT_NEXT}INVARIANT Small\n====\n`.replaceAll(
        "\n",
        end,
      );
      expect(await check({ spec: { text } })).toMatchObject({
        violation: { name: "Small", detail: { file: "Spec.tla", line: 14 } },
      });
    },
  );

  test("modules may be given as text, and calls may overlap", async () => {
    const spec = { text: "---- MODULE Top ----\nEXTENDS Ring\n====" };
    const options = { spec, config: { text: INIT_NEXT }, modules: [{ text: moduleOf(RING, "Ring") }] };
    const results = await Promise.all([check(options), check(options)]);
    expect(results.map((result) => result.distinctStates)).toEqual([3, 3]);
  });
});

describe("traces", () => {
  test("values are ITF, and steps have their action and arguments", async () => {
    const { trace } = await run(RING, `${INIT_NEXT}INVARIANT Small`);
    expect(trace.vars).toEqual(["x"]);
    expect(trace.states[2]).toMatchObject({
      "#meta": { index: 2, action: "Step", arguments: { by: { "#bigint": "1" } }, label: "Step(1)" },
      x: { "#bigint": "2" },
    });
  });

  test("a lasso has its loop and the step back", async () => {
    const { trace } = await run(RING, "SPECIFICATION Fair PROPERTY Settles");
    expect(trace.states.length - trace.loop).toBe(3);
    expect(trace["#meta"].back.label).toBe("Step(1)");
  });

  test("an ALIAS sees both states of a step", async () => {
    const { trace } = await run(`${RING}\nShown == [sum |-> x + x']`, `${INIT_NEXT}INVARIANT Small ALIAS Shown`);
    expect(changesOf(trace)).toEqual([["sum = 1"], ["sum = 3"], ["sum = 4"]]);
  });

  test("an ALIAS without a value gives way to the variables", async () => {
    const { trace } = await run(`${RING}\nShown == [at |-> <<7, 8>>[x]]`, `${INIT_NEXT}INVARIANT Small ALIAS Shown`);
    expect(changesOf(trace)).toEqual([["x = 0"], ["at = 7"], ["at = 8"]]);
  });
});

describe("reach", () => {
  test("each predicate gets a witness, and one without is a violation", async () => {
    const result = await run(RING, INIT_NEXT, { reach: ["x = 2", "x = 3"] });
    expect(result).toMatchObject({ status: "violated", violation: { kind: "reach", name: "x = 3" } });
    expect(result.witnesses.map(({ trace }) => trace?.states.length)).toEqual([3, undefined]);
  });

  test.each(["x' = 1", "y = 1", "x ="])("%s is refused", async (predicate) => {
    const result = await run(RING, INIT_NEXT, { reach: [predicate] });
    expect(result).toMatchObject({ status: "error", cause: "input", diagnostics: [{ file: "--reach" }] });
  });
});

describe("limits", () => {
  const abortOn = (wanted) => {
    const controller = new AbortController();
    return { signal: controller.signal, onProgress: (event) => wanted(event) && controller.abort() };
  };

  test("an abort says how far the search came", async () => {
    const result = await run(
      ENDLESS_STATES,
      INIT_NEXT,
      abortOn((event) => event.states > 0),
    );
    expect(result).toMatchObject({ status: "limit", limit: { kind: "interrupted" } });
    expect(result.distinctStates).toBeGreaterThan(0);
  });

  test.each([
    ["interrupted", ENDLESS_EVALUATION, abortOn((event) => event.kind === "print")],
    ["interrupted", RING, { signal: AbortSignal.abort() }],
    ["timeout", ENDLESS_EVALUATION, { timeout: 0.5 }],
    ["memory", ENDLESS_STATES, { maxMemory: 1 }],
    ["recursion", "RECURSIVE F(_)\nF(n) == 1 + F(n + 1)\nVARIABLE x\nInit == x = F(0)\nNext == x' = x", {}],
  ])("%s ends the run (%#)", async (kind, body, options) => {
    expect(await run(body, INIT_NEXT, options)).toMatchObject({ status: "limit", limit: { kind } });
  });

  test("deep recursion that ends is no limit", async () => {
    const body = "RECURSIVE F(_)\nF(n) == IF n = 0 THEN 0 ELSE 1 + F(n - 1)\nASSUME F(100000) = 100000";
    expect(await run(body, "")).toMatchObject({ status: "ok" });
  });

  test("a callback that throws stops the run with its error", async () => {
    const onProgress = () => {
      throw new Error("mine");
    };
    await expect(run(ENDLESS_STATES, INIT_NEXT, { onProgress })).rejects.toThrow("mine");
  });

  test("no Print is lost, however many there are", async () => {
    const printed = [];
    const onProgress = (event) => event.kind === "print" && printed.push(event.text);
    await run("ASSUME \\A i \\in 1..5000 : PrintT(i)", "", { onProgress });
    expect(printed).toEqual(Array.from({ length: 5000 }, (_, i) => `${i + 1}`));
  });
});

test.each([
  [undefined, "bad-option"],
  [{ spec: 7 }, "bad-option"],
  [{ spec: "A.tla", timeout: -1 }, "bad-option"],
  [{ spec: "A.tla", timeOut: 1 }, "bad-option"],
  [{ spec: "A.tla", distributed: { port: 70000 } }, "bad-option"],
  [{ spec: "no/such/A.tla" }, "missing-file"],
  [{ spec: { text: moduleOf(RING) } }, "missing-file"],
  [{ spec: { text: " ".repeat(5_000_000) } }, "file-too-large"],
])("bad input is a result, not an exception (%#)", async (options, code) => {
  expect(await check(options)).toMatchObject({ status: "error", cause: "input", diagnostics: [{ code }] });
});

test.each([
  [["no-behaviours"], RING, ""],
  [["no-behaviours"], "A == 1", ""],
  [["no-behaviours"], `${RING}\nASSUME TRUE`, ""],
  [[], "ASSUME TRUE", "CONSTANT a = a"],
  [["unknown-constant"], "Limit == 1\nASSUME Limit > 0", "CONSTANT Limits = 0"],
  [["no-fairness"], RING, "SPECIFICATION Spec PROPERTY Moves"],
  [["no-fairness"], RING, `${INIT_NEXT}PROPERTY Moves`],
  [[], RING, "SPECIFICATION Fair PROPERTY Settles"],
])("the warnings are %j (%#)", async (codes, body, config) => {
  expect((await run(body, config)).warnings.map(({ code }) => code)).toEqual(codes);
});
