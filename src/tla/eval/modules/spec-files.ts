/** The files that a spec reads and writes. */

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { onDisk, writeWhole } from "../../files.js";
import { EvaluationError, fail } from "../../values/error.js";
import { isString, nameOf } from "../../values/names.js";
import { expected } from "../../values/scalars.js";
import type { Value } from "../../values/value.js";
import { TRUE } from "../../values/value.js";

/** Runs an operation on the file that a spec names. */
export function withFile<Result>(name: Value, operation: (file: string) => Result): Result {
  const file = isString(name) ? nameOf(name) : expected("the name of a file", name);
  try {
    return operation(onDisk(file));
  } catch (error) {
    if (error instanceof EvaluationError) throw error;
    return fail(() => `Cannot use the file ${file}: ${(error as Error).message}`);
  }
}

export function writeTo(name: Value, text: string | Buffer): Value {
  withFile(name, (file) => {
    mkdirSync(dirname(file), { recursive: true });
    writeWhole(file, text);
  });
  return TRUE;
}
