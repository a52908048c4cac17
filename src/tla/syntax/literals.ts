/** Numbers and strings, from their text and back. */
import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type { Expr } from "./ast.js";

const RADIX: Readonly<Record<string, number>> = { b: 2, o: 8, h: 16 };
const UNESCAPED: Readonly<Record<string, string>> = { t: "\t", n: "\n", f: "\f", r: "\r", "*": "\\*" };
const ESCAPED: Readonly<Record<string, string>> = { "\t": "t", "\n": "n", "\f": "f", "\r": "r" };

/** A number past 2^53 is rounded, so whoever evaluates it must check its range. */
export function buildLiteral(text: string, span: Span): Expr {
  if (text[0] === '"') return { kind: "string", value: unquoteString(text), span };
  if (text.includes(".")) return { kind: "decimal", text: text.replace(/^\./, "0."), span };
  const value = text[0] === "\\" ? Number.parseInt(text.slice(2), RADIX[text[1].toLowerCase()]) : Number(text);
  if (!Number.isFinite(value)) throw new InputError("syntax", "This number is too large.", span, "Use a smaller one.");
  return { kind: "number", value, span };
}

export function unquoteString(text: string): string {
  return text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => UNESCAPED[letter] ?? letter);
}

export function quoteString(value: string): string {
  return `"${value.replace(/["\\\t\n\f\r]/g, (character) => `\\${ESCAPED[character] ?? character}`)}"`;
}
