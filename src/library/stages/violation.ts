/** A violation for a result, with what explains it. */

import type { State, Trace, Violation } from "../../check/verifier.js";
import { reasonsFor } from "../../check/why/because.js";
import { starvedIn } from "../../check/why/starved.js";
import { actorOf } from "../../faults/steps.js";
import { labelText } from "../../results/itf.js";
import type { Failed, ReportedViolation } from "../../results/results.js";
import { holdsOn } from "../../tla/model/lasso.js";
import type { Claim, Model } from "../../tla/model/model.js";
import { factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import { EvaluationError } from "../../tla/values/error.js";

export function reportedViolation(violation: Violation, trace: Trace, model: Model): ReportedViolation {
  const because = reasonsFor(violation, trace, model);
  const starved = starvedIn(trace, model, (from, step) => {
    const { action, isAttacker } = actorOf(from, step, model);
    return action && !isAttacker ? labelText(action) : undefined;
  });
  return { ...violation, ...(because.length > 0 && { because }), ...(starved && { starved }) };
}

/** The claim that has no value at the end of a trace, if there is one. */
export function failedClaim({ steps }: Trace, model: Model): Pick<Failed, "claim"> {
  const [before, last] = [steps.at(-2)?.state, steps.at(-1)?.state];
  const failsFrom =
    (from?: State) =>
    ({ expr }: Claim) => {
      try {
        if (from && last && !has(factsOf(expr), IMPURE)) holdsOn(expr, from, last, model.evaluator);
        return false;
      } catch (error) {
        return error instanceof EvaluationError;
      }
    };
  const failed = model.invariants.find(failsFrom(last)) ?? model.actionProperties.find(failsFrom(before));
  return failed ? { claim: failed.name } : {};
}
