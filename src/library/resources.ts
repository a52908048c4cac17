/** The time and memory that a run takes, and the memory that it may take. */

import { totalmem } from "node:os";
import type { LimitReached, Usage } from "../results/results.js";
import type { RunOptions } from "./options.js";

const MEGABYTE = 1024 * 1024;

/** In megabytes. */
export function defaultMemoryLimit(): number {
  return Math.floor((0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / MEGABYTE);
}

export type Limits = Pick<RunOptions, "timeout" | "maxMemory">;

/** The limit that a run which began at `startedAt` is past, if any. */
export function limitReached(
  { timeout = Infinity, maxMemory = defaultMemoryLimit() }: Limits,
  startedAt: number,
): LimitReached | undefined {
  if (process.uptime() - startedAt >= timeout)
    return { kind: "timeout", message: `The time limit of ${timeout} s was reached.` };
  if (process.memoryUsage.rss() <= maxMemory * MEGABYTE) return undefined;
  return { kind: "memory", message: `The run needs more than its limit of ${maxMemory} MB of memory.` };
}

/** `startedAt` is a reading of `process.uptime()`, which all threads share. */
export function usageSince(startedAt: number): Usage {
  return {
    seconds: Math.round((process.uptime() - startedAt) * 1000) / 1000,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  };
}
