/** What is said of a result, in one wording for all formats. terminal.ts and html/page.ts lay it out. */

import type { Reason } from "../check/why/reasons.js";
import type { FaultLimit } from "../results/attack.js";
import type { ItfTrace, Verification } from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";

export type Tone = "good" | "bad" | "unsure";
export type Severity = "error" | "warning" | "note";

/** A part of a line. A badge has a `sign` for where there is little room, and may link to the fold with the id `target`. */
export type Inline =
  | string
  | false
  | undefined
  | { readonly code: string }
  | { readonly badge: string; readonly tone: Tone; readonly sign?: string; readonly target?: string }
  | readonly Inline[];

export interface ShownReason extends Pick<Reason, "expression" | "value" | "note"> {
  readonly indent: number;
  /** The names that are bound here, with their values. Like `place`, it is empty if the line before has said it. */
  readonly bound: string;
  readonly place: string;
}

/** What is false or undefined is left out. */
export type Blocks = Block | false | undefined | readonly Blocks[];

export type Block =
  /** A document has one. A page has it at the top. */
  | { readonly kind: "verdict"; readonly tone: Tone; readonly headline: string; readonly summary?: Inline }
  | { readonly kind: "text"; readonly text: Inline; readonly isFaint?: boolean }
  | { readonly kind: "diagnostic"; readonly diagnostic: Diagnostic; readonly severity: Severity }
  /** Why a claim is false, as a tree. */
  | { readonly kind: "reasons"; readonly reasons: readonly ShownReason[] }
  | { readonly kind: "trace"; readonly trace: ItfTrace; readonly isBrief?: boolean }
  /** TLA+ text by name, such as the expressions of holes. */
  | { readonly kind: "definitions"; readonly texts: Readonly<Record<string, string>> }
  | { readonly kind: "diff"; readonly diff: string; readonly folder?: string }
  | { readonly kind: "file"; readonly text: string }
  /** The first cell of each row heads it. Columns from `numericFrom` on are set to the right. A terminal shows a head only then. */
  | {
      readonly kind: "table";
      readonly head: readonly string[];
      readonly rows: readonly Inline[][];
      readonly numericFrom?: number;
    }
  | {
      readonly kind: "verifications";
      readonly verb: string;
      readonly verifiedBy: readonly (Verification & Partial<FaultLimit>)[];
    }
  /** A terminal shows only its body. */
  | { readonly kind: "section"; readonly title: string; readonly body: Blocks; readonly note?: Inline }
  /** A page shows the body when the summary is clicked. */
  | { readonly kind: "fold"; readonly summary: Inline; readonly body: Blocks; readonly id?: string }
  /** A terminal has no empty lines between these. */
  | { readonly kind: "lines"; readonly body: Blocks }
  | { readonly kind: "only"; readonly format: "terminal" | "page"; readonly body: Blocks };

export const verdict = (tone: Tone, headline: string, summary?: Inline): Block => ({
  kind: "verdict",
  tone,
  headline,
  summary,
});
export const line = (...text: Inline[]): Block => ({ kind: "text", text });
export const faint = (text: string): Block => ({ kind: "text", text, isFaint: true });
export const section = (title: string, body: Blocks, note?: Inline): Block => ({ kind: "section", title, body, note });
export const folded = (summary: Inline, body: Blocks, id?: string): Block => ({ kind: "fold", summary, body, id });
export const lines = (...body: Blocks[]): Block => ({ kind: "lines", body });
export const onPage = (...body: Blocks[]): Block => ({ kind: "only", format: "page", body });
export const atTerminal = (...body: Blocks[]): Block => ({ kind: "only", format: "terminal", body });

export function noted(diagnostic: Diagnostic | undefined, severity: Severity): Blocks {
  return diagnostic && { kind: "diagnostic", diagnostic, severity };
}

export function traced(trace: ItfTrace | undefined, isBrief = false): Blocks {
  return trace !== undefined && trace.states.length > 0 && { kind: "trace", trace, isBrief };
}

export function blocksOf(blocks: Blocks): Block[] {
  return !blocks ? [] : "kind" in blocks ? [blocks] : blocks.flatMap(blocksOf);
}
