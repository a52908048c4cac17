/** Runs an action instance in one state with its holes left open, to see what it does for every completion. */
import type { ActionInstance } from "../check/dynamics/instances.js";
import type { State } from "../check/verifier.js";
import type { Interpretation } from "../sketch/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { type Evaluator, orFailed } from "../tla/eval/evaluator.js";
import type { Consult, Tracer } from "../tla/eval/machine.js";
import { EvaluationError } from "../tla/values/error.js";
import { FAILED, FIRST_PENDING, FIRST_REFERENCE, TRUE, UNSET, type Value } from "../tla/values/value.js";
import { type Atom, all, type Constraint } from "./constraint.js";

/** One evaluation of a hole. */
export interface Evaluation {
  readonly hole: number;
  readonly at: Interpretation;
  /** What the candidate gives. */
  readonly value: Value;
}

/** One way in which the instance can take a step. */
export interface Branch {
  /** The guards that must be true. */
  readonly guards: readonly Evaluation[];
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

export function unchanged(evaluation: Evaluation): Atom {
  return gives(evaluation, evaluation.value);
}

export class BranchTracer {
  private readonly evaluator: Evaluator;

  /** The candidate must be behind the holes of the model. */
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

  /** Runs `evaluate` in a state. The constraint says that every hole which it consulted gives the same again. */
  pinning(state: State, evaluate: (candidate: Consult) => void): { pins: Constraint; failed: boolean } {
    const { evaluator } = this;
    const candidate = evaluator.consult;
    const pins: Atom[] = [];
    evaluator.current.set(state);
    evaluator.next.fill(UNSET);
    evaluator.consult = (hole, args) => {
      const evaluation = this.evaluation(hole, args, candidate);
      pins.push(unchanged(evaluation));
      return evaluation.value;
    };
    try {
      evaluate(candidate);
      return { pins: all(pins), failed: false };
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      return { pins: all(pins), failed: true };
    } finally {
      evaluator.consult = candidate;
    }
  }

  private evaluation(hole: number, args: readonly Value[], candidate: Consult): Evaluation {
    const { current } = this.evaluator;
    const values = [...this.sketch.holes[hole].grammar.variables.map((index) => current[index]), ...args];
    return { hole, at: { instance: this.instance, values }, value: orFailed(() => candidate(hole, args), args) };
  }

  private trace({ node, args }: ActionInstance, state: State, open: boolean): Branches | undefined {
    const { evaluator } = this;
    const branches: Branch[] = [];
    const guards: Evaluation[] = [];
    const updates: Evaluation[] = [];
    const { pins, failed } = this.pinning(state, (candidate) => {
      evaluator.tracer = this.tracer(guards, updates, candidate);
      node.action(open)(args, () => {
        const isPending = (value: Value) => value > FAILED && value < FIRST_REFERENCE;
        const next = [...evaluator.next].map((value) => (isPending(value) ? updates[value - FIRST_PENDING] : value));
        if (branches.push({ guards: [...guards], next }) > MAX_BRANCHES && open) giveUp();
        return false;
      });
    });
    return failed ? undefined : { given: pins, branches };
  }

  private tracer(guards: Evaluation[], updates: Evaluation[], candidate: Consult): Tracer {
    return {
      guard: (hole, args, rest) => {
        guards.push(this.evaluation(hole, args, candidate));
        rest();
        guards.pop();
      },
      update: (hole, args) => {
        if (updates.length === MAX_PENDING) giveUp();
        return FIRST_PENDING + updates.push(this.evaluation(hole, args, candidate)) - 1;
      },
    };
  }
}

function giveUp(): never {
  throw new EvaluationError(() => "The action has too many branches to trace.");
}

export function guardsHold({ guards }: Branch): Constraint {
  return all(guards.map((guard) => gives(guard, TRUE)));
}
