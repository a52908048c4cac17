/** The page of `repair`. */
import type { Edit, RepairAnswer } from "../repair-results.js";
import { counted } from "../text.js";
import { code, type Story, section, table } from "./blocks.js";
import { evidenceSections, figuresOf } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { patchView } from "./patch.js";
import { refutationSection, refutationsSection } from "./refutations.js";

export function repairStory(answer: RepairAnswer): Story {
  const figures = figuresOf(answer.stats);
  const sections = [
    evidenceSections(answer),
    refutationSection("How the spec fails as it stands", answer.original),
    refutationsSection(answer),
  ];
  switch (answer.status) {
    case "already-correct":
      return { tone: "good", headline: "Already correct.", summary: "The spec needs no edit.", figures, sections };
    case "not-found": {
      const summary = "None of the edits that were tried makes the spec pass.";
      return { tone: "bad", headline: "No repair found.", summary, figures, sections };
    }
    case "repaired":
      return {
        tone: "good",
        headline: "Repaired.",
        summary: `The spec passes after ${counted(answer.edits.length, "edit")}.`,
        figures,
        sections: [section("Repair", [editsView(answer.edits), patchView(answer.diff)]), sections],
      };
  }
}

function editsView(edits: readonly Edit[]): Content {
  const side = (text: string) => (text === "" ? html`<small>nothing</small>` : code(text));
  return table(
    ["Action", "Before", "After"],
    edits.map(({ action, before, after }) => [code(action), side(before), side(after)]),
  );
}
