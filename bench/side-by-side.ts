/** Measures a run of Scythe or of TLC. The figures are those of the whole process, and come from /proc, so it needs Linux. */
import { readdir, readFile } from "node:fs/promises";
import { execa } from "execa";
import { CLI } from "../tools/harness/scythe.js";
import { tlcArguments, toolchain } from "../tools/harness/tlc.js";

const SAMPLE_MILLISECONDS = 20;
/** Threads are many, so they are looked at once in so many samples. */
const THREAD_STRIDE = 10;

export interface Run {
  readonly stdout: string;
  readonly seconds: number;
  readonly megabytes: number;
  /** The time that each thread had on a core, the busiest first. */
  readonly threadSeconds: readonly number[];
  readonly timedOut: boolean;
}

export async function measure(command: string, args: readonly string[], cwd: string, timeout?: number): Promise<Run> {
  const startedAt = performance.now();
  const child = execa(command, args, { cwd, stdin: "ignore", reject: false, timeout });
  const read = (name: string) => readFile(`/proc/${child.pid}/${name}`, "utf8").catch(() => "");
  const threads = new Map<string, number>();
  let [kilobytes, samples] = [0, 0];
  const timer = setInterval(async () => {
    const isThreadsTurn = ++samples % THREAD_STRIDE === 0;
    kilobytes = Math.max(kilobytes, Number(/VmHWM:\s*(\d+)/.exec(await read("status"))?.[1] ?? 0));
    for (const thread of isThreadsTurn ? await readdir(`/proc/${child.pid}/task`).catch(() => []) : []) {
      const [nanoseconds] = (await read(`task/${thread}/schedstat`)).split(" ");
      if (nanoseconds) threads.set(thread, Number(nanoseconds) / 1e9);
    }
  }, SAMPLE_MILLISECONDS);
  const { stdout, timedOut } = await child;
  clearInterval(timer);
  const threadSeconds = [...threads.values()].sort((a, b) => b - a);
  return {
    stdout,
    timedOut,
    threadSeconds,
    seconds: (performance.now() - startedAt) / 1000,
    megabytes: kilobytes / 1024,
  };
}

export function measureScythe(
  folder: string,
  module: string,
  cfg: string,
  args = ["check"],
  workers = 1,
): Promise<Run> {
  return measure(process.execPath, [CLI, ...args, module, `--config=${cfg}`, `--workers=${workers}`, "--json"], folder);
}

interface TlcOptions {
  /** TLC is killed after this time. */
  readonly seconds?: number;
  /** TLC stops after this time, and says how far it got. */
  readonly stopAfter?: number;
  readonly workers?: number;
  readonly args?: readonly string[];
}

/** `folder` is a scratch folder. As a home, it turns TLC's usage statistics off. */
export async function measureTlc(folder: string, module: string, cfg: string, options: TlcOptions = {}): Promise<Run> {
  const { seconds, stopAfter, workers, args = [] } = options;
  const { java, jar } = await toolchain();
  const stop = stopAfter ? [`-Dtlc2.TLC.stopAfter=${stopAfter}`] : [];
  const jvm = ["-XX:+UseParallelGC", `-Duser.home=${folder}`, ...stop, "-cp", jar.path];
  // In its format for tools, TLC leaves out the length of simulated behaviours.
  const tlc = [...(await tlcArguments(module, cfg, workers)), ...args].filter(
    (it) => it !== "-tool" || !args.includes("-simulate"),
  );
  return measure(java.command, [...jvm, ...tlc], folder, seconds && seconds * 1000);
}

export function geometricMean(ratios: readonly number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

export function counted(count: number): string {
  return Math.round(count).toLocaleString("en-US");
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(1)}×`;
}
