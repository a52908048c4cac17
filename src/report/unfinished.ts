/** Runs that are under way, stopped at a limit, or failed, for people to read. */

import type { Failed, Limited, Progress, SearchStats, Usage } from "../results/results.js";
import { CHECKERS, formatEffort } from "./answers.js";
import { formatTrace } from "./counterexample.js";
import { formatDiagnostic } from "./diagnostics.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";

export function formatProgress(progress: Progress): string {
  const states = `${counted(progress.states, "state")} of ${printable(progress.config)}`;
  return progress.kind === "check"
    ? `Checking with ${CHECKERS[progress.checker]}: ${states}`
    : `Searching at size ${progress.size}: ${counted(progress.modelChecked, "candidate")}, ${states}`;
}

export function formatLimit(result: Limited<unknown, Usage | SearchStats>, colors: Colors): string {
  const { limit, answer, stats, distinctStates } = result;
  const lines = [`${colors.bold(colors.yellow("Stopped:"))} ${printable(limit.message)}`];
  if (limit.detail) lines.push(formatDiagnostic(limit.detail, "note", colors));
  if (answer !== undefined) lines.push("The answer above stands, but the work that follows it did not finish.");
  else if ("size" in stats) lines.push(`No answer. The search came to size ${stats.size}: ${formatEffort(stats)}.`);
  else lines.push(`No verdict after ${counted(distinctStates, "distinct state")} and ${stats.seconds.toFixed(2)} s.`);
  return lines.join("\n");
}

export function formatFailure({ diagnostics, trace }: Failed<unknown>, colors: Colors): string {
  const errors = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, "error", colors));
  const behaviour = trace !== undefined && trace.states.length > 0 && formatTrace(trace, colors);
  return paragraphs(...errors, behaviour && `The behaviour up to the error:\n${behaviour}`);
}
