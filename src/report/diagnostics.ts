/** Draws a diagnostic: its place, its message, the source line with carets, and the hint. */
import stringWidth from "string-width";
import type { Diagnostic } from "../tla/diagnostic.js";
import { type Colors, printable } from "./text.js";

/** How much of a long line is shown on each side of the fault's start, in characters. */
const CONTEXT = 100;
const TAB_STOP = 8;
const INKS = { error: "red", warning: "yellow", note: "cyan" } as const;

export function formatDiagnostic(diagnostic: Diagnostic, severity: keyof typeof INKS, colors: Colors): string {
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

/** The line as it is shown, and the terminal columns that the fault takes in it. */
function layOut(excerpt: NonNullable<Diagnostic["excerpt"]>, column: number) {
  const characters = [...excerpt.text];
  const start = column - 1;
  const from = Math.max(0, start - CONTEXT);
  const to = start + CONTEXT;
  const upTo = (end: number) => shown((from > 0 ? "..." : "") + characters.slice(from, Math.min(end, to)).join(""));
  const offset = stringWidth(upTo(start));
  return {
    text: upTo(to) + (to < characters.length ? "..." : ""),
    offset,
    width: Math.max(1, stringWidth(upTo(start + excerpt.length)) - offset),
  };
}

function shown(text: string): string {
  const cells = text.split("\t").map(printable);
  return cells.reduce((line, cell) => line + " ".repeat(TAB_STOP - (stringWidth(line) % TAB_STOP)) + cell);
}
