/**
 * Checks that the models of the corpus and of industry get TLC's verdicts and state counts, and that the complete protocols of table1/ have
 * the counts in its README. `--all` adds those of more than a million states.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CheckOptions, check } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { corpusModels, rootModuleIn } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

const MANY_STATES = 1_000_000;
/** `| protocol | states | states with SYMMETRY |`, where the protocol may be followed by `, large cfg`. */
const ROW = /^\| ([\w-]+)(, large cfg)? \| ([\d,]+) \| *([\d,]*) *\|/gm;

const line = new CommandLine("corpus.ts SHARED [--all] [--filter TEXT]");
const shared = line.sharedFolder();
const tally = new Tally();

async function expectVerdict(name: string, options: CheckOptions, verdict: string): Promise<void> {
  if (name.includes(line.text("filter") ?? "")) tally.compare(name, verdict, verdictOf(await check(options)));
}

for (const { name, spec, config, verdict } of [...corpusModels(shared), ...corpusModels(shared, "industry")])
  await expectVerdict(name, { spec, config }, verdict);

const rows = [...readFileSync(join(shared, "table1", "README.md"), "utf8").matchAll(ROW)];
if (rows.length === 0) tally.record("table1/README.md", "it has no table of state counts");
for (const [, protocol, large = "", plain, symmetric] of rows) {
  const { spec, config } = rootModuleIn(join(shared, "table1", "complete", protocol));
  const file = large ? config.replace(/\.cfg$/, "_large.cfg") : config;
  const text = readFileSync(file, "utf8");
  for (const [name, cell, cfg] of [
    [`${protocol}${large}`, plain, text.replace(/^SYMMETRY\s+\w+/m, "")],
    [`${protocol}${large} with SYMMETRY`, symmetric, text],
  ]) {
    const states = Number(cell.replaceAll(",", ""));
    if (cell === "" || (states > MANY_STATES && !line.has("all"))) continue;
    await expectVerdict(name, { spec, config: { file, text: cfg } }, `ok ${states}`);
  }
}
tally.finish();
