/**
 * Checks an answer again where writing it in may change what a CHOOSE picks. The order of strings belongs to a thread,
 * so this takes a new one.
 */
import { type Diagnostic, InputError, LimitError } from "../../tla/diagnostic.js";
import type { Vouching } from "../protocol.js";
import { runInThread } from "../thread.js";
import type { JobContext } from "./context.js";
import type { Instance } from "./outputs.js";

/** `warnings` are those of the answer. Throws unless its text passes. */
export async function requireSameChoices(
  instances: readonly Instance[],
  warnings: readonly Diagnostic[],
  { signal }: JobContext,
): Promise<void> {
  const doubt = warnings.find(({ code }) => code === "choice-order");
  if (doubt === undefined) return;
  for (const { model, candidate } of instances) {
    const options = { sources: candidate.sources(), config: model.spec.config, states: new Float64Array(1) };
    const result = await runInThread<Vouching>(
      { name: "vouch", options, startedAt: process.uptime() },
      signal,
      () => {},
    );
    if (result.status === "limit") throw new LimitError(result.limit.kind, result.limit.message);
    if (result.status === "ok") continue;
    const message =
      "The best answer fails once it is written in: it changes the order in which strings first appear, and so what a CHOOSE picks.";
    throw new InputError(
      doubt.code,
      message,
      doubt.file,
      "Name the strings of the CHOOSE in a definition above the actions, and run again.",
    );
  }
}
