/**
 * Checks `scythe prove` on the shared folder's specs: the verdict, that `check` passes the written lemmas, and that a `z3` on the
 * path refutes each written query. It prints a row for each. `--all` adds the Raft protocol with logs, and `--synth` runs `synth --prove` on Table I.
 */

import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import { check, prove, synthesize } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { filesUnder, rootModuleIn } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

const line = new CommandLine("prove.ts SHARED [--all] [--synth] [--filter TEXT]");
const shared = line.sharedFolder();
const tally = new Tally();
const isWanted = (name: string) =>
  name.includes(line.text("filter") ?? "") && (line.has("all") || !name.includes("-big"));
/** Only the cfg says that its quorums meet. */
const CONDITIONAL = /consensus_epr|CfgQuorum/;
const hasZ3 = !(await execa("z3", ["-version"], { reject: false })).failed;

async function unrefuted(folder: string): Promise<string | undefined> {
  for (const query of existsSync(folder) ? filesUnder(folder, ".smt2") : []) {
    const { stdout } = await execa("z3", ["-T:60", query], { reject: false });
    if (stdout !== "unsat") return `${basename(query)}: ${stdout}`;
  }
  return undefined;
}

async function checkProof(spec: string, out: string): Promise<void> {
  const name = basename(spec, ".tla");
  const result = await prove({ spec, out, timeout: 300 });
  tally.compare(
    name,
    CONDITIONAL.test(spec) ? "proved-if" : spec.includes("traps") ? "violated" : "proved",
    result.status,
  );
  const counts = "lemmas" in result ? `${result.lemmas.length} | ${result.queries}` : " | ";
  console.log(
    `| ${name} | ${result.status} | ${counts} | ${"stats" in result ? result.stats.seconds.toFixed(1) : ""} |`,
  );
  if (!existsSync(out)) return;
  tally.compare(
    `${name}, as written`,
    result.status === "violated" ? "violated" : "ok",
    (await check(rootModuleIn(out))).status,
  );
  if (hasZ3) tally.record(`${name} in z3`, await unrefuted(join(out, "queries")));
}

async function checkAnswer(folder: string): Promise<void> {
  const result = await synthesize({ spec: rootModuleIn(folder).spec, prove: true, timeout: 120 });
  const status = result.status === "solved" ? `${result.proof?.status}` : result.status;
  tally.compare(basename(folder), folder.includes("consensus") ? "proved-if" : "proved", status);
  console.log(`| ${basename(folder)} | ${status} | ${"stats" in result ? result.stats.seconds.toFixed(1) : ""} |`);
}

const out = mkdtempSync(join(tmpdir(), "scythe-prove-"));
try {
  const problems = join(shared, "table1", "problems");
  const specs = ["table1/complete", "proofs"].flatMap((it) => filesUnder(join(shared, it), ".tla"));
  if (line.has("synth"))
    for (const name of readdirSync(problems).filter(isWanted)) await checkAnswer(join(problems, name));
  else
    for (const spec of specs.filter(isWanted))
      await checkProof(spec, join(out, `${basename(dirname(spec))}-${basename(spec)}`));
} finally {
  rmSync(out, { recursive: true, force: true });
}
if (!hasZ3) console.log("SKIPPED: the queries in a z3 of the system's.");
tally.finish();
