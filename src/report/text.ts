/** The small parts that all reports are written with. */
import type picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Escapes what a terminal would obey instead of showing, except line feeds. The escapes are also JSON's. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function formatJson(value: unknown): string {
  return printable(JSON.stringify(value, undefined, 2));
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
