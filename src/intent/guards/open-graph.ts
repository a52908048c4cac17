/**
 * The state graph of the main model with some guards left open: each step has the decisions that it needs. It is built
 * as walks come to its states, and is then shared by all candidates, which makes a check of safety some fifty times as fast.
 */

import type { Work } from "../../cegis/work.js";
import { consultOf } from "../../check/dynamics/dynamics.js";
import { Explorer, firstFalse } from "../../check/explicit/explorer.js";
import { type CompiledClaim, type Plan, planFor } from "../../check/explicit/plan.js";
import type { StateStore } from "../../check/explicit/state-store.js";
import { IntVector } from "../../check/int-vector.js";
import { symmetryFor } from "../../check/symmetry/choose.js";
import type { Group } from "../../check/symmetry/group.js";
import type { ActionNode } from "../../tla/actions/action-tree.js";
import { type ActionInstance, finestInstances } from "../../tla/actions/instances.js";
import { cached } from "../../tla/cached.js";
import type { Consult } from "../../tla/eval/machine.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import type { Definition } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { booleanValue, truthOf } from "../../tla/values/scalars.js";
import { TRUE } from "../../tla/values/value.js";
import { isConjunct } from "./polarity.js";
import { type Decision, decision, type Situations } from "./situations.js";

/** Targets that are no state: one outside the constraints, and a violation or a failure. */
export const OUTSIDE = -1;
export const UNSAFE = -2;

/** A guard that is no plain conjunct is run both ways. An action may take this many runs in one state. */
const MAX_RUNS = 256;

/** A step is a row of `steps`: these, and then its decisions. */
export const Column = { target: 0, kind: 1, decisions: 2, first: 3 } as const;

/** What a step does: which disjunct takes it, and the variables that it changes. */
export interface StepKind {
  readonly action: ActionNode;
  readonly changed: readonly number[];
}

/** The graph cannot stand for this model. */
export class TooManyRuns extends Error {}

export class OpenGraph {
  readonly store: StateStore;
  readonly group?: Group;
  readonly initial: readonly number[];
  /** Only the first few thousand initial states are taken. */
  hasAllInitial = true;
  /** Some initial state is unsafe. */
  readonly isDoomed: boolean;
  readonly steps = new IntVector();
  /** By state: where its rows begin and end, or -1 until it is expanded. */
  readonly starts = new IntVector();
  readonly ends = new IntVector();
  readonly kinds: StepKind[] = [];
  /** The symmetry is proved, and no VIEW merges states, so a path stands for a behaviour. */
  readonly isExact: boolean;
  /** Some open guard is no plain conjunct. Its action is then split by its messages, which keeps the runs of each few. */
  readonly isSplit: boolean;
  private readonly unsafe = new Set<number>();
  private readonly plan: Plan;
  private readonly consult: Consult;
  private readonly kindsByAction = new Map<ActionNode, Map<number, number>>();
  /** Those of the plain guards that the step under way has passed, and those of the others in this run. */
  private readonly decisions: Decision[] = [];
  private readonly pinned: Decision[] = [];
  private from = 0;

  /** The holes that `situations` does not have keep their `fillings`. */
  constructor(
    readonly model: Model,
    fillings: readonly Definition[],
    private readonly situations: Situations,
    private readonly work: Work,
  ) {
    const safety = safetyOf(model);
    const symmetry = symmetryFor(safety, fillings, [], true);
    this.plan = planFor(safety);
    this.group = symmetry?.group;
    this.isExact = symmetry?.proved !== false && model.view === undefined;
    this.isSplit = [...situations.quantities.keys()].some((hole) => !isConjunct(hole, model));
    this.consult = consultOf(fillings, model.evaluator);
    const explorer = new Explorer(this.plan, this.group);
    this.store = explorer.store;
    const cutShort = () => {
      this.hasAllInitial = false;
      return true;
    };
    this.isDoomed = explorer.start(cutShort) !== undefined;
    this.initial = [...Array(this.store.size).keys()];
  }

  isExpanded(state: number): boolean {
    return state < this.starts.length && this.starts.data[state] >= 0;
  }

  expand(state: number): void {
    const { steps, starts, ends } = this;
    const { evaluator } = this.model;
    const { dynamics } = this.plan;
    const start = steps.length;
    this.from = state;
    this.store.load(state, evaluator.current);
    for (const [i, instance] of dynamics.instances.entries()) {
      dynamics.taking = i;
      if (factsOf(instance.node.expr).holes.size === 0) this.attempt(() => this.take(instance));
      else this.attempt(() => (this.isSplit ? finestInstances(instance) : [instance]).forEach(this.takeEveryWay));
    }
    for (const ranges of [starts, ends]) ranges.extend(state + 1, -1);
    [starts.data[state], ends.data[state]] = [start, steps.length];
    this.work.addOpenState(dynamics.instances.length, steps.length - start);
  }

  private take({ node, args }: ActionInstance): void {
    this.model.evaluator.clearNext();
    node.action(true)(args, this.onStepOf(node));
  }

  private readonly onStepOf = cached((node: ActionNode) => this.plan.dynamics.onStep(() => this.record(node)));

  /** A plain guard is passed as if it held. Any other is given both values, by a search over the runs of the action. */
  private readonly takeEveryWay = (instance: ActionInstance): void => {
    const { decisions, pinned, situations } = this;
    const { evaluator } = this.model;
    const pending: Decision[][] = [[]];
    const consult: Consult = (hole, args, asGuard) => {
      if (!situations.quantities.has(hole)) return this.consult(hole, args, asGuard);
      const situation = situations.here(hole, args);
      const known = pinned.find((it) => it >> 1 === situation);
      if (known !== undefined) return booleanValue((known & 1) === 1);
      pending.push([...pinned, decision(situation, false)]);
      pinned.push(decision(situation, true));
      return TRUE;
    };
    evaluator.tracer = {
      update: (hole, args) => consult(hole, args),
      guard: (hole, args, rest) => {
        if (!situations.quantities.has(hole)) return void (truthOf(this.consult(hole, args)) && rest());
        decisions.push(decision(situations.here(hole, args), true));
        this.attempt(rest);
        decisions.pop();
      },
    };
    for (let runs = 0; pending.length > 0; runs++) {
      if (runs === MAX_RUNS) throw new TooManyRuns();
      pinned.splice(0, Infinity, ...(pending.pop() as Decision[]));
      evaluator.withHoles(consult, () => this.attempt(() => this.take(instance)));
    }
    pinned.length = 0;
  };

  /** A failure is a step to UNSAFE under the decisions so far. */
  private attempt(run: () => unknown): void {
    const { next } = this.model.evaluator;
    const before = this.decisions.length > 0 ? next.slice() : undefined;
    try {
      run();
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      this.addRow(UNSAFE, -1);
      if (before) next.set(before);
    }
  }

  private record(action: ActionNode): boolean {
    const { current, next } = this.model.evaluator;
    let changed = 0;
    for (let i = 0; i < next.length; i++) if (current[i] !== next[i]) changed = (Math.imul(changed, 31) + i + 1) | 0;
    if (changed === 0) {
      this.addRow(this.from, -1);
      return false;
    }
    const kinds = this.kindsByAction.get(action) ?? new Map<number, number>();
    if (!kinds.has(changed)) {
      const kind = { action, changed: [...next.keys()].filter((i) => current[i] !== next[i]) };
      this.kindsByAction.set(action, kinds.set(changed, this.kinds.push(kind) - 1));
    }
    this.addRow(this.targetOfStep(), kinds.get(changed) as number);
    return false;
  }

  private targetOfStep(): number {
    const { plan, store, unsafe } = this;
    const holds = (claims: readonly CompiledClaim[]) => firstFalse(claims) === undefined;
    if (!holds(plan.actionProperties)) return UNSAFE;
    if (!holds(plan.constraints) || !holds(plan.actionConstraints)) return holds(plan.invariants) ? OUTSIDE : UNSAFE;
    const size = store.size;
    const target = store.add(this.from);
    if (target === size) {
      // It stays among the unsafe ones if an invariant has no value.
      unsafe.add(target);
      if (holds(plan.invariants)) unsafe.delete(target);
    }
    return unsafe.has(target) ? UNSAFE : target;
  }

  /** A step that changes nothing has the kind -1. */
  private addRow(target: number, kind: number): void {
    const { steps, decisions, pinned } = this;
    steps.push(target);
    steps.push(kind);
    steps.push(decisions.length + pinned.length);
    for (const it of decisions) steps.push(it);
    for (const it of pinned) steps.push(it);
  }
}

/** Without liveness, more of a model's symmetry can be used. */
export const safetyOf = cached((model: Model): Model => ({ ...model, temporalProperties: [] }));
