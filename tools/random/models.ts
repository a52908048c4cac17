/**
 * Compares `check` with real TLC, in verdict and count, on N of the wide random models. `--show` prints them, and
 * `--oracle-only` just has TLC's verdicts made and kept.
 */
import { check } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { inputsOf, verdictOf } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";
import { fromTests } from "../harness/test-sources.js";
import { type Files, TlcBatch } from "../harness/tlc-batch.js";

const { randomModel } = await fromTests<{ randomModel(seed: number): { files: Files } }>(
  "check/random/wide-generator.ts",
);

const line = new CommandLine("models.ts N [--seed FIRST] [--show] [--oracle-only]");
const [count, first] = [line.count(0), line.count("seed", 0)];
const [tally, tlc] = [new Tally(), new TlcBatch()];
const kinds = new Map<string, number>();
/** The words of an error are each checker's own. */
const withoutWords = (verdict: string) => verdict.replace(/^error:.*/s, "error");

for (let seed = first; seed < first + count; seed++) {
  const { files } = randomModel(seed);
  if (line.has("show")) console.log(Object.values(files).join("\n"));
  const theirs = await tlc.verdictOf(files);
  const [kind] = theirs.split(/[ :]/);
  kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  if (line.has("oracle-only")) continue;
  const ours = verdictOf(await check({ ...inputsOf(files), timeout: 60 }));
  // Under a VIEW, TLC takes a step that changes only hidden variables for stuttering, and so can miss a fair cycle.
  const plain = { ...files, "M.cfg": files["M.cfg"].replace(/^VIEW .*/m, "") };
  const isMissed = ours === "property" && kind === "ok" && (await tlc.verdictOf(plain)) === ours;
  if (isMissed) console.log(`seed ${seed}: TLC finds the violation only without the VIEW`);
  tally.record(
    `seed ${seed}`,
    isMissed || withoutWords(ours) === withoutWords(theirs) ? undefined : `TLC ${theirs}, we ${ours}`,
  );
}
await tlc.close();
console.log(`TLC's verdicts: ${[...kinds].map(([kind, times]) => `${times} ${kind}`).join(", ")}`);
tally.finish();
