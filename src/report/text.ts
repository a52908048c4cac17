/** The small parts that all reports are written with. */

import { basename } from "node:path";
import type picocolors from "picocolors";
import type { Change, StepMeta } from "../results/results.js";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** A report of fewer pieces than this is over before a limit matters. */
const PIECES_PER_POLL = 4096;
let watch: { readonly poll: () => void; pieces: number } | undefined;

/** Renders something, and calls `poll` now and then, which may throw. Every piece of a report passes `countPiece`. */
export function polling<Result>(poll: () => void, render: () => Result): Result {
  watch = { poll, pieces: 0 };
  try {
    const result = render();
    if (watch.pieces >= PIECES_PER_POLL) poll();
    return result;
  } finally {
    watch = undefined;
  }
}

function countPiece<Piece>(piece: Piece): Piece {
  if (watch && ++watch.pieces % PIECES_PER_POLL === 0) watch.poll();
  return piece;
}

/** Escapes what a terminal would obey instead of showing, except line feeds. The escapes are also JSON's. */
export function printable(text: string): string {
  return countPiece(text).replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function formatJson(value: unknown): string {
  return printable(JSON.stringify(value, (_, piece) => countPiece(piece), 2));
}

/** `toLocaleString` would load the locale data, which takes longer than checking a small model. */
export function grouped(count: number): string {
  return `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Joins the parts that are there, with an empty line between them. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function algorithmPlace({ process, label, file, line }: NonNullable<StepMeta["pluscal"]>): string {
  return `${process === undefined ? "" : `${process}, `}label ${label}, ${basename(file)}:${line}`;
}

export function listOf(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** What follows the path of a change. */
export function changeText({ value, added, removed }: Change): string {
  const parts = [added && `gains ${added}`, removed && `loses ${removed}`].filter(Boolean);
  return parts.length > 0 ? parts.join(" and ") : `= ${value}`;
}
