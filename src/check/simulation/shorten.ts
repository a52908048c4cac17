/** Makes a random run that went wrong shorter, by leaving steps out for as long as it goes wrong in the same way. */

import { Random } from "../../tla/values/random.js";
import { sameState } from "../dynamics/dynamics.js";
import type { Plan } from "../explicit/plan.js";
import { DEFAULT_DEPTH } from "../verifier.js";
import type { BadRun } from "./walker.js";
import { Walker } from "./walker.js";

/** The most steps that are replayed in all. */
const BUDGET = 500_000;

export function shortened(found: BadRun, walker: Walker, poll: () => void): BadRun {
  let best = found;
  let left = BUDGET;
  const tryWithout = (from: number, count: number) => {
    const strides = best.strides.toSpliced(from, count);
    left -= strides.length + 1;
    poll();
    const run = walker.replay(best.initial, strides);
    const isBetter = run !== undefined && faultOf(run) === faultOf(found);
    if (isBetter) best = run;
    return isBetter;
  };
  for (let from = 0; from < best.strides.length && left > 0; from++) {
    const state = from === 0 ? best.initial : best.strides[from - 1].state;
    const again = best.strides.findLastIndex((it) => sameState(it.state, state));
    left -= best.strides.length / 16;
    if (again >= from) tryWithout(from, again + 1 - from);
  }
  for (let before = Infinity; best.strides.length < before; ) {
    before = best.strides.length;
    // Two steps may be needed only by each other, as a request and its withdrawal are.
    for (let count = Math.max(2, before >> 1); count > 0; count = count > 4 ? count >> 1 : count - 1)
      for (let from = 0; from < best.strides.length && left > 0; )
        if (!tryWithout(from, count)) from += count > 4 ? count : 1;
  }
  return best;
}

function faultOf({ result }: BadRun): string {
  if (result.kind === "error") return `${result.diagnostic.code} ${result.diagnostic.line}`;
  return "claim" in result ? result.claim.name : result.kind === "lasso" ? result.name : result.kind;
}

/** Random runs, for a check that has reached its bound. It leaves the evaluator's host as it was. */
export function simulated(plan: Plan, runs: number, poll: () => void): BadRun["result"] | undefined {
  const { evaluator } = plan.model;
  const { host } = evaluator;
  const walker = new Walker(plan, new Random(1));
  evaluator.host = walker.host();
  try {
    let found = walker.start(poll);
    for (let run = 0; run < runs && found === undefined && walker.canStart; run++) {
      poll();
      found = walker.run(DEFAULT_DEPTH);
    }
    return found && shortened(found, walker, poll).result;
  } finally {
    evaluator.host = host;
  }
}
