/** Checks one instance of a complete spec for another job. */
import { EmbeddedVerifier } from "../../check/embedded.js";
import { asWritten } from "../../check/verifier.js";
import { buildModel } from "../../tla/model/model.js";
import { loadModules } from "../../tla/semantics/modules.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Job } from "./context.js";

export const vouchJob: Job<"vouch"> = async ({ sources: [root, ...sources], config, effort, states }) => {
  const model = buildModel(resolveSpec(loadModules(root, { sources }), config));
  const poll = (count: number) => states.fill(count);
  const { status, distinctStates, warnings } = await new EmbeddedVerifier(model).verify(asWritten(model), {
    effort,
    poll,
  });
  return status === "ok" ? { status, distinctStates, warned: warnings.length > 0 } : { status: "other" };
};
