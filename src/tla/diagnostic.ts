import type { Span } from "./source.js";
import { savedSpan } from "./source.js";

/** An error or a warning as data. Only `src/report` formats it. */
export interface Diagnostic {
  /** Stable, in kebab case. */
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  /** From 1. */
  readonly line?: number;
  /** From 1, in characters. */
  readonly column?: number;
  /** What to do about it. */
  readonly hint?: string;
  /** The source line, and how many of its characters from `column` on are at fault. */
  readonly excerpt?: { readonly text: string; readonly length: number };
}

/** A range of a source, or the name of a file as a whole. */
export type Location = Span | string;

export function diagnostic(code: string, message: string, place?: Location, hint?: string): Diagnostic {
  const where = typeof place === "string" ? { file: place, line: 1, column: 1 } : place && locate(place);
  return { code, message, ...where, ...(hint === undefined ? {} : { hint }) };
}

/** Each once, in the order of first appearance. Several checks of one spec mostly give the same warnings. */
export function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((it) => [JSON.stringify(it), it])).values()];
}

export function locate(span: Span) {
  const { source, start, end } = savedSpan(span);
  const lines = source.text
    .slice(0, start)
    .replace(/^\uFEFF/, "")
    .split(/\r\n|\r|\n/);
  const before = lines[lines.length - 1];
  const after = source.text.slice(start).split(/[\r\n]/, 1)[0];
  return {
    file: source.file,
    line: lines.length,
    column: [...before].length + 1,
    excerpt: { text: before + after, length: Math.max(1, [...after.slice(0, end - start)].length) },
  };
}

/** The user's input is at fault. */
export class InputError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, place?: Location, hint?: string) {
    super(message);
    this.diagnostic = diagnostic(code, message, place, hint);
  }
}

export type Limit = "timeout" | "interrupted" | "memory" | "set-size" | "recursion" | "states" | "search";

/** The work stopped at a limit. It says nothing about the spec. */
export class LimitError extends Error {
  constructor(
    readonly limit: Limit,
    message: string,
    public span?: Span,
  ) {
    super(message);
  }
}
