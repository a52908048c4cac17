import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, repair, synthesize, translate } from "../../src/index.js";
import { folderOf, moduleOf } from "./specs.js";

function saved(algorithm, claim, above = "") {
  const folder = folderOf({
    "Spec.tla": moduleOf(`${above}\n(* --algorithm A {\n${algorithm}\n} *)\nClaim == ${claim}`),
    "Spec.cfg": "SPECIFICATION Spec INVARIANT Claim CHECK_DEADLOCK FALSE",
  });
  const spec = join(folder, "Spec.tla");
  return { spec, text: () => readFileSync(spec, "utf8") };
}

test("an error is at its place in the algorithm, and defaultInitValue needs no value", async () => {
  const { spec } = saved("variables x, q = <<>>;\n{ a: x := 1 +\n   Head(q) }", "TRUE");
  expect(await check({ spec })).toMatchObject({ status: "error", diagnostics: [{ line: 7, column: 4 }] });
});

test("holes in a with, a while and an assignment are filled in the algorithm, without [self]", async () => {
  const algorithm = "process (p \\in {1}) variable n = 0;\n{ a: while (More) { with (k \\in Steps) n := Sum } }";
  const { spec, text } = saved(algorithm, 'pc[1] = "Done" => n[1] = 2', "CONSTANTS More, Steps, Sum");
  const only = (expr) => ({ grammar: { E: [expr] } });
  const holes = {
    text: JSON.stringify({ holes: { More: only("n[self] < 2"), Steps: only("{1}"), Sum: only("n[self] + k") } }),
  };
  expect(await synthesize({ spec, holes, write: true })).toMatchObject({
    holes: { More: "n < 2", Sum: "n + k" },
    warnings: [],
  });
  expect(text()).toContain("while (n < 2) { with (k \\in {1}) n := n + k }");
  expect(await check({ spec })).toMatchObject({ status: "ok", warnings: [] });
});

test("a missing await is added to the algorithm, and the diff has no translation", async () => {
  const { spec, text } = saved(
    "variable x = 0;\nprocess (p \\in 1..3) {\n  a: x := x + 1;\n  b: x := x - 1;\n}",
    "x <= 2",
  );
  const { diff } = await repair({ spec, write: true, actions: ["a"], skipExtraChecks: true, prefer: "smallest" });
  expect(diff).not.toContain("pc");
  expect(await check({ spec })).toMatchObject({ status: "ok", warnings: [] });
  expect(text()).toContain("BEGIN TRANSLATION (chksum");
});

test("two steps are merged where the properties leave no expression to edit", async () => {
  const algorithm = "variables x = 0, y = 0;\nprocess (p = 1) { a: x := 1; b: y := 1 }\nprocess (q = 2) { c: skip }";
  const { spec } = saved(algorithm, 'x = y /\\ (pc[1] = "Done" => x = 1)');
  const { edits } = await repair({ spec, skipExtraChecks: true, actions: ["b"] });
  expect(edits).toMatchObject([{ label: "b", before: "b: y := 1", after: "y := 1" }]);
});

test("translate does not write over a translation that was edited", async () => {
  const { spec, text } = saved("variable x = 0; { a: x := 1 }", "TRUE");
  expect(await translate({ spec, write: true })).toMatchObject({ status: "ok", written: [spec], module: text() });
  const edited = folderOf({ "Spec.tla": text().replace("x' = 1", "x' = 2") });
  expect(await translate({ spec: join(edited, "Spec.tla"), write: true })).toMatchObject({
    diagnostics: [{ code: "edited-translation" }],
  });
});
