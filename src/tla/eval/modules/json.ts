/** The Json module. Sets and sequences become arrays, and other functions objects. */

import { readFileSync } from "node:fs";
import { fail } from "../../values/error.js";
import { entriesOf, functionOf, isFunction, tupleOf } from "../../values/functions.js";
import { FUNCTION, kindOf, SET, TUPLE } from "../../values/heap.js";
import { formatValue, inspect, type Layout, partsOf } from "../../values/inspect.js";
import { isString, nameOf, stringValue } from "../../values/names.js";
import { booleanValue, expected, integerValue } from "../../values/scalars.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";
import { withLayout } from "./layout.js";
import { sequenceItems } from "./sequences.js";
import { withFile, writeTo } from "./spec-files.js";

export const Json: Implementations<"Json"> = {
  ToJson: withLayout((value, layout) => stringValue(toJson(value, layout))),
  ToJsonArray: withLayout((value, layout) =>
    isFunction(value) || kindOf(value) === SET
      ? stringValue(toJson(value, layout))
      : expected("a sequence or a set", value),
  ),
  ToJsonObject: withLayout((value, layout) => stringValue(toJsonObject(value, layout))),
  JsonSerialize: (_, name, value) =>
    writeTo(
      name,
      isFunction(value) && (kindOf(value) === TUPLE || entriesOf(value).every(([key]) => isString(key)))
        ? toJson(value)
        : expected("a sequence or a record", value),
    ),
  ndJsonSerialize: (_, name, values) => writeTo(name, jsonLines(values)),
  JsonDeserialize: (name) => fromJson(withFile(name, (file) => parse(readFileSync(file, "utf8")))),
  ndJsonDeserialize: (name) => fromJson(withFile(name, readLines)),
};

export function jsonLines(values: Value): string {
  return sequenceItems(values)
    .map((value) => `${toJson(value)}\n`)
    .join("");
}

/** The text is put together here, as a JavaScript object would move keys such as "7" to the front. */
function toJson(value: Value, layout?: Layout): string {
  const seen = inspect(value);
  if ("value" in seen) return JSON.stringify(seen.value);
  if (seen.kind === "symbolic") expected("a finite value", value);
  const parts = partsOf(value, layout);
  if (kindOf(value) !== FUNCTION) return `[${parts.map(([, item, inner]) => toJson(item, inner))}]`;
  const keyOf = (key: Value) => JSON.stringify(isString(key) ? nameOf(key) : formatValue(key));
  return `{${parts.map(([key, item, inner]) => `${keyOf(key)}:${toJson(item, inner)}`)}}`;
}

/** TLC numbers the items of `<<a, b>>` from 0, but makes an array of `[i \in 1..2 |-> e]`. */
function toJsonObject(value: Value, layout?: Layout): string {
  if (!isFunction(value)) expected("a function", value);
  if (kindOf(value) !== TUPLE || layout?.form === "function") return toJson(value, layout);
  return `{${partsOf(value, layout).map(([, item, inner], i) => `"${i}":${toJson(item, inner)}`)}}`;
}

function parse(text: string): unknown {
  // TLC keeps the lowest 32 bits of an integer, which a double would lose.
  const wrap = (token: string) => (/^-?\d+$/.test(token) ? `${BigInt.asIntN(32, BigInt(token))}` : token);
  const json = JSON.parse(text.replace(/"(?:[^"\\]+|\\.)*"|-?[\d.]{10,}(?:[eE][+-]?\d+)?/g, wrap));
  // Strings are ordered as they first appear in the text, which is not the order of a JavaScript object's keys.
  for (const [string] of text.matchAll(/"(?:[^"\\]+|\\.)*"/g)) stringValue(JSON.parse(string));
  return json;
}

function readLines(file: string): unknown[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map(parse);
}

/** As in TLC, a number loses its fraction. */
function fromJson(json: unknown): Value {
  if (typeof json === "string") return stringValue(json);
  if (typeof json === "boolean") return booleanValue(json);
  if (typeof json === "number") return integerValue(json | 0);
  if (Array.isArray(json)) return tupleOf(json.map(fromJson));
  if (typeof json !== "object" || json === null) fail(() => `The JSON value ${json} has no counterpart in TLA+.`);
  return functionOf(Object.entries(json).map(([key, item]) => [stringValue(key), fromJson(item)]));
}
