/** The library. See docs/library.md. */
export type { Reduction } from "./enumerate/reduction.js";
export { check, synthesize } from "./library/calls.js";
export type { CheckOptions, Controls, Input, RunOptions, SynthesisOptions } from "./library/options.js";
export type * from "./report/results.js";
export type { Diagnostic, Limit } from "./tla/diagnostic.js";
