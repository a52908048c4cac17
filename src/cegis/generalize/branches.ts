/** Runs an action instance in one state with its holes left open, to see what it does for every completion. */

import type { State } from "../../check/verifier.js";
import type { Interpretation } from "../../sketch/grammar/grammar.js";
import type { Sketch } from "../../sketch/sketch.js";
import type { ActionInstance } from "../../tla/actions/instances.js";
import { type Evaluator, orFailed } from "../../tla/eval/evaluator.js";
import type { Tracer } from "../../tla/eval/machine.js";
import { EvaluationError } from "../../tla/values/error.js";
import { FIRST_PENDING, FIRST_REFERENCE, isPending, TRUE, UNSET, type Value } from "../../tla/values/value.js";
import { type Atom, all, type Constraint, satisfies } from "../constraint.js";

/** One evaluation of a hole. */
export interface Evaluation {
  readonly hole: number;
  readonly at: Interpretation;
}

/** One way in which the instance can take a step. */
export interface Branch {
  /** Its guards are all true. */
  readonly passes: Constraint;
  /** By variable: its next value, the update that gives it, or UNSET if the action leaves it free. */
  readonly next: readonly (Value | Evaluation)[];
}

/** Any completion that satisfies `given`, and does not fail in the state, takes the steps of `branches` and no others. */
export interface Branches {
  readonly given: Constraint;
  readonly branches: readonly Branch[];
}

const MAX_PENDING = FIRST_REFERENCE - FIRST_PENDING - 1;
const MAX_BRANCHES = 500;

export function gives({ hole, at }: Evaluation, value: Value): Atom {
  return { kind: "atom", hole, at, value };
}

export class BranchTracer {
  /** By hole: the variable that it was seen to update. */
  readonly updated = new Map<number, number>();
  private readonly evaluator: Evaluator;

  /** "The candidate" is whichever is behind the holes of the model. */
  constructor(
    private readonly sketch: Sketch,
    private readonly instance: number,
  ) {
    this.evaluator = sketch.models[instance].evaluator;
  }

  /**
   * Guards and updates that are just a hole stay open. Any other hole is pinned to the candidate's value. If the
   * action reads the variable of an open update, or fails behind an open guard, all are pinned. Undefined means that
   * the action fails even then.
   */
  branchesOf(instance: ActionInstance, state: State): Branches | undefined {
    return this.trace(instance, state, true) ?? this.trace(instance, state, false);
  }

  /** Whether the candidate satisfies a constraint on this model. */
  meets(constraint: Constraint): boolean {
    return satisfies(constraint, this.evaluate);
  }

  private readonly evaluate = (hole: number, { values }: Interpretation): Value => {
    const { current, consult } = this.evaluator;
    const { variables } = this.sketch.holes[hole].grammar;
    for (let i = 0; i < variables.length; i++) current[variables[i]] = values[i];
    return orFailed((args) => consult(hole, args), values.slice(variables.length));
  };

  /** Runs `evaluate` in a state. The constraint says that every hole which it consulted gives the same again. */
  pinning(state: State, evaluate: () => void): { pins: Constraint; failed: boolean } {
    const { evaluator } = this;
    const candidate = evaluator.consult;
    const pins: Atom[] = [];
    evaluator.current.set(state);
    evaluator.next.fill(UNSET);
    evaluator.consult = (hole, args) => {
      const value = orFailed(() => candidate(hole, args), args);
      pins.push(gives(this.evaluation(hole, args), value));
      return value;
    };
    try {
      evaluate();
      return { pins: all(pins), failed: false };
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      return { pins: all(pins), failed: true };
    } finally {
      evaluator.consult = candidate;
    }
  }

  private evaluation(hole: number, args: readonly Value[]): Evaluation {
    const { current } = this.evaluator;
    const values: Value[] = [];
    for (const index of this.sketch.holes[hole].grammar.variables) values.push(current[index]);
    for (const arg of args) values.push(arg);
    return { hole, at: { instance: this.instance, values } };
  }

  private trace({ node, args }: ActionInstance, state: State, open: boolean): Branches | undefined {
    const { evaluator } = this;
    const branches: Branch[] = [];
    const guards: Atom[] = [];
    const updates: Evaluation[] = [];
    const { pins, failed } = this.pinning(state, () => {
      evaluator.tracer = this.tracer(guards, updates);
      node.action(open)(args, () => {
        const next: (Value | Evaluation)[] = [];
        for (const value of evaluator.next) {
          const update = isPending(value) ? updates[value - FIRST_PENDING] : undefined;
          if (update !== undefined) this.updated.set(update.hole, next.length);
          next.push(update ?? value);
        }
        if (branches.push({ passes: all(guards), next }) > MAX_BRANCHES && open) giveUp();
        return false;
      });
    });
    return failed ? undefined : { given: pins, branches };
  }

  private tracer(guards: Atom[], updates: Evaluation[]): Tracer {
    return {
      guard: (hole, args, rest) => {
        guards.push(gives(this.evaluation(hole, args), TRUE));
        rest();
        guards.pop();
      },
      update: (hole, args) => {
        if (updates.length === MAX_PENDING) giveUp();
        return FIRST_PENDING + updates.push(this.evaluation(hole, args)) - 1;
      },
    };
  }
}

function giveUp(): never {
  throw new EvaluationError(() => "The action has too many branches to trace.");
}
