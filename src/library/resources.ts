/** The time and memory that a run takes, and the memory that it may take. */

import { totalmem } from "node:os";
import type { LimitReached, SearchStats, SynthesisProgress, Usage } from "../results/results.js";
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

/** The progress of a search that has not begun. */
export const NO_SEARCH: SynthesisProgress = {
  kind: "search",
  holes: 0,
  size: 0,
  generated: 0,
  modelChecked: 0,
  postponed: 0,
  config: "",
  states: 0,
};

export function searchStats(usage: Usage, progress: SynthesisProgress): SearchStats {
  const { holes, size, generated, modelChecked, postponed } = progress;
  return { holes, size, generated, modelChecked, postponed, ...usage };
}
