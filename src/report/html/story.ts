/** Chooses what the page says of each kind of result. */
import type { AttackAnswer } from "../../results/attack.js";
import type { GrammarAnswer } from "../../results/grammar.js";
import type { RepairAnswer } from "../../results/repair.js";
import type { Failed, Limited, SearchStats, SynthesisAnswer, Usage } from "../../results/results.js";
import type { BenchResult } from "../bench.js";
import { attackStory } from "./attack.js";
import { benchStory } from "./bench.js";
import { definitions, type Story, section } from "./blocks.js";
import { checkStory } from "./check.js";
import { diagnosticView, evidenceSections, figuresOf, warningsSection } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { repairStory } from "./repair.js";
import { synthesisStory } from "./synthesis.js";
import { stepper } from "./trace.js";

type Answer = AttackAnswer | SynthesisAnswer | RepairAnswer | GrammarAnswer;

/** What `tlc` found or installed. */
export interface ToolFacts {
  readonly status: "ok";
  readonly facts: Readonly<Record<string, string>>;
}

export type Reportable = Answer | Limited<Answer, Usage | SearchStats> | Failed<Answer> | BenchResult | ToolFacts;

const CAUSES = { input: "Bad input.", tool: "An outside tool failed.", internal: "Scythe failed." };

export function storyOf(command: string, result: Reportable): Story {
  if ("problems" in result) return benchStory(result);
  switch (result.status) {
    case "limit": {
      const { limit, answer, stats, distinctStates, warnings } = result;
      return {
        tone: "unsure",
        headline: `Stopped. ${limit.message}`,
        summary: answer
          ? "The answer below stands, but the work that follows it did not finish."
          : "This says nothing about the spec.",
        figures: figuresOf(stats, distinctStates),
        sections: [
          section("Where", diagnosticView(limit.detail, "note")),
          warningsSection(warnings),
          earlierAnswer(command, answer),
        ],
      };
    }
    case "error": {
      const errors = result.diagnostics.map((diagnostic) => diagnosticView(diagnostic, "error"));
      const sections = [
        section("Errors", errors),
        section("The behaviour up to the error", stepper(result.trace)),
        earlierAnswer(command, result.answer),
      ];
      return { tone: "bad", headline: CAUSES[result.cause], sections };
    }
    case "solved":
    case "unrealizable":
      return synthesisStory(result);
    case "repaired":
    case "already-correct":
    case "not-found":
      return repairStory(result);
    default:
      if ("facts" in result) {
        return { tone: "good", headline: "TLC is installed.", sections: section("Tools", definitions(result.facts)) };
      }
      if ("holesFile" in result) return grammarStory(result);
      return command === "faults" ? attackStory(result) : checkStory(result);
  }
}

function grammarStory(answer: GrammarAnswer): Story {
  const file = html`<pre class="card">${answer.holesFile}</pre>`;
  return {
    tone: "good",
    headline: "Every hole has a grammar.",
    figures: figuresOf(answer.stats),
    sections: [section("holes.json", file), evidenceSections(answer)],
  };
}

function earlierAnswer(command: string, answer: Answer | undefined): Content {
  if (answer === undefined) return undefined;
  const { headline, summary, sections } = storyOf(command, answer);
  return [section("The answer that came first", html`<p><b>${headline}</b> ${summary}</p>`), sections];
}
