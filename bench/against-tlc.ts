/** Prints a Markdown table of `scythe check` beside TLC on the corpus's largest models, or on those of another folder. */
import { cpSync } from "node:fs";
import { basename, dirname } from "node:path";
import { inScratchFolder } from "../src/check/tlc/jvm.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { verdictOf } from "../tools/harness/scythe.js";
import { type CorpusModel, corpusModels } from "../tools/harness/shared-folder.js";
import { Tally } from "../tools/harness/tally.js";
import { verdictInOutput } from "../tools/harness/tlc.js";
import { counted, geometricMean, measureScythe, measureTlc, printRow, type Run, times } from "./side-by-side.js";

function measureBoth({ spec, config }: CorpusModel): Promise<{ ours: Run; tlc: Run }> {
  const [module, cfg] = [basename(spec), basename(config)];
  return inScratchFolder(async ({ folder }) => {
    cpSync(dirname(spec), folder, { recursive: true });
    return { ours: await measureScythe(folder, module, cfg), tlc: await measureTlc(folder, module, cfg) };
  });
}

const line = new CommandLine("against-tlc.ts SHARED [--folder NAME] [--models N] [--filter TEXT]");
const models = corpusModels(line.sharedFolder(), line.text("folder"))
  .filter(({ name }) => name.includes(line.text("filter") ?? ""))
  .sort((a, b) => b.distinctStates - a.distinctStates)
  .slice(0, line.count("models", 8));
const tally = new Tally();
const speedups: number[] = [];
const savings: number[] = [];

printRow("Model", "States", "Scythe s", "TLC s", "TLC / Scythe", "Scythe MB", "TLC MB", "TLC / Scythe");
printRow("---", ...new Array(7).fill("--:"));
for (const model of models) {
  const { ours, tlc } = await measureBoth(model);
  tally.compare(model.name, model.verdict, verdictOf(JSON.parse(ours.stdout)));
  tally.compare(`${model.name} in TLC`, model.verdict, verdictInOutput(tlc.stdout));
  const [speedup, saving] = [tlc.seconds / ours.seconds, tlc.megabytes / ours.megabytes];
  speedups.push(speedup);
  savings.push(saving);
  printRow(
    ...[model.name, counted(model.distinctStates)],
    ...[ours.seconds.toFixed(2), tlc.seconds.toFixed(2), times(speedup)],
    ...[ours.megabytes.toFixed(0), tlc.megabytes.toFixed(0), times(saving)],
  );
}
printRow("Geometric mean", "", "", "", times(geometricMean(speedups)), "", "", times(geometricMean(savings)));
console.log();
tally.finish();
