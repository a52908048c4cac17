/** Starts the thread of a job. The values of a run belong to its thread, so each run has a new one. */

import { join } from "node:path";
import { type MessagePort, Worker } from "node:worker_threads";
import type { HelperData } from "../check/parallel/pool.js";
import { PACKAGE_ROOT } from "./package-root.js";
import type { JobName } from "./protocol.js";
import { defaultMemoryLimit } from "./resources.js";

let spare: Worker | undefined;

/** Starts the thread of the next call now, so that it loads the job's code while the caller loads its own. */
export function warmUp(name: JobName): void {
  const worker = start(name);
  worker.unref();
  // A thread that fails before it is wanted is dropped. The call then starts another, and reports that one's failure.
  worker.once("error", () => {
    if (spare === worker) spare = undefined;
  });
  spare = worker;
}

export function takeThread(name: JobName): Worker {
  const worker = spare ?? start(name);
  spare = undefined;
  worker.ref();
  return worker;
}

export function startHelper(data: HelperData): Worker {
  return start(data, [data.tables]);
}

function start(workerData: JobName | HelperData, transferList: MessagePort[] = []): Worker {
  return new Worker(join(PACKAGE_ROOT, "dist", "worker", "worker.cjs"), {
    workerData,
    transferList,
    // Other flags of the host, such as --input-type or a loader, would break or slow the thread.
    execArgv: process.execArgv.filter((flag) => /^--cpu-prof(-\w+=|$)/.test(flag)),
    resourceLimits: { stackSizeMb: 256, maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: defaultMemoryLimit() },
  });
}
