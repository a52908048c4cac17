/**
 * Measures `scythe check` and then TLC on one model, with one worker each. The figures are those of the whole process. It
 * reads peak memory from /proc, so it needs Linux.
 */
import { readFile } from "node:fs/promises";
import { execa } from "execa";
import { CLI } from "../tools/harness/scythe.js";
import { tlcArguments, toolchain } from "../tools/harness/tlc.js";

const SAMPLE_MILLISECONDS = 20;

export interface Run {
  readonly stdout: string;
  readonly seconds: number;
  readonly megabytes: number;
  readonly timedOut: boolean;
}

async function measure(command: string, args: readonly string[], cwd: string, timeout?: number): Promise<Run> {
  const startedAt = performance.now();
  const child = execa(command, args, { cwd, stdin: "ignore", reject: false, timeout });
  let kilobytes = 0;
  const timer = setInterval(async () => {
    const status = await readFile(`/proc/${child.pid}/status`, "utf8").catch(() => "");
    kilobytes = Math.max(kilobytes, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
  }, SAMPLE_MILLISECONDS);
  const { stdout, timedOut } = await child;
  clearInterval(timer);
  return { stdout, timedOut, seconds: (performance.now() - startedAt) / 1000, megabytes: kilobytes / 1024 };
}

export function measureScythe(folder: string, module: string, cfg: string): Promise<Run> {
  return measure(process.execPath, [CLI, "check", module, `--config=${cfg}`, "--workers=1", "--json"], folder);
}

/** `folder` is a scratch folder. As a home, it turns TLC's usage statistics off. */
export async function measureTlc(folder: string, module: string, cfg: string, seconds?: number): Promise<Run> {
  const { java, jar } = await toolchain();
  const jvm = ["-XX:+UseParallelGC", `-Duser.home=${folder}`, "-cp", jar.path];
  return measure(java.command, [...jvm, ...(await tlcArguments(module, cfg))], folder, seconds && seconds * 1000);
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(1)}×`;
}
