/** Turns TLC's list of states into a behaviour of our own evaluator, which names each action and its arguments. */

import { cached } from "../../tla/cached.js";
import { ALL_ROLES, expressionsOf } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { Flag, factsOf, has } from "../../tla/semantics/facts.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { dynamicsOf, sameState } from "../dynamics/dynamics.js";
import type { State, Step, Trace } from "../verifier.js";

/** The holes must be filled. Stuttering steps are left out. Returns nothing if the states are no behaviour of the spec. */
export function replay(model: Model, states: readonly State[], loopStart?: number): Trace | undefined {
  const steps: Step[] = [];
  let start = 0;
  for (const [i, state] of states.entries()) {
    if (i === 0 || !sameState(state, states[i - 1])) {
      const step = i === 0 ? initialStep(model, state) : stepTo(model, steps[steps.length - 1].state, state);
      if (step === undefined) return undefined;
      steps.push(step);
    }
    if (i === loopStart) start = steps.length - 1;
  }
  if (loopStart === undefined) return { steps };
  const last = steps[steps.length - 1];
  if (start === steps.length - 1) return { steps, loop: { start } };
  if (sameState(last.state, steps[start].state)) return { steps: steps.slice(0, -1), loop: { start, back: last } };
  const back = stepTo(model, last.state, states[loopStart]);
  return back && { steps, loop: { start, back } };
}

/** What draws a random value, or reads TLC's registers, cannot be evaluated again. Random constants count too. */
export function isReplayable(model: Model, roles = ALL_ROLES): boolean {
  const nodes = reachableNodes(expressionsOf(model, roles));
  return [...nodes].every((node) => !has(factsOf(node), Flag.volatile | Flag.random));
}

const canRepeatSteps = cached((model: Model) => isReplayable(model, ["init", "next"]));

function initialStep(model: Model, state: State): Step | undefined {
  try {
    const isInitial = () => dynamicsOf(model).initialStates(() => sameState(model.evaluator.next, state));
    return !canRepeatSteps(model) || isInitial() ? { state } : undefined;
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

function stepTo(model: Model, from: State, to: State): Step | undefined {
  if (!canRepeatSteps(model)) return { state: to };
  const dynamics = dynamicsOf(model);
  const isStep = dynamics.instances.some((instance) => dynamics.takes(instance, from, to));
  return isStep ? dynamics.step(from, to) : withSameView(model, from, to);
}

/** TLC does not tell states with the same VIEW apart, so it may print either. */
function withSameView(model: Model, from: State, to: State): Step | undefined {
  const { view, evaluator } = model;
  if (view === undefined) return undefined;
  const compiled = evaluator.compile(view);
  const viewOf = (state: State) => {
    evaluator.current.set(state);
    return compiled([]);
  };
  const wanted = viewOf(to);
  return dynamicsOf(model)
    .stepsFrom(from)
    .find(({ state }) => viewOf(state) === wanted);
}
