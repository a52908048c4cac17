/** The option `prove` of `synthesize` and `repair`. */

import { basename } from "node:path";
import type { ProofAnswer, ProofResult } from "../../results/proof.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import type { SearchOptions } from "../options.js";
import { runInThread } from "../thread.js";
import type { JobContext } from "./context.js";
import type { Refuted } from "./inputs.js";

/** Of the timeout, this much is left for writing the answer. */
const SPARED = { seconds: 0.5, share: 0.05 };

/** Proves a complete spec from its text, in a thread of its own. A proof that runs out of time leaves the answer standing. */
export async function proofOf(
  [spec, ...modules]: readonly Source[],
  config: Config,
  { timeout, maxMemory }: SearchOptions,
  context: JobContext,
): Promise<ProofResult> {
  const left = timeout && Math.max(timeout * (1 - SPARED.share) - SPARED.seconds - context.usage().seconds, 0.001);
  const options = { spec, modules, config: config.source, timeout: left, maxMemory };
  const result = await context.guard(() =>
    runInThread<ProofAnswer>({ name: "prove", options, startedAt: process.uptime() }, context.signal, (event) => {
      if (event.kind === "proof") context.emit(event);
    }),
  );
  if (result.status !== "limit") return result;
  if (result.limit.kind === "interrupted") throw new LimitError(result.limit.kind, result.limit.message);
  const message = result.limit.kind === "timeout" ? `The time limit of ${timeout} s was near.` : result.limit.message;
  return {
    status: "limit",
    limit: { ...result.limit, message },
    distinctStates: 0,
    warnings: [],
    stats: context.usage(),
  };
}

/** The options of a new search, in which the instance that refuted the last answer is one more extra check. */
export function withRefutation<Options extends SearchOptions>(options: Options, text: string, config: Config): Options {
  const { refutations = [] } = options as Refuted;
  return {
    ...options,
    refutations: [
      ...refutations,
      { file: `${basename(config.source.file, ".cfg")}_larger${refutations.length + 1}.cfg`, text },
    ],
  };
}
