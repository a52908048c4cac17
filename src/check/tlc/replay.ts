/** Turns TLC's list of states into a behaviour of our own evaluator, which names each action and its arguments. */
import type { Behaviours, Model } from "../../tla/model/model.js";
import { Flag, factsOf, has } from "../../tla/semantics/facts.js";
import { dynamicsOf, sameState } from "../dynamics/dynamics.js";
import type { State, Step, Trace } from "../verifier.js";
import { ToolError } from "./errors.js";

/**
 * The holes must be filled. Stuttering steps are left out. Throws a ToolError if a state does not follow from the one
 * before it, as happens when TLC prints a permutation of the real one.
 */
export function replay(model: Model, states: readonly State[], loopStart?: number): Trace {
  const steps: Step[] = [];
  let start = 0;
  for (const [i, state] of states.entries()) {
    if (i === 0) steps.push({ state });
    else if (!sameState(state, states[i - 1])) steps.push(stepTo(model, steps[steps.length - 1].state, state, i));
    if (i === loopStart) start = steps.length - 1;
  }
  if (loopStart === undefined) return { steps };
  const last = steps[steps.length - 1];
  if (start === steps.length - 1) return { steps, loop: { start } };
  if (sameState(last.state, steps[start].state)) return { steps: steps.slice(0, -1), loop: { start, back: last } };
  return { steps, loop: { start, back: stepTo(model, last.state, states[loopStart], states.length) } };
}

function stepTo(model: Model, from: State, to: State, number: number): Step {
  if (!isRepeatable(model)) return { state: to };
  const dynamics = dynamicsOf(model);
  if (dynamics.instances.some((instance) => dynamics.takes(instance, from, to))) return dynamics.step(from, to);
  const step = withSameView(model, from, to);
  if (step !== undefined) return step;
  const message = `Step ${number} of TLC's counterexample is not a step of the spec as Scythe evaluates it.`;
  throw new ToolError("tlc-disagrees", message, "Check the spec with --verifier embedded, and report the difference.");
}

/** A step that draws a random value, or reads TLC's registers, cannot be taken again. It stays without a name. */
function isRepeatable({ behaviours, spec }: Model): boolean {
  const facts = factsOf((behaviours as Behaviours).next);
  const names = [...spec.modules.byName.values()].flatMap(({ identifiers }) => identifiers);
  const draws = has(facts, Flag.effect) && names.some((name) => /^Random(Element|Subset|SetOfSubsets)$/.test(name));
  return !draws && !has(facts, Flag.volatile);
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
