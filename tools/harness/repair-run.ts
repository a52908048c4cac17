/** Runs `scythe repair` as a user does, and has real TLC check what it wrote. */
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { RepairResult } from "../../src/index.js";
import { readSource } from "../../src/tla/source.js";
import { parseModule } from "../../src/tla/syntax/parse/parse.js";
import { CLI } from "./scythe.js";
import { tlcVerdict } from "./tlc.js";

export interface Run {
  readonly result: RepairResult;
  readonly seconds: number;
  /** Of the repaired spec. */
  readonly states?: number;
  /** What is wrong with the answer: an error, or TLC's other verdict. */
  readonly fault?: string;
  /** The edits, or why there are none. */
  readonly summary: string;
}

export async function runRepair(spec: string, args: readonly string[], withTlc: boolean): Promise<Run> {
  const out = mkdtempSync(join(tmpdir(), "scythe-repair-"));
  try {
    const command = [CLI, "repair", spec, "--json", "--out", out, ...args];
    const { stdout, durationMs } = await execa(process.execPath, command, { reject: false });
    const result: RepairResult = JSON.parse(stdout);
    const run = { result, seconds: durationMs / 1000 };
    if (result.status === "error") return { ...run, fault: result.diagnostics[0].message, summary: "error" };
    if (result.status !== "repaired") return { ...run, summary: result.status };
    const summary = result.edits
      .map(({ action, before, after }) => `${action}: ${before || "+"} -> ${after || "-"}`)
      .join("; ");
    const states = result.verifiedBy[0].distinctStates;
    if (!withTlc) return { ...run, states, summary };
    const verdict = await tlcVerdict({ ...stagedIn(out, spec), folder: out });
    return { ...run, states, summary, ...(!verdict.startsWith("ok") && { fault: `TLC: ${verdict}` }) };
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

/** The module to check, which may be a wrapper, and its main cfg. */
function stagedIn(folder: string, spec: string): { module: string; config: string } {
  const files = readdirSync(folder);
  const { name } = parseModule(readSource(spec)).name;
  const module = files.includes(`MC${name}.tla`) ? `MC${name}` : name;
  const configs = files.filter((file) => file.endsWith(".cfg"));
  return { module, config: configs.find((file) => file === `${module}.cfg`) ?? configs[0] };
}
