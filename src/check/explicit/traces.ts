/** Turns what the search found into behaviours of the spec. */

import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { type Evaluator, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import { close, open, type Part, whole } from "../../tla/model/closure.js";
import { factsOf, IMPURE } from "../../tla/semantics/facts.js";
import { type Expr, isConnective } from "../../tla/semantics/ir.js";
import { FALSE } from "../../tla/values/value.js";
import { type Dynamics, sameState } from "../dynamics/dynamics.js";
import type { GraphLasso, GraphStep } from "../liveness/fair-cycle.js";
import type { Labeller } from "../liveness/labeller.js";
import type { State, Trace } from "../verifier.js";
import type { Explorer } from "./explorer.js";

export function pathTrace(states: readonly State[], dynamics: Dynamics): Trace {
  return { steps: states.map((state, i) => (i === 0 ? { state } : dynamics.step(states[i - 1], state))) };
}

/**
 * A lasso from a path, and a way to extend it by one round of the cycle; without that it stutters. Under symmetry a
 * round may end in a permutation of the state that it began in, so it goes round until a state comes again.
 */
export function lassoThrough(
  states: State[],
  goRound: ((states: State[]) => void) | undefined,
  symmetric: boolean,
  dynamics: Dynamics,
): Trace {
  if (goRound === undefined) return { ...pathTrace(states, dynamics), loop: { start: states.length - 1 } };
  const starts: number[] = [];
  let start: number | undefined;
  while (start === undefined) {
    starts.push(states.length - 1);
    goRound(states);
    start = symmetric ? starts.find((at) => sameState(states[at], states[states.length - 1])) : starts[0];
  }
  const { steps } = pathTrace(states, dynamics);
  return { steps: steps.slice(0, -1), loop: { start, back: steps[steps.length - 1] } };
}

export function lassoTrace({ initial, prefix, cycle }: GraphLasso, explorer: Explorer, labeller: Labeller): Trace {
  const follow = (states: State[], steps: readonly GraphStep[]) => {
    for (const step of steps) states.push(successorLike(states[states.length - 1], step, explorer, labeller));
  };
  const path = [explorer.store.stateAt(initial)];
  follow(path, prefix);
  const goRound = cycle.length > 0 ? (states: State[]) => follow(states, cycle) : undefined;
  return lassoThrough(path, goRound, explorer.group !== undefined, explorer.plan.dynamics);
}

/** A successor that the graph knows as `state`, by a step with this label. */
function successorLike(from: State, { state, label }: GraphStep, { plan, store }: Explorer, labeller: Labeller): State {
  const { current, next } = plan.model.evaluator;
  current.set(from);
  const matches = () =>
    !sameState(current, next) && store.find() === state && labeller.step(labeller.fairStep()) === label;
  // A VIEW that hides something which matters may leave no such step. Then, like TLC, show the state that was kept.
  return plan.dynamics.successors(plan.dynamics.onStep(matches)) ? [...next] : store.stateAt(state);
}

/** The innermost conjunct that is false in the evaluator's states. */
export function falseConjunct(formula: Expr, evaluator: Evaluator): Diagnostic {
  const isFalse = (part: Part) => orFailed(evaluator.compile(close(part)), NO_ARGUMENTS) === FALSE;
  const narrow = (part: Part): Part => {
    const { expr, around } = part;
    const conjuncts = isConnective(expr, "and") ? expr.args.map((conjunct) => ({ expr: conjunct, around })) : [];
    const inner = open(part) ?? conjuncts.find(isFalse);
    return inner === undefined ? part : narrow(inner);
  };
  const repeatable = (factsOf(formula).flags & IMPURE) === 0;
  return diagnostic("false", "This is false.", (repeatable ? narrow(whole(formula)).expr : formula).span);
}
