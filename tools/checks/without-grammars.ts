/**
 * Checks that the problems of table1/ are solved without their holes.json, each within a minute. `--tlc` has TLC check
 * each answer, except on the Raft protocol that has logs, where it would take many minutes.
 */
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import type { SynthesisResult } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { CLI } from "../harness/scythe.js";
import { filesUnder, rootModuleIn } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { tlcVerdict } from "../harness/tlc.js";

const SLOW_IN_TLC = /raft-reconfig-big/;

const line = new CommandLine("without-grammars.ts SHARED [--tlc] [--filter TEXT] [--timeout SECONDS]");
const problems = join(line.sharedFolder(), "table1", "problems");
const tally = new Tally();

/** Prints the answer. Gives the reason if there is none. */
async function solve(name: string, folder: string, out: string): Promise<string | undefined> {
  const [spec] = filesUnder(folder, ".tla");
  const args = [CLI, "synth", spec, "--json", `--out=${out}`, `--timeout=${line.count("timeout", 60)}`];
  const { stdout, stderr } = await execa(process.execPath, args, { reject: false });
  const result: SynthesisResult | undefined = stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
  if (result?.status !== "solved") return stdout || stderr;
  console.log(`${name}: ${result.stats.modelChecked} candidates, ${result.stats.seconds.toFixed(1)} s`);
  for (const [hole, expression] of Object.entries(result.holes)) console.log(`  ${hole} == ${expression}`);
  return undefined;
}

async function confirm(folder: string): Promise<string | undefined> {
  const { spec, config } = rootModuleIn(folder);
  const verdict = await tlcVerdict({ folder, module: basename(spec), config: basename(config) });
  return verdict.startsWith("ok") ? undefined : verdict;
}

const scratch = mkdtempSync(join(tmpdir(), "scythe-derived-"));
try {
  for (const name of readdirSync(problems).filter((it) => it.includes(line.text("filter") ?? ""))) {
    const [folder, out] = [join(scratch, name), join(scratch, `${name}-out`)];
    cpSync(join(problems, name), folder, { recursive: true, filter: (path) => basename(path) !== "holes.json" });
    const fault = await solve(name, folder, out);
    tally.record(name, fault);
    if (fault === undefined && line.has("tlc") && !SLOW_IN_TLC.test(name)) {
      tally.record(`${name} in TLC`, await confirm(out));
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
tally.finish();
