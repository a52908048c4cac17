/** HTML in which text stays text: whatever is put into a template is escaped, unless a template made it. */

import { cached } from "../../tla/cached.js";
import { printable } from "../text.js";

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** The template's own line breaks and indentation are dropped. Attribute values must stand in double quotes. */
export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(partsOf(template).reduce((sofar, part, i) => sofar + part + sourceOf(contents[i]), ""));
}

const partsOf = cached((template: TemplateStringsArray) => template.map((part) => part.replace(/\n\s*/g, "")));

/** Strings are added and not joined, as V8 then copies a page of many megabytes once, and not at each level. */
function sourceOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.reduce<string>((sofar, item) => sofar + sourceOf(item), "");
  const shown = `${content}`.replaceAll("\r\n", "\n").replace(/[^\t]+/g, printable);
  return shown.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
