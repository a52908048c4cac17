import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../library/specs.js";
import { moduleText } from "../models.js";
import { scythe } from "./scythe.js";

const COUNTER = `EXTENDS Naturals
CONSTANT MayCount
VARIABLE x
Init == x = 0
Next == MayCount /\\ x' = x + 1
Small == x <= 2`;

test("`grammar` prints a holes.json that `synth` solves", async () => {
  const folder = mkdtempSync(join(tmpdir(), "scythe-grammar-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "M.tla"), moduleText(COUNTER));
  writeFileSync(join(folder, "M.cfg"), "INIT Init NEXT Next INVARIANT Small CHECK_DEADLOCK FALSE");
  // The shell makes the file before the command runs.
  const printed = await scythe(folder, ["grammar", "M.tla"]);
  expect(printed.stderr).toContain("To edit a grammar");
  const full = await scythe(folder, ["grammar", "M.tla", "--full"]);
  expect(printed.stdout.split("\n").length).toBeLessThan(25);
  expect([printed, full].map(({ stdout }) => stdout.includes("weights"))).toEqual([false, true]);
  writeFileSync(join(folder, "holes.json"), printed.stdout);
  const { stdout } = await scythe(folder, ["synth", "M.tla", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ status: "solved", holes: { MayCount: expect.stringContaining("x") } });
});

test("roles are given as lists of names", async () => {
  const folder = folderOf({
    "M.tla": moduleText(COUNTER),
    "M.cfg": "INIT Init NEXT Next INVARIANT Small CHECK_DEADLOCK FALSE",
  });
  const { stdout } = await scythe(folder, ["synth", "M.tla", "--shared", "x", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ status: "solved", roles: { shared: ["x"] } });
});
