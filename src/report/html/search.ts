/** The pages of `synth` and `repair`. */
import type { Edit, RepairAnswer } from "../repair-results.js";
import type { Counterexample, SynthesisAnswer } from "../results.js";
import { counted } from "../text.js";
import { code, definitions, type Story, section, table } from "./blocks.js";
import { counterexampleView, describe, evidenceSections, figuresOf, foldedCounterexample } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { patchView } from "./patch.js";

export function synthesisStory(answer: SynthesisAnswer): Story {
  const figures = figuresOf(answer.stats);
  const rest = [evidenceSections(answer), drivers(answer.counterexamples)];
  if (answer.status === "unrealizable") {
    const { regardless } = answer;
    const summary = regardless
      ? `Whatever fills the holes, ${regardless.config} fails.`
      : "No expressions of the holes' grammars make the spec pass.";
    const sections = [failureSection("The failure that no hole has a part in", regardless), rest];
    return { tone: "bad", headline: "Unrealizable.", summary, figures, sections };
  }
  return {
    tone: "good",
    headline: "Solved.",
    summary: answer.least ? "No smaller completion is right." : "This completion is not known to be the smallest.",
    figures,
    sections: [section("Completion", [definitions(answer.holes), patchView(answer.diff)]), rest],
  };
}

export function repairStory(answer: RepairAnswer): Story {
  const figures = figuresOf(answer.stats);
  const sections = [
    evidenceSections(answer),
    failureSection("How the spec fails as it stands", answer.original),
    drivers(answer.counterexamples),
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

function failureSection(title: string, failure: Counterexample | undefined): Content {
  return failure && section(title, counterexampleView(failure), `On ${failure.config}: ${describe(failure.violation)}`);
}

function drivers(counterexamples: readonly Counterexample[] = []): Content {
  return section(
    "Counterexamples that drove the search",
    counterexamples.map((counterexample, i) => foldedCounterexample(counterexample, html`<b>${i + 1}.</b>`)),
    "Each ruled out the candidate shown with it, and every other that goes wrong in the same way.",
  );
}
