/** The answer of `check`, for people to read. */

import type { CheckAnswer, ClaimVerdict, ReportedViolation, Witness } from "../results/results.js";
import { formatVerification } from "./answers.js";
import { formatTrace, formatViolation } from "./counterexample.js";
import { type Colors, counted, paragraphs, printable } from "./text.js";

export function formatCheck(answer: CheckAnswer, colors: Colors): string {
  const witnesses = answer.witnesses ?? [];
  const shown = witnesses.map((witness) => formatWitness(witness, colors));
  const checks = answer.verifiedBy.map((verification) => formatVerification("Checked", verification));
  const summary = [...checks, colors.dim(`${answer.stats.seconds.toFixed(2)} s`)].join("\n");
  const table = formatClaims(answer, colors);
  if (answer.status === "ok")
    return paragraphs(table, ...shown, `${colors.bold(colors.green("No violation."))}\n${summary}`);
  const { violation, trace } = answer;
  if (violation.kind !== "reach") {
    const claims = answer.claims ?? [];
    const first = claims.find((claim) => !claim.holds && isOf(violation, claim));
    const others = claims
      .filter((claim) => !claim.holds && claim !== first)
      .map((claim) => formatViolation(claim, claim.trace, colors));
    const stops = violation.kind === "deadlock" || claims.some(({ kind, holds }) => kind === "deadlock" && !holds);
    const advice = stops && colors.dim("If the protocol is meant to stop, add CHECK_DEADLOCK FALSE to the cfg.");
    return paragraphs(table, ...shown, formatViolation(violation, trace, colors), ...others, advice, summary);
  }
  const missed = witnesses
    .filter((witness) => witness.trace === undefined)
    .map(({ predicate }) => formatViolation({ kind: "reach", name: predicate }, undefined, colors));
  return paragraphs(table, ...shown, ...missed, summary);
}

/** A PROPERTY `[]P` is violated as an invariant. */
function isOf({ kind, name }: ReportedViolation, claim: ClaimVerdict): boolean {
  return name === claim.name && (kind === claim.kind || kind === "invariant");
}

function formatClaims({ claims, warnings }: CheckAnswer, colors: Colors): string | undefined {
  if (claims === undefined) return undefined;
  const titles = claims.map(({ kind, name }) => (name === undefined ? "no deadlock" : `${kind.padEnd(9)} ${name}`));
  const width = Math.max(...titles.map(({ length }) => length));
  const rows = claims.map((claim, i) => `${printable(titles[i].padEnd(width))}  ${formatClaim(claim, colors)}`);
  const held = claims.filter(({ holds }) => holds).length;
  const open = warnings.filter(({ code }) => code === "no-verdict").length;
  const tally = `${held} ${held === 1 ? "holds" : "hold"}, ${claims.length - held} violated`;
  return [...rows, colors.bold(open === 0 ? `${tally}.` : `${tally}, ${open} without a verdict.`)].join("\n");
}

function formatClaim({ holds, trace }: ClaimVerdict, colors: Colors): string {
  if (holds) return colors.green("holds");
  const isPath = trace !== undefined && trace.loop === undefined;
  return colors.red(isPath ? `violated in ${counted(trace.states.length - 1, "step")}` : "violated");
}

function formatWitness({ predicate, trace }: Witness, colors: Colors): string | undefined {
  if (trace === undefined) return undefined;
  const headline = `${printable(predicate)} is reached in ${counted(trace.states.length - 1, "step")}.`;
  return paragraphs(colors.green(headline), formatTrace(trace, colors));
}
