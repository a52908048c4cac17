import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { ENDLESS_STATES, folderOf, INIT_NEXT, moduleOf, RING, SKETCH_FILES } from "../library/specs.js";
import { scythe } from "./scythe.js";

const RINGS = {
  "Spec.tla": moduleOf(`CONSTANT Most\n${RING}\nLow == x <= Most`),
  "Spec.cfg": `${INIT_NEXT}CONSTANT Most = 2 INVARIANT Low`,
  "SpecTight.cfg": `\\* @expect invariant Low\n${INIT_NEXT}CONSTANT Most = 1 INVARIANT Low`,
};

test("a folder passes if each verdict is the expected one, and leaves sketches out", async () => {
  const sketch = Object.fromEntries(Object.entries(SKETCH_FILES).map(([name, text]) => [`sketch/${name}`, text]));
  const { exitCode, stdout } = await scythe(folderOf({ ...RINGS, ...sketch }), ["check", ".", "--workers", "auto"]);
  expect(stdout).toMatch(
    /Spec\.cfg +ok +3 .*\nSpecTight\.cfg +invariant Low, as expected .*\nLeft out, as sketches: sketch.Spec\.cfg/,
  );
  expect(exitCode).toBe(0);
});

test("several values give a row each, and an expected violation that is gone is a failure", async () => {
  const args = ["check", "SpecTight.cfg", "--const", "Most=0", "--const", "Most=2", "--json"];
  const { exitCode, stdout } = await scythe(folderOf(RINGS), args);
  expect(JSON.parse(stdout).checks).toMatchObject([
    { constants: ["Most=0"], asExpected: true },
    { constants: ["Most=2"], asExpected: false, result: { status: "ok" } },
  ]);
  expect(exitCode).toBe(1);
});

test("a warning can fail the run, and is an annotation whose text stays text", async () => {
  const folder = folderOf({ "a,b/Spec.tla": moduleOf(RING), "a,b/Spec.cfg": `${INIT_NEXT}CHECK_DEADLOCK FALSE` });
  const { exitCode, stderr } = await scythe(folder, ["check", "a,b/Spec.tla", "--fail-on-warning", "--annotate"]);
  expect(stderr).toMatch(/^::warning file=a%2Cb.Spec\.cfg,line=1,col=1::.*%0A/m);
  expect(exitCode).toBe(1);
});

test("--watch checks again when a file changes", async () => {
  const cwd = folderOf(RINGS);
  const run = execa(process.execPath, [resolve("dist/cli.js"), "check", "Spec.tla", "--watch"], {
    cwd,
    reject: false,
    all: true,
  });
  let rounds = 0;
  for await (const line of run.iterable({ from: "stderr" })) {
    if (!line.startsWith("Waiting")) continue;
    if (++rounds === 1) writeFileSync(join(cwd, "Spec.cfg"), RINGS["SpecTight.cfg"]);
    else run.kill("SIGINT");
  }
  const { stdout, exitCode } = await run;
  expect(stdout).toMatch(/^No violation\.[\s\S]*^Invariant Low is violated\./m);
  expect(exitCode).toBe(1);
});

test("a check that is cut short says how deep nothing is wrong", async () => {
  const controller = new AbortController();
  const result = await check({
    spec: { text: moduleOf(ENDLESS_STATES) },
    config: { text: INIT_NEXT },
    signal: controller.signal,
    onProgress: ({ safeSteps }) => safeSteps > 0 && controller.abort(),
  });
  // There is one state at each depth.
  expect(result.safeSteps).toBe(result.distinctStates - 1);
});
