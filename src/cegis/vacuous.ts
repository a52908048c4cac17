/** Tells a candidate that passes only because it empties the question. Neither synthesis nor repair gives such an answer. */

import { dynamicsOf } from "../check/dynamics/dynamics.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { narrowed } from "../check/narrow.js";
import type { Candidate, State, Trace, Verdict } from "../check/verifier.js";
import type { Term } from "../sketch/grammar/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { close, conjunctsOf, whole } from "../tla/model/closure.js";
import { holdsOn } from "../tla/model/lasso.js";
import type { Claim, Model } from "../tla/model/model.js";
import { seesPastView, viewWithout } from "../tla/model/view.js";
import { factsOf, join } from "../tla/semantics/facts.js";
import { EvaluationError } from "../tla/values/error.js";
import { isBound, withFollowers } from "./bounds.js";

/** A search past the constraints or the VIEW may have this many states, and this many times those of the pass. */
const BEYOND = { states: 2000, times: 2 };

/** A candidate that has passed. */
export interface Pass {
  readonly model: Model;
  readonly candidate: Candidate;
  readonly verdict: Verdict;
  /** As bits by index, the variables that the new text reads, and those whose values it decides. */
  readonly reads: bigint;
  readonly updates: bigint;
  /** In a repair, the spec as it stood, and the state in which it failed. A bound that is broken there is not one of the model's. */
  readonly original?: { readonly model: Model; readonly failure?: State };
  readonly poll: () => void;
}

/** Why the pass does not count, as the end of a sentence, if it does not. */
export async function objectionTo(pass: Pass): Promise<string | undefined> {
  return (await unfairness(pass)) ?? (await pastConstraints(pass)) ?? (await behindView(pass));
}

/** The same for a completion, which has passed each model of its sketch with these verdicts. */
export async function vacuityOfCompletion(
  sketch: Sketch,
  terms: readonly Term[],
  verdicts: readonly Verdict[],
  poll: () => void,
) {
  const updates = sketch.holes.reduce((bits, hole) => bits | hole.updates, 0n);
  for (const [instance, verdict] of verdicts.entries()) {
    const [model, candidate] = [sketch.models[instance], sketch.candidate(terms, instance)];
    const { reads } = join(candidate.fillings.map(({ body }) => factsOf(body)));
    const objection = await objectionTo({ model, candidate, verdict, reads, updates, poll });
    if (objection !== undefined) return { instance, objection };
  }
  return undefined;
}

async function unfairness(pass: Pass): Promise<string | undefined> {
  const { model, candidate, verdict } = pass;
  const { noFairBehaviour, deadEnd, escape: runsOut, cutOff } = verdict.vacuity ?? {};
  if (noFairBehaviour && (deadEnd || !(await isLiveButForBounds(pass)))) return "leaves no fair behaviour";
  if (deadEnd) return "reaches a state that is on no fair behaviour";
  if (cutOff === undefined || !decidesConstraint(pass)) return undefined;
  const isForGood = runsOut || (model.temporalProperties.length > 0 && !leadsBack(cutOff, model, candidate));
  return isForGood ? `meets liveness only by running out of the constraint ${nameLeft(cutOff, model)}` : undefined;
}

/**
 * A constraint on a counter can end every fair behaviour, whatever the candidate is. If that neither reads nor updates the
 * counter, it is judged by the behaviours that remain when states are not told apart by the counter.
 */
async function isLiveButForBounds(pass: Pass): Promise<boolean> {
  const { model, reads, updates } = pass;
  const bounded = readBy(constraintsOf(model));
  if (bounded === 0n || ((reads | updates) & bounded) !== 0n) return false;
  const { status, vacuity } = await searchBeyond(pass, {
    ...narrowed(model, []),
    temporalProperties: model.temporalProperties,
    constraints: [],
    actionConstraints: [],
    view: viewWithout(model, bounded),
  });
  return status !== "violated" && !vacuity?.noFairBehaviour;
}

async function pastConstraints(pass: Pass): Promise<string | undefined> {
  const { model, verdict, original } = pass;
  const cutOff = verdict.vacuity?.cutOff;
  // New text cannot earn a variable its excuse.
  const { behaviours } = original?.model ?? model;
  if (cutOff === undefined || behaviours === undefined) return undefined;
  const bounded = withFollowers(readBy(constraintsOf(model)), behaviours);
  const isEscape = decidesConstraint(pass);
  const parts = model.invariants.flatMap(partsOf);
  const broken = original?.failure && firstBroken(parts, original.failure, model);
  const mayFail = (claim: Claim) =>
    isBound(whole(claim.expr)) && ((readBy([claim]) & bounded) !== 0n || !(isEscape || claim === broken));
  const violated = await nameViolated(pass, {
    ...narrowed(model, []),
    invariants: parts.filter((claim) => !mayFail(claim)),
    actionProperties: model.actionProperties.filter((claim) => (readBy([claim]) & bounded) === 0n),
    temporalProperties: isEscape ? model.temporalProperties : [],
    constraints: [],
    actionConstraints: [],
  });
  return violated && `violates ${violated} once it has left the constraint ${nameLeft(cutOff, model)}`;
}

/** Of the states that have one view, only the first is checked. A candidate can make use of that if a claim sees more. */
async function behindView(pass: Pass): Promise<string | undefined> {
  const { invariants, actionProperties } = pass.model;
  const claims = [...invariants, ...actionProperties].map(({ expr }) => expr);
  if (!seesPastView(pass.model, claims)) return undefined;
  const unviewed = { ...narrowed(pass.model, []), invariants, actionProperties, view: undefined };
  const violated = await nameViolated(pass, unviewed);
  return violated && `violates ${violated} in a state that the VIEW hides`;
}

function searchBeyond({ candidate, verdict, poll }: Pass, model: Model): Promise<Verdict> {
  const bound = { states: BEYOND.states + BEYOND.times * verdict.distinctStates };
  return new EmbeddedVerifier(model).verify(candidate, { bound, effort: 1, poll });
}

async function nameViolated(pass: Pass, model: Model): Promise<string | undefined> {
  if (model.invariants.length + model.actionProperties.length + model.temporalProperties.length === 0) return undefined;
  const verdict = await searchBeyond(pass, model);
  return verdict.status === "violated" ? verdict.violation.name : undefined;
}

function constraintsOf({ constraints, actionConstraints }: Model): Claim[] {
  return [...constraints, ...actionConstraints];
}

function decidesConstraint({ model, updates }: Pass): boolean {
  return (readBy(constraintsOf(model)) & updates) !== 0n;
}

function readBy(claims: readonly Claim[]): bigint {
  const { reads, primedReads } = join(claims.map(({ expr }) => factsOf(expr)));
  return reads | primedReads;
}

function partsOf(claim: Claim): Claim[] {
  return conjunctsOf(whole(claim.expr)).map((part) => ({ ...claim, expr: close(part) }));
}

function firstBroken(claims: readonly Claim[], state: State, { evaluator }: Model): Claim | undefined {
  try {
    return claims.find(({ expr }) => !holdsOn(expr, state, state, evaluator));
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

/** The constraint that the last step of a path leaves. */
function nameLeft({ steps }: Trace, model: Model): string {
  const [last, before = last] = [-1, -2].map((i) => steps.at(i)?.state) as State[];
  const isLeft = (it: Claim) =>
    !holdsOn(it.expr, model.constraints.includes(it) ? last : before, last, model.evaluator);
  const constraints = constraintsOf(model);
  return (constraints.find(isLeft) ?? constraints[0]).name;
}

/** Whether a path that has left the constraints can come back, as a queue that is too long can, and a counter cannot. */
function leadsBack({ steps }: Trace, model: Model, { fillings }: Candidate): boolean {
  const dynamics = dynamicsOf(model);
  dynamics.fill(fillings);
  const { state: outside } = steps[steps.length - 1];
  const reached = new Map([[`${outside}`, outside]]);
  try {
    for (const from of reached.values()) {
      if (model.constraints.every(({ expr }) => holdsOn(expr, from, from, model.evaluator))) return true;
      if (reached.size < BEYOND.states)
        for (const { state } of dynamics.stepsFrom(from)) reached.set(`${state}`, state);
    }
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
  }
  return false;
}
