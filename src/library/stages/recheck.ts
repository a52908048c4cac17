/** Checks a complete spec from its text in a new thread: to use another core, or to have the order of names of that text. */

import { objectionTo } from "../../cegis/vacuous.js";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { asWritten } from "../../check/verifier.js";
import { reorderedChoice } from "../../sketch/choice-order.js";
import { LimitError } from "../../tla/diagnostic.js";
import { buildModel } from "../../tla/model/model.js";
import { loadModules } from "../../tla/semantics/modules.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import type { Rechecked, RecheckTask } from "../protocol.js";
import { runInThread } from "../thread.js";
import type { Job, JobContext } from "./context.js";
import { predicateOf } from "./inputs.js";

export const recheckJob: Job<"recheck"> = async ({
  sources: [root, ...sources],
  config,
  effort,
  reach = [],
  updates = 0n,
  states,
}) => {
  const model = buildModel(resolveSpec(loadModules(root, { sources }), config));
  const options = {
    effort,
    reach: reach.map((text) => predicateOf(text, model)),
    poll: (count: number) => states?.fill(count),
  };
  const verdict = await new EmbeddedVerifier(model).verify(asWritten(model), options);
  const { status, distinctStates, warnings, witnesses, vacuity } = verdict;
  if (status !== "ok") return { status: status === "undecided" ? status : "wrong" };
  const objection = await objectionTo({ model, candidate: asWritten(model), verdict, reads: 0n, updates, poll() {} });
  if (witnesses?.includes(undefined) || objection) return { status: "wrong" };
  return { status, distinctStates, isPlain: warnings.length === 0 && vacuity?.cutOff === undefined };
};

/** Throws at a limit. */
export async function recheck(options: RecheckTask, { signal }: JobContext): Promise<Rechecked> {
  const request = { name: "recheck", options, startedAt: process.uptime() } as const;
  const result = await runInThread<Rechecked>(request, signal, () => {});
  if (result.status === "limit") throw new LimitError(result.limit.kind, result.limit.message);
  return result.status === "error" ? { status: "wrong" } : result;
}

/**
 * Whether an answer that has passed in this thread passes with TLC's choices too. `configs` are those of its instances, and
 * `reach` is for the first.
 */
export async function passesAsWritten(
  sources: readonly Source[],
  configs: readonly Config[],
  reach: readonly string[] | undefined,
  context: JobContext,
): Promise<boolean> {
  for (const [i, config] of configs.entries()) {
    if (reorderedChoice(sources, config) === undefined) continue;
    if ((await recheck({ sources, config, reach: i === 0 ? reach : [] }, context)).status !== "ok") return false;
  }
  return true;
}
