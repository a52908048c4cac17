/** A job is a plain function. This is all that it knows of the thread that it runs in. */
import type { Failed, Progress, ProgressEvent, Usage } from "../../results/results.js";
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
