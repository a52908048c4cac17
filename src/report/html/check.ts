/** The page of `check`. */
import type { CheckAnswer, ClaimVerdict, Witness } from "../../results/results.js";
import { badge, code, fold, type Story, section, table } from "./blocks.js";
import { describe, diagnosticView, evidenceSections, figuresOf, lengthOf } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { stepper } from "./trace.js";

export function checkStory(answer: CheckAnswer): Story {
  const { claims = [], witnesses = [], warnings } = answer;
  const violation = answer.status === "violated" ? answer.violation : undefined;
  const trace = violation && answer.trace;
  const held = claims.filter((claim) => claim.holds).length;
  const open = warnings.filter((warning) => warning.code === "no-verdict").length;
  const tally = `Claims that hold: ${held}. Violated: ${claims.length - held}.`;
  return {
    tone: violation ? "bad" : "good",
    headline: violation ? describe(violation) : "No violation.",
    summary:
      claims.length > 0
        ? [tally, open > 0 && ` Without a verdict: ${open}.`]
        : trace && trace.states.length > 0 && `The counterexample has ${lengthOf(trace)}.`,
    figures: figuresOf(answer.stats, answer.distinctStates),
    sections: [
      section("Claims", claimsView(claims)),
      section(claims.length > 0 ? "The first violation" : "Counterexample", [
        diagnosticView(violation?.detail, "note"),
        stepper(trace),
      ]),
      witnesses.map(witnessSection),
      evidenceSections(answer, "What was checked"),
    ],
  };
}

function claimsView(claims: readonly ClaimVerdict[]): Content {
  const rows = claims.map((claim, i) => [
    claimName(claim),
    claim.kind,
    claim.holds ? badge("good", "holds") : badge("bad", "violated", claim.trace && `claim-${i}`),
  ]);
  const traces = claims.map(
    ({ trace, ...claim }, i) =>
      trace && fold(html`${claimName(claim)} <small>${lengthOf(trace)}</small>`, stepper(trace), `claim-${i}`),
  );
  return [table(["Claim", "Kind", "Verdict"], rows), ...traces];
}

function witnessSection({ predicate, trace }: Witness): Content {
  return trace === undefined
    ? section("No witness", html`<p>The search met no state that satisfies ${code(predicate)}.</p>`)
    : section("Witness", stepper(trace), html`${code(predicate)} is reached in ${lengthOf(trace)}.`);
}

export function claimName({ name }: Pick<ClaimVerdict, "name">): Content {
  return name === undefined ? "No deadlock" : code(name);
}
