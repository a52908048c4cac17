/** Lays a document out for a terminal. */

import stringWidth from "string-width";
import type { ItfTrace, Progress, StepMeta, Verification } from "../results/results.js";
import { formatDiagnostic } from "./diagnostics.js";
import type { ShownReason } from "./document.js";
import { type Block, type Blocks, blocksOf, type Inline } from "./document.js";
import { algorithmPlace, type Colors, changeText, counted, paragraphs, printable } from "./text.js";

const INKS = { good: "green", bad: "red", unsure: "yellow" } as const;
export const CHECKERS = { embedded: "the embedded checker", tlc: "TLC" } as const;

/** A brief trace is shown by its first and last steps, each on a line of about this width. */
const BRIEF = { first: 3, last: 9, width: 110 };

export function formatDocument(blocks: Blocks, colors: Colors, separator = "\n\n"): string {
  return blocksOf(blocks)
    .map((block) => formatBlock(block, colors, separator))
    .filter(Boolean)
    .join(separator);
}

function formatBlock(block: Block, colors: Colors, separator: string): string {
  switch (block.kind) {
    case "verdict": {
      const headline = colors.bold(colors[INKS[block.tone]](printable(block.headline)));
      return block.summary ? `${headline} ${formatInline(block.summary, colors)}` : headline;
    }
    case "text":
      return (block.isFaint ? colors.dim : String)(formatInline(block.text, colors));
    case "diagnostic":
      return formatDiagnostic(block.diagnostic, block.severity, colors);
    case "reasons":
      return block.reasons.map((it) => formatReason(it, colors)).join("\n");
    case "trace":
      return (block.isBrief ? briefSteps : fullSteps)(block.trace, colors).join("\n");
    case "definitions":
      return Object.entries(block.texts)
        .map(([name, text]) => formatDefinition(name, text, colors))
        .join("\n");
    case "diff":
      return formatDiff(block.diff, colors);
    case "file":
      return printable(block.text.trimEnd());
    case "table":
      return formatTable(block, colors);
    case "verifications":
      return block.verifiedBy.map((verification) => formatVerification(block.verb, verification)).join("\n");
    case "fold":
      return paragraphs(colors.bold(formatInline(block.summary, colors)), formatDocument(block.body, colors));
    case "only":
      return block.format === "terminal" ? formatDocument(block.body, colors, separator) : "";
    default:
      return formatDocument(block.body, colors, block.kind === "lines" ? "\n" : separator);
  }
}

function formatInline(inline: Inline, colors: Colors): string {
  if (!inline || typeof inline === "string") return printable(inline || "");
  if ("code" in inline) return printable(inline.code);
  if ("badge" in inline) return colors[INKS[inline.tone]](printable(inline.sign ?? inline.badge));
  return inline.map((part) => formatInline(part, colors)).join("");
}

function formatReason({ indent, bound, expression, value, note, place }: ShownReason, colors: Colors): string {
  const lead = bound && colors.cyan(`with ${printable(bound)}: `);
  const text = `${lead}${printable(expression)} ${colors.dim("is")} ${colors.bold(printable(value))}${note ? `. ${note}` : ""}`;
  return `${"  ".repeat(indent + 1)}${text}${place && colors.dim(`  (${printable(place)})`)}`;
}

function formatDefinition(name: string, expression: string, colors: Colors): string {
  const text = printable(expression.replace(/\r\n?/g, "\n")).replaceAll("\n", `\n${" ".repeat(name.length + 6)}`);
  return `  ${colors.bold(printable(name))} == ${text}`;
}

function formatTable({ head, rows, numericFrom = Infinity }: Block & { kind: "table" }, colors: Colors): string {
  const cells = [
    ...(numericFrom < Infinity ? [head.map(colors.bold)] : []),
    ...rows.map((row) => row.map((cell) => formatInline(cell, colors))),
  ];
  const widths = head.map((_, i) => Math.max(...cells.map((row) => stringWidth(row[i]))));
  const padded = (cell: string, i: number) => {
    const padding = " ".repeat(widths[i] - stringWidth(cell));
    return i >= numericFrom ? padding + cell : cell + padding;
  };
  return cells.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

/** Tabs and line ends stay as they are, so that the text can be applied. */
function formatDiff(diff: string, colors: Colors): string {
  const colorOf = (line: string) => ({ "+": colors.green, "-": colors.red, "@": colors.cyan })[line[0]] ?? String;
  const lines = diff.replace(/\n$/, "").split("\n");
  return lines.map((line) => colorOf(line)(line.replace(/[^\t\r]+|\r(?!$)/g, printable))).join("\n");
}

function formatVerification(verb: string, { checker, config, constants, distinctStates }: Verification): string {
  const instance = printable(constants.length === 0 ? config : `${config} (${constants.join(", ")})`);
  return `${verb} by ${CHECKERS[checker]} on ${instance}: ${counted(distinctStates, "distinct state")}.`;
}

function actionOf({ label = "initial", attacker }: StepMeta, colors: Colors): string {
  return attacker ? colors.bold(colors.red(`${printable(label)}  [attacker]`)) : colors.cyan(printable(label));
}

function fullSteps({ "#meta": { back }, states, loop }: ItfTrace, colors: Colors): string[] {
  const step = (heading: string, meta: StepMeta, mark = "") => [
    `${colors.bold(heading)}${meta.label === undefined ? "" : `: ${actionOf(meta, colors)}`}${meta.pluscal ? colors.dim(`  (${printable(algorithmPlace(meta.pluscal))})`) : ""}${mark}`,
    ...(meta.fault ? [colors.red(`  ${printable(meta.fault.description)}`)] : []),
    ...meta.changes.map((change) => printable(`  ${change.path} ${changeText(change)}`)),
    ...(meta.changes.length === 0 ? [colors.dim("  (nothing shown changes)")] : []),
  ];
  const lines = states.flatMap((state, i) => {
    const mark = back && i === loop ? colors.yellow("  <- the loop starts here") : "";
    return step(i === 0 ? "State 1 (initial)" : `State ${i + 1}`, state["#meta"], mark);
  });
  if (loop === undefined) return lines;
  const stuttering = colors.yellow(`Stuttering: the behaviour stays in state ${loop + 1} for ever.`);
  return lines.concat(back ? step(`Back to state ${loop + 1}`, back) : stuttering);
}

function briefSteps({ "#meta": { back }, states, loop }: ItfTrace, colors: Colors): string[] {
  const step = (heading: string, meta: StepMeta) => {
    const all = printable(
      meta.fault?.description ?? meta.changes.map((change) => `${change.path} ${changeText(change)}`).join(", "),
    );
    const room = Math.max(BRIEF.width - (meta.label?.length ?? 0), BRIEF.width / 2);
    return `  ${heading} ${actionOf(meta, colors)}  ${colors.dim(all.length > room ? `${all.slice(0, room)}...` : all)}`;
  };
  const lines = states.map((state, i) => step(`${i + 1}.`, state["#meta"]));
  const hidden = lines.length - BRIEF.first - BRIEF.last;
  if (hidden > 1) lines.splice(BRIEF.first, hidden, `  ... ${counted(hidden, "more step")}`);
  if (loop === undefined) return lines;
  return [...lines, back ? step(`Back to ${loop + 1}:`, back) : `  It stays in state ${loop + 1} for ever.`];
}

export function formatProgress(progress: Progress): string {
  if (progress.kind === "proof") return "Looking for an inductive invariant";
  if (progress.kind === "simulation")
    return `Simulating: ${counted(progress.runs, "run")}, ${counted(progress.steps, "step")}`;
  const states = `${counted(progress.states, "state")} of ${printable(progress.config)}`;
  return progress.kind === "check"
    ? `Checking with ${CHECKERS[progress.checker]}: ${states}${progress.safeSteps === undefined ? "" : `, depth ${progress.safeSteps}`}`
    : `Searching at size ${progress.size}: ${counted(progress.modelChecked, "candidate")}, ${states}`;
}
