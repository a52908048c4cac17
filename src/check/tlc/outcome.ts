/** From what TLC said to an outcome. TLC decides; our evaluator must see the failure too, and names its place. */

import { cached } from "../../tla/cached.js";
import { diagnostic, LimitError } from "../../tla/diagnostic.js";
import { ALL_ROLES, expressionsOf } from "../../tla/model/formulas.js";
import type { Claim, Model } from "../../tla/model/model.js";
import { factsOf, has, UNREPEATABLE } from "../../tla/semantics/facts.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { dynamicsOf, sameState } from "../dynamics/dynamics.js";
import type { Outcome, State, Step, Trace, Violation } from "../verifier.js";
import { ToolError } from "./errors.js";
import { Inspector } from "./inspector.js";
import { parseState } from "./states.js";
import { type Message, MessageCode, type Transcript } from "./transcript.js";

const KINDS = new Map<number, Violation["kind"]>([
  [MessageCode.initialInvariant, "invariant"],
  [MessageCode.invariant, "invariant"],
  [MessageCode.initialProperty, "property"],
  [MessageCode.actionProperty, "property"],
  [MessageCode.temporalProperty, "property"],
  [MessageCode.deadlock, "deadlock"],
  [MessageCode.falseAssumption, "assumption"],
  [MessageCode.falsePostcondition, "postcondition"],
  [MessageCode.assert, "assert"],
]);

/**
 * The holes must be filled. Returns nothing if TLC reports a failure that its trace does not show: it may leave out
 * states, print a permutation of one, or be wrong. With `forSynthesis` an error counts only if our evaluator meets it
 * too, since a constraint is drawn from it.
 */
export function outcomeOf(transcript: Transcript, model: Model, forSynthesis = false): Outcome | undefined {
  if (transcript.passed) return { status: "ok" };
  throwIfLimit(transcript);
  const [error] = transcript.errors;
  if (error === undefined || !transcript.has(MessageCode.finished)) throw failure(transcript);
  if (MessageCode.traceLost.some((code) => transcript.has(code))) return undefined;
  if (error.code === MessageCode.constantClaim) return undefined;
  const trace = traceOf(transcript, model);
  if (trace === undefined) return undefined;
  const kind = [error.code, ...error.causes].map((code) => KINDS.get(code)).find(Boolean);
  const hasFailed = transcript.failedSomewhere || MessageCode.evaluationFailed.some((code) => transcript.has(code));
  if (!kind && trace.steps.length === 0 && !hasFailed) {
    throw failure(transcript);
  }

  const inspector = new Inspector(model);
  // Distributed TLC gives no reason for a trace, and reports a violation in an initial state as an exception.
  const isOpen = error.code === MessageCode.traceFollows || error.code === MessageCode.initialStateFailed;
  for (const found of error.code === MessageCode.temporalProperty
    ? [inspector.lasso(trace)]
    : inspector.failures(trace)) {
    if (found && (isOpen || found.status === (kind ? "violated" : "error"))) return found;
  }
  if (kind && !isReplayable(model)) return unreplayed(kind, error, trace, transcript, model);
  if (kind || forSynthesis || transcript.failedSomewhere || error.code === MessageCode.traceFollows) return undefined;
  return { status: "error", diagnostic: diagnostic("evaluation-error", `TLC says: ${error.text}`), trace };
}

export function traceOf(transcript: Transcript, model: Model): Trace | undefined {
  // The last state that comes with 2109 lacks a variable.
  const texts = transcript.has(MessageCode.incompleteSuccessor) ? transcript.states.slice(0, -1) : transcript.states;
  const states = texts.map((text) => parseState(text, model.variables));
  return replay(model, states, transcript.loopStart);
}

/** TLC's word for a violation that rests on its random values or its registers. */
function unreplayed(told: Violation["kind"], { text }: Message, trace: Trace, transcript: Transcript, model: Model) {
  // TLC 2.16 reports a false postcondition as a false assumption, after the search.
  const kind = told === "assumption" && transcript.has(MessageCode.computingInitialStates) ? "postcondition" : told;
  const claims: Partial<Record<Violation["kind"], readonly Claim[]>> = {
    invariant: model.invariants,
    property: [...model.initialProperties, ...model.actionProperties, ...model.temporalProperties],
    postcondition: model.postconditions,
  };
  const names = [...new Set(claims[kind]?.map(({ name }) => name))];
  const words = text.split("\n", 1)[0].split(/\s+/).slice(1);
  const name = names.length === 1 ? names[0] : words.find((word) => names.includes(word));
  const detail = kind === "assert" ? diagnostic("assertion-failed", `TLC says: ${text}`) : undefined;
  return { status: "violated", violation: { kind, name, detail }, trace } as const;
}

function throwIfLimit(transcript: Transcript): void {
  const said = (code: number) => transcript.errors.some((error) => [error.code, ...error.causes].includes(code));
  if (MessageCode.outOfMemory.some(said)) throw new LimitError("memory", "TLC ran out of memory.");
  if (said(MessageCode.stackOverflow))
    throw new LimitError("recursion", "TLC ran out of stack: a recursion may not end.");
}

function failure(transcript: Transcript): ToolError {
  const hint = "`scythe tlc status` shows which TLC this is; a newer one, named with --tlc-jar, may accept the spec.";
  return new ToolError("tlc-failed", `TLC did not finish the check.\n${transcript.complaint}`, hint);
}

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
  return [...nodes].every((node) => !has(factsOf(node), UNREPEATABLE));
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
