/** Checks the spec that is to be repaired, as it stands. */

import { EmbeddedVerifier } from "../../check/embedded.js";
import { narrowed } from "../../check/narrow.js";
import { agreesWith, statedRuns } from "../../check/stated-runs.js";
import { asWritten, type Verdict, type Verifier } from "../../check/verifier.js";
import type { Certified, EditRefutation, Problem } from "../../repair/problem.js";
import { InputError, LimitError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import type { JobContext } from "../stages/context.js";
import { pollerOf } from "../stages/verifiers.js";

/** A shortest counterexample is looked for among this many states, and after that any will do. */
const SHORTEST_AMONG = 100_000;
/** A failing spec may have endless states. */
const EFFORT = 64;
/** The states of the failing spec are counted up to this many, or this many times those of its repair. */
const COUNTED = { states: 50_000, times: 3 };

export interface Diagnosis {
  /** Of the instances that pass, up to the first that does not. */
  readonly findings: Certified["checks"];
  readonly failure?: EditRefutation;
}

export async function diagnose(problem: Problem, models: readonly Model[], context: JobContext): Promise<Diagnosis> {
  const findings: Certified["checks"][number][] = [];
  for (const [instance, model] of models.entries()) {
    const verifier = await problem.verifierOf(model, instance);
    const reach = instance === 0 ? problem.reach(model) : [];
    const verdict = await verdictOf(verifier, reach, pollerOf(verifier, context));
    if (verdict.status === "undecided") throw new LimitError("states", "The checker gave up before it had a verdict.");
    if (verdict.status !== "ok") return { findings, failure: { changes: [], instance, model, verdict } };
    const missed = reach.find((_, i) => verdict.witnesses?.[i] === undefined);
    if (missed) {
      const message = `The spec passes, but never reaches ${textOf(missed.span)}, so there is no counterexample to start from.`;
      throw new InputError(
        "never-reached",
        message,
        missed.span,
        "Cut a hole where it is held back, and run scythe synth with --reach.",
      );
    }
    const odd = instance === 0 ? statedRuns(model).find((run) => !agreesWith(run, model)) : undefined;
    if (odd) {
      const message = `The spec passes, but it ${odd.kind === "never" ? "has" : "lacks"} this run, so there is no counterexample to start from.`;
      throw new InputError("bad-run", message, odd.span, "Cut a hole where the run is decided, and run scythe synth.");
    }
    findings.push({ verifier, verdict });
  }
  return { findings };
}

async function verdictOf(verifier: Verifier, reach: readonly Expr[], poll: (states: number) => void): Promise<Verdict> {
  const candidate = asWritten(verifier.model);
  if (!verifier.capabilities.bounded) return verifier.verify(candidate, { reach, poll });
  const verdict = await verifier.verify(candidate, { reach, poll, bound: { states: SHORTEST_AMONG } });
  return verdict.status === "undecided" ? verifier.verify(candidate, { reach, poll, effort: EFFORT }) : verdict;
}

/** The number of states that the spec has when nothing is asked of it, if that is not far above `after`. */
export async function statesWithoutClaims(model: Model, after: number, poll: () => void): Promise<number | undefined> {
  const bound = { states: Math.max(COUNTED.states, COUNTED.times * after) };
  const plain = narrowed(model, []);
  const verdict = await new EmbeddedVerifier(plain).verify(asWritten(plain), { bound, effort: 1, poll });
  return verdict.status === "ok" ? verdict.distinctStates : undefined;
}
