/** Prints Markdown tables of the time and memory of `scythe check` as an instance grows about tenfold, beside TLC. */

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratchFolder } from "../src/check/tlc/jvm.js";
import { BUNDLED_PROBLEMS } from "../src/library/package-root.js";
import { grouped } from "../src/report/text.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { verdictOf } from "../tools/harness/scythe.js";
import { Tally } from "../tools/harness/tally.js";
import { verdictInOutput } from "../tools/harness/tlc.js";
import { measureScythe, measureTlc, printRow, times } from "./side-by-side.js";

interface Series {
  readonly spec: string;
  readonly module: string;
  readonly config: string;
  /** The constants to change, and their values in each instance. */
  readonly constants: readonly string[];
  readonly instances: readonly (readonly (string | number)[])[];
}

const [THREE, FOUR] = ["{s1, s2, s3}", "{s1, s2, s3, s4}"];
const SERIES: readonly Series[] = [
  {
    spec: "fallback-chain/FallbackChain.tla",
    module: "FallbackChain",
    config: "fallback-chain/1x3.cfg",
    constants: ["Scans"],
    instances: [[1], [2], [3], [4], [5]],
  },
  {
    spec: "raft-reconfig-logs/raft-reconfig-logs.tla",
    module: "RaftReconfigLogs",
    config: "raft-reconfig-logs/raft-reconfig-logs-large.cfg",
    constants: ["Server", "MaxTerm", "MaxVersion", "MaxEntries"],
    instances: [
      [THREE, 1, 2, 1],
      [THREE, 2, 2, 1],
      [THREE, 2, 3, 2],
      [FOUR, 2, 2, 1],
      [FOUR, 2, 2, 2],
      [FOUR, 3, 2, 2],
      [FOUR, 3, 3, 2],
    ],
  },
];

const line = new CommandLine("growth.ts [--tlc-seconds N]");
const tlcSeconds = line.count("tlc-seconds", 60);
const tally = new Tally();

async function measureSeries({ spec, module, config, constants, instances }: Series, folder: string): Promise<void> {
  copyFileSync(join(BUNDLED_PROBLEMS, spec), join(folder, `${module}.tla`));
  printRow(constants.join(", "), "States", "Scythe s", "Scythe MB", "TLC s", "TLC MB", "TLC / Scythe");
  printRow("---", ...new Array(6).fill("--:"));
  let tlcKeepsUp = true;
  for (const values of instances) {
    const text = constants.reduce(
      (cfg, name, i) => cfg.replace(new RegExp(`${name} = .*`), `${name} = ${values[i]}`),
      readFileSync(join(BUNDLED_PROBLEMS, config), "utf8"),
    );
    writeFileSync(join(folder, "Growth.cfg"), text);
    const ours = await measureScythe(folder, `${module}.tla`, "Growth.cfg");
    const result = JSON.parse(ours.stdout);
    const figures = [
      values.join(", "),
      grouped(result.distinctStates),
      ours.seconds.toFixed(1),
      ours.megabytes.toFixed(0),
    ];
    const tlc = tlcKeepsUp
      ? await measureTlc(folder, `${module}.tla`, "Growth.cfg", { seconds: tlcSeconds })
      : undefined;
    if (tlc === undefined || tlc.timedOut) {
      tlcKeepsUp = false;
      printRow(...figures, tlc ? `> ${tlcSeconds}` : "", "", "");
      continue;
    }
    tally.compare(`${module} ${values}`, verdictInOutput(tlc.stdout), verdictOf(result));
    printRow(...figures, tlc.seconds.toFixed(1), tlc.megabytes.toFixed(0), times(tlc.seconds / ours.seconds));
  }
  console.log();
}

for (const series of SERIES) await inScratchFolder(({ folder }) => measureSeries(series, folder));
tally.finish();
