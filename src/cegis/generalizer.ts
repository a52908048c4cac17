/**
 * Turns a counterexample into the condition under which another completion has it too. The condition may be stronger
 * than needed, never weaker: whatever satisfies it is wrong. It need not allow for a hole that fails in a state of the
 * trace, since a completion that gets there is wrong for that reason.
 */
import { ActionNode } from "../check/dynamics/action-tree.js";
import { type Dynamics, dynamicsOf } from "../check/dynamics/dynamics.js";
import { type ActionInstance, instancesOf } from "../check/dynamics/instances.js";
import { atomsIn, goalsOf } from "../check/liveness/goals.js";
import type { Candidate, Outcome, State, Trace } from "../check/verifier.js";
import type { Sketch } from "../sketch/sketch.js";
import { type Compiled, NO_ARGUMENTS } from "../tla/eval/evaluator.js";
import { openFully, type Part, whole } from "../tla/model/closure.js";
import type { Model } from "../tla/model/model.js";
import type { Fairness } from "../tla/model/temporal.js";
import { factsOf } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/semantics/ir.js";
import { TRUE, UNSET } from "../tla/values/value.js";
import { type Branch, type Branches, BranchTracer, gives, guardsHold } from "./branches.js";
import { ALWAYS, all, any, atomsOf, type Constraint, NEVER, not } from "./constraint.js";

/** A condition, and whether the candidate is known to meet it. */
interface Reason {
  readonly condition: Constraint;
  readonly met: boolean;
}

export class Generalizer {
  private readonly model: Model;
  private readonly tracer: BranchTracer;
  private readonly fairInstances = new Map<Fairness, readonly ActionInstance[]>();
  private readonly predicates = new Map<Expr, Compiled<boolean>>();

  constructor(sketch: Sketch, instance: number) {
    this.model = sketch.models[instance];
    this.tracer = new BranchTracer(sketch, instance);
  }

  private get dynamics(): Dynamics {
    return dynamicsOf(this.model);
  }

  /** The candidate satisfies the result. For an undecided outcome, it is the condition for having the same path. */
  sharing(outcome: Exclude<Outcome, { status: "ok" }>, candidate: Candidate): Constraint {
    const { trace } = outcome;
    const states = trace.steps.map(({ state }) => state);
    if (states.length === 0) return ALWAYS;
    this.dynamics.fill(candidate.fillings);
    const path = states.slice(1).map((state, i) => this.stepRemains(states[i], state));
    const last = states[states.length - 1];
    const kind = outcome.status === "violated" ? outcome.violation.kind : outcome.status;
    if (kind === "deadlock") path.push(this.deadlockRemains(last));
    if (kind === "error" || kind === "assert") path.push(this.failureRemains(states));
    if (trace.loop !== undefined) path.push(this.loopRemains(states, trace.loop));
    return all(path);
  }

  /** Of the instances that take the step, the one that asks least of the holes. */
  private stepRemains(from: State, to: State): Constraint {
    let best: Constraint | undefined;
    for (const instance of this.dynamics.instances) {
      if (!this.dynamics.takes(instance, from, to)) continue;
      if (!hasHoles(instance.node.expr)) return ALWAYS;
      const condition = this.takesStep(instance, from, to);
      if (best === undefined || atomsOf(condition).length < atomsOf(best).length) best = condition;
    }
    return best ?? this.everythingRemains(from);
  }

  /** For an instance that takes the step with the candidate. */
  private takesStep(instance: ActionInstance, from: State, to: State): Constraint {
    const traced = this.tracer.branchesOf(instance, from);
    const taken = traced?.branches.filter((branch) => leadsTo(branch, to).met) ?? [];
    if (traced === undefined || taken.length === 0) return this.pinned(instance, from).pins;
    return all([traced.given, any(taken.map((branch) => leadsTo(branch, to).condition))]);
  }

  private pinned({ node, args }: ActionInstance, state: State) {
    return this.tracer.pinning(state, () =>
      node.action()(
        args,
        this.dynamics.onStep(() => false),
      ),
    );
  }

  private everythingRemains(state: State): Constraint {
    return all(this.dynamics.instances.map((instance) => this.pinned(instance, state).pins));
  }

  /** An instance stays disabled unless all the guards of one of its branches become true. */
  private deadlockRemains(state: State): Constraint {
    const disabled = (instance: ActionInstance) => {
      const traced = this.tracer.branchesOf(instance, state);
      if (traced === undefined) return this.pinned(instance, state).pins;
      return all([traced.given, not(any(traced.branches.map(guardsHold)))]);
    };
    return all(this.dynamics.instances.filter(({ node }) => hasHoles(node.expr)).map(disabled));
  }

  /** An action fails in the last state, or else a fairness condition there or on the way there, or a formula without holes. */
  private failureRemains(states: readonly State[]): Constraint {
    const last = states[states.length - 1];
    for (const instance of this.dynamics.instances) {
      const { pins, failed } = this.pinned(instance, last);
      if (failed) return pins;
    }
    const { fairness, assumed } = goalsOf(this.model);
    if (fairness.length + assumed.length === 0) return ALWAYS;
    const formulas = [...fairness.flatMap(({ taken, enabled }) => [taken, enabled]), ...assumed.flatMap(atomsIn)];
    return all(
      formulas.map((formula) =>
        this.formulaRemains(formula, [
          [states.at(-2) ?? last, last],
          [last, last],
        ]),
      ),
    );
  }

  /** The properties have no holes, so a lasso stays a counterexample while it stays a behaviour, and fair. */
  private loopRemains(states: readonly State[], { start, back }: NonNullable<Trace["loop"]>): Constraint {
    const last = states[states.length - 1];
    const steps = states.map((state, i) => [state, states[i + 1] ?? back?.state ?? state] as const);
    const { fairness, assumed } = goalsOf(this.model);
    return all([
      back === undefined ? ALWAYS : this.stepRemains(last, back.state),
      ...fairness.map((condition) => this.staysFair(condition, steps.slice(start))),
      ...assumed.flatMap(atomsIn).map((atom) => this.formulaRemains(atom, steps)),
    ]);
  }

  /** The action is still taken on the cycle, or still disabled: somewhere for WF, and everywhere for SF. */
  private staysFair(fairness: Fairness, cycle: readonly (readonly [State, State])[]): Constraint {
    if (!hasHoles(fairness.taken)) return ALWAYS;
    const subscript = variablesOf(whole(fairness.subscript));
    const instances = this.instancesOf(fairness);
    const traced = cycle.map(([from]) => instances.map((instance) => this.tracer.branchesOf(instance, from)));
    const pinned = () => all([fairness.taken, fairness.enabled].map((formula) => this.formulaRemains(formula, cycle)));
    if (subscript === undefined || traced.some((row) => row.includes(undefined))) return pinned();
    const taken = cycle.flatMap(([from, to], i) =>
      subscript.some((index) => from[index] !== to[index])
        ? (traced[i] as Branches[]).flatMap((one) => takes(one, to))
        : [],
    );
    const disabled = cycle.map(([from], i) => staysDisabled(traced[i] as Branches[], from, subscript));
    const reasons = [...taken, ...(fairness.strong ? [conjunction(disabled)] : disabled)].filter(({ met }) => met);
    return reasons.length > 0 ? any(reasons.map(({ condition }) => condition)) : pinned();
  }

  private instancesOf(fairness: Fairness): readonly ActionInstance[] {
    const known =
      this.fairInstances.get(fairness) ?? instancesOf(new ActionNode(whole(fairness.action), this.model.evaluator));
    this.fairInstances.set(fairness, known);
    return known;
  }

  /** A predicate keeps its value on each of these steps. */
  private formulaRemains(formula: Expr, steps: readonly (readonly [State, State])[]): Constraint {
    if (!hasHoles(formula)) return ALWAYS;
    const { evaluator } = this.model;
    const holds = this.predicates.get(formula) ?? evaluator.compilePredicate(formula);
    this.predicates.set(formula, holds);
    const evaluateWith = (to: State) => () => {
      evaluator.next.set(to);
      holds(NO_ARGUMENTS);
    };
    return all(steps.map(([from, to]) => this.tracer.pinning(from, evaluateWith(to)).pins));
  }
}

function hasHoles(expr: Expr): boolean {
  return factsOf(expr).holes.size > 0;
}

/** The variables of a subscript that is a tuple of them. */
function variablesOf(subscript: Part): number[] | undefined {
  const { expr, around } = openFully(subscript);
  if (expr.kind === "variable") return [expr.variable.index];
  if (expr.kind !== "builtin" || expr.name !== "<<>>") return undefined;
  const parts = expr.args.map((arg) => variablesOf({ expr: arg, around }));
  return parts.includes(undefined) ? undefined : (parts.flat() as number[]);
}

function conjunction(reasons: readonly Reason[]): Reason {
  return { condition: all(reasons.map(({ condition }) => condition)), met: reasons.every(({ met }) => met) };
}

function passes(branch: Branch): Reason {
  return { condition: guardsHold(branch), met: branch.guards.every(({ value }) => value === TRUE) };
}

/** The branch gives these variables the values that they have in `state`. `free` is the answer for one that it leaves free. */
function agrees(branch: Branch, state: State, variables: readonly number[], free: boolean): Reason {
  const agreement = (index: number): Reason => {
    const next = branch.next[index];
    if (typeof next === "object") return { condition: gives(next, state[index]), met: next.value === state[index] };
    const met = next === UNSET ? free : next === state[index];
    return { condition: met ? ALWAYS : NEVER, met };
  };
  return conjunction(variables.map(agreement));
}

function leadsTo(branch: Branch, to: State): Reason {
  return conjunction([passes(branch), agrees(branch, to, [...to.keys()], true)]);
}

function takes({ given, branches }: Branches, to: State): Reason[] {
  return branches.map((branch) => conjunction([{ condition: given, met: true }, leadsTo(branch, to)]));
}

/** Each branch has a false guard, or leaves the subscript as it is. */
function staysDisabled(instances: readonly Branches[], state: State, subscript: readonly number[]): Reason {
  const idle = (branch: Branch): Reason => {
    const [guards, stutters] = [passes(branch), agrees(branch, state, subscript, false)];
    return { condition: any([not(guards.condition), stutters.condition]), met: !guards.met || stutters.met };
  };
  return conjunction(
    instances.flatMap(({ given, branches }) => [{ condition: given, met: true }, ...branches.map(idle)]),
  );
}
