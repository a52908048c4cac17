/** Checks that the assumptions of the CommunityModules' own tests hold: with our modules, and with the published ones. */
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";

/** Its one assumption names TLC's fingerprints, and fails under TLC too. */
const FAILS_UNDER_TLC = "GraphVizTests";
/** As in TLC, the attributes of a picture come out in the order in which the modules first name them. */
const COMES_AFTER: Record<string, string> = { SVGTests: "RelationTests, " };

const line = new CommandLine("community.ts SHARED");
const community = join(line.sharedFolder(), "community");
const folder = mkdtempSync(join(tmpdir(), "scythe-community-"));
cpSync(join(community, "tests"), join(folder, "tests"), { recursive: true });
mkdirSync(join(folder, "build", "tests"), { recursive: true });
process.chdir(folder);
Object.assign(process.env, { SOME_TEST_ENV_VAR: "TLCFTW", "SOME-TEST-ENV-VAR": "TLCFTW", SOME_TEST_ENV_VAR_N23: "23" });

const tally = new Tally();
const names = readdirSync("tests").flatMap((file) => /^(\w+Tests)\.tla$/.exec(file)?.[1] ?? []);
for (const [whose, lib] of [
  ["ours", []],
  ["published", [join(community, "modules")]],
] as const) {
  for (const name of names) {
    // A test appends to a file that it names by the clock.
    for (const file of readdirSync("build/tests")) rmSync(join("build/tests", file));
    const result = await check({
      spec: { file: "tests/All.tla", text: `---- MODULE All ----\nEXTENDS ${COMES_AFTER[name] ?? ""}${name}\n====` },
      config: { text: "CONSTANT ModelValueConstant = ModelValue" },
      lib,
    });
    tally.compare(`${name}, ${whose}`, name === FAILS_UNDER_TLC ? "assumption" : "ok 0", verdictOf(result));
  }
}
rmSync(folder, { recursive: true });
tally.finish();
