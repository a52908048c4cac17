/** The document of `repair`. */

import type { Behaviour, Edit, RepairAnswer, RepairDilemma, RepairSolution, Tried } from "../../results/repair.js";
import { atTerminal, type Blocks, type Inline, line, lines, onPage, section, verdict } from "../document.js";
import { counted, grouped } from "../text.js";
import { effort, searchSection, verified, wrongness } from "./evidence.js";
import { differenceOf, HOW_TO_CHOOSE, neighboursLine, rolesLine } from "./intent.js";

const REASONS = {
  "before-any-step": "The spec fails before it takes a step, so no edit of an action can help.",
  "nothing-to-edit":
    "No text that may be edited has a part in the counterexample. The cfg, the initial predicate, fairness and " +
    "every definition that a property uses stay as they are.",
};

const REFUSED = "The smallest that were refused. One may be right, if only the fault led to what it loses:";

export function repairDocument(answer: RepairAnswer): Blocks {
  if (answer.status === "already-correct") {
    return lines(verdict("good", "Already correct:", "nothing to repair."), verified("Verified", answer.verifiedBy));
  }
  const { original, originalFailure, before, tried, stats } = answer;
  const wrong = original ?? originalFailure;
  const failure = section("How the spec failed", wrong && wrongness(wrong, true));
  if (answer.status === "not-found") {
    const { reason, suspects = [], refusedEdits = [], dilemma } = answer;
    const refused = refusedEdits.map((edits) => line(edits.map((edit, i) => [i > 0 && ", and", editOf(edit)])));
    const places = suspects.map(({ file, line: at, action, text }) =>
      line(`  ${file}:${at}  ${action}: `, text ? { code: text } : "a guard may be missing"),
    );
    return [
      failure,
      verdict(
        "bad",
        "No repair found.",
        reason ? REASONS[reason] : tried && [triedText(tried), "\nA larger edit may still do."],
      ),
      dilemma && section("What a guard would have to tell apart", dilemmaOf(dilemma)),
      refused.length > 0 && section("Refused edits", lines(line(REFUSED), refused)),
      places.length > 0 && section("Suspects", lines(line("The most suspect places:"), places)),
      searchSection(answer),
      rolesLine(answer.roles),
      effort(stats),
    ];
  }
  const [first, ...others] = answer.solutions ?? [answer];
  const title = (subject: string, { edits }: RepairSolution) => `${subject} with ${counted(edits.length, "edit")}.`;
  const last = (i: number) => i === others.length && [rolesLine(answer.roles), effort(stats)];
  const alternatives = (answer.alternatives ?? []).map(({ edits, difference }) =>
    section("Another repair", [
      lines(
        line("This passes too:"),
        edits.map((edit) => line(editOf(edit))),
      ),
      differenceOf(difference),
    ]),
  );
  return [
    atTerminal(failure),
    section(
      "Repair",
      solutionOf(verdict("good", title(others.length > 0 ? "Repair 1" : "Repaired", first)), first, before, last(0)),
    ),
    others.map((solution, i) =>
      section("Another repair", solutionOf(line(title(`Repair ${i + 2}`, solution)), solution, before, last(i + 1))),
    ),
    alternatives,
    others.length + alternatives.length > 0 && HOW_TO_CHOOSE,
    onPage(failure, tried && section("What was tried", line(triedText(tried)))),
    searchSection(answer),
  ];
}

function solutionOf(headline: Blocks, solution: RepairSolution, before: Behaviour | undefined, ending: Blocks): Blocks {
  const { edits, diff, diffFolder: folder, after } = solution;
  return [
    lines(
      headline,
      edits.map((edit) => line(editOf(edit))),
      folder !== undefined && line(`The paths of the diff start from ${folder}.`),
    ),
    { kind: "diff", diff, folder },
    differenceOf(solution.difference),
    lines(
      before && after && comparison(before, after),
      lossOf(solution),
      verified("Verified", solution.verifiedBy),
      neighboursLine(solution.neighbours ?? []),
      ending,
    ),
  ];
}

function lossOf({ kept, takesAway }: RepairSolution): Blocks {
  if (kept === undefined) return false;
  const share = `It keeps ${Math.round(100 * kept)}% of what a sample of the good runs does`;
  return takesAway
    ? line(`${share}, and takes away the last step of `, { code: takesAway.run }, ".")
    : line(`${share}.`);
}

function dilemmaOf({ file, line: at, action, wrong, right, isDistinguishable, differing }: RepairDilemma): Blocks {
  const view = (values: RepairDilemma["wrong"]) => ({
    code:
      Object.entries(values)
        .map(([name, value]) => `${name} = ${value}`)
        .join(", ") || "nothing",
  });
  return lines(
    line(`A guard of ${action} (${file}:${at}) would have to refuse the step in which its process sees`),
    line("  ", view(wrong)),
    isDistinguishable
      ? [line("and allow that of a good run, in which it sees"), line("  ", view(right))]
      : line(
          "A good run takes the step with the same view, so the process lacks the information.",
          differing.length > 0 && ` The two states differ in ${differing.join(", ")}.`,
        ),
  );
}

function editOf({ action, label, omitted, before, after }: Edit): Inline {
  const subject = `  ${action}${label === undefined ? "" : ` (PlusCal label ${label})`}: `;
  if (before === "") return [subject, omitted === undefined ? "add the guard " : "add ", { code: after }];
  return after === ""
    ? [subject, "drop the guard ", { code: before }]
    : [subject, { code: before }, "  becomes  ", { code: after }];
}

function comparison(before: Behaviour, after: Behaviour): Blocks {
  const states = ({ distinctStates }: Behaviour) =>
    distinctStates === undefined ? "not counted" : grouped(distinctStates);
  const taken = ({ actions, idleActions }: Behaviour) => `${actions.length} of ${actions.length + idleActions.length}`;
  const idle = after.idleActions.length > 0 && ` Never taken: ${after.idleActions.join(", ")}.`;
  return [
    line(`Distinct states: ${states(before)} before, ${states(after)} after.`),
    line(`Actions taken: ${taken(before)} before, ${taken(after)} after.`, idle),
  ];
}

function triedText({ places, suspects, singleEdits, pairsOfEdits, sketches, refused }: Tried): Inline {
  return [
    `Of ${counted(places, "place")} that may be edited, ${grouped(suspects)} took part in a counterexample.\n`,
    `Tried: ${counted(singleEdits, "single edit")}, ${counted(pairsOfEdits, "pair")} of edits, and sketches `,
    `of ${counted(sketches, "place")}.`,
    refused > 0 &&
      `\nRefused for passing vacuously, or losing a part of the protocol or what was asked for: ${counted(refused, "candidate")}.`,
  ];
}
