import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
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
  expect(printed.stderr).toContain("To narrow a grammar");
  writeFileSync(join(folder, "holes.json"), printed.stdout);
  const { stdout } = await scythe(folder, ["synth", "M.tla", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ status: "solved", holes: { MayCount: expect.stringContaining("x") } });
});
