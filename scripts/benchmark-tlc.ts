/**
 * Prints a Markdown table of `scythe check` beside TLC, with one worker each, on the corpus's largest models. The
 * figures are those of the whole process. It reads peak memory from /proc, so it needs Linux.
 */
import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { execa } from "execa";
import { inScratchFolder } from "../src/check/tlc/jvm.js";
import { CommandLine } from "./command-line.js";
import { CLI, verdictOf } from "./scythe.js";
import { type CorpusModel, corpusModels } from "./shared-folder.js";
import { Tally } from "./tally.js";
import { tlcArguments, toolchain, verdictInOutput } from "./tlc.js";

const SAMPLE_MILLISECONDS = 20;

interface Run {
  readonly stdout: string;
  readonly seconds: number;
  readonly megabytes: number;
}

async function measure(command: string, args: readonly string[], cwd: string): Promise<Run> {
  const startedAt = performance.now();
  const child = execa(command, args, { cwd, stdin: "ignore", reject: false });
  let kilobytes = 0;
  const timer = setInterval(async () => {
    const status = await readFile(`/proc/${child.pid}/status`, "utf8").catch(() => "");
    kilobytes = Math.max(kilobytes, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
  }, SAMPLE_MILLISECONDS);
  const { stdout } = await child;
  clearInterval(timer);
  return { stdout, seconds: (performance.now() - startedAt) / 1000, megabytes: kilobytes / 1024 };
}

function measureBoth({ spec, config }: CorpusModel): Promise<{ ours: Run; tlc: Run }> {
  const [module, cfg] = [basename(spec), basename(config)];
  return inScratchFolder(async (folder) => {
    cpSync(dirname(spec), folder, { recursive: true });
    const { java, jar } = await toolchain();
    // The scratch folder, as a home, turns TLC's usage statistics off.
    const jvm = ["-XX:+UseParallelGC", `-Duser.home=${folder}`, "-cp", jar.path];
    return {
      ours: await measure(process.execPath, [CLI, "check", module, `--config=${cfg}`, "--workers=1", "--json"], folder),
      tlc: await measure(java.command, [...jvm, ...(await tlcArguments(module, cfg))], folder),
    };
  });
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function times(ratio: number): string {
  return `${ratio.toFixed(1)}×`;
}

function geometricMean(ratios: readonly number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

const line = new CommandLine("benchmark-tlc.ts SHARED [--models N] [--filter TEXT]");
const models = corpusModels(line.sharedFolder())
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
    ...[model.name, model.distinctStates.toLocaleString("en-US")],
    ...[ours.seconds.toFixed(2), tlc.seconds.toFixed(2), times(speedup)],
    ...[ours.megabytes.toFixed(0), tlc.megabytes.toFixed(0), times(saving)],
  );
}
printRow("Geometric mean", "", "", "", times(geometricMean(speedups)), "", "", times(geometricMean(savings)));
console.log();
tally.finish();
