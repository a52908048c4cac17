/** The work of a job after it has an answer. A limit ends that work, and the job goes on to give the answer. */
import { LimitError } from "../../tla/diagnostic.js";
import type { RunOptions } from "../options.js";
import type { JobContext } from "./context.js";

/** The thread is ended at the timeout, so this much of it is left for writing the answer. */
const SPARED = { seconds: 0.25, share: 0.05 };

export class Overtime {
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
