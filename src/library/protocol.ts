/** What passes between the caller's thread and a job's. */

import type { AttackAnswer } from "../results/attack.js";
import type { GrammarAnswer } from "../results/grammar.js";
import type { RepairAnswer } from "../results/repair.js";
import type { CheckAnswer, Failed, Limited, LimitReached, ProgressEvent, SynthesisAnswer } from "../results/results.js";
import type { Source } from "../tla/source.js";
import type { Config } from "../tla/syntax/config/config.js";
import type {
  AttackOptions,
  CheckOptions,
  GrammarOptions,
  RepairOptions,
  RunOptions,
  SynthesisOptions,
} from "./options.js";

export interface Jobs {
  check: { options: CheckOptions; answer: CheckAnswer };
  synthesize: { options: SynthesisOptions; answer: SynthesisAnswer };
  repair: { options: RepairOptions; answer: RepairAnswer };
  findAttack: { options: AttackOptions; answer: AttackAnswer };
  deriveGrammars: { options: GrammarOptions; answer: GrammarAnswer };
  /** Not a call of the library: other jobs start it. */
  recheck: { options: RecheckTask; answer: Rechecked };
}

export type JobName = keyof Jobs;

export type CallName = Exclude<JobName, "recheck">;

export type AnyAnswer = Jobs[CallName]["answer"];

/** A complete spec to check, as values cannot cross threads. */
export interface RecheckTask extends Pick<RunOptions, "timeout" | "maxMemory"> {
  /** The root first. */
  readonly sources: readonly Source[];
  readonly config: Config;
  readonly effort?: number;
  readonly reach?: readonly string[];
  /** In shared memory: the distinct states so far. */
  readonly states?: Float64Array;
}

/** Only a pass is told. Anything else has places and values that mean nothing in another thread. */
export type Rechecked =
  /** `isPlain`: there is no warning, and no step leaves a constraint. */
  | { readonly status: "ok"; readonly distinctStates: number; readonly isPlain: boolean }
  | { readonly status: "wrong" | "undecided" };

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
