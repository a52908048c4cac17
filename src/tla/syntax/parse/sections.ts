/** The modules and the cfg that one file may hold below its first module, as TLC's trace specs do. */
import type { Source } from "../../source.js";

/**
 * The section that starts with `---- KIND name ----` at or after `from`. It keeps its file and its line numbers. A
 * module runs to the end of the file, since its parser stops by itself; a cfg is without its two rules.
 */
export function sectionOf(source: Source, kind: "MODULE" | "CONFIG", name: string, from: number): Source | undefined {
  const { file, text } = source;
  const headers = [...text.matchAll(/^-{4,}[ \t]*(MODULE|CONFIG)[ \t]+(\w+)[ \t]*-{4,}/gm)];
  const header = headers.find((match) => match.index >= from && match[1] === kind && match[2] === name);
  if (header === undefined) return undefined;
  const start = kind === "MODULE" ? header.index : header.index + header[0].length;
  const rest = kind === "MODULE" ? text.slice(start) : text.slice(start).split(/^={4}/m, 1)[0];
  return { file, text: text.slice(0, start).replace(/[^\r\n]+/g, "") + rest };
}
