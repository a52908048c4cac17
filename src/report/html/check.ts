/** The pages of `check` and `faults`. */
import type { AttackAnswer, MatrixCell } from "../attack-results.js";
import type { CheckAnswer, ClaimVerdict, Witness } from "../results.js";
import { counted } from "../text.js";
import { badge, code, fold, type Story, section, table } from "./blocks.js";
import { describe, diagnosticView, evidenceSections, figuresOf, lengthOf } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { stepper } from "./trace.js";

export function checkStory(answer: CheckAnswer, overview?: Content): Story {
  const { claims = [], witnesses = [] } = answer;
  const violation = answer.status === "violated" ? answer.violation : undefined;
  const trace = violation && answer.trace;
  const broken = claims.filter((claim) => !claim.holds).length;
  return {
    tone: violation ? "bad" : "good",
    headline: violation ? describe(violation) : "No violation.",
    summary: [
      claims.length > 0 && `Violated: ${broken} of ${counted(claims.length, "claim")}. `,
      trace && trace.states.length > 0 && `The counterexample has ${lengthOf(trace)}.`,
    ],
    figures: figuresOf(answer.stats, answer.distinctStates),
    sections: [
      overview,
      section("Claims", claimsView(claims)),
      section("Counterexample", [diagnosticView(violation?.detail, "note"), stepper(trace)]),
      witnesses.map(witnessSection),
      evidenceSections(answer, "What was checked"),
    ],
  };
}

export function attackStory(answer: AttackAnswer): Story {
  const { attacker, matrix = [] } = answer;
  if (attacker === undefined) return { ...checkStory(answer), summary: "The spec fails with no attacker." };
  const { channels, faults, limit } = attacker;
  const overview = section(
    "Claims against faults",
    matrixView(matrix, limit),
    "Each cell has the least limit at which that fault alone breaks the claim.",
  );
  const story = checkStory(answer, overview);
  const targets = channels.map((channel, i) => [i > 0 && ", ", code(channel)]);
  const scope = html`may ${faults.join(" or ")} messages on ${targets}, with a limit of ${limit}`;
  return answer.status === "ok"
    ? { ...story, headline: "No attack.", summary: html`Every claim holds against an attacker who ${scope}.` }
    : { ...story, headline: `Attack found. ${story.headline}`, summary: html`The attacker ${scope}.` };
}

function claimsView(claims: readonly ClaimVerdict[]): Content {
  const rows = claims.map((claim, i) => [
    nameOf(claim),
    claim.kind,
    claim.holds ? badge("good", "holds") : badge("bad", "violated", claim.trace && `claim-${i}`),
  ]);
  const traces = claims.map(
    ({ trace, ...claim }, i) =>
      trace && fold(html`${nameOf(claim)} <small>${lengthOf(trace)}</small>`, stepper(trace), `claim-${i}`),
  );
  return [table(["Claim", "Kind", "Verdict"], rows), ...traces];
}

function matrixView(cells: readonly MatrixCell[], most: number): Content {
  const faults = [...new Set(cells.map((cell) => cell.fault))];
  const claims = new Map(cells.map((cell) => [`${cell.kind} ${cell.name}`, cell]));
  const rows = [...claims.values()].map((claim) => [
    nameOf(claim),
    ...faults.map((fault) => {
      const i = cells.findIndex((cell) => cell.fault === fault && cell.kind === claim.kind && cell.name === claim.name);
      if (i < 0) return undefined;
      const { limit, trace } = cells[i];
      if (limit === undefined) return badge("good", `holds up to ${most}`);
      return badge("bad", `broken at ${limit}`, trace && `attack-${i}`);
    }),
  ]);
  const traces = cells.map(({ trace, fault, limit, ...claim }, i) => {
    const summary = trace && html`${nameOf(claim)} under ${fault} <small>limit ${limit}, ${lengthOf(trace)}</small>`;
    return summary && fold(summary, stepper(trace), `attack-${i}`);
  });
  return [table(["Claim", ...faults], rows), ...traces];
}

function witnessSection({ predicate, trace }: Witness): Content {
  return trace === undefined
    ? section("No witness", html`<p>The search met no state that satisfies ${code(predicate)}.</p>`)
    : section("Witness", stepper(trace), html`${code(predicate)} is reached in ${lengthOf(trace)}.`);
}

function nameOf({ name }: Pick<ClaimVerdict, "name">): Content {
  return name === undefined ? "No deadlock" : code(name);
}
