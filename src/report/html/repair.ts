/** The page of `repair`. */
import type { Behaviour, Repair, RepairAnswer, RepairSolution, SuspectPlace, Tried } from "../../results/repair.js";
import { counted, grouped } from "../text.js";
import { code, fold, type Story, section, table } from "./blocks.js";
import { diagnosticView, evidenceSections, figuresOf, verificationsView } from "./evidence.js";
import { type Content, html } from "./markup.js";
import { patchView } from "./patch.js";
import { refutationSection, refutationsSection } from "./refutations.js";

const REASONS = {
  "before-any-step": "The spec fails before its first step, where no action has a part.",
  "nothing-to-edit": "The counterexample involves no text that may be edited.",
};

const TRIED: Readonly<Record<keyof Tried, string>> = {
  places: "Places that may be edited",
  suspects: "Places in a counterexample",
  singleEdits: "Single edits",
  pairsOfEdits: "Pairs of edits",
  sketches: "Derived grammars",
  refused: "Refused for losing behaviour",
};

export function repairStory(answer: RepairAnswer): Story {
  const figures = figuresOf(answer.stats);
  const { original, originalFailure, before, tried } = answer;
  const counts = tried && Object.entries(TRIED).map(([key, name]) => [name, grouped(tried[key as keyof Tried])]);
  const evidence = evidenceSections(answer);
  const search = [
    refutationSection("How the spec failed", original ?? originalFailure),
    section("What was tried", counts && table(["What", "Count"], counts, 1)),
    refutationsSection(answer),
  ];
  switch (answer.status) {
    case "already-correct":
      return { tone: "good", headline: "Already correct.", summary: "It needs no edit.", figures, sections: evidence };
    case "not-found": {
      const { reason, suspects = [] } = answer;
      const summary = reason ? REASONS[reason] : "No edit that was tried passed. A larger one may still do.";
      const sections = [section("The most suspect places", suspectsView(suspects)), evidence, search];
      return { tone: "bad", headline: "No repair found.", summary, figures, sections };
    }
    case "repaired": {
      const others = answer.solutions?.slice(1).map((solution, i) => solutionView(solution, i + 2, before));
      return {
        tone: "good",
        headline: `Repaired with ${counted(answer.edits.length, "edit")}.`,
        figures,
        sections: [
          section("Repair", repairView(answer, before)),
          evidence,
          section("Other repairs", others, "Each has a state graph of its own."),
          search,
        ],
      };
    }
  }
}

function repairView({ edits, diff, diffFolder, after }: Repair, before: Behaviour | undefined): Content {
  const side = (text: string) => (text === "" ? html`<small>no guard</small>` : code(text));
  const rows = edits.map((edit) => [
    [code(edit.action), edit.label !== undefined && html` <small>PlusCal label ${edit.label}</small>`],
    edit.omitted === undefined ? side(edit.before) : html`<small>no update</small>`,
    side(edit.after),
    edit.line,
  ]);
  const behaviours = before && after && [behaviourRow("Before", before), behaviourRow("After", after)];
  return [
    table(["Action", "Was", "Becomes", "Line"], rows, 3),
    patchView(diff, diffFolder),
    behaviours && table(["Spec", "Actions taken", "Never taken", "Distinct states"], behaviours, 3),
  ];
}

function behaviourRow(when: string, { actions, idleActions, distinctStates }: Behaviour): Content[] {
  const names = (list: readonly string[]) => (list.length === 0 ? html`<small>none</small>` : code(list.join(", ")));
  return [
    when,
    names(actions),
    names(idleActions),
    distinctStates === undefined ? "not counted" : grouped(distinctStates),
  ];
}

function solutionView(solution: RepairSolution, rank: number, before: Behaviour | undefined): Content {
  const { edits, warnings, verifiedBy } = solution;
  const cautions = warnings.map((warning) => diagnosticView(warning, "warning"));
  const body = [repairView(solution, before), cautions, verificationsView(verifiedBy)];
  return fold(html`Repair ${rank} <small>${edits.map((edit) => edit.action).join(", ")}</small>`, body);
}

function suspectsView(suspects: readonly SuspectPlace[]): Content {
  const rows = suspects.map(({ file, line, action, text, suspicion }) => [
    code(action),
    text === "" ? html`<small>a guard may be missing</small>` : code(text),
    code(`${file}:${line}`),
    suspicion.toFixed(2),
  ]);
  return table(["Action", "Text", "Place", "Suspicion"], rows, 3);
}
