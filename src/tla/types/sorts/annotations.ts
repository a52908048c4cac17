/** Reads the `@type: T;` comments that Apalache's users put in front of declarations. */
import { InputError } from "../../diagnostic.js";
import type { Span } from "../../source.js";
import { parseType } from "../notation.js";
import type { Type } from "../type.js";
import { mapOf, NOTHING, NUMBER, recordOf, type Sort, sequenceOf, setOf, TRUTH, tupleOf } from "./sort.js";

/** Aliases may be defined by others. */
const MAX_ALIAS_DEPTH = 4;
const MAX_TYPE_LENGTH = 2000;

/** The annotation of the name at this place. One that cannot be read is only a comment, as it is to TLC. */
export function annotationAt(span: Span): Type | undefined {
  const { text } = span.source;
  const start = text.lastIndexOf("@type:", span.start);
  if (start < 0) return undefined;
  const [, written, rest] = /^@type:([^;]*);([\s\S]*)$/.exec(text.slice(start, span.start)) ?? [];
  if (written === undefined || !/^[\s*)]*$/.test(rest.replace(/^[^\n]*\n|\\\*.*|VARIABLES?|CONSTANTS?/g, "")))
    return undefined;
  const aliases = new Map([...text.matchAll(/@typeAlias:\s*(\w+)\s*=([^;]*);/g)].map(([, name, type]) => [name, type]));
  let expanded = written;
  for (let depth = 0; depth < MAX_ALIAS_DEPTH && expanded.length < MAX_TYPE_LENGTH; depth++) {
    expanded = expanded.replace(/\$?(\w+)\b(?!\s*:)/g, (word, name) =>
      aliases.has(name) ? `(${aliases.get(name)})` : word,
    );
  }
  try {
    return parseType(expanded.replaceAll("\\*", "").replaceAll("[", "{").replaceAll("]", "}"), () => span);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** `named` gives the values that go by a name such as NODE. */
export function sortOfType({ kind, parts, fields, name }: Type, named: (name: string) => Sort): Sort {
  const [first, ...rest] = parts.map((part) => sortOfType(part, named));
  switch (kind) {
    case "boolean":
      return TRUTH;
    case "integer":
      return NUMBER;
    case "name":
      return name === undefined ? NOTHING : named(name);
    case "set":
      return setOf(first);
    case "sequence":
      return sequenceOf(rest[0]);
    case "tuple":
      return tupleOf(rest);
    case "record":
      return recordOf(rest.map((sort, i) => [fields?.[i] ?? "", sort]));
    case "function":
      return mapOf(first, rest[0]);
    default:
      return NOTHING;
  }
}
