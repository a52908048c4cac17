/** What a library call takes. */

import type { Reduction } from "../enumerate/reduction.js";
import type { FaultKind } from "../results/attack.js";
import type { ProgressEvent } from "../results/results.js";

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

export interface ReachOptions {
  /** State predicates, as TLA+ text, that some reachable state must satisfy. */
  readonly reach?: readonly string[];
}

export interface CheckOptions extends RunOptions, ReachOptions {
  /** A file to write the result's trace to, if it has one. */
  readonly traceFile?: string;
  /** Give a verdict for every invariant and property, instead of stopping at the first violation. */
  readonly all?: boolean;
}

/** Who attacks which channels. */
export interface AttackerOptions {
  /** TLA+ text: a part of the state that is a sequence or set of messages, or a function of them. */
  readonly channels?: readonly string[];
  readonly faults?: readonly FaultKind[];
  /** The messages that each attacker may drop, copy or hold. */
  readonly limit?: number;
  /** The attacker adds to a channel only while it is shorter than this. Default: room for its messages. */
  readonly capacity?: number;
  /** Reorder starts at the first message, and only the whole system is fair. */
  readonly asTofu?: boolean;
}

export interface AttackOptions extends RunOptions, AttackerOptions {
  /** A file to write the attack to, if there is one. */
  readonly traceFile?: string;
}

/** What `synthesize` and `repair` share. */
export interface SearchOptions extends RunOptions, ReachOptions, AttackerOptions {
  /** Default: `interpretation`. */
  readonly reduction?: Reduction;
  /** The cfgs of more instances that an answer must pass. */
  readonly extraChecks?: readonly Input[];
  /** Skip all extra checks. */
  readonly skipExtraChecks?: boolean;
  /** Change the input files themselves. */
  readonly write?: boolean;
  /** The most answers to list, each with a state graph of its own. Default: 1. */
  readonly solutions?: number;
  /** Keep some of the counterexamples that drove the search in the answer. */
  readonly keepCounterexamples?: boolean;
}

export interface SynthesisOptions extends SearchOptions {
  /** Default: `holes.json` beside a spec that is given as a path, if there is one. */
  readonly holes?: Input;
  /** Say why each guard is needed, or why no completion is right. */
  readonly explain?: boolean;
}

export interface RepairOptions extends SearchOptions {
  /** The only actions to edit. */
  readonly actions?: readonly string[];
}

export type GrammarOptions = Pick<
  SynthesisOptions,
  "spec" | "config" | "modules" | "lib" | "holes" | "write" | "timeout" | "maxMemory"
>;

export interface Controls<Answer> {
  /** Ends the run with the status `limit`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: ProgressEvent<Answer>) => void;
}
