/**
 * Checks that 1, 2 and 8 workers give the same verdict, count, warnings and traces: on N random models, and with `--shared` on the
 * models of that folder. The helpers get every batch that they can take.
 */
import { CommandLine } from "../harness/command-line.js";
import { inputsOf } from "../harness/scythe.js";
import { corpusModels } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { fromTests } from "../harness/test-sources.js";

const { randomModel } = await fromTests<{ randomModel(seed: number): { files: Record<string, string> } }>(
  "check/random/wide-generator.ts",
);
const { outcomeWith } = await fromTests<{
  outcomeWith(options: object, workers: number, batch?: number): Promise<object>;
}>("check/parallel.ts");

const line = new CommandLine("workers.ts N [--shared FOLDER] [--filter TEXT]");
const shared = line.text("shared");
const tally = new Tally();

async function compare(name: string, options: object, batch: number): Promise<void> {
  const alone = JSON.stringify(await outcomeWith(options, 1));
  for (const workers of [2, 8])
    tally.compare(`${name} with ${workers}`, alone, JSON.stringify(await outcomeWith(options, workers, batch)));
}

for (let seed = 0; seed < line.count(0); seed++)
  await compare(`seed ${seed}`, inputsOf(randomModel(seed).files), 1 + (seed % 4));
for (const { name, spec, config, distinctStates } of shared
  ? ["corpus", "industry"].flatMap((it) => corpusModels(shared, it))
  : [])
  if (name.includes(line.text("filter") ?? ""))
    await compare(name, { spec, config }, 1 + Math.min(255, distinctStates >> 8));
tally.finish();
