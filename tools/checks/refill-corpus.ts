/**
 * Cuts a guard and an update out of each of some corpus models, and checks that both are filled again without a grammar.
 * `--tlc` has TLC check each answer.
 */

import { synthesize } from "../../src/index.js";
import { loadSpec } from "../../src/library/stages/inputs.js";
import { actionsOf } from "../harness/action-parts.js";
import { CommandLine } from "../harness/command-line.js";
import { type CorpusModel, corpusModels } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

const TIMEOUT_SECONDS = 30;

/** An action with the position of one of its guards, and an action with a variable that it updates. */
type Cuts = readonly [guarded: string, guard: number, updating: string, variable: string];

const CUTS: Readonly<Record<string, Cuts>> = {
  // PlusCal
  "DiningPhilosophers/DiningPhilosophers": ["Eat", 0, "Eat", "hungry"],
  "echo/MCEcho": ["n1", 1, "n0", "pc"],
  // Messages that are records
  "transaction_commit/TwoPhase": ["TMCommit", 1, "TMRcvPrepared", "tmPrepared"],
  "byihive/VoucherIssue": ["VTPIssue", 3, "VTPIssue", "vlcState"],
  // Others
  "ewd840/EWD840": ["PassToken", 0, "PassToken", "tpos"],
  "ReadersWriters/MC": ["Write", 0, "Write", "writers"],
  "SpecifyingSystems/TLC/MCAlternatingBit": ["ReSndMsg", 0, "ReSndMsg", "msgQ"],
  "ewd840/SyncTerminationDetection": ["DetectTermination", 0, "DetectTermination", "terminationDetected"],
};

const line = new CommandLine("refill-corpus.ts SHARED [--tlc] [--filter TEXT]");
const models = corpusModels(line.sharedFolder());
const tally = new Tally();

/** Prints the answer. Gives the reason if there is none. */
async function refill({ name, spec, config }: CorpusModel, cuts: Cuts): Promise<string | undefined> {
  const [guarded, position, updating, update] = cuts;
  const guard = actionsOf(loadSpec({ spec, config }).modules).get(guarded)?.guards[position];
  if (guard === undefined) return `${guarded} has no guard ${position}`;
  const holes = { Guard: { at: { action: guarded, guard } }, Update: { at: { action: updating, update } } };
  const text = JSON.stringify({ holes });
  const timeout = line.has("tlc") ? undefined : TIMEOUT_SECONDS;
  const result = await synthesize({ spec, config, holes: { text }, timeout, confirm: line.has("tlc") });
  if (result.status !== "solved") return JSON.stringify(result);
  console.log(
    `${name}: ${result.stats.seconds.toFixed(1)} s\n  ${result.holes.Guard}\n  ${update}' = ${result.holes.Update}`,
  );
  return result.warnings.find(({ code }) => code === "degenerate-completion")?.message;
}

for (const [name, cuts] of Object.entries(CUTS).filter(([name]) => name.includes(line.text("filter") ?? ""))) {
  const model = models.find((it) => it.name === name);
  tally.record(name, model ? await refill(model, cuts) : "The corpus has no such model.");
}
tally.finish();
