/** A result as the workflow commands by which GitHub Actions marks lines of a file. */

import picocolors from "picocolors";
import type { ItfTrace, ReportedViolation } from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { Severity } from "./document.js";
import { lines, traced } from "./document.js";
import { explanation, violationText } from "./documents/evidence.js";
import type { Result } from "./documents/result.js";
import { formatDocument } from "./terminal.js";

/** The places that a result has something to say about. */
export function findingsIn(result: Result): { diagnostic: Diagnostic; severity: Severity }[] {
  const errors =
    result.status === "error"
      ? result.diagnostics
      : result.status === "violated"
        ? [violationAt(result.violation, result.trace)]
        : [];
  return [
    ...errors.map((diagnostic) => ({ diagnostic, severity: "error" as const })),
    ...("warnings" in result ? result.warnings : []).map((diagnostic) => ({
      diagnostic,
      severity: "warning" as const,
    })),
  ];
}

/** At the conjunct that is false, or else at the claim, or the last action of the trace. It has the reasons and the steps. */
function violationAt(violation: ReportedViolation, trace: ItfTrace | undefined): Diagnostic {
  const steps = trace?.states.map((it) => it["#meta"]) ?? [];
  const { file, line, column } = violation.because?.[0] ??
    trace?.["#meta"].actions?.[steps.at(-1)?.action ?? ""] ?? { file: trace?.["#meta"].source };
  const blocks = lines(explanation({ ...violation, detail: undefined }), traced(trace, true));
  const message = [violationText(violation), formatDocument(blocks, picocolors.createColors(false))]
    .filter(Boolean)
    .join("\n");
  return { file, line, column, ...violation.detail, code: "violated", message };
}

export function formatAnnotations(result: Result): string {
  const escaped = (text: string, special: RegExp) => text.replace(special, encodeURIComponent);
  const commands = findingsIn(result).map(({ diagnostic: { file, line = 1, column = 1, message, hint }, severity }) => {
    const place = file === undefined ? "" : ` file=${escaped(file, /[%\r\n:,]/g)},line=${line},col=${column}`;
    return `::${severity}${place}::${escaped(hint === undefined ? message : `${message}\n${hint}`, /[%\r\n]/g)}`;
  });
  return commands.join("\n");
}
