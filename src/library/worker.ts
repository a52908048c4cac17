/** A job's thread: it loads one job, runs it on one request, and sends back events and the result. */

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Progress } from "../results/results.js";
import { LimitError } from "../tla/diagnostic.js";
import { allowExecution } from "../tla/eval/community/execution.js";
import { haltOf, INTERRUPTED, type JobName, type Jobs, type Reply, type Request, Slot } from "./protocol.js";
import { limitReached, usageSince } from "./resources.js";
import type { Job, JobContext } from "./stages/context.js";

const PROGRESS_MILLISECONDS = 100;
/** A spec that prints faster than the caller reads waits for it, instead of filling the memory with messages. */
const MAX_BACKLOG = 1000;

const JOBS: { [Name in JobName]: () => Promise<Job<Name>> } = {
  check: async () => (await import("./stages/check.js")).checkJob,
  synthesize: async () => (await import("./synthesis/synthesize.js")).synthesizeJob,
  repair: async () => (await import("./repair/repair.js")).repairJob,
  findAttack: async () => (await import("./attack/find-attack.js")).findAttackJob,
  prove: async () => (await import("./stages/prove.js")).proveJob,
  deriveGrammars: async () => (await import("./synthesis/derive-grammars.js")).deriveGrammarsJob,
  translate: async () => (await import("./stages/translate.js")).translateJob,
  walk: async () => (await import("./simulation/walk.js")).walkJob,
  recheck: async () => (await import("./stages/recheck.js")).recheckJob,
};

async function serve<Name extends JobName>(port: MessagePort, request: Request<Name>): Promise<void> {
  type Answer = Jobs[Name]["answer"];
  const { name, options, slots, startedAt, maxMemory, cwd } = request;
  // The caller may go on to another folder. See `onDisk`.
  process.cwd = () => cwd;
  if ("allowExec" in options && options.allowExec) allowExecution();
  const controller = new AbortController();
  const interruption = new LimitError(INTERRUPTED.kind, INTERRUPTED.message);
  port.on("message", () => controller.abort(interruption));
  let unsent: Progress | undefined;
  let due = 0;

  const send = (reply: Reply<Answer>) => {
    port.postMessage(reply);
    if (Atomics.add(slots, Slot.backlog, 1) >= MAX_BACKLOG) Atomics.wait(slots, Slot.backlog, MAX_BACKLOG + 1);
  };
  const throwIfStopped = () => {
    if (Atomics.load(slots, Slot.stop) !== 0) throw interruption;
  };
  const context: JobContext<Answer> = {
    signal: controller.signal,
    emit: send,
    usage: () => usageSince(startedAt),
    poll(progress) {
      throwIfStopped();
      unsent = progress;
      const now = Date.now();
      if (now < due) return;
      due = now + PROGRESS_MILLISECONDS;
      unsent = undefined;
      send(progress);
      const limit = limitReached({ maxMemory }, startedAt);
      if (limit) throw new LimitError(limit.kind, limit.message);
    },
    async guard(work) {
      Atomics.add(slots, Slot.guarded, 1);
      try {
        throwIfStopped();
        return await work();
      } finally {
        Atomics.sub(slots, Slot.guarded, 1);
      }
    },
  };

  const job: Job<Name> = await JOBS[name]();
  const result = await job(options, context).catch(haltOf);
  if (unsent && result.status === "limit") send(unsent);
  send({ kind: "end", result });
}

if (typeof workerData === "string") {
  const port = parentPort as MessagePort;
  port.once("message", (request: Request) => serve(port, request));
  void JOBS[workerData as JobName]();
} else void import("./helper.js").then(({ serveAsHelper }) => serveAsHelper());
