/** Violations and traces, for people to read. */

import type { ItfTrace, ReportedViolation, StepMeta } from "../results/results.js";
import { formatDiagnostic } from "./diagnostics.js";
import { type Colors, paragraphs, printable } from "./text.js";

export function formatViolation(violation: ReportedViolation, trace: ItfTrace | undefined, colors: Colors): string {
  const headline = colors.bold(colors.red(printable(describe(violation))));
  const detail = violation.detail && `\n${formatDiagnostic(violation.detail, "note", colors)}`;
  return paragraphs(headline + (detail ?? ""), trace && formatTrace(trace, colors));
}

function describe({ kind, name }: ReportedViolation): string {
  const named = (noun: string) => (name === undefined ? noun : `${noun} ${name}`);
  switch (kind) {
    case "invariant":
      return `${named("Invariant")} is violated.`;
    case "property":
      return `${named("Property")} is violated.`;
    case "postcondition":
      return `${named("Postcondition")} is false.`;
    case "assumption":
      return `${named("Assumption")} is false.`;
    case "assert":
      return "An Assert failed.";
    case "deadlock":
      return "Deadlock: no action is enabled in the last state.";
    case "reach":
      return `No reachable state satisfies ${name}.`;
  }
}

export function formatTrace({ "#meta": { back }, states, loop }: ItfTrace, colors: Colors): string {
  const named = (label: string, attacker?: boolean) =>
    attacker ? colors.bold(colors.red(`${label}  [attacker]`)) : colors.cyan(label);
  const step = (heading: string, { label, attacker, changes }: StepMeta, mark = "") => [
    `${colors.bold(heading)}${label === undefined ? "" : `: ${named(printable(label), attacker)}`}${mark}`,
    ...changes.map(({ path, value }) => `  ${printable(path)} = ${printable(value)}`),
    ...(changes.length === 0 ? [colors.dim("  (nothing shown changes)")] : []),
  ];
  const lines = states.flatMap((state, i) => {
    const mark = back && i === loop ? colors.yellow("  <- the loop starts here") : "";
    return step(i === 0 ? "State 1 (initial)" : `State ${i + 1}`, state["#meta"], mark);
  });
  if (loop !== undefined) {
    const stuttering = colors.yellow(`Stuttering: the behaviour stays in state ${loop + 1} for ever.`);
    lines.push(...(back ? step(`Back to state ${loop + 1}`, back) : [stuttering]));
  }
  return lines.join("\n");
}
