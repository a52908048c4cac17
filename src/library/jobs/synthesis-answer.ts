/** Makes the outcome of a search into an answer. */
import type { SearchOutcome } from "../../cegis/loop.js";
import type { Verdict, Verifier } from "../../check/verifier.js";
import { itfTrace } from "../../report/itf.js";
import type { Failed, SearchStats, Solved, Unrealizable } from "../../report/results.js";
import type { Completion, Sketch } from "../../sketch/sketch.js";
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { fairnessAdvice } from "./advice.js";
import { configNameOf, verificationOf } from "./verifiers.js";

export function solutionOf(
  { least, verdicts }: Exclude<SearchOutcome, { status: "unrealizable" }>,
  completion: Completion,
  sketch: Sketch,
  verifiers: readonly Verifier[],
  stats: SearchStats,
): Solved {
  return {
    status: "solved",
    holes: Object.fromEntries(sketch.holes.map(({ name }, i) => [name, completion.expressions[i]])),
    least,
    verifiedBy: verifiers.map((verifier, i) => verificationOf(verifier, verdicts[i])),
    warnings: warningsOf(sketch, verdicts),
    written: [],
    stats,
  };
}

/** An expression without a value or a false assumption, if no hole has a part in it, is a fault of the input. */
export function refutationOf(
  { regardless }: SearchOutcome & { status: "unrealizable" },
  sketch: Sketch,
  stats: SearchStats,
): Unrealizable | Failed {
  const warnings = warningsOf(sketch, []);
  const answer: Unrealizable = { status: "unrealizable", verifiedBy: [], warnings, written: [], stats };
  if (regardless === undefined || !("trace" in regardless.verdict)) return answer;
  const { verdict } = regardless;
  const model = sketch.models[regardless.instance];
  const config = configNameOf(model);
  const trace = itfTrace(verdict.trace, model);
  if (verdict.status === "error") return { status: "error", cause: "input", diagnostics: [verdict.diagnostic], trace };
  if (verdict.status !== "violated") return answer;
  const { violation } = verdict;
  if (violation.kind !== "assumption") {
    return {
      ...answer,
      warnings: [...warnings, ...fairnessAdvice(verdict, model)],
      regardless: { config, violation, trace },
    };
  }
  const subject = violation.name === undefined ? "An assumption" : `The assumption ${violation.name}`;
  const hint = "Give the constants values that satisfy it.";
  const fault = diagnostic("false-assumption", `${subject} is false on ${config}.`, undefined, hint);
  return { status: "error", cause: "input", diagnostics: [{ ...violation.detail, ...fault }] };
}

/** The instances of a sketch mostly give the same warnings, so repeats are dropped. */
function warningsOf(sketch: Sketch, verdicts: readonly Verdict[]): Diagnostic[] {
  const all = [...sketch.warnings, ...sketch.models.flatMap(configWarnings), ...verdicts.flatMap((it) => it.warnings)];
  return [...new Map(all.map((warning) => [JSON.stringify(warning), warning])).values()];
}
