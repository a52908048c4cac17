/** The answer of `repair`, for people to read. */

import type { Behaviour, Edit, RepairAnswer, RepairSolution, SuspectPlace, Tried } from "../results/repair.js";
import type { Evidence, ItfTrace, StepMeta } from "../results/results.js";
import { formatEffort, formatVerification } from "./answers.js";
import { formatViolation } from "./counterexample.js";
import { formatDiagnostic } from "./diagnostics.js";
import { type Colors, counted, grouped, paragraphs, printable } from "./text.js";

/** A longer counterexample is shown by its first and last steps. */
const SHOWN = { first: 3, last: 9, width: 110 };

const REASONS = {
  "before-any-step": "The spec fails before it takes a step, so no edit of an action can help.",
  "nothing-to-edit":
    "No text that may be edited has a part in the counterexample. The cfg, the initial predicate, fairness and " +
    "every definition that a property uses stay as they are.",
};

const REFUSED = "The smallest that were refused. One may be right, if only the fault led to what it loses:";

export function formatRepair(answer: RepairAnswer, colors: Colors): string {
  const effort = colors.dim(formatEffort(answer.stats));
  if (answer.status === "already-correct") {
    return [colors.bold(colors.green("Already correct: nothing to repair.")), ...checksOf(answer)].join("\n");
  }
  const original = formatOriginal(answer, colors);
  if (answer.status === "not-found") {
    const { reason, tried, suspects = [], refusedEdits = [] } = answer;
    const why = reason ? REASONS[reason] : tried && formatTried(tried);
    const candidates = refusedEdits.map((edits) => edits.map((edit) => formatEdit(edit, colors)).join(", and"));
    const refused = candidates.length > 0 && [REFUSED, ...candidates].join("\n");
    const places = suspects.length > 0 && ["The most suspect places:", ...suspects.map(formatSuspect)].join("\n");
    return paragraphs(original, `${colors.bold(colors.red("No repair found."))} ${why}`, refused, places, effort);
  }
  const { solutions = [answer], before } = answer;
  const repairs = solutions.map((solution, i) => {
    const headline = solutions.length > 1 ? `Repair ${i + 1}` : "Repaired";
    return formatSolution(
      colors.bold(colors.green(`${headline} with ${counted(solution.edits.length, "edit")}.`)),
      solution,
      before,
      colors,
    );
  });
  return `${paragraphs(original, ...repairs)}\n${effort}`;
}

function formatOriginal({ original, originalFailure }: RepairAnswer, colors: Colors): string {
  const headline = original
    ? formatViolation(original.violation, undefined, colors)
    : originalFailure && formatDiagnostic(originalFailure.diagnostic, "error", colors);
  const trace = (original ?? originalFailure)?.trace;
  return [headline, ...(trace ? stepsOf(trace, colors) : [])].join("\n");
}

/** One line for each step. */
function stepsOf({ "#meta": { back }, states, loop }: ItfTrace, colors: Colors): string[] {
  const line = (heading: string, { label = "initial", attacker, changes }: StepMeta) => {
    const all = printable(changes.map(({ path, value }) => `${path} = ${value}`).join(", "));
    const room = Math.max(SHOWN.width - label.length, SHOWN.width / 2);
    const name = attacker ? colors.bold(colors.red(`${printable(label)} [attacker]`)) : colors.cyan(printable(label));
    return `  ${heading} ${name}  ${colors.dim(all.length > room ? `${all.slice(0, room)}...` : all)}`;
  };
  const lines = states.map((state, i) => line(`${i + 1}.`, state["#meta"]));
  const hidden = lines.length - SHOWN.first - SHOWN.last;
  if (hidden > 1) lines.splice(SHOWN.first, hidden, `  ... ${counted(hidden, "more step")}`);
  if (loop === undefined) return lines;
  return [...lines, back ? line(`Back to ${loop + 1}:`, back) : `  It stays in state ${loop + 1} for ever.`];
}

function formatSolution(
  headline: string,
  solution: RepairSolution,
  before: Behaviour | undefined,
  colors: Colors,
): string {
  const { edits, diff, diffFolder, after } = solution;
  const folder = diffFolder === undefined ? [] : [`The paths of the diff start from ${printable(diffFolder)}.`];
  const comparison = before && after ? formatComparison(before, after) : [];
  return paragraphs(
    [headline, ...edits.map((edit) => formatEdit(edit, colors)), ...folder].join("\n"),
    formatDiff(diff, colors),
    [...comparison, ...checksOf(solution)].join("\n"),
  );
}

function formatEdit({ action, label, omitted, before, after }: Edit, colors: Colors): string {
  const what =
    before === ""
      ? `add ${omitted === undefined ? "the guard " : ""}${after}`
      : after === ""
        ? `drop the guard ${before}`
        : `${before}  becomes  ${after}`;
  return `  ${colors.bold(printable(action))}${label === undefined ? "" : ` (PlusCal label ${label})`}: ${printable(what)}`;
}

/** Tabs and line ends stay as they are, so that the text can be applied. */
function formatDiff(diff: string, colors: Colors): string {
  const lines = diff.replace(/\n$/, "").split("\n");
  const colorOf = (line: string) => ({ "+": colors.green, "-": colors.red, "@": colors.cyan })[line[0]] ?? String;
  return lines.map((line) => colorOf(line)(line.replace(/[^\t\r]+|\r(?!$)/g, printable))).join("\n");
}

function formatComparison(before: Behaviour, after: Behaviour): string[] {
  const states = ({ distinctStates }: Behaviour) =>
    distinctStates === undefined ? "not counted" : grouped(distinctStates);
  const taken = ({ actions, idleActions }: Behaviour) => `${actions.length} of ${actions.length + idleActions.length}`;
  const idle = after.idleActions.length > 0 ? ` Never taken: ${printable(after.idleActions.join(", "))}.` : "";
  return [
    `Distinct states: ${states(before)} before, ${states(after)} after.`,
    `Actions taken: ${taken(before)} before, ${taken(after)} after.${idle}`,
  ];
}

function checksOf({ verifiedBy }: Pick<Evidence, "verifiedBy">): string[] {
  return verifiedBy.map((verification) => formatVerification("Verified", verification));
}

function formatTried({ places, suspects, singleEdits, pairsOfEdits, sketches, refused }: Tried): string {
  const cheats =
    refused > 0
      ? `\nRefused for passing vacuously, or losing an action or a state to reach: ${counted(refused, "candidate")}.`
      : "";
  return (
    `Of ${counted(places, "place")} that may be edited, ${grouped(suspects)} took part in a counterexample.\n` +
    `Tried: ${counted(singleEdits, "single edit")}, ${counted(pairsOfEdits, "pair")} of edits, and the derived grammars ` +
    `of ${counted(sketches, "place")}. A larger edit may still do.${cheats}`
  );
}

function formatSuspect({ file, line, action, text }: SuspectPlace): string {
  return printable(`  ${file}:${line}  ${action}: ${text === "" ? "a guard may be missing" : text}`);
}
