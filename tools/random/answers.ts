/**
 * Has real TLC check N answers to random problems, as `--write` leaves them in the user's files: completions of the wide
 * random models with a hole, and repairs of those that fail, half of each. `--show` prints the answers that TLC rejects.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { repair, synthesize } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { Tally } from "../harness/tally.js";
import { fromTests } from "../harness/test-sources.js";
import { type Files, TlcBatch } from "../harness/tlc-batch.js";

const { randomModel } = await fromTests<{
  randomModel(seed: number, options: { hole: boolean }): { files: Files; holes?: object };
}>("check/random/wide-generator.ts");

const line = new CommandLine("answers.ts N [--seed FIRST] [--timeout SECONDS] [--show]");
const [count, first, timeout] = [line.count(0), line.count("seed", 0), line.count("timeout", 3)];
const [tally, tlc] = [new Tally(), new TlcBatch()];
const outcomes = new Map<string, number>();

/** The files with the answer written in, if there is one. */
async function answerTo(seed: number, hole: boolean): Promise<Files | undefined> {
  const { files, holes } = randomModel(seed, { hole });
  const folder = mkdtempSync(join(tmpdir(), "scythe-answer-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    if (holes) writeFileSync(join(folder, "holes.json"), JSON.stringify(holes));
    const options = { spec: join(folder, "M.tla"), write: true, timeout };
    const result = await (hole ? synthesize(options) : repair(options));
    const outcome = `${hole ? "synth" : "repair"} ${result.status}`;
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    if (result.status === "error" && result.cause === "internal")
      tally.record(`seed ${seed}, ${outcome}`, result.diagnostics[0].message);
    if (result.status !== "solved" && result.status !== "repaired") return undefined;
    return Object.fromEntries(Object.keys(files).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const hole of [true, false]) {
  for (let seed = first, answers = 0; answers < count / 2; seed++) {
    const files = await answerTo(seed, hole);
    if (files === undefined) continue;
    answers++;
    const verdict = await tlc.verdictOf(files);
    const accepted = verdict.startsWith("ok ");
    tally.record(`seed ${seed}, ${hole ? "synth" : "repair"}`, accepted ? undefined : `TLC ${verdict}`);
    if (!accepted && line.has("show")) console.log(Object.values(files).join("\n"));
  }
}
await tlc.close();
console.log(`Problems: ${[...outcomes].map(([outcome, times]) => `${times} ${outcome}`).join(", ")}`);
tally.finish();
