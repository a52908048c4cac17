/** Turns whatever a job threw into a result. */
import { ToolError } from "../check/tlc/errors.js";
import type { Failed } from "../results/results.js";
import { diagnostic, InputError, type Limit, LimitError } from "../tla/diagnostic.js";
import type { Halt } from "./protocol.js";

const TOO_DEEP = /call stack size/;
/** V8's words for an array, buffer, string, Map or Set that it cannot make. */
const TOO_LARGE = /allocat|Invalid (typed array|array|array buffer|string) length|maximum size/i;

export function haltOf(error: unknown): Halt {
  if (error instanceof LimitError) {
    const detail = error.span && diagnostic(error.limit, "The limit was reached here.", error.span);
    return { status: "limit", limit: { kind: error.limit, message: error.message, ...(detail && { detail }) } };
  }
  const { message = "", code }: Partial<NodeJS.ErrnoException> = Object(error);
  if (error instanceof RangeError && TOO_DEEP.test(message)) {
    return limited("recursion", "The evaluation is nested too deeply. A recursive definition may never end.");
  }
  if (code === "ERR_WORKER_OUT_OF_MEMORY" || (error instanceof RangeError && TOO_LARGE.test(message))) {
    return limited("memory", `The run is out of memory (${message}).`);
  }
  return failureOf(error);
}

export function failureOf(error: unknown): Failed {
  if (error instanceof ToolError) return { status: "error", cause: "tool", diagnostics: [error.diagnostic] };
  if (error instanceof InputError) return { status: "error", cause: "input", diagnostics: [error.diagnostic] };
  const message = error instanceof Error ? error.message : String(error);
  const hint = "This is a fault in Scythe. Please report it, with the spec.";
  const failure = diagnostic("internal-error", `Internal error: ${message}`, undefined, hint);
  return { status: "error", cause: "internal", diagnostics: [failure] };
}

function limited(kind: Limit, message: string): Halt {
  return { status: "limit", limit: { kind, message } };
}
