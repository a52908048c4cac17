/** Prints Markdown tables of `scythe check` with several workers, and beside TLC with two, on industry models made larger. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratchFolder } from "../src/check/tlc/jvm.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { verdictOf } from "../tools/harness/scythe.js";
import { Tally } from "../tools/harness/tally.js";
import { counted, geometricMean, measureScythe, measureTlc, printRow, type Run, times } from "./side-by-side.js";

/** By folder: what is replaced in its MC.tla and MC.cfg. */
const LARGER: Record<string, Record<string, string>> = {
  "zookeeper-zab": { "{s1, s2}": "{s1, s2, s3}", "MaxTransactionNum |-> 1": "MaxTransactionNum |-> 2" },
  "elastic-zen": {
    "def_ov_1 == {0,1}": "def_ov_1 == {0,1,2}",
    "const_2 == {v1}": "const_2 == {v1, v2}",
    "n2, v1": "n2, v1, v2",
    "v1 = v1": "v1 = v1 v2 = v2",
  },
};
const THREADS = [1, 2, 8, 16];

const line = new CommandLine("workers.ts SHARED [--tlc-seconds N]");
const stopAfter = line.count("tlc-seconds", 30);
const tally = new Tally();
const rows: { name: string; states: number; runs: Run[]; tlc: Run; tlcStates: number }[] = [];

for (const [name, edits] of Object.entries(LARGER)) {
  await inScratchFolder(async ({ folder }) => {
    cpSync(join(line.sharedFolder(), "industry", name), folder, { recursive: true });
    for (const file of [join(folder, "MC.tla"), join(folder, "MC.cfg")]) {
      const text = readFileSync(file, "utf8");
      writeFileSync(
        file,
        Object.entries(edits).reduce((edited, [from, to]) => edited.replace(from, to), text),
      );
    }
    const runs: Run[] = [];
    for (const workers of THREADS) runs.push(await measureScythe(folder, "MC.tla", "MC.cfg", ["check"], workers));
    const [first, ...others] = runs.map(({ stdout }) => JSON.parse(stdout));
    for (const other of others) tally.compare(name, verdictOf(first), verdictOf(other));
    const tlc = await measureTlc(folder, "MC.tla", "MC.cfg", { stopAfter, workers: 2 });
    const [, found] = [...tlc.stdout.matchAll(/([\d,]+) distinct states found/g)].at(-1) ?? [];
    rows.push({ name, states: first.distinctStates, runs, tlc, tlcStates: Number(found?.replaceAll(",", "")) });
  });
}

printRow("Model", "States", "1 worker, s", "2 workers, s", "Gain", "States/s over TLC's", "Bytes/state", "TLC's");
printRow("---", ...new Array(7).fill("--:"));
const [gains, leads]: number[][] = [[], []];
for (const { name, states, runs, tlc, tlcStates } of rows) {
  const [one, two] = runs;
  const [gain, lead] = [one.seconds / two.seconds, states / two.seconds / (tlcStates / tlc.seconds)];
  gains.push(gain);
  leads.push(lead);
  printRow(
    ...[name, counted(states), one.seconds.toFixed(1), two.seconds.toFixed(1), times(gain), times(lead)],
    ...[counted((two.megabytes * 2 ** 20) / states), counted((tlc.megabytes * 2 ** 20) / tlcStates)],
  );
}
printRow("Geometric mean", "", "", "", times(geometricMean(gains)), times(geometricMean(leads)), "", "");

console.log();
printRow("Model", "Workers", "Seconds", "Core seconds", "Those of the busiest thread");
printRow("---", ...new Array(4).fill("--:"));
for (const { name, runs } of rows) {
  for (const [i, { seconds, threadSeconds }] of runs.entries()) {
    const total = threadSeconds.reduce((sum, own) => sum + own, 0);
    printRow(name, `${THREADS[i]}`, seconds.toFixed(1), total.toFixed(1), threadSeconds[0].toFixed(1));
  }
}
console.log();
tally.finish();
