import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lanesOf } from "../../../src/report/html/lanes.js";
import { StateRows } from "../../../src/report/html/state-rows.js";
import { stepper } from "../../../src/report/html/trace.js";
import { replaced } from "../../../src/report/html/value-text.js";
import { changesBetween } from "../../../src/results/changes.js";
import { buildModel } from "../../../src/tla/model/model.js";
import { resolveExpression } from "../../../src/tla/semantics/expressions.js";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../../src/tla/semantics/spec.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { parseExpression } from "../../../src/tla/syntax/parse/parse.js";
import { formatValue } from "../../../src/tla/values/inspect.js";
import { textOf, traceOf } from "./results.js";

test("a value's text with a step's changes put in is the next value's text", () => {
  const modules = loadModules({ file: "A.tla", text: "---- MODULE A ----\nEXTENDS Integers, TLC\n====" });
  const { spec, evaluator } = buildModel(resolveSpec(modules, parseConfig({ file: "A.cfg", text: "" })));
  const evaluate = (text) => {
    const node = parseExpression({ source: { file: "value", text }, start: 0, end: text.length });
    return evaluator.evaluate(resolveExpression(node, spec.scope));
  };
  const leaf = fc.constantFrom("-1", "<<>>", "{1, 2}", "Nat", "[Nat -> Int]", '", >> ]"', '"\\" :> \\\\"');
  const shapes = [
    (a, b) => `<<${a}, ${b}>>`,
    (a, b) => `[f |-> ${a}, fg |-> ${b}]`,
    (a, b) => `(<<0, 1>> :> ${a} @@ <<0, 2>> :> ${b})`,
    (a, b) => `("a]" :> ${a} @@ "a]." :> ${b})`,
  ];
  const { pair } = fc.letrec((tie) => ({
    pair: fc.oneof(
      { maxDepth: 3 },
      leaf.map((text) => [text, text]),
      fc.tuple(leaf, leaf),
      fc
        .tuple(fc.constantFrom(...shapes), tie("pair"), tie("pair"))
        .map(([shape, a, b]) => [shape(a[0], b[0]), shape(a[1], b[1])]),
    ),
  }));
  const property = fc.property(pair, (texts) => {
    const [before, after] = texts.map(evaluate);
    const changes = changesBetween(new Map([["v", before]]), new Map([["v", after]]));
    const text = changes.reduce((old, { path, value }) => replaced(old, path.slice(1), value), formatValue(before));
    expect(text).toBe(formatValue(after));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["0", "v", "1", ["v *1* was 0"]],
  ["{a}", "v", "{a, b}", ["v {a, *b*} was {a}"]],
  ["{a, b}", "v", "{b}", ["v {b} was {~a~, b}"]],
  ["<<1, 2, 3>>", "v", "<<2, 3>>", ["v <<2, 3>> was <<~1~, 2, 3>>"]],
  ["<<1, 2>>", "v[2]", "3", ["v <<1, *3*>> was <<1, ~2~>>"]],
  [
    "(a :> 0 @@ b :> [f |-> 0, g |-> 0])",
    "v[b].g",
    "1",
    ["v[a] 0", "v[b] [f |-> 0, g |-> *1*] was [f |-> 0, g |-> ~0~]"],
  ],
  ["(a :> 0)", "v", "(a :> 0 @@ b :> 0)", ["v[a] 0", "v[b] *0*"]],
  ["(a :> 0 @@ b :> 1)", "v", "(a :> 0)", ["v[a] 0", "v[b] *(removed)* was 1"]],
  ["<<>>", "v", "(a :> 0)", ["v[a] *0*"]],
])("from %s, %s = %s shows %j", (first, path, value, rows) => {
  const table = new StateRows(3);
  const shown = (numbers) =>
    numbers.map((row) => textOf(table.rows[row].source.replace(/<\/?mark>/g, "*").replace(/<\/?del>/g, "~")).trim());
  table.step([{ path: "v", value: first }]);
  expect(shown(table.step([{ path, value }]))).toEqual(rows);
  expect(shown(table.step([])).join()).not.toContain("*");
});

describe("lanes", () => {
  const int = (value) => ({ "#bigint": `${value}` });
  const by = (given, ...paths) => ({
    label: "Step",
    arguments: given,
    changes: paths.map((path) => ({ path, value: "1" })),
  });
  const attack = { label: "Drop", attacker: true };

  test.each([
    ["names", {}, [by({ n: "n10" }), by({ n: "n2" }), by({})], ["n10", "n2", "other"]],
    [
      "what indexes a variable",
      { pc: { "#map": [["a"], ["b"]] } },
      [by({ v: "x", n: "a" }), by({ n: "b" })],
      ["a", "b"],
    ],
    [
      "what changes, before any argument",
      { pc: { "#map": [["a"], ["b"]] } },
      [by({ n: "a" }, "pc[b]"), by({}, "pc[a]"), by({ n: "a" }, "total")],
      ["b", "a", "other"],
    ],
    ["self", {}, [by({ self: int(0) }), by({ self: int(1) })], ["0", "1"]],
    ["numbers that index a sequence", { pc: [true, true] }, [by({ i: int(2) }), by({ i: int(1) })], ["2", "1"]],
    ["not other numbers", {}, [by({ amount: int(1) }), by({ amount: int(2) })], []],
    ["not one process alone", {}, [by({ n: "a" }), by({})], []],
    ["not a crowd", {}, [..."abcdefghi"].map((n) => by({ n })), []],
    ["the attacker", {}, [by({}), attack], ["system", "attacker"]],
  ])("go by %s", (_, first, steps, lanes) => {
    const { names, ofStep } = lanesOf(traceOf([{}], { first }), [{}, ...steps]);
    expect(ofStep.flatMap((lane) => names[lane] ?? [])).toEqual(lanes);
  });
});

test.each([
  [{ loop: 0, back: { label: "Reset", changes: { x: "0" } } }, "1 Initial state loop starts", "Reset back to state 1"],
  [{ loop: 1 }, "2 Grow x = 1", "Stuttering stays in state 2 for ever"],
])("a lasso shows where it loops (%#)", (lasso, start, end) => {
  const text = textOf(
    stepper(traceOf([{ changes: { x: "0" } }, { label: "Grow", changes: { x: "1" } }], lasso)).source,
  );
  expect(text).toContain(start);
  expect(text).toContain(end);
});

test("a long trace of a growing value makes a page of a bounded size", () => {
  const steps = Array.from({ length: 5000 }, (_, i) => ({
    label: "Grow",
    changes: { log: `<<${"1, ".repeat(i)}1>>` },
  }));
  expect(stepper(traceOf(steps)).source.length).toBeLessThan(8_000_000);
});
