/** The page of `synth`. */
import type { GuardExplanation, Solution, Solved, SynthesisAnswer, Unrealizable } from "../../results/results.js";
import { code, definitions, fold, type Story, section } from "./blocks.js";
import { diagnosticView, evidenceSections, figuresOf, verificationsView } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { patchView } from "./patch.js";
import { foldedRefutation, refutationSection, refutationsSection } from "./refutations.js";

export function synthesisStory(answer: SynthesisAnswer): Story {
  const story = answer.status === "solved" ? solvedStory(answer) : unrealizableStory(answer);
  return { ...story, figures: figuresOf(answer.stats) };
}

function solvedStory(answer: Solved): Story {
  const { least, passedOver, solutions = [], allSolutions, guards = [] } = answer;
  const idle = `A smaller completion passes too, but in it ${passedOver?.idleActions.join(", ")} would do nothing.`;
  const unsure = passedOver ? idle : "This completion is not known to be the smallest.";
  const complete = allSolutions && " Every right completion has the state graph of one on this page.";
  return {
    tone: "good",
    headline: "Solved.",
    summary: [least ? "The grammars have no smaller completion that is right." : unsure, complete],
    sections: [
      section("Completion", [definitions(answer.holes), patchView(answer.diff, answer.diffFolder)]),
      evidenceSections(answer),
      section("Why each guard is there", guards.map(guardView)),
      section("Other completions", solutions.slice(1).map(solutionView), "Each has a state graph of its own."),
      section("The completion that was passed over", passedOver && definitions(passedOver.holes), idle),
      refutationsSection(answer),
    ],
  };
}

function guardView(guard: GuardExplanation): Content {
  const name = code(guard.hole);
  if (guard.status === "needed") return foldedRefutation(html`Without ${name}:`, guard.without);
  return guard.status === "not-needed"
    ? html`<p class="card line">${name} is not needed: the spec passes with TRUE in its place.</p>`
    : html`<p class="card line">Whether ${name} is needed is not known: the check without it did not finish.</p>`;
}

function solutionView({ holes, size, diff, diffFolder, verifiedBy, warnings }: Solution, i: number): Content {
  const cautions = warnings.map((warning) => diagnosticView(warning, "warning"));
  const body = [definitions(holes), cautions, patchView(diff, diffFolder), verificationsView(verifiedBy)];
  return fold(html`Completion ${i + 2} <small>size ${size}</small>`, body);
}

function unrealizableStory(answer: Unrealizable): Story {
  const { regardless, core, reach, derived } = answer;
  const verdict = { tone: "bad", headline: "Unrealizable." } as const;
  if (regardless) {
    const sections = [
      refutationSection("The failure that no hole has a part in", regardless),
      evidenceSections(answer),
    ];
    return { ...verdict, summary: `Whatever fills the holes, ${regardless.config} fails.`, sections };
  }
  const goals = reach?.map((predicate) => html` and reach ${code(predicate)}`);
  const why = `Every completion goes wrong in the way of one of these.${core?.minimal ? "" : " Fewer may do."}`;
  const scope = `The verdict holds for the grammar that was derived for ${derived?.holes.join(", ")}. Another may do.`;
  return {
    ...verdict,
    summary: html`No expressions of the holes' grammars make the spec pass${goals}.`,
    sections: [
      section("The grammars", derived && fold("holes.json", html`<pre class="card">${derived.holesFile}</pre>`), scope),
      evidenceSections(answer),
      core ? refutationsSection(answer, "Why no completion is right", why) : refutationsSection(answer),
    ],
  };
}
