/** One thread of a simulation: it takes runs from a shared counter, until there are none or it has made too many values. */

import { EmbeddedVerifier } from "../../check/embedded.js";
import { isPure, planFor } from "../../check/explicit/plan.js";
import { hostOf } from "../../check/explicit/statistics.js";
import { shortened } from "../../check/simulation/shorten.js";
import type { BadRun } from "../../check/simulation/walker.js";
import { Walker } from "../../check/simulation/walker.js";
import { asWritten, type Outcome } from "../../check/verifier.js";
import type { Failed, ItfTrace } from "../../results/results.js";
import type { SimulatedViolation, SimulationProgress } from "../../results/simulation.js";
import { diagnostic } from "../../tla/diagnostic.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { valueCount } from "../../tla/values/heap.js";
import type { Walked } from "../protocol.js";
import { RunCounter } from "../protocol.js";
import { checkAnswerOf } from "../stages/conclude.js";
import type { Job } from "../stages/context.js";
import { loadModel, requireBehaviours } from "../stages/inputs.js";
import { preflight } from "../stages/preflight.js";

/** Values are never let go, so a thread that has made so many ends, and a new one takes its place. */
const MAX_VALUES = 3_000_000;
/** The runs that are taken from the counter at a time, and the steps between two reports. */
const BATCH = 8n;
const REPORT_STEPS = 4096;
/** A search of this many states may find a shorter trace than shortening does. */
const SEARCH = { states: 30_000, values: 1_000_000 };

export const walkJob: Job<"walk"> = async (task, context) => {
  const { seed, depth, counters } = task;
  const model = loadModel(task);
  const { init } = requireBehaviours(model, "simulate");
  await preflight([model], task);
  const { evaluator } = model;
  const verifier = new EmbeddedVerifier(model);
  const plan = planFor(model);
  plan.dynamics.fill([]);
  const walker = new Walker(plan, evaluator.random);
  const counts = { runs: 0, steps: 0, longest: 0 };
  const progress = (): SimulationProgress => {
    const coverage = [...walker.taken].map(([name, { steps }]) => [name, steps]);
    return { kind: "simulation", states: 0, ...counts, coverage: Object.fromEntries(coverage) };
  };
  const poll = () => context.poll(progress());
  const walked = (outcome: Outcome, run: SimulatedViolation["run"]): Walked => {
    const answer = checkAnswerOf({ ...outcome, distinctStates: 0, warnings: [] }, verifier, context.usage());
    const found = answer.status === "violated" && {
      status: answer.status,
      violation: answer.violation,
      trace: answer.trace as ItfTrace,
      run,
    };
    return { status: "found", number: run.number, result: found || (answer as Failed) };
  };

  for (const warning of configWarnings(model)) context.emit({ kind: "warning", warning });
  evaluator.print = (text) => context.emit({ kind: "print", text });
  evaluator.host = hostOf(model);
  const assumed = verifier.assumed();
  if (assumed.status !== "ok") return walked(assumed, { number: 0, steps: 0 });
  evaluator.host = walker.host();
  evaluator.random.reseed(seed, 0);
  let [found, number] = [walker.start(poll), 0];
  if (found === undefined && !walker.canStart)
    context.emit({
      kind: "warning",
      warning: diagnostic("no-states", "There is no initial state.", init.span),
    });
  const valuesBefore = valueCount();
  let [due, isOver] = [0, !walker.canStart];
  while (found === undefined && !isOver && valueCount() - valuesBefore < MAX_VALUES) {
    const first = Atomics.add(counters, RunCounter.taken, BATCH) + 1n;
    for (let run = first; run < first + BATCH && found === undefined && !isOver; run++) {
      isOver = run > Atomics.load(counters, RunCounter.last);
      if (isOver) break;
      number = Number(run);
      evaluator.random.reseed(seed, number);
      found = walker.run(depth);
      counts.runs++;
      counts.steps += walker.length;
      counts.longest = Math.max(counts.longest, walker.length);
      if (counts.steps + counts.runs < due) continue;
      due = counts.steps + counts.runs + REPORT_STEPS;
      poll();
    }
  }
  context.emit(progress());
  for (const warning of evaluator.warnings.values()) context.emit({ kind: "warning", warning });
  if (found === undefined) return { status: isOver ? "over" : "full" };

  // The runs before this one are still finished, so that the first to go wrong is the same for any number of threads.
  for (let last = counters[RunCounter.last]; last > number; )
    last = Atomics.compareExchange(counters, RunCounter.last, last, BigInt(number));
  evaluator.print = undefined;
  const run = { number, steps: found.strides.length };
  const outcomeOf = ({ result }: BadRun) => verifier.outcomeOf(result, plan, true);
  const asFound = walked(outcomeOf(found), run);
  if (run.steps === 0 || !isPure(model, [])) return asFound;
  context.emit({ kind: "provisional", answer: asFound });
  const short = outcomeOf(shortened(found, walker, () => context.poll(progress())));
  const searched = await verifier.verify(asWritten(model), { bound: SEARCH });
  return walked(isShorterLike(searched, short) ? searched : short, run);
};

function isShorterLike(a: Outcome, b: Outcome): boolean {
  if (a.status !== "violated" || b.status !== "violated") return false;
  const isAlike = a.violation.kind === b.violation.kind && a.violation.name === b.violation.name;
  return isAlike && a.trace.steps.length < b.trace.steps.length;
}
