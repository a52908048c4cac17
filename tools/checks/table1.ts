/**
 * Checks that `scythe bench` solves the problems of table1/ and the bundled sketches. `--tlc` has TLC check each
 * answer's `--out` folder. `--all` adds the extra check of problem 709, which has billions of states.
 */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import { findProblems } from "../../src/cli/problems.js";
import { BUNDLED_PROBLEMS } from "../../src/library/package-root.js";
import type { BenchRow } from "../../src/report/bench.js";
import { CommandLine } from "../harness/command-line.js";
import { CLI } from "../harness/scythe.js";
import { rootModuleIn } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { tlcVerdict } from "../harness/tlc.js";

const HUGE_EXTRA_CHECK = /709$/;
/** On the Raft protocols that have logs, TLC would take many minutes with the constants as they are. */
const SLOW_IN_TLC = /raft-reconfig-(big|logs)/;
/** Only a guard against a hang, generous enough for a loaded machine. */
const TIMEOUT_SECONDS = 1800;

const UNREALIZABLE = /\/unrealizable-/;

const line = new CommandLine("table1.ts SHARED [--all] [--tlc] [--filter TEXT]");
const shared = line.sharedFolder();
const tally = new Tally();

/** Why the problem does not get its answer, if it does not. */
async function solve(folder: string, name: string, out: string): Promise<string | undefined> {
  const args = [CLI, "bench", folder, "--json", `--filter=${name}`, `--out=${out}`, `--timeout=${TIMEOUT_SECONDS}`];
  if (HUGE_EXTRA_CHECK.test(name) && !line.has("all")) args.push("--no-extra-checks");
  const { stdout, stderr } = await execa(process.execPath, args, { reject: false });
  const rows: BenchRow[] | undefined = stdout.startsWith("{") ? JSON.parse(stdout).problems : undefined;
  const row = rows?.find((it) => it.name === name);
  return row?.status === (UNREALIZABLE.test(name) ? "unrealizable" : "solved")
    ? undefined
    : `${row?.status ?? stdout} ${stderr}`;
}

/** Why TLC does not pass the answer under its main cfg, if it does not. */
async function confirm(name: string, folder: string): Promise<string | undefined> {
  const { spec, config } = rootModuleIn(folder);
  const text = readFileSync(config, "utf8");
  const files = { [basename(config)]: SLOW_IN_TLC.test(name) ? withSmallerBounds(text) : text };
  const verdict = await tlcVerdict({ folder, module: basename(spec), config: basename(config), files });
  return verdict.startsWith("ok") ? undefined : verdict;
}

function withSmallerBounds(config: string): string {
  return config.replace(/\b(Max\w+\s*=\s*)(\d+)/g, (_, name, bound) => `${name}${Math.max(1, Number(bound) - 1)}`);
}

const out = mkdtempSync(join(tmpdir(), "scythe-table1-"));
try {
  for (const [group, folder] of [
    ["table1", join(shared, "table1", "problems")],
    ["bundled", BUNDLED_PROBLEMS],
  ]) {
    for (const { name } of findProblems(folder)) {
      const title = `${group}/${name}`;
      if (!title.includes(line.text("filter") ?? "")) continue;
      const fault = await solve(folder, name, join(out, group));
      tally.record(title, fault);
      if (fault === undefined && line.has("tlc") && !UNREALIZABLE.test(name)) {
        tally.record(`${title} in TLC`, await confirm(name, join(out, group, name)));
      }
    }
  }
} finally {
  rmSync(out, { recursive: true, force: true });
}
tally.finish();
