/** Runs `scythe repair` as a user does, and has real TLC check what it wrote. */
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { RepairResult } from "../src/index.js";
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
    const files = readdirSync(out);
    const config = files.find((name) => name.endsWith(".cfg") && files.includes(name.replace(/cfg$/, "tla"))) as string;
    const verdict = await tlcVerdict({ module: config.replace(/\.cfg$/, ""), config, folder: out });
    return { ...run, states, summary, ...(!verdict.startsWith("ok") && { fault: `TLC: ${verdict}` }) };
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
