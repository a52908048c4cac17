/** The modules IOUtils and CSV. */

import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { onDisk } from "../../files.js";
import { EvaluationError, fail } from "../../values/error.js";
import { entriesOf, fieldOf, functionOf, recordOf, tupleOf } from "../../values/functions.js";
import { formatValue, SECRETS } from "../../values/inspect.js";
import { isString, nameOf, stringValue } from "../../values/names.js";
import { expected, integerValue, stringOf, truthOf } from "../../values/scalars.js";
import type { Value } from "../../values/value.js";
import { TRUE } from "../../values/value.js";
import type { Implementations } from "../builtins.js";
import { invoke } from "../context.js";
import { jsonLines } from "../modules/json.js";
import { sequenceItems } from "../modules/sequences.js";
import { withFile, writeTo } from "../modules/spec-files.js";
import { decodeValue, encodeValue } from "./value-stream.js";

// Node's modules for these are loaded on use, as they would add 20 ms to every start.
const zlib = () => process.getBuiltinModule("node:zlib");

export const IOUtils: Implementations<"IOUtils"> = {
  IOEnv: { emit: ({ span }, cx) => invoke(cx, span, environment) },
  atoi: (text) =>
    /^[+-]?\d+$/.test(stringOf(text)) ? integerValue(Number(nameOf(text))) : expected("the digits of an integer", text),
  IOSerialize: (_, value, name, compress) => {
    const bytes = encodeValue(value);
    return writeTo(name, truthOf(compress) ? zlib().gzipSync(bytes) : bytes);
  },
  IODeserialize: (name, compressed) => {
    const unpack = truthOf(compressed) ? zlib().gunzipSync : (bytes: Buffer) => bytes;
    return withFile(name, (file) => decodeValue(unpack(readFileSync(file))));
  },
  Serialize: (_, value, name, options) => {
    const write = (text: string) =>
      writeFileSync(onDisk(stringOf(name)), text, { encoding: encodingOf(options), flag: flagOf(options) });
    if (formatOf(options, ["TXT", "NDJSON"]) === "TXT")
      return outcomeOf(
        "Serialize error writing to the file",
        () => write(stringOf(value)) ?? "Finish writing to the file with success!",
      );
    const lines = jsonLines(value);
    return withFile(name, () => write(lines)) ?? TRUE;
  },
  Deserialize: (_, name, options) => {
    formatOf(options, ["TXT"]);
    return outcomeOf("Deserialize error reading from the file", () =>
      readFileSync(onDisk(stringOf(name)), encodingOf(options)),
    );
  },
  IOExec: (_, command) => run(stringsIn(command)),
  IOEnvExec: (_, env, command) => run(stringsIn(command), env),
  IOExecTemplate: (_, command, args) => run(stringsIn(command).map((word) => format(word, stringsIn(args)))),
  IOEnvExecTemplate: (_, env, command, args) =>
    run(
      stringsIn(command).map((word) => format(word, stringsIn(args))),
      env,
    ),
};

export const CSV: Implementations<"CSV"> = {
  CSVWrite: (_, template, values, name) =>
    appendLines(name, [format(stringOf(template), sequenceItems(values).map(formatValue))]),
  CSVWriteRecord: (_, record, delimiter, hasHeader, name) => {
    const fields = entriesOf(record);
    const rows = [fields.map(([key]) => stringOf(key)), fields.map(([, item]) => formatValue(item))];
    return appendLines(
      name,
      rows.slice(truthOf(hasHeader) ? 0 : 1).map((row) => row.join(stringOf(delimiter))),
    );
  },
  // As in Java, the delimiter is a regular expression.
  CSVRead: (_, columns, delimiter, name) => {
    const keys = stringsIn(columns).map(stringValue);
    const separator = stringOf(delimiter);
    const rows = withFile(name, (file) => linesIn(file).map((line) => line.split(new RegExp(separator))));
    const recordIn = (row: string[], i: number) =>
      row.length < keys.length
        ? fail(() => `Line ${i + 1} of ${nameOf(name)} has fewer than ${keys.length} values.`)
        : functionOf(keys.map((key, column) => [key, stringValue(row[column])]));
    return tupleOf(rows.map(recordIn));
  },
  CSVRecords: (_, name) => withFile(name, linesIn).length,
};

let variables: Value | undefined;

function environment(): Value {
  variables ??= functionOf(
    Object.entries(process.env).map(([name, text = ""]) => [stringValue(name), stringValue(text)]),
  );
  SECRETS.set(variables, "IOEnv");
  return variables;
}

function stringsIn(sequence: Value): string[] {
  return sequenceItems(sequence).map(stringOf);
}

/** Java's `String.format`, for strings. */
function format(template: string, args: readonly string[]): string {
  let next = 0;
  return template.replace(/%(?:(\d+)\$)?(.?)/g, (whole, position, kind) => {
    if (kind === "%" || kind === "n") return kind === "n" ? "\n" : "%";
    return (
      (kind === "s" ? args[position ? position - 1 : next++] : undefined) ??
      fail(() => `There is no text for ${whole} in ${template}.`)
    );
  });
}

function resultOf(exitValue: number, stdout: string, stderr: string): Value {
  return recordOf({ exitValue, stdout: stringValue(stdout), stderr: stringValue(stderr) });
}

/** The record in which these operators report a failure, instead of failing. */
function outcomeOf(complaint: string, operation: () => string): Value {
  try {
    return resultOf(0, operation(), "");
  } catch (error) {
    return resultOf(
      1,
      "",
      `${complaint}: ${error instanceof EvaluationError ? error.describe() : (error as Error).message}`,
    );
  }
}

function formatOf(options: Value, known: readonly string[]): string {
  const wanted = fieldOf(options, "format");
  return known.includes(stringOf(wanted)) ? nameOf(wanted) : expected(`the format ${known.join(" or ")}`, wanted);
}

const ENCODINGS: Readonly<Record<string, BufferEncoding>> = {
  "UTF-8": "utf8",
  "US-ASCII": "ascii",
  "ISO-8859-1": "latin1",
  "UTF-16LE": "utf16le",
};

function encodingOf(options: Value): BufferEncoding {
  const charset = fieldOf(options, "charset");
  return ENCODINGS[stringOf(charset).toUpperCase()] ?? expected(`one of ${Object.keys(ENCODINGS).join(", ")}`, charset);
}

/** For Java's `StandardOpenOption`s. Without any, a file is made or emptied. */
function flagOf(options: Value): string {
  const given = stringsIn(fieldOf(options, "openOptions"));
  if (given.includes("CREATE_NEW")) return "wx";
  return given.includes("APPEND") ? "a" : "w";
}

function linesIn(file: string): string[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split(/\r\n?|\n/) : [];
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

function appendLines(name: Value, lines: readonly string[]): Value {
  withFile(name, (file) => appendFileSync(file, lines.map((line) => `${line}\n`).join("")));
  return TRUE;
}

/** No shell reads the command. */
function run([program, ...args]: readonly string[], env = tupleOf([])): Value {
  const added = entriesOf(env).map(([name, it]) => [stringOf(name), isString(it) ? nameOf(it) : formatValue(it)]);
  const options = { cwd: process.cwd(), env: { ...process.env, ...Object.fromEntries(added) }, maxBuffer: Infinity };
  if (!program) fail(() => "The command is empty.");
  const { error, status, stdout, stderr } = process
    .getBuiltinModule("node:child_process")
    .spawnSync(program, args, { ...options, encoding: "utf8" });
  return error ? fail(() => `Cannot run ${program}: ${error.message}`) : resultOf(status ?? 128, stdout, stderr);
}
