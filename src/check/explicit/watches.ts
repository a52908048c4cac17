/** Looks out, during a search, for a first state or step that satisfies each of some predicates. */
import { type Compiled, type Evaluator, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";

export interface Watch {
  /** For a state predicate, the number of the state. Absent until it is seen to hold. */
  seenAt?: number;
}

interface OpenWatch {
  readonly watch: Watch;
  readonly holds: Compiled<boolean>;
  /** Failing to evaluate ends the watch, and not the search. */
  readonly forgiving: boolean;
}

export class Watches {
  private onStates: OpenWatch[] = [];
  private onSteps: OpenWatch[] = [];

  constructor(private readonly evaluator: Evaluator) {}

  add(predicate: Expr, forgiving: boolean): Watch {
    const onStep = levelOf(predicate) === Level.action;
    const open = { watch: {}, holds: this.evaluator.compilePredicate(predicate, { primed: !onStep }), forgiving };
    (onStep ? this.onSteps : this.onStates).push(open);
    return open.watch;
  }

  /** The new state is in the evaluator's `next`. */
  seeState(state: number): void {
    if (this.onStates.length > 0) this.onStates = stillOpen(this.onStates, state);
  }

  /** `newState` is -1 if the step leads to a state that is not new. */
  seeStep(newState: number): void {
    if (newState >= 0) this.seeState(newState);
    if (this.onSteps.length > 0) this.onSteps = stillOpen(this.onSteps, newState);
  }
}

function stillOpen(watches: OpenWatch[], state: number): OpenWatch[] {
  let seen = false;
  for (const { watch, holds, forgiving } of watches) {
    try {
      if (!holds(NO_ARGUMENTS)) continue;
    } catch (error) {
      if (!forgiving || !(error instanceof EvaluationError)) throw error;
    }
    watch.seenAt = state;
    seen = true;
  }
  return seen ? watches.filter(({ watch }) => watch.seenAt === undefined) : watches;
}
