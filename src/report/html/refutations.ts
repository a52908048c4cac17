/** The ways in which a spec or a candidate went wrong, as the pages of `synth` and `repair` show them. */
import type { Counterexample, FailedEvaluation, Refutations } from "../../results/results.js";
import { definitions, fold, section } from "./blocks.js";
import { describe, diagnosticView, lengthOf } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { stepper } from "./trace.js";

type Refutation = Counterexample | FailedEvaluation;

export function foldedRefutation(lead: Content, refutation: Refutation): Content {
  const { config, trace } = refutation;
  const length = trace.states.length > 0 && `, ${lengthOf(trace)}`;
  return fold(html`${lead} ${faultOf(refutation)} <small>${config}${length}</small>`, refutationView(refutation));
}

export function refutationSection(title: string, refutation: Refutation | undefined): Content {
  return refutation && section(title, refutationView(refutation), `On ${refutation.config}: ${faultOf(refutation)}`);
}

export function refutationsSection(
  { counterexamples = [], failures = [] }: Partial<Refutations>,
  title = "Counterexamples that drove the search",
  note = "Each ruled out the candidate shown with it, and every other that goes wrong in the same way.",
): Content {
  const folds = [...counterexamples, ...failures].map((it, i) => foldedRefutation(html`<b>${i + 1}.</b>`, it));
  return section(title, folds, note);
}

function faultOf(refutation: Refutation): string {
  return "violation" in refutation ? describe(refutation.violation) : "An expression has no value.";
}

function refutationView(refutation: Refutation): Content {
  const { candidate, trace } = refutation;
  const cause =
    "violation" in refutation
      ? diagnosticView(refutation.violation.detail, "note")
      : diagnosticView(refutation.diagnostic, "error");
  return [candidate && definitions(candidate), cause, stepper(trace)];
}
