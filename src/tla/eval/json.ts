/** The Json module. Sets and sequences become arrays, and other functions objects. */
import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "../values/error.js";
import { entriesOf, functionOf, tupleOf } from "../values/functions.js";
import { formatValue, inspect } from "../values/inspect.js";
import { isString, nameOf, stringValue } from "../values/names.js";
import { booleanValue, expected, integerValue } from "../values/scalars.js";
import { sequenceItems } from "../values/sequences.js";
import { TRUE, type Value } from "../values/value.js";

function toJson(value: Value): unknown {
  const seen = inspect(value);
  if ("value" in seen) return seen.value;
  if ("items" in seen) return seen.items.map(toJson);
  return seen.kind === "symbolic" ? expected("a finite value", value) : toObject(value);
}

function toObject(fn: Value): unknown {
  const keyOf = (key: Value) => (isString(key) ? nameOf(key) : formatValue(key));
  return Object.fromEntries(entriesOf(fn).map(([key, item]) => [keyOf(key), toJson(item)]));
}

function fromJson(json: unknown): Value {
  if (typeof json === "string") return stringValue(json);
  if (typeof json === "boolean") return booleanValue(json);
  if (Number.isInteger(json)) return integerValue(json as number);
  if (Array.isArray(json)) return tupleOf(json.map(fromJson));
  if (typeof json !== "object" || json === null) fail(() => `The JSON value ${json} has no counterpart in TLA+.`);
  return functionOf(Object.entries(json).map(([key, item]) => [stringValue(key), fromJson(item)]));
}

/** Runs an operation on the file that a spec names. */
function withFile<Result>(name: Value, operation: (file: string) => Result): Result {
  const file = isString(name) ? nameOf(name) : expected("the name of a file", name);
  try {
    return operation(file);
  } catch (error) {
    return fail(() => `Cannot use the file ${file}: ${(error as Error).message}`);
  }
}

function write(name: Value, documents: readonly Value[]): Value {
  const text = documents.map((document) => `${JSON.stringify(toJson(document))}\n`).join("");
  withFile(name, (file) => writeFileSync(file, text));
  return TRUE;
}

function readLines(file: string): unknown[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
}

export const JSON_OPERATORS: Readonly<Record<string, unknown>> = {
  ToJson: (value: Value) => stringValue(JSON.stringify(toJson(value))),
  ToJsonArray: (value: Value) => stringValue(JSON.stringify(toJson(value))),
  ToJsonObject: (value: Value) => stringValue(JSON.stringify(toObject(value))),
  JsonSerialize: (name: Value, value: Value) => write(name, [value]),
  ndJsonSerialize: (name: Value, values: Value) => write(name, sequenceItems(values)),
  JsonDeserialize: (name: Value) => fromJson(withFile(name, (file) => JSON.parse(readFileSync(file, "utf8")))),
  ndJsonDeserialize: (name: Value) => fromJson(withFile(name, readLines)),
};
