/** What a library call takes. */
import type { Reduction } from "../enumerate/reduction.js";
import type { ProgressEvent } from "../report/results.js";

/** A path, or text. `file` names the text in messages, and relative paths in it start from that name's folder. */
export type Input = string | { readonly text: string; readonly file?: string };

export const VERIFIERS = ["embedded", "tlc"] as const;

export interface RunOptions {
  readonly spec: Input;
  /** Default: the spec's file with `.cfg`. */
  readonly config?: Input;
  /** Modules that come before any in a folder. */
  readonly modules?: readonly Input[];
  /** More folders of modules. */
  readonly lib?: readonly string[];
  /** A folder to write the resulting modules and cfg to, for stock TLC. */
  readonly out?: string;
  /** In seconds. */
  readonly timeout?: number;
  /** The most resident memory of the process, in megabytes. Default: 80% of what the machine or its cgroup has. */
  readonly maxMemory?: number;
  /** Default: the number of cores. */
  readonly workers?: number;
  /** Default: `embedded`. */
  readonly verifier?: (typeof VERIFIERS)[number];
  /** Have TLC check the answer too. */
  readonly confirm?: boolean;
  readonly tlcJar?: string;
  /** Send the check, or a sketch's extra checks, to distributed TLC. */
  readonly distributed?: { readonly port?: number };
}

export interface CheckOptions extends RunOptions {
  /** State predicates, as TLA+ text, that some reachable state must satisfy. */
  readonly reach?: readonly string[];
  /** A file to write the result's trace to, if it has one. */
  readonly traceFile?: string;
}

export interface SynthesisOptions extends RunOptions {
  /** Default: `holes.json` beside a spec that is given as a path, if there is one. */
  readonly holes?: Input;
  /** Default: `interpretation`. */
  readonly reduction?: Reduction;
  /** The cfgs of more instances that a completion must pass. */
  readonly extraChecks?: readonly Input[];
  /** Skip all extra checks. */
  readonly skipExtraChecks?: boolean;
  /** Fill the holes in the input files themselves. */
  readonly write?: boolean;
}

export interface Controls<Answer> {
  /** Ends the run with the status `limit`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: ProgressEvent<Answer>) => void;
}
