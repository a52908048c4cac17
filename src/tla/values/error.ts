import type { Span } from "../source.js";

/** The code of the error of a false `Assert`. */
export const ASSERTION_FAILED = "assertion-failed";

/**
 * An expression has no value. Synthesis meets thousands of these, so it is no `Error`, which would record a stack,
 * and its message is put together only if someone asks.
 */
export class EvaluationError {
  /** Set by the evaluator. */
  span?: Span;

  constructor(
    readonly describe: () => string,
    readonly code = "evaluation-error",
    readonly hint?: string,
  ) {}
}

export function fail(describe: () => string, code?: string): never {
  throw new EvaluationError(describe, code);
}
