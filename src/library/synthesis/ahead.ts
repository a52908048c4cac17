/**
 * Runs the last extra checks of a candidate in other threads, while an earlier check is taking long. The threads count
 * only if all of them pass without a warning. Otherwise those checks run here in their order, so the answer is the same for any workers.
 */
import { setTimeout } from "node:timers/promises";
import type { Candidate, Verdict, Verifier, VerifyOptions } from "../../check/verifier.js";
import { hasAlternatives } from "../../tla/eval/analysis.js";
import type { Rechecked } from "../protocol.js";
import { runInThread } from "../thread.js";

/** A new thread is slow until V8 has compiled it. So one starts only after this long, and is waited for only after as long again. */
const PATIENCE_SECONDS = 1.5;
const WAIT_MILLISECONDS = 50;

interface Tasks {
  /** The text that they check, and with what effort. */
  readonly key: string;
  /** The instance of the first. */
  readonly from: number;
  readonly startedAt: number;
  readonly stop: AbortController;
  readonly states: Float64Array[];
  /** The distinct states of each, if all pass. */
  readonly passes: Promise<number[] | undefined>;
}

/** `verifiers` must be asked in their order, for one candidate after another. `patience` is in seconds. */
export function withChecksAhead(
  verifiers: readonly Verifier[],
  workers: number,
  patience = PATIENCE_SECONDS,
): readonly Verifier[] {
  if (workers === 1 || verifiers.length === 1 || verifiers.some((it) => !it.capabilities.inProcess)) return verifiers;
  const lookahead = new Lookahead(verifiers, workers, patience);
  return verifiers.map((verifier, i) => ({ ...verifier, verify: (...args) => lookahead.verify(i, ...args) }));
}

class Lookahead {
  private tasks?: Tasks;

  constructor(
    private readonly verifiers: readonly Verifier[],
    private readonly workers: number,
    private readonly patience: number,
  ) {}

  async verify(instance: number, candidate: Candidate, options: VerifyOptions): Promise<Verdict> {
    const passed = await this.passed(instance, candidate, options);
    if (passed !== undefined) return { status: "ok", distinctStates: passed, warnings: [] };
    const from = Math.max(instance + 1, this.verifiers.length - this.workers + 1);
    // Whether TLC needs a guard with alternatives shielded shows only in a check of the candidate itself.
    const maySend = from < this.verifiers.length && !candidate.fillings.some(({ body }) => hasAlternatives(body));
    const due = maySend ? process.uptime() + this.patience : Infinity;
    const poll = (states: number) => {
      options.poll?.(states);
      if (this.tasks === undefined && process.uptime() >= due) this.start(from, candidate, options);
    };
    const verdict = await this.verifiers[instance].verify(candidate, { ...options, poll });
    if (verdict.status !== "ok") this.cancel();
    return verdict;
  }

  /** The distinct states of an instance, if the threads have passed it. */
  private async passed(instance: number, candidate: Candidate, options: VerifyOptions): Promise<number | undefined> {
    const { tasks } = this;
    if (tasks === undefined) return undefined;
    const isSame = tasks.key === keyOf(candidate, options);
    if (isSame && instance < tasks.from) return undefined;
    const asksMore = (options.reach?.length ?? 0) > 0 || options.coverage;
    const isAhead = process.uptime() >= tasks.startedAt + this.patience;
    const at = instance - tasks.from;
    const passes = isSame && isAhead && !asksMore ? await waitFor(tasks, at, options) : undefined;
    if (passes === undefined) this.cancel();
    return passes?.[at];
  }

  private start(from: number, candidate: Candidate, options: VerifyOptions): void {
    const stop = new AbortController();
    const startedAt = process.uptime();
    const models = this.verifiers.slice(from).map(({ model }) => model);
    const states = models.map(() => new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT)));
    const runs = models.map(async ({ spec: { config } }, i) => {
      const task = { sources: candidate.sources(), config, effort: options.effort, states: states[i] };
      const result = await runInThread<Rechecked>({ name: "recheck", options: task, startedAt }, stop.signal, () => {});
      if (result.status !== "ok" || !result.isPlain) throw result;
      return result.distinctStates;
    });
    const passes = Promise.all(runs).catch(() => undefined);
    this.tasks = { key: keyOf(candidate, options), from, startedAt, stop, states, passes };
  }

  private cancel(): void {
    this.tasks?.stop.abort();
    this.tasks = undefined;
  }
}

function keyOf(candidate: Candidate, { effort }: VerifyOptions): string {
  return JSON.stringify([effort, ...candidate.sources()]);
}

async function waitFor({ passes, states }: Tasks, at: number, { poll }: VerifyOptions): Promise<number[] | undefined> {
  for (;;) {
    const result = await Promise.race([passes, setTimeout(WAIT_MILLISECONDS, "waiting" as const)]);
    if (result !== "waiting") return result;
    poll?.(states[at][0]);
  }
}
