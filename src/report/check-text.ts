/** The answer of `check`, for people to read. */
import { formatVerification } from "./answers.js";
import { formatTrace, formatViolation } from "./counterexample.js";
import type { CheckAnswer, Witness } from "./results.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";

export function formatCheck(answer: CheckAnswer, colors: Colors): string {
  const witnesses = answer.witnesses ?? [];
  const shown = witnesses.map((witness) => formatWitness(witness, colors));
  const checks = answer.verifiedBy.map((verification) => formatVerification("Checked", verification));
  const summary = [...checks, colors.dim(`${answer.stats.seconds.toFixed(2)} s`)].join("\n");
  if (answer.status === "ok") return paragraphs(...shown, `${colors.bold(colors.green("No violation."))}\n${summary}`);
  const { violation, trace } = answer;
  if (violation.kind !== "reach") return paragraphs(...shown, formatViolation(violation, trace, colors), summary);
  const missed = witnesses
    .filter((witness) => witness.trace === undefined)
    .map(({ predicate }) => formatViolation({ kind: "reach", name: predicate }, undefined, colors));
  return paragraphs(...shown, ...missed, summary);
}

function formatWitness({ predicate, trace }: Witness, colors: Colors): string | undefined {
  if (trace === undefined) return undefined;
  const headline = `${printable(predicate)} is reached in ${counted(trace.states.length - 1, "step")}.`;
  return paragraphs(colors.green(headline), formatTrace(trace, colors));
}
