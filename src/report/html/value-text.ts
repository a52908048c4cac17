/**
 * Finds the parts of a value in the text that `formatValue` gave it. A trace's changes are the only record of what the
 * reader should see: ITF's values know no ALIAS, and do not tell a model value from a string.
 */

import type { Change } from "../../results/results.js";

export interface TextPart {
  /** What selects it, as in a change's path: `.field` or `[key]`. For an element of a set, its own text. */
  readonly selector: string;
  readonly text: string;
  readonly start: number;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|(<<|[{[(])|(>>|[}\])])|(, | @@ )|( :> | \|-> )/g;

/** None for a scalar, or for a set that is not listed. */
export function textPartsOf(value: string): TextPart[] {
  const [opener] = /^(<<|[{[(])/.exec(value) ?? [];
  if (opener === undefined) return [];
  const parts: TextPart[] = [];
  let depth = 0;
  let start = opener.length;
  let key: string | undefined;
  for (const { 0: token, 1: opens, 2: closes, 3: separator, 4: arrow, index } of value.matchAll(TOKEN)) {
    if (opens) depth++;
    if (depth === 1 && (arrow || separator || closes)) {
      const text = value.slice(start, index);
      const selector = arrow || text === "" ? undefined : selectorOf(opener, key, parts.length, text);
      if (selector !== undefined) parts.push({ selector, text, start });
      key = arrow && text;
      start = index + token.length;
    }
    if (closes) depth--;
  }
  return parts;
}

function selectorOf(opener: string, key: string | undefined, index: number, text: string): string | undefined {
  if (opener === "{") return text;
  if (opener === "<<") return `[${index + 1}]`;
  return key && (opener === "[" ? `.${key}` : `[${key}]`);
}

/** The value with `text` in the place that `selectors` lead to, such as `[n1].term`. */
export function replaced(value: string, selectors: string, text: string): string {
  if (selectors === "") return text;
  const part = textPartsOf(value).find(
    ({ selector }) => selectors.startsWith(selector) && /^($|[.[])/.test(selectors.slice(selector.length)),
  );
  // The text of a very large value is cut short.
  if (part === undefined) return value;
  const inner = replaced(part.text, selectors.slice(part.selector.length), text);
  return value.slice(0, part.start) + inner + value.slice(part.start + part.text.length);
}

/** Brings the texts of the variables up to date, and returns those that they had before. */
export function applyChanges(values: Map<string, string>, changes: readonly Change[]): Map<string, string | undefined> {
  const before = new Map<string, string | undefined>();
  for (const { path, value } of changes) {
    const [name] = path.split(/[.[]/, 1);
    if (!before.has(name)) before.set(name, values.get(name));
    values.set(name, replaced(values.get(name) ?? "", path.slice(name.length), value));
  }
  return before;
}
