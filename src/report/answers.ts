/** The lines that every answer has, for people to read. */
import type { Evidence, SearchStats, Verification } from "../results/results.js";
import { counted, printable } from "./text.js";

export const CHECKERS = { embedded: "the embedded checker", tlc: "TLC" } as const;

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

export function formatVerification(verb: string, { checker, config, constants, distinctStates }: Verification): string {
  const instance = printable(constants.length === 0 ? config : `${config} (${constants.join(", ")})`);
  return `${verb} by ${CHECKERS[checker]} on ${instance}: ${counted(distinctStates, "distinct state")}.`;
}
