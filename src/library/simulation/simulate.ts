/** `simulate`: keeps a thread walking on each core, and adds up what they find. It runs in the caller's thread. */

import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { DEFAULT_DEPTH } from "../../check/verifier.js";
import type { ProgressEvent } from "../../results/results.js";
import type { SimulationAnswer, SimulationCounts, SimulationResult } from "../../results/simulation.js";
import type { Diagnostic } from "../../tla/diagnostic.js";
import { distinct } from "../../tla/diagnostic.js";
import type { Controls, SimulationOptions } from "../options.js";
import { optionErrors } from "../options.js";
import type { Halt, Walked } from "../protocol.js";
import { failureOf, RunCounter } from "../protocol.js";
import { usageSince } from "../resources.js";
import { writeTrace } from "../stages/outputs.js";
import { runInThread } from "../thread.js";

/** The other threads start only if the first is still at work after this time. */
const START_MILLISECONDS = 300;

/** Takes random behaviours of a spec, until one goes wrong, the runs are done, or the time is up. */
export async function simulate(given: SimulationOptions & Controls<SimulationAnswer>): Promise<SimulationResult> {
  const diagnostics = optionErrors("simulate", given);
  if (diagnostics.length > 0) return { status: "error", cause: "input", diagnostics };
  const { signal, onProgress, ...options } = given;
  const { seed = randomInt(2 ** 31), depth = DEFAULT_DEPTH, runs = Number.MAX_SAFE_INTEGER, traceFile } = options;
  const startedAt = process.uptime();
  const counters = new BigInt64Array(
    new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT * Object.keys(RunCounter).length),
  );
  counters[RunCounter.last] = BigInt(runs);
  let done: SimulationCounts = { runs: 0, steps: 0, longest: 0, coverage: {} };
  const underWay = new Map<number, SimulationCounts>();
  const total = () => [...underWay.values()].reduce(sum, done);
  const warnings: Diagnostic[] = [];
  const finds: (Walked & { status: "found" })[] = [];
  const halts: Halt[] = [];
  const [ended, failed] = [new AbortController(), new AbortController()];

  const work = async (worker: number) => {
    if (worker > 0 && (await setTimeout(START_MILLISECONDS, false, { signal: ended.signal }).catch(() => true))) return;
    const stop = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])]);
    const onEvent = (event: ProgressEvent<Walked>) => {
      if (event.kind === "simulation") {
        underWay.set(worker, event);
        onProgress?.({ ...event, ...total() });
      } else if (event.kind === "provisional" && event.answer.status === "found") finds.push(event.answer);
      else if (event.kind === "warning") warnings.splice(0, Infinity, ...distinct([...warnings, event.warning]));
      if (event.kind === "warning" || event.kind === "print") onProgress?.(event);
    };
    for (let result: Walked | Halt = { status: "full" }; result.status === "full"; ) {
      result = await runInThread<Walked>(
        { name: "walk", options: { ...options, seed, depth, counters }, startedAt },
        stop,
        onEvent,
      );
      done = sum(done, underWay.get(worker));
      underWay.delete(worker);
      if (result.status === "found") finds.unshift(result);
      if (result.status !== "limit" && result.status !== "error") continue;
      halts.push(result);
      failed.abort();
    }
    ended.abort();
  };
  const workers = Array.from({ length: options.workers ?? availableParallelism() }, (_, i) => work(i));
  await Promise.all(workers).finally(() => failed.abort());

  const [halt] = halts;
  const found = finds.sort((a, b) => a.number - b.number)[0]?.result;
  const stats = usageSince(startedAt);
  const evidence = { ...done, seed, depth, verifiedBy: [], warnings, stats };
  if (found) {
    try {
      const written = traceFile && found.trace ? [writeTrace(traceFile, found.trace)] : [];
      return found.status === "error" ? found : { ...found, ...evidence, written };
    } catch (error) {
      return failureOf(error);
    }
  }
  if (halt?.status === "error") return halt;
  const isPlanned = halt === undefined || (["timeout", "interrupted"].includes(halt.limit.kind) && done.runs > 0);
  if (isPlanned) return { status: "no-violation-found", ...evidence, written: [] };
  return { ...halt, distinctStates: 0, warnings, stats };
}

function sum(a: SimulationCounts, b: SimulationCounts | undefined): SimulationCounts {
  if (b === undefined) return a;
  const before = new Map(Object.entries(a.coverage));
  const coverage = Object.entries(b.coverage).map(([name, steps]) => [name, steps + (before.get(name) ?? 0)]);
  const longest = Math.max(a.longest, b.longest);
  return { runs: a.runs + b.runs, steps: a.steps + b.steps, longest, coverage: Object.fromEntries(coverage) };
}
