/** Tells a candidate that passes only because it empties the question. Neither synthesis nor repair gives such an answer. */

import { dynamicsOf } from "../check/dynamics/dynamics.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { narrowed } from "../check/narrow.js";
import type { Candidate, Trace, Verdict } from "../check/verifier.js";
import { close, conjunctsOf, whole } from "../tla/model/closure.js";
import { holdsOn } from "../tla/model/lasso.js";
import type { Claim, Model } from "../tla/model/model.js";
import { factsOf } from "../tla/semantics/facts.js";
import { EvaluationError } from "../tla/values/error.js";

/** The search past the constraints may have this many states, and this many times those of the pass. */
const BEYOND = { states: 2000, times: 2 };

/**
 * Why the pass does not count, as the end of a sentence, if it does not. `updates` has, as bits by index, the variables
 * whose new values the candidate decides. A constraint on one of those is the candidate's to break, so it excuses nothing.
 */
export async function objectionTo(
  pass: Verdict,
  model: Model,
  candidate: Candidate,
  updates: bigint,
  poll: () => void,
): Promise<string | undefined> {
  const { noFairBehaviour, deadEnd, escape: runsOut, cutOff } = pass.vacuity ?? {};
  if (noFairBehaviour) return "leaves no fair behaviour";
  if (deadEnd) return "reaches a state that is on no fair behaviour";
  const reads = ({ expr }: Claim) => factsOf(expr).reads | factsOf(expr).primedReads;
  const escaped = [...model.constraints, ...model.actionConstraints].filter((it) => (reads(it) & updates) !== 0n);
  if (escaped.length === 0 || cutOff === undefined) return undefined;
  const { name } = escaped[0];
  if (runsOut || (model.temporalProperties.length > 0 && !leadsBack(cutOff, model, candidate))) {
    return `meets liveness only by running out of the constraint ${name}`;
  }

  // A claim about a bounded variable, such as its type, may hold only within the bound.
  const bounded = escaped.reduce((bits, it) => bits | (reads(it) & updates), 0n);
  const unbounded = (claims: readonly Claim[]) =>
    claims.flatMap((claim) => {
      const conjuncts = conjunctsOf(whole(claim.expr)).map((part) => ({ ...claim, expr: close(part) }));
      return conjuncts.filter((it) => (reads(it) & bounded) === 0n);
    });
  const beyond: Model = {
    ...narrowed(model, []),
    invariants: unbounded(model.invariants),
    actionProperties: unbounded(model.actionProperties),
    temporalProperties: model.temporalProperties,
    constraints: model.constraints.filter((it) => !escaped.includes(it)),
    actionConstraints: model.actionConstraints.filter((it) => !escaped.includes(it)),
  };
  const bound = { states: BEYOND.states + BEYOND.times * pass.distinctStates };
  const verdict = await new EmbeddedVerifier(beyond).verify(candidate, { bound, effort: 1, poll });
  if (verdict.status !== "violated" || verdict.violation.name === undefined) return undefined;
  return `violates ${verdict.violation.name} once it has left the constraint ${name}`;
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
