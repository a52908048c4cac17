/** A spec runs commands only if the user allows that. The setting is the thread's, and passes to those that it starts. */

import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { InputError } from "../../diagnostic.js";
import type { ExprOf } from "../../semantics/ir.js";
import { operatorOf } from "../../stdlib/table.js";

const KEY = "scythe.allowExec";

export function allowExecution(): void {
  setEnvironmentData(KEY, true);
}

export function mayExecute(): boolean {
  return getEnvironmentData(KEY) === true;
}

export function executionRefused({ name, span }: ExprOf<"builtin">): InputError {
  const message = `${operatorOf(name).name} runs a command, which a spec may not do by default.`;
  return new InputError("execution-not-allowed", message, span, "If you trust the spec, give --allow-exec.");
}
