/** Finds the fairness that would rule a lasso out. */

import type { Model } from "../../tla/model/model.js";
import { EvaluationError } from "../../tla/values/error.js";
import { dynamicsOf, sameState } from "../dynamics/dynamics.js";
import { isPure } from "../explicit/plan.js";
import type { State, Step, Trace } from "../verifier.js";

/** An action that the loop of a lasso enables and never takes. It needs strong fairness if some state of the loop disables it. */
export interface Starved {
  readonly action: string;
  readonly fairness: "weak" | "strong";
}

/** A loop with more states than this is not looked at. */
const MAX_LOOP = 1000;

/** `nameOf` says which action takes a step, if it is one that could be fair. */
export function starvedIn(
  { steps, loop }: Trace,
  model: Model,
  nameOf: (from: State, step: Step) => string | undefined,
): Starved[] | undefined {
  if (loop === undefined || steps.length - loop.start > MAX_LOOP || !isPure(model, [])) return undefined;
  const cycle = steps.slice(loop.start).map(({ state }) => state);
  const enabled = new Map<string, Set<number>>();
  const taken = new Set<string>();
  try {
    for (const [i, from] of cycle.entries()) {
      for (const step of dynamicsOf(model).stepsFrom(from)) {
        const action = sameState(step.state, from) ? undefined : nameOf(from, step);
        if (action === undefined) continue;
        if (sameState(step.state, cycle[(i + 1) % cycle.length])) taken.add(action);
        enabled.set(action, (enabled.get(action) ?? new Set<number>()).add(i));
      }
    }
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
  return [...enabled]
    .filter(([action]) => !taken.has(action))
    .map(([action, states]) => ({ action, fairness: states.size < cycle.length ? "strong" : "weak" }));
}
