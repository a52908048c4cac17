/**
 * Generalizes a candidate that has no counterexample and is not wanted all the same. It stands for a class of terms
 * that may split later, so the condition is about every state that it reaches on the main instance. As for a
 * counterexample, it need not allow for a hole that fails in one of them. See docs/guide/answers.md.
 */

import { BreadthFirstSearch } from "../../check/coverage/breadth-first.js";
import { dynamicsOf } from "../../check/dynamics/dynamics.js";
import type { Candidate, IdleHole, State } from "../../check/verifier.js";
import { ActionNode } from "../../tla/actions/action-tree.js";
import { type Alternative, alternativesOf } from "../../tla/actions/alternatives.js";
import { instancesOf } from "../../tla/actions/instances.js";
import { cached } from "../../tla/cached.js";
import { whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { ALWAYS, all, type Constraint } from "../constraint.js";
import type { Work } from "../work.js";
import type { Generalizer } from "./generalizer.js";
import type { Action } from "./moves.js";

/** What a condition may take in at effort 1. */
const MAX_STATES = 20_000;
const MAX_INTERPRETATIONS = 500;
/** The same, for a guess at where an action could be made to move. */
const SAMPLED_STATES = 2000;
const SAMPLED_INTERPRETATIONS = 48;
/** A prime above any number of states sampled, so that its multiples go through them all, spread out. */
const STRIDE = 1_000_003;

/** The candidate meets it. */
export interface Generalization {
  readonly condition: Constraint;
  /** Otherwise it leaves out some states, and a completion that meets it may be a wanted one. */
  readonly exact: boolean;
}

export interface RunContext {
  readonly model: Model;
  readonly generalizer: Generalizer;
  readonly work: Work;
  poll(): void;
}

/** To be used before any other candidate is checked. */
export class Run {
  private readonly search: BreadthFirstSearch;

  constructor(
    private readonly context: RunContext,
    candidate: Candidate,
    private readonly effort: number,
  ) {
    this.search = new BreadthFirstSearch(context.model, candidate.fillings, context.poll);
  }

  /** A completion reaches no other states, and misses the predicate in them too. */
  stillMisses(predicate: Expr): Generalization {
    const { generalizer } = this.context;
    const hasHoles = factsOf(predicate).holes.size > 0;
    const misses = (state: State) => generalizer.valueRemains(predicate, [state, ...this.successorsOf(state)]);
    return this.everywhere((state) => all([this.staysWithin(state), hasHoles ? misses(state) : ALWAYS]));
  }

  /** It reaches no other states, and leaves these holes idle in them. */
  stillIdle(idle: readonly IdleHole[]): Generalization {
    const actions = this.actionsAround(idle);
    return this.everywhere((state) => all([this.staysWithin(state), this.rests(actions, state)]));
  }

  /** It has the same states, and the same steps between them. */
  sameGraph(): Generalization {
    const { generalizer } = this.context;
    return this.everywhere((state) => generalizer.stepsAre(state, this.successorsOf(state)));
  }

  /** It has the same graph, and the same behaviours in it are fair. */
  sameFairness(): Generalization {
    return this.everywhere((state) => this.context.generalizer.fairnessRemains(state, this.successorsOf(state)));
  }

  /** The hole is idle in a sample of the states. A completion that meets this may well be busy in others. */
  idleInSample(idle: IdleHole): Constraint {
    const { search } = this;
    const actions = this.actionsAround([idle]);
    const conjunction = new Conjunction();
    search.advance(SAMPLED_STATES);
    for (let i = 0; i < search.explored && conjunction.interpretations < SAMPLED_INTERPRETATIONS; i++) {
      conjunction.add(this.rests(actions, this.visit((i * STRIDE) % search.explored)));
    }
    return conjunction.constraint;
  }

  private everywhere(conditionAt: (state: State) => Constraint): Generalization {
    const { search, effort } = this;
    const conjunction = new Conjunction();
    search.advance(MAX_STATES * effort);
    let done = 0;
    while (done < search.explored && conjunction.interpretations < MAX_INTERPRETATIONS * effort) {
      conjunction.add(conditionAt(this.visit(done++)));
    }
    return { condition: conjunction.constraint, exact: search.isComplete && done === search.size };
  }

  private visit(number: number): State {
    this.context.work.addTracedState();
    this.context.poll();
    return this.search.stateAt(number);
  }

  /** Those outside the cfg's constraints included: no completion goes on from them. */
  private successorsOf(state: State): State[] {
    const steps = dynamicsOf(this.context.model).stepsFrom(state);
    return [...new Map(steps.map((step) => [step.state.join(), step.state])).values()];
  }

  private staysWithin(state: State): Constraint {
    return this.context.generalizer.stepsStayAmong(state, this.successorsOf(state), (to) => this.search.has(to));
  }

  private rests(actions: readonly Action[], state: State): Constraint {
    return all(actions.map((action) => this.context.generalizer.rests(action, state)));
  }

  private actionsAround(idle: readonly IdleHole[]): Action[] {
    const { model } = this.context;
    const around = idle.flatMap(({ hole }) => {
      const ways = alternativesOf(model).filter(({ action }) => factsOf(action).holes.has(hole));
      return ways.every(({ stutters }) => stutters) ? ways : ways.filter(({ stutters }) => !stutters);
    });
    return [...new Set(around)].map(actionsOf(model));
  }
}

/** A step of an alternative that cannot change the state counts even so. */
const actionsOf = cached((model: Model) =>
  cached(
    ({ action, stutters }: Alternative): Action => ({
      instances: instancesOf(new ActionNode(whole(action), model.evaluator)),
      subscript: stutters ? undefined : [...model.variables.keys()],
    }),
  ),
);

/** Collects conditions on many states, most of which repeat each other where the holes read only a part of the state. */
export class Conjunction {
  private readonly conjuncts = new Map<string, Constraint>();
  private readonly points = new Map<string, number>();

  /** How many interpretations the conditions are about. Each makes every enumeration dearer. */
  get interpretations(): number {
    return this.points.size;
  }

  get constraint(): Constraint {
    return all([...this.conjuncts.values()]);
  }

  add(condition: Constraint): void {
    if (condition.kind === "all") for (const operand of condition.operands) this.add(operand);
    else this.conjuncts.set(this.keyOf(condition), condition);
  }

  private keyOf(condition: Constraint): string {
    if (condition.kind === "not") return `~${this.keyOf(condition.operand)}`;
    if (condition.kind !== "atom") return `${condition.kind}(${condition.operands.map((it) => this.keyOf(it))})`;
    const values = condition.at.values.join();
    if (!this.points.has(values)) this.points.set(values, this.points.size);
    return `${condition.hole} ${this.points.get(values)} ${condition.value}`;
  }
}
