/** From what TLC said to an outcome. TLC decides; our evaluator must see the failure too, and names its place. */

import { diagnostic, LimitError } from "../../tla/diagnostic.js";
import type { Claim, Model } from "../../tla/model/model.js";
import type { Outcome, Trace, Violation } from "../verifier.js";
import { ToolError } from "./errors.js";
import { Inspector } from "./inspector.js";
import type { Message } from "./messages.js";
import { isReplayable, replay } from "./replay.js";
import { parseState } from "./states.js";
import { Code, type Transcript } from "./transcript.js";

const KINDS = new Map<number, Violation["kind"]>([
  [Code.initialInvariant, "invariant"],
  [Code.invariant, "invariant"],
  [Code.initialProperty, "property"],
  [Code.actionProperty, "property"],
  [Code.temporalProperty, "property"],
  [Code.deadlock, "deadlock"],
  [Code.falseAssumption, "assumption"],
  [Code.falsePostcondition, "postcondition"],
  [Code.assert, "assert"],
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
  if (error === undefined || !transcript.has(Code.finished)) throw failure(transcript);
  if (Code.traceLost.some((code) => transcript.has(code))) return undefined;
  if (error.code === Code.constantClaim) return undefined;
  const trace = traceOf(transcript, model);
  if (trace === undefined) return undefined;
  const kind = [error.code, ...error.causes].map((code) => KINDS.get(code)).find(Boolean);
  const hasFailed = transcript.failedSomewhere || Code.evaluationFailed.some((code) => transcript.has(code));
  if (!kind && trace.steps.length === 0 && !hasFailed) {
    throw failure(transcript);
  }

  const inspector = new Inspector(model);
  // Distributed TLC gives no reason for a trace, and reports a violation in an initial state as an exception.
  const isOpen = error.code === Code.traceFollows || error.code === Code.initialStateFailed;
  for (const found of error.code === Code.temporalProperty ? [inspector.lasso(trace)] : inspector.failures(trace)) {
    if (found && (isOpen || found.status === (kind ? "violated" : "error"))) return found;
  }
  if (kind && !isReplayable(model)) return unreplayed(kind, error, trace, transcript, model);
  if (kind || forSynthesis || transcript.failedSomewhere || error.code === Code.traceFollows) return undefined;
  return { status: "error", diagnostic: diagnostic("evaluation-error", `TLC says: ${error.text}`), trace };
}

export function traceOf(transcript: Transcript, model: Model): Trace | undefined {
  // The last state that comes with 2109 lacks a variable.
  const texts = transcript.has(Code.incompleteSuccessor) ? transcript.states.slice(0, -1) : transcript.states;
  const states = texts.map((text) => parseState(text, model.variables));
  return replay(model, states, transcript.loopStart);
}

/** TLC's word for a violation that rests on its random values or its registers. */
function unreplayed(told: Violation["kind"], { text }: Message, trace: Trace, transcript: Transcript, model: Model) {
  // TLC 2.16 reports a false postcondition as a false assumption, after the search.
  const kind = told === "assumption" && transcript.has(Code.computingInitialStates) ? "postcondition" : told;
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
  if (Code.outOfMemory.some(said)) throw new LimitError("memory", "TLC ran out of memory.");
  if (said(Code.stackOverflow)) throw new LimitError("recursion", "TLC ran out of stack: a recursion may not end.");
}

function failure(transcript: Transcript): ToolError {
  const hint = "`scythe tlc status` shows which TLC this is; a newer one, named with --tlc-jar, may accept the spec.";
  return new ToolError("tlc-failed", `TLC did not finish the check.\n${transcript.complaint}`, hint);
}
