/** Verifies a repair from its text, on every instance. Nothing that the search believed of it counts here. */
import { asWritten } from "../check/verifier.js";
import { filledSources } from "../sketch/holes/write.js";
import { buildModel } from "../tla/model/model.js";
import { loadModules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Certified, Passing, Problem, Refutation, RepairProgress } from "./problem.js";

/** An edit that has few states on the main instance may have endless ones on another. */
const EXTRA_EFFORT = 16;

/** It gives nothing if the text loses a state to reach. */
export async function certify(
  candidate: Passing,
  problem: Problem,
  progress: RepairProgress,
): Promise<Certified | Refutation | undefined> {
  const { changes } = candidate;
  const sources = filledSources(problem.modules, changes);
  const modules = loadModules(sources[0], { sources: sources.slice(1) });
  const checks: Certified["checks"][number][] = [];
  for (const [instance, config] of problem.configs.entries()) {
    const model = buildModel(resolveSpec(modules, config));
    const verifier = await problem.verifierOf(model, instance);
    const poll = (states: number) => problem.poll(Object.assign(progress, { instance, states }));
    const options = instance === 0 ? { reach: problem.reach(model) } : { effort: EXTRA_EFFORT };
    const verdict = await verifier.verify(asWritten(model), { ...options, poll });
    if (verdict.status !== "ok") return { changes, instance, model, verdict };
    if (verdict.witnesses?.includes(undefined)) return undefined;
    checks.push({ verifier, verdict });
  }
  return { ...candidate, sources, checks };
}
