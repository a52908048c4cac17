/** Makes what refuted a candidate into data for a report. */

import type { Refutation } from "../../cegis/events.js";
import { dynamicsOf } from "../../check/dynamics/dynamics.js";
import type { Candidate, Verdict } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import type { Counterexample, FailedEvaluation, Refutations, ReportedViolation } from "../../results/results.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import type { Sketch } from "../../sketch/sketch.js";
import type { Model } from "../../tla/model/model.js";
import { printExpression } from "../../tla/syntax/print.js";
import { configNameOf } from "../stages/verifiers.js";
import { reportedViolation } from "../stages/violation.js";

/** How many of the first refutations a sample keeps, and how many of the last. */
const KEPT_AT_EACH_END = 10;

/** Adds to a sample, in which the early refutations show the plain faults, and the late ones the subtle. */
export function addToSample<Item>(sample: Item[], item: Item): void {
  if (sample.push(item) > 2 * KEPT_AT_EACH_END) sample.splice(KEPT_AT_EACH_END, 1);
}

export function holesOf(sketch: Sketch, expressions: readonly string[]): Record<string, string> {
  return Object.fromEntries(sketch.holes.map(({ name }, i) => [name, expressions[i]]));
}

export function textsOf(sketch: Sketch, terms: readonly Term[]): Record<string, string> {
  return holesOf(
    sketch,
    sketch.syntaxOf(terms).map((it) => printExpression(it)),
  );
}

/** `missed` is what is wrong with a candidate that passes: a predicate or a run. Its trace has no states. */
export function wrongnessOf(
  model: Model,
  { fillings }: Candidate,
  verdict: Verdict,
  missed: ReportedViolation = { kind: "reach" },
): Counterexample | FailedEvaluation {
  // The actions of a trace are found only now, by the holes' fillings.
  dynamicsOf(model).fill(fillings);
  const config = configNameOf(model);
  const trace = reportedTrace("trace" in verdict ? verdict.trace : { steps: [] }, model);
  if (verdict.status === "error") return { config, diagnostic: verdict.diagnostic, trace };
  return {
    config,
    violation: verdict.status === "violated" ? reportedViolation(verdict.violation, verdict.trace, model) : missed,
    trace,
  };
}

/** `reach` has the text of the search's predicates. */
export function refutationsOf(
  sketch: Sketch,
  refutations: readonly Refutation[],
  reach: readonly string[],
): Refutations {
  const all = refutations.map(({ terms, instance, verdict, lost = -1, run }) => {
    const missed = run ? { kind: run.kind, name: run.text } : ({ kind: "reach", name: reach[lost] } as const);
    const wrongness = wrongnessOf(sketch.models[instance], sketch.candidate(terms, instance), verdict, missed);
    return { ...wrongness, candidate: textsOf(sketch, terms) };
  });
  const failures = all.filter((it) => "diagnostic" in it);
  return { counterexamples: all.filter((it) => "violation" in it), ...(failures.length > 0 && { failures }) };
}
