/** A job is a plain function. This is all that it knows of the thread that it runs in. */
import type { Failed, Progress, ProgressEvent, Usage } from "../../results/results.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { RunOptions } from "../options.js";
import type { JobName, Jobs } from "../protocol.js";

export interface JobContext<Answer = never> {
  /** Aborted when the job must stop while it is waiting. */
  readonly signal: AbortSignal;
  /** Cheap enough to call many times a second. Throws a LimitError when the job must stop. */
  poll(progress: Progress): void;
  emit(event: ProgressEvent<Answer>): void;
  /** Runs work that must get to clean up after itself before the thread is ended. */
  guard<Result>(work: () => Result | Promise<Result>): Promise<Result>;
  usage(): Usage;
}

/** Bad input, a failed tool and a limit may be thrown. */
export type Job<Name extends JobName> = (
  options: Jobs[Name]["options"],
  context: JobContext<Jobs[Name]["answer"]>,
) => Promise<Jobs[Name]["answer"] | Failed>;

/** The thread is ended at the timeout, so this much of it is left for writing the answer. */
const SPARED = { seconds: 0.25, share: 0.05 };

export class Deadline {
  /** What ended the work, if anything did. */
  limit?: LimitError;
  private begun = false;
  private readonly timeout: number;
  /** A reading of `process.uptime()`. */
  private readonly deadline: number;

  constructor({ timeout }: Pick<RunOptions, "timeout">, context: Pick<JobContext, "usage">) {
    this.timeout = timeout ?? Infinity;
    const startedAt = process.uptime() - context.usage().seconds;
    this.deadline = startedAt + this.timeout * (1 - SPARED.share) - SPARED.seconds;
  }

  /** The job has an answer. */
  begin(): void {
    this.begun = true;
  }

  poll(): void {
    if (this.begun && process.uptime() > this.deadline)
      throw new LimitError("timeout", `The time limit of ${this.timeout} s was near.`);
  }

  /** Before `begin`, a limit is passed on. So is an interruption, after which nothing may be written. */
  async endingEarly(work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(this.begun && error instanceof LimitError) || error.limit === "interrupted") throw error;
      this.limit = error;
    }
  }
}
