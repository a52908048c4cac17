/** Prints a Markdown table of the steps a second of `scythe simulate` and `tlc -simulate` on the industry models, with one worker each. */
import { cpSync } from "node:fs";
import { basename, dirname } from "node:path";
import { inScratchFolder } from "../src/check/tlc/jvm.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { corpusModels } from "../tools/harness/shared-folder.js";
import { counted, geometricMean, measureScythe, measureTlc, printRow, times } from "./side-by-side.js";

const line = new CommandLine("simulate.ts SHARED [--seconds N]");
const seconds = line.count("seconds", 10);
const ratios: number[] = [];

printRow("Model", "Scythe steps/s", "TLC steps/s", "Scythe / TLC");
printRow("---", "--:", "--:", "--:");
for (const { name, spec, config, verdict } of corpusModels(line.sharedFolder(), "industry")) {
  if (verdict === "invariant") continue;
  await inScratchFolder(async ({ folder }) => {
    cpSync(dirname(spec), folder, { recursive: true });
    const files = [folder, basename(spec), basename(config)] as const;
    const tlc = await measureTlc(...files, { stopAfter: seconds, args: ["-simulate", "-depth", "100", "-deadlock"] });
    // TLC counts the behaviours and their mean length, but not the steps. It prints neither if it lacks a module.
    const progress = [...tlc.stdout.matchAll(/(\d+) traces generated \(trace length: mean=(\d+)/g)].at(-1);
    if (progress === undefined || tlc.seconds < seconds) return;
    const ours = await measureScythe(...files, ["simulate", "--no-deadlock", `--timeout=${seconds}`]);
    const rate = JSON.parse(ours.stdout).steps / ours.seconds;
    const tlcRate = (Number(progress[1]) * Number(progress[2])) / tlc.seconds;
    ratios.push(rate / tlcRate);
    printRow(name, counted(rate), counted(tlcRate), times(rate / tlcRate));
  });
}
printRow("Geometric mean", "", "", times(geometricMean(ratios)));
