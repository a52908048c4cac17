/** The document of `check`. */

import type { CheckAnswer, ClaimVerdict, Witness } from "../../results/results.js";
import { type Blocks, faint, folded, type Inline, line, lines, section, traced, verdict } from "../document.js";
import { alarm, effort, explanation, stepCount, verified, violationText } from "./evidence.js";

/** By warning, why a pass says nothing. */
const EMPTY_PASSES = new Map([
  ["nothing-to-check", "But there was nothing to check."],
  ["no-behaviours", "But the cfg names no behaviours."],
  ["no-states", "But there is no initial state."],
  ["no-fair-behaviour", "But no behaviour is fair."],
]);

export function checkDocument(answer: CheckAnswer): Blocks {
  const { witnesses = [], claims = [] } = answer;
  const opening = [section("Claims", claimsTable(answer)), witnesses.map(witnessSection)];
  const ending = [verified("Checked", answer.verifiedBy), effort(answer.stats)];
  const emptiness = answer.warnings.map(({ code }) => EMPTY_PASSES.get(code)).find(Boolean);
  if (answer.status === "ok")
    return [opening, lines(verdict(emptiness ? "unsure" : "good", "No violation.", emptiness), ending)];
  const { violation, trace } = answer;
  const others = claims.map(
    (claim, i) =>
      isOther(claim, answer) &&
      folded(alarm(violationText(claim)), [explanation(claim.violation), traced(claim.trace)], `claim-${i}`),
  );
  const missed =
    violation.kind === "reach" ? witnesses.filter((it) => !it.trace && it.predicate !== violation.name) : [];
  const stops = violation.kind === "deadlock" || claims.some(({ kind, holds }) => kind === "deadlock" && !holds);
  return [
    opening,
    section(
      "Counterexample",
      [lines(verdict("bad", violationText(violation)), explanation(violation)), traced(trace)],
      trace && `It has ${stepCount(trace)}.`,
    ),
    missed.map(({ predicate }) => line(alarm(violationText({ kind: "reach", name: predicate })))),
    section("Other violations", others),
    stops && faint("If the protocol is meant to stop, add CHECK_DEADLOCK FALSE to the cfg, or use --no-deadlock."),
    lines(ending),
  ];
}

/** Whether it is violated, and is not the claim of the answer's own counterexample. */
function isOther(claim: ClaimVerdict, answer: CheckAnswer): boolean {
  if (claim.holds || answer.status === "ok") return false;
  const { kind, name } = answer.violation;
  // A PROPERTY `[]P` is violated as an invariant.
  return claim !== answer.claims?.find((it) => !it.holds && it.name === name && [it.kind, "invariant"].includes(kind));
}

function claimsTable(answer: CheckAnswer): Blocks {
  const { claims, warnings } = answer;
  if (claims === undefined) return undefined;
  const rows = claims.map((claim, i): Inline[] => {
    const { kind, name, holds, trace } = claim;
    const target = isOther(claim, answer) ? `claim-${i}` : undefined;
    const length = trace && trace.loop === undefined ? ` in ${stepCount(trace)}` : "";
    return [
      name === undefined ? "no deadlock" : `${kind.padEnd(9)} ${name}`,
      holds ? { badge: "holds", tone: "good" } : { badge: `violated${length}`, tone: "bad", target },
    ];
  });
  const held = claims.filter(({ holds }) => holds).length;
  const open = warnings.filter(({ code }) => code === "no-verdict").length;
  const tally = `${held} ${held === 1 ? "holds" : "hold"}, ${claims.length - held} violated`;
  return lines(
    { kind: "table", head: ["Claim", "Verdict"], rows },
    line(tally, open > 0 && `, ${open} without a verdict`, "."),
  );
}

function witnessSection({ predicate, trace }: Witness): Blocks {
  return trace && section("Witness", [line({ code: predicate }, ` is reached in ${stepCount(trace)}.`), traced(trace)]);
}
