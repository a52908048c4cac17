/** HTML in which text stays text: whatever is put into a template is escaped, unless a template made it. */
import { printable } from "../text.js";

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** The template's own line breaks and indentation are dropped. Attribute values must stand in double quotes. */
export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(template.map((part, i) => part.replace(/\n\s*/g, "") + sourceOf(contents[i])).join(""));
}

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  const shown = `${content}`.replaceAll("\r\n", "\n").replace(/[^\t]+/g, printable);
  return shown.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
