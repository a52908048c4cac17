/**
 * What the threads of one parallel search share. The states are explored in batches of consecutive numbers. Any thread may take a
 * batch ahead of its turn and write a report of it; the owner alone adds the reports to the store, in order. So states get the
 * numbers and parents that one thread gives them.
 */
import { sharedWords } from "../../tla/values/hash-table.js";

export interface Board {
  /** The number of the first state of batch 0. */
  readonly base: number;
  readonly batchSize: number;
  /** By `Counter`, and then for each report the number of its batch plus one, once it is written. */
  readonly counters: Int32Array;
  /** Batch `n` has the one at `n % reports.length`. */
  readonly reports: readonly Int32Array[];
  /** By action instance: whether a scout has taken it within the constraints, and whether out of them. */
  readonly taken: Int32Array;
  readonly cutOff: Int32Array;
  /** By watch: whether the owner has settled it. */
  readonly settled: Int32Array;
}

/** Those that different threads write often lie on different cache lines. */
export const Counter = {
  /** The first batch that no thread has taken. */
  untaken: 0,
  /** How many states of the store others may read. */
  published: 16,
  /** How many batches the owner is through with. */
  merged: 17,
  /** It changes whenever there may be a new batch to take. */
  turn: 18,
  isOver: 19,
  hidFailure: 20,
  written: 32,
} as const;

const REPORTS_PER_THREAD = 6;
/** In words. A batch whose report outgrows this is left to the owner from there on. Only touched pages take memory. */
const REPORT_LENGTH = 1 << 20;

export function newBoard(base: number, batchSize: number, threads: number, instances: number, watches: number): Board {
  const reports = Array.from({ length: REPORTS_PER_THREAD * threads }, () => sharedWords(REPORT_LENGTH));
  const [counters, taken, cutOff, settled] = [Counter.written + reports.length, instances, instances, watches].map(
    sharedWords,
  );
  return { base, batchSize, counters, reports, taken, cutOff, settled };
}

/** The next batch, if all its states are published and its report is free. */
export function takeBatch({ base, batchSize, counters, reports }: Board): number | undefined {
  for (;;) {
    const batch = Atomics.load(counters, Counter.untaken);
    const isReady = base + (batch + 1) * batchSize <= Atomics.load(counters, Counter.published);
    if (!isReady || batch >= Atomics.load(counters, Counter.merged) + reports.length) return undefined;
    if (Atomics.compareExchange(counters, Counter.untaken, batch, batch + 1) === batch) return batch;
  }
}
