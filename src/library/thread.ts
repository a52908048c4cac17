/** Runs a job in a thread of its own, and ends it at a limit, even in the middle of an endless evaluation. */

import type { LimitReached, ProgressEvent } from "../results/results.js";
import { type Halt, haltOf, INTERRUPTED, type Reply, type Request, Slot } from "./protocol.js";
import { defaultMemoryLimit, limitReached } from "./resources.js";
import { takeThread } from "./spawn.js";

const WATCH_MILLISECONDS = 50;
/** How long a job that is told to stop has to end its JVM and remove its temporary folders. */
const GRACE_MILLISECONDS = 5000;

/** Rejects only with what `onEvent` throws, once the job has stopped. */
export function runInThread<Answer>(
  { name, options, startedAt }: Pick<Request, "name" | "options" | "startedAt">,
  signal: AbortSignal | undefined,
  onEvent: (event: ProgressEvent<Answer>) => void,
): Promise<Answer | Halt> {
  if (signal?.aborted) return Promise.resolve({ status: "limit", limit: INTERRUPTED });
  const { timeout = Infinity, maxMemory = defaultMemoryLimit() } = options;
  const slots = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * Object.keys(Slot).length));
  const worker = takeThread(name);

  return new Promise((resolve, reject) => {
    let stopped: Halt | undefined;
    let thrown: { error: unknown } | undefined;
    let grace: NodeJS.Timeout | undefined;

    const end = (result: Answer | Halt) => {
      clearInterval(watch);
      clearTimeout(grace);
      signal?.removeEventListener("abort", interrupt);
      worker.removeAllListeners("message");
      void worker.terminate();
      if (thrown) reject(thrown.error);
      else resolve(stopped ?? result);
    };
    const stop = (limit: LimitReached | undefined) => {
      if (limit === undefined || stopped) return;
      stopped = { status: "limit", limit };
      // The job takes its guard before it reads this flag, so either it sees the flag or this thread sees the guard.
      Atomics.store(slots, Slot.stop, 1);
      if (Atomics.load(slots, Slot.guarded) === 0) return end(stopped);
      worker.postMessage("stop");
      grace = setTimeout(end, GRACE_MILLISECONDS, stopped);
    };
    const interrupt = () => stop(INTERRUPTED);
    const watch = setInterval(
      () => stop(limitReached({ timeout, maxMemory }, startedAt)),
      Math.min(WATCH_MILLISECONDS, timeout * 1000),
    );

    signal?.addEventListener("abort", interrupt);
    worker.on("error", (error) => end(haltOf(error)));
    worker.on("exit", () => end(haltOf(new Error("The job's thread ended without a result."))));
    worker.on("message", (reply: Reply<Answer>) => {
      Atomics.sub(slots, Slot.backlog, 1);
      Atomics.notify(slots, Slot.backlog);
      if (reply.kind === "end") return end(reply.result);
      try {
        if (!thrown) onEvent(reply);
      } catch (error) {
        thrown = { error };
        interrupt();
      }
    });
    worker.postMessage({ name, options, slots, startedAt, maxMemory, cwd: process.cwd() } satisfies Request);
  });
}
