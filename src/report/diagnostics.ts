/** Draws a diagnostic: its place, its message, the source line with carets, and the hint. */

import stringWidth from "string-width";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { Severity } from "./document.js";
import { type Colors, printable } from "./text.js";

/** How much of a long line is shown on each side of the fault's start, in characters. */
const CONTEXT = 100;
const TAB_STOP = 8;
const INKS = { error: "red", warning: "yellow", note: "cyan" } as const;

type Excerpt = NonNullable<Diagnostic["excerpt"]>;

export function formatDiagnostic(diagnostic: Diagnostic, severity: Severity, colors: Colors): string {
  const { file, line = 1, column = 1, message, excerpt, hint } = diagnostic;
  const ink = colors[INKS[severity]];
  const place = file === undefined ? "" : `${colors.bold(printable(`${file}:${line}:${column}`))}: `;
  const lines = [`${place}${ink(`${severity}:`)} ${printable(message)}`];
  if (excerpt !== undefined) {
    const { text, offset, width } = layOut(excerpt, column);
    const margin = " ".repeat(`${line}`.length);
    lines.push(`  ${colors.dim(`${line} |`)} ${text}`);
    lines.push(`  ${colors.dim(`${margin} |`)} ${" ".repeat(offset)}${ink("^".repeat(width))}`);
  }
  if (hint !== undefined) lines.push(`  ${colors.cyan("hint:")} ${printable(hint)}`);
  return lines.join("\n");
}

/** The part of the line that is shown: what comes before the fault, the fault, and what follows it. */
export function excerptOf({ text, length }: Excerpt, column: number): [string, string, string] {
  const characters = [...text];
  const start = column - 1;
  const from = Math.max(0, start - CONTEXT);
  const to = start + CONTEXT;
  const end = Math.min(start + length, to);
  return [
    (from > 0 ? "..." : "") + characters.slice(from, start).join(""),
    characters.slice(start, end).join(""),
    characters.slice(end, to).join("") + (to < characters.length ? "..." : ""),
  ];
}

/** The line as it is shown, and the terminal columns that the fault takes in it. */
function layOut(excerpt: Excerpt, column: number) {
  const [before, fault, after] = excerptOf(excerpt, column);
  const offset = stringWidth(shown(before));
  const width = Math.max(1, stringWidth(shown(before + fault)) - offset);
  return { text: shown(before + fault + after), offset, width };
}

function shown(text: string): string {
  const cells = text.split("\t").map(printable);
  return cells.reduce((line, cell) => line + " ".repeat(TAB_STOP - (stringWidth(line) % TAB_STOP)) + cell);
}
