/** The parts that the pages of all commands have: diagnostics, figures, and what was verified. */
import picocolors from "picocolors";
import type { Evidence, ItfTrace, ReportedViolation, SearchStats, Usage, Verification } from "../../results/results.js";
import type { Diagnostic } from "../../tla/diagnostic.js";
import { CHECKERS } from "../answers.js";
import { formatViolation } from "../counterexample.js";
import { excerptOf, type Severity } from "../diagnostics.js";
import { counted, grouped } from "../text.js";
import { code, type Story, section, table } from "./blocks.js";
import { type Content, html } from "./markup.js";

const PLAIN = picocolors.createColors(false);

/** The sentence that the terminal has too. */
export function describe({ kind, name }: ReportedViolation): string {
  return formatViolation({ kind, name }, undefined, PLAIN);
}

export function diagnosticView(diagnostic: Diagnostic | undefined, severity: Severity): Content {
  if (diagnostic === undefined) return undefined;
  const { file, line = 1, column = 1, message, excerpt, hint } = diagnostic;
  const [before, fault, after] = excerpt ? excerptOf(excerpt, column) : [];
  return html`<div class="card diagnostic ${severity}">
    <p>${message}</p>
    ${file !== undefined && html`<p class="place">${file}:${line}:${column}</p>`}
    ${excerpt && html`<pre>${before}<mark>${fault}</mark>${after}</pre>`}
    ${hint !== undefined && html`<p class="hint">${hint}</p>`}
  </div>`;
}

export function lengthOf({ states, loop }: ItfTrace): string {
  return counted(Math.max(0, states.length - 1), "step") + (loop === undefined ? "" : " and a loop");
}

export function warningsSection(warnings: readonly Diagnostic[]): Content {
  return section(
    "Warnings",
    warnings.map((warning) => diagnosticView(warning, "warning")),
  );
}

export function verificationsView(verifiedBy: readonly Verification[]): Content {
  const rows = verifiedBy.map(({ config, constants, checker, distinctStates }) => [
    code(config),
    constants.map((constant) => html`<div>${code(constant)}</div>`),
    CHECKERS[checker],
    grouped(distinctStates),
  ]);
  return table(["Instance", "Constants", "Checked by", "Distinct states"], rows, 3);
}

export function evidenceSections({ verifiedBy, warnings, written }: Evidence, title = "What was verified"): Content {
  const scope = "The result covers these instances, and is no proof for other constants.";
  const files = written.map((file) => html`<li>${code(file)}</li>`);
  return [
    warningsSection(warnings),
    section(title, verificationsView(verifiedBy), scope),
    section("Files written", files.length > 0 && html`<ul>${files}</ul>`),
  ];
}

export function figuresOf(stats: Usage | SearchStats, distinctStates?: number): Story["figures"] {
  const figures: [string, string][] = [];
  if ("generated" in stats) {
    figures.push(["Expressions generated", grouped(stats.generated)]);
    figures.push(["Candidates checked", grouped(stats.modelChecked)]);
    if (stats.postponed > 0) figures.push(["Undecided", grouped(stats.postponed)]);
    figures.push(["Size reached", grouped(stats.size)]);
  } else if (distinctStates !== undefined) figures.push(["Distinct states", grouped(distinctStates)]);
  return [...figures, ["Time", `${stats.seconds.toFixed(2)} s`], ["Peak memory", `${grouped(stats.peakMegabytes)} MB`]];
}
