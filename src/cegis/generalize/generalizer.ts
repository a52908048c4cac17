/**
 * Turns a counterexample into the condition under which another completion has it too. The condition may be stronger
 * than needed, never weaker: whatever satisfies it is wrong. It need not allow for a hole that fails in a state of the
 * trace, since a completion that gets there is wrong for that reason. See docs/internals/search.md.
 */

import { type Dynamics, dynamicsOf, sameState } from "../../check/dynamics/dynamics.js";
import { atomsIn, type Goal, goalsOf } from "../../check/liveness/goals.js";
import { agreesWith, type StatedRun } from "../../check/stated-runs.js";
import type { Candidate, Outcome, State, Trace } from "../../check/verifier.js";
import type { Sketch } from "../../sketch/sketch.js";
import { ActionNode } from "../../tla/actions/action-tree.js";
import { variablesOf } from "../../tla/actions/conjuncts.js";
import { type ActionInstance, instancesOf } from "../../tla/actions/instances.js";
import { type Compiled, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { whole } from "../../tla/model/closure.js";
import { type Lasso, truthOn } from "../../tla/model/lasso.js";
import type { Model } from "../../tla/model/model.js";
import type { Fairness, Temporal } from "../../tla/model/temporal.js";
import { factsOf, IMPURE } from "../../tla/semantics/facts.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { ALWAYS, type Atom, all, any, type Constraint, NEVER, route } from "../constraint.js";
import { Blame } from "./blame.js";
import { BranchTracer } from "./branches.js";
import { type Action, Moves } from "./moves.js";

type Step = readonly [from: State, to: State];

export class Generalizer {
  private readonly model: Model;
  private readonly tracer: BranchTracer;
  private readonly moves: Moves;
  private readonly blame: Blame;
  private readonly obligations = new Obligations();
  /** What happens in a state depends on that state alone, and not on how the checker came to it. */
  private readonly memoryless: boolean;
  /** The variables that the text of the actions reads, or a violation was about, as bits. */
  private central: bigint;
  private readonly actions = new Map<Fairness | Dynamics, Action>();
  private readonly predicates = new Map<Expr, Compiled<boolean>>();

  /** `plausible` says which updates other than the candidate's are worth allowing for. It must accept the candidate's. */
  constructor(
    sketch: Sketch,
    private readonly instance: number,
    plausible: (update: Atom) => boolean,
  ) {
    this.model = sketch.models[instance];
    this.memoryless = isMemoryless(this.model);
    this.central = this.model.behaviours ? factsOf(this.model.behaviours.next).reads : 0n;
    this.tracer = new BranchTracer(sketch, instance);
    this.moves = new Moves(this.tracer, plausible, this.memoryless);
    this.blame = new Blame(this.model);
  }

  private get dynamics(): Dynamics {
    return dynamicsOf(this.model);
  }

  private get next(): Action {
    const { dynamics } = this;
    if (!this.actions.has(dynamics)) this.actions.set(dynamics, { instances: dynamics.instances });
    return this.actions.get(dynamics) as Action;
  }

  /** The index of the variable that the hole was seen to update. */
  updatedBy(hole: number): number | undefined {
    return this.tracer.updated.get(hole);
  }

  /** The hole updates a variable that only holes read, and that no violation so far was about. */
  isMarginal(hole: number): boolean {
    const variable = this.tracer.updated.get(hole);
    return variable !== undefined && ((this.central >> BigInt(variable)) & 1n) === 0n;
  }

  /** The candidate satisfies the result. For an undecided outcome, it is the condition for having the same path. */
  sharing(outcome: Exclude<Outcome, { status: "ok" }>, candidate: Candidate): Constraint {
    const { trace } = outcome;
    const states = trace.steps.map(({ state }) => state);
    if (states.length === 0) return ALWAYS;
    this.dynamics.fill(candidate.fillings);
    if (outcome.status === "undecided") return this.pathRemains(states, undefined);
    const violation = outcome.status === "violated" ? outcome.violation : undefined;
    if (trace.loop !== undefined) return this.lassoRemains(states, trace.loop, violation?.name);
    const last = states[states.length - 1];
    const reached = (path: readonly State[]) => this.pathRemains(path, new Array<string>(path.length).fill(""));
    if (violation?.kind === "deadlock") return all([reached(states), this.rests(this.next, last)]);
    const fails = violation === undefined || violation.kind === "assert";
    const end = fails ? this.failureRemains(states) : ALWAYS;
    if (states.length === 1) return end;
    // The last state may be outside the cfg's constraints, so it is no place to go on from.
    const before = states[states.length - 2];
    const blamed = fails || !this.memoryless ? undefined : this.blame.variables(violation.name, before, last);
    for (const variable of blamed ?? last.keys()) this.central |= 1n << BigInt(variable);
    return all([reached(states.slice(0, -1)), this.stepRemains(before, last, blamed), end]);
  }

  /**
   * Every step from a state stutters, or leads to one of the candidate's `successors` or to a state that `isKnown`.
   * Here and in the next two methods, the candidate must be behind the holes of the model.
   */
  stepsStayAmong(state: State, successors: readonly State[], isKnown: (target: State) => boolean): Constraint {
    const confined = this.memoryless
      ? this.moves.confined(this.next, state, [state, ...successors], isKnown)
      : undefined;
    return confined && this.tracer.meets(confined) ? confined : this.everythingRemains(state);
  }

  /** The steps that change a state are those to the candidate's `successors`. */
  stepsAre(state: State, successors: readonly State[]): Constraint {
    const others = successors.filter((target) => !sameState(state, target));
    return all([this.stepsStayAmong(state, others, () => false), ...others.map((to) => this.stepRemains(state, to))]);
  }

  /** Each action has the same steps from a state, and each fairness condition the same truth on them. */
  fairnessRemains(state: State, successors: readonly State[]): Constraint {
    const steps = [state, ...successors].map((to): Step => [state, to]);
    return all([this.everythingRemains(state), this.fairnessAtomsRemain(steps)]);
  }

  /** The action has no step that counts from a state. */
  rests(action: Action, state: State): Constraint {
    const disabled = this.moves.disabled(action, state) ?? NEVER;
    return this.tracer.meets(disabled) ? disabled : this.everythingRemains(state);
  }

  /** A state predicate, which may consult holes as `ENABLED` does, keeps its value in these states. */
  valueRemains(predicate: Expr, states: readonly State[]): Constraint {
    return this.formulaRemains(
      predicate,
      states.map((state): Step => [state, state]),
    );
  }

  /** If the candidate is at odds with a stated run: the condition under which another completion is too. */
  oddsWith(run: StatedRun, candidate: Candidate): Constraint | undefined {
    let agrees = false;
    this.dynamics.fill(candidate.fillings);
    const { pins } = this.tracer.pinning([], () => {
      agrees = agreesWith(run, this.model);
    });
    return agrees ? undefined : pins;
  }

  /** The values that holes gave in these states, up to `most` of those that `isWanted`. */
  valuesIn(states: readonly State[], isWanted: (hole: number) => boolean, most: number): Atom[] {
    const atoms = new Map<string, Atom>();
    for (const state of states) {
      for (const { atom } of this.implicantOf(this.everythingRemains(state)))
        if (isWanted(atom.hole) && atoms.size < most) atoms.set(`${atom.hole} ${atom.at.values}`, atom);
      if (atoms.size === most) break;
    }
    return [...atoms.values()];
  }

  /** Atoms, each with its truth for the candidate, that are enough to give a condition the value `holds`. */
  implicantOf(condition: Constraint, holds = true): { atom: Atom; holds: boolean }[] {
    if (condition.kind === "atom") return [{ atom: condition, holds }];
    if (condition.kind === "not") return this.implicantOf(condition.operand, !holds);
    const { kind, operands } = condition;
    const enough = (kind === "any") === holds ? operands.find((it) => this.tracer.meets(it) === holds) : undefined;
    return (enough ? [enough] : operands).flatMap((it) => this.implicantOf(it, holds));
  }

  /** With `owed`, a name for each state, any path will do that comes to the last state under the last name. */
  private pathRemains(states: readonly State[], owed: readonly string[] | undefined): Constraint {
    const steps = states.map((state, i) => (i === 0 ? ALWAYS : this.stepRemains(states[i - 1], state)));
    if (owed === undefined || !this.memoryless) return all(steps);
    const waypoints = states.map((state, i) => `${this.instance} ${state} ${owed[i]}`);
    return route(steps, waypoints);
  }

  private stepRemains(from: State, to: State, variables: readonly number[] = [...to.keys()]): Constraint {
    return this.moves.step(this.next, from, to, variables) ?? this.everythingRemains(from);
  }

  private everythingRemains(state: State): Constraint {
    return all(this.dynamics.instances.map((instance) => this.pinned(instance, state).pins));
  }

  private pinned({ node, args }: ActionInstance, state: State) {
    const goOn = this.dynamics.onStep(() => false);
    return this.tracer.pinning(state, () => node.action()(args, goOn));
  }

  /** An action fails in the last state, or else a fairness condition there or on the way there, or a formula without holes. */
  private failureRemains(states: readonly State[]): Constraint {
    const last = states[states.length - 1];
    for (const instance of this.dynamics.instances) {
      const { pins, failed } = this.pinned(instance, last);
      if (failed) return pins;
    }
    return this.fairnessAtomsRemain([states.at(-2) ?? last, last].map((from): Step => [from, last]));
  }

  private fairnessAtomsRemain(steps: readonly Step[]): Constraint {
    const { fairness, assumed } = goalsOf(this.model);
    const formulas = [...fairness.flatMap(({ taken, enabled }) => [taken, enabled]), ...assumed.flatMap(atomsIn)];
    return all(formulas.map((formula) => this.formulaRemains(formula, steps)));
  }

  /** The properties have no holes, so a lasso stays a counterexample while it stays a behaviour, and fair. */
  private lassoRemains(states: readonly State[], { start, back }: NonNullable<Trace["loop"]>, name?: string) {
    const steps = states.map((state, i): Step => [state, states[i + 1] ?? back?.state ?? state]);
    const cycle = steps.slice(start);
    const { fairness, assumed } = goalsOf(this.model);
    return all([
      this.pathRemains(states.slice(0, start + 1), assumed.length > 0 ? undefined : this.owed(steps, start, name)),
      ...(back === undefined ? [] : cycle.map(([from, to]) => this.stepRemains(from, to))),
      ...fairness.map((condition) => this.staysFair(condition, cycle)),
      ...assumed.flatMap(atomsIn).map((atom) => this.formulaRemains(atom, steps)),
    ]);
  }

  private owed(steps: readonly Step[], start: number, name: string | undefined): string[] | undefined {
    const goals = goalsOf(this.model).goals.filter((goal) => goal.name === name);
    for (const { formula } of goals) for (const atom of atomsIn(formula)) this.central |= factsOf(atom).reads;
    const holds = (predicate: Expr, position: number) => this.holds(predicate, steps[position]);
    try {
      return this.obligations.along({ length: steps.length, start, holds }, goals);
    } catch (error) {
      if (error instanceof EvaluationError) return undefined;
      throw error;
    }
  }

  /** The action is still taken on the cycle, or still disabled: somewhere for WF, and everywhere for SF. */
  private staysFair(fairness: Fairness, cycle: readonly Step[]): Constraint {
    if (!hasHoles(fairness.taken)) return ALWAYS;
    const action = this.actionOf(fairness);
    const { subscript } = action;
    const pinned = () => all([fairness.taken, fairness.enabled].map((formula) => this.formulaRemains(formula, cycle)));
    if (subscript === undefined) return pinned();
    const moving = cycle.filter(([from, to]) => subscript.some((index) => from[index] !== to[index]));
    const taken = any(moving.map(([from, to]) => this.moves.step(action, from, to, [...to.keys()]) ?? NEVER));
    if (taken !== NEVER) return taken;
    const disabled = cycle.map(([from]) => this.moves.disabled(action, from) ?? NEVER);
    const excused = fairness.strong ? all(disabled) : any(disabled);
    return this.tracer.meets(excused) ? excused : pinned();
  }

  private actionOf(fairness: Fairness): Action {
    const action = this.actions.get(fairness) ?? {
      instances: instancesOf(new ActionNode(whole(fairness.action), this.model.evaluator)),
      subscript: variablesOf(whole(fairness.subscript)),
    };
    this.actions.set(fairness, action);
    return action;
  }

  /** A predicate keeps its value on each of these steps. */
  private formulaRemains(formula: Expr, steps: readonly Step[]): Constraint {
    if (!hasHoles(formula)) return ALWAYS;
    return all(steps.map((step) => this.tracer.pinning(step[0], () => this.holds(formula, step)).pins));
  }

  private holds(formula: Expr, [from, to]: Step): boolean {
    const { evaluator } = this.model;
    if (!this.predicates.has(formula)) this.predicates.set(formula, evaluator.compilePredicate(formula));
    evaluator.current.set(from);
    evaluator.next.set(to);
    return (this.predicates.get(formula) as Compiled<boolean>)(NO_ARGUMENTS);
  }
}

function hasHoles(expr: Expr): boolean {
  return factsOf(expr).holes.size > 0;
}

function isMemoryless(model: Model): boolean {
  const { behaviours, view, constraints, actionConstraints, invariants, actionProperties, temporalProperties } = model;
  const claims = [...constraints, ...actionConstraints, ...invariants, ...actionProperties, ...temporalProperties];
  const formulas = [
    ...claims.map(({ expr }) => expr),
    ...(behaviours ? [behaviours.next, ...behaviours.fairness] : []),
  ];
  return view === undefined && formulas.every((formula) => (factsOf(formula).flags & IMPURE) === 0);
}

/** Says how much of its past each position of a lasso needs in order to violate a temporal property. */
export class Obligations {
  private readonly numbers = new Map<Temporal, number>();

  /**
   * For each position up to the start of the cycle, a name for the formulas that a behaviour must satisfy from there on
   * to meet one of the goals, as the lasso does. It is empty where any path to the state will do.
   */
  along(lasso: Lasso, goals: readonly Goal[]): string[] | undefined {
    const holds = truthOn(lasso);
    const goal = goals.find(({ formula }) => holds(formula, 0))?.formula;
    if (goal === undefined) return undefined;
    const names: string[] = [];
    let owed = new Set([goal]);
    for (let position = 0; position <= lasso.start; position++) {
      const isFree = owed.size === 1 && owed.has(goal) && canWait(goal);
      names.push(isFree ? "" : `owes ${[...owed].map((formula) => this.numberOf(formula)).sort()}`);
      const next = new Set<Temporal>();
      const settle = (formula: Temporal): void => {
        if (canWait(formula) && holds(formula, Math.min(position + 1, lasso.start))) next.add(formula);
        else if (formula.kind === "or") settle(formula.operands.find((it) => holds(it, position)) as Temporal);
        else if (formula.kind === "and") formula.operands.forEach(settle);
        else if ("operand" in formula) {
          if (formula.kind === "always") next.add(formula);
          settle(formula.operand);
        }
      };
      if (position < lasso.start) owed.forEach(settle);
      owed = next;
    }
    return names;
  }

  private numberOf(formula: Temporal): number {
    if (!this.numbers.has(formula)) this.numbers.set(formula, this.numbers.size);
    return this.numbers.get(formula) as number;
  }
}

/** A behaviour satisfies it if any of its suffixes does. */
function canWait(formula: Temporal): boolean {
  return formula.kind === "eventually" || (formula.kind === "always" && formula.operand.kind === "eventually");
}
