/** What passes between the caller's thread and a job's. */

import { ToolError } from "../check/tlc/errors.js";
import type { AttackAnswer } from "../results/attack.js";
import type { ProofAnswer } from "../results/proof.js";
import type { RepairAnswer } from "../results/repair.js";
import type {
  CheckAnswer,
  Failed,
  GrammarAnswer,
  Limited,
  LimitReached,
  ProgressEvent,
  SynthesisAnswer,
  TranslationAnswer,
} from "../results/results.js";
import type { SimulatedViolation } from "../results/simulation.js";
import { diagnostic, InputError, type Limit, LimitError } from "../tla/diagnostic.js";
import type { Source } from "../tla/source.js";
import type { Config } from "../tla/syntax/config/config.js";
import type {
  AttackOptions,
  CheckOptions,
  GrammarOptions,
  ProofOptions,
  RepairOptions,
  RunOptions,
  SimulationOptions,
  SynthesisOptions,
  TranslationOptions,
} from "./options.js";

export interface Jobs {
  check: { options: CheckOptions; answer: CheckAnswer };
  synthesize: { options: SynthesisOptions; answer: SynthesisAnswer };
  repair: { options: RepairOptions; answer: RepairAnswer };
  findAttack: { options: AttackOptions; answer: AttackAnswer };
  prove: { options: ProofOptions; answer: ProofAnswer };
  deriveGrammars: { options: GrammarOptions; answer: GrammarAnswer };
  translate: { options: TranslationOptions; answer: TranslationAnswer };
  /** One thread of `simulate`. */
  walk: { options: WalkTask; answer: Walked };
  /** Not a call of the library: other jobs start it. */
  recheck: { options: RecheckTask; answer: Rechecked };
}

export type JobName = keyof Jobs;

export type CallName = Exclude<JobName, "recheck" | "walk">;

export type AnyAnswer = Jobs[CallName]["answer"];

/** A complete spec to check, as values cannot cross threads. */
export interface RecheckTask extends Pick<RunOptions, "timeout" | "maxMemory"> {
  /** The root first. */
  readonly sources: readonly Source[];
  readonly config: Config;
  readonly effort?: number;
  readonly reach?: readonly string[];
  /** See `objectionTo`. */
  readonly updates?: bigint;
  /** In shared memory: the distinct states so far. */
  readonly states?: Float64Array;
}

/** Only a pass is told. Anything else has places and values that mean nothing in another thread. */
export type Rechecked =
  /** `isPlain`: there is no warning, and no step leaves a constraint. */
  | { readonly status: "ok"; readonly distinctStates: number; readonly isPlain: boolean }
  | { readonly status: "wrong" | "undecided" };

export interface WalkTask extends SimulationOptions {
  readonly seed: number;
  readonly depth: number;
  /** In shared memory. See `RunCounter`. */
  readonly counters: BigInt64Array;
}

/** Runs are numbered from 1. These are the last that a thread has taken, and the last that is wanted. */
export const RunCounter = { taken: 0, last: 1 } as const;

/** No run is left, the thread has made too many values, or the run with this number went wrong. */
export type Walked =
  | { readonly status: "over" }
  | { readonly status: "full" }
  | { readonly status: "found"; readonly number: number; readonly result: SimulatedViolation | Failed };

/** The slots of the memory that both threads share, as a busy job reads no messages. */
export const Slot = {
  /** Not 0 once the caller wants the job to stop. */
  stop: 0,
  /** Not 0 while ending the thread would leave something behind: a JVM, or half a file. */
  guarded: 1,
  /** The events that were sent and not yet received. */
  backlog: 2,
} as const;

/** The first message to a job's thread. A second one tells a job that is waiting to stop. */
export interface Request<Name extends JobName = JobName> {
  readonly name: Name;
  readonly options: Jobs[Name]["options"];
  readonly slots: Int32Array;
  readonly startedAt: number;
  readonly maxMemory: number;
  /** The working folder at the time of the call. */
  readonly cwd: string;
}

/** How a job ends without an answer. */
export type Halt = Pick<Limited<never, never>, "status" | "limit"> | Failed;

export const INTERRUPTED: LimitReached = { kind: "interrupted", message: "The run was interrupted." };

export type Reply<Answer> = ProgressEvent<Answer> | { readonly kind: "end"; readonly result: Answer | Halt };

/** Turns whatever a job threw into a result. */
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
