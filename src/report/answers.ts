/** The answers of `check` and `synth`, for people to read. */
import { formatTrace, formatViolation } from "./counterexample.js";
import type { CheckAnswer, Evidence, SearchStats, SynthesisAnswer, Verification, Witness } from "./results.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";

export const CHECKERS = { embedded: "the embedded checker", tlc: "TLC" } as const;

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

export function formatSynthesis(answer: SynthesisAnswer, colors: Colors): string {
  const effort = colors.dim(formatEffort(answer.stats));
  if (answer.status === "solved") {
    const holes = Object.entries(answer.holes).map(([name, expression]) => {
      const text = printable(expression.replace(/\r\n?/g, "\n")).replaceAll("\n", `\n${" ".repeat(name.length + 6)}`);
      return `  ${colors.bold(printable(name))} == ${text}`;
    });
    const checks = answer.verifiedBy.map((verification) => formatVerification("Verified", verification));
    const caveat = answer.least ? [] : ["This completion is not known to be the smallest."];
    const summary = [...checks, ...caveat, effort].join("\n");
    return paragraphs(colors.bold(colors.green("Solved.")), holes.join("\n"), summary);
  }
  const { regardless } = answer;
  const reason = regardless
    ? `whatever fills the holes, ${printable(regardless.config)} fails as follows.`
    : "no expressions of the holes' grammars make the spec pass.";
  return paragraphs(
    `${colors.bold(colors.red("Unrealizable:"))} ${reason}`,
    regardless && formatViolation(regardless.violation, regardless.trace, colors),
    effort,
  );
}

/** What was done after the answer was shown. */
export function formatSequel(answer: Evidence, result: Evidence): string {
  const confirmations = result.verifiedBy.slice(answer.verifiedBy.length);
  return [
    ...result.written.map((file) => `Wrote ${printable(file)}`),
    ...confirmations.map((verification) => formatVerification("Confirmed", verification)),
  ].join("\n");
}

export function formatEffort({ generated, modelChecked, postponed, seconds }: SearchStats): string {
  const undecided = postponed > 0 ? ` (${postponed} undecided)` : "";
  const checked = `${counted(modelChecked, "candidate")} model checked${undecided}`;
  return `${counted(generated, "expression")} generated, ${checked}, ${seconds.toFixed(2)} s`;
}

function formatVerification(verb: string, { checker, config, constants, distinctStates }: Verification): string {
  const instance = printable(constants.length === 0 ? config : `${config} (${constants.join(", ")})`);
  return `${verb} by ${CHECKERS[checker]} on ${instance}: ${counted(distinctStates, "distinct state")}.`;
}
