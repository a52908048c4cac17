/** Takes one behaviour at a time, at random or after a pattern, and judges it. It keeps no state of an earlier one. */

import type { Host } from "../../tla/eval/machine.js";
import { lassoOf, violatedProperty } from "../../tla/model/lasso.js";
import { EvaluationError } from "../../tla/values/error.js";
import type { Random } from "../../tla/values/random.js";
import type { Value } from "../../tla/values/value.js";
import { sameState } from "../dynamics/dynamics.js";
import { firstFalse } from "../explicit/explorer.js";
import type { CompiledClaim, Plan } from "../explicit/plan.js";
import type { SearchResult } from "../explicit/search.js";
import { hostOf } from "../explicit/statistics.js";
import { pathTrace } from "../explicit/traces.js";
import { IntVector } from "../int-vector.js";
import type { State } from "../verifier.js";

/** A step of a run, and the action instance that took it. */
export interface Stride {
  readonly instance: number;
  readonly state: State;
}

/** A run that went wrong. */
export interface BadRun {
  readonly result: Exclude<SearchResult, { kind: "complete" | "undecided" }>;
  readonly initial: State;
  readonly strides: readonly Stride[];
}

/** Of more initial states than this, a sample is kept. */
const MAX_INITIAL = 100_000;

export class Walker {
  /** Over all random runs: by the name of an action, how many steps it took. */
  readonly taken: Map<string, { steps: number }>;
  /** The states of the run, one after another, and the instance that led to each but the first. */
  private readonly rows = new IntVector();
  private readonly instances = new IntVector();
  private readonly initials: State[] = [];
  private readonly chosen: Int32Array;
  private readonly current: Int32Array;
  private readonly next: Int32Array;
  /** The successors of the state, with those that stutter, and those that the instance at hand has offered. */
  private successors = 0;
  private offers = 0;
  private isJudging = false;
  private result?: BadRun["result"];
  private readonly offer: () => boolean;
  private readonly accept = () => this.offers > 0 && this.take();

  constructor(
    private readonly plan: Plan,
    private readonly random: Random,
  ) {
    const { model, dynamics } = plan;
    ({ current: this.current, next: this.next } = model.evaluator);
    this.chosen = this.next.slice();
    this.taken = new Map(dynamics.root.leaves().map(({ naming }) => [naming.name, { steps: 0 }]));
    this.offer = dynamics.onStep(() => {
      this.successors++;
      if (!sameState(this.current, this.next) && (++this.offers === 1 || random.below(this.offers) === 0))
        copy(this.next, this.chosen);
      return false;
    });
  }

  /** What TLCGet and Trace say during its runs. */
  host(): Host {
    const host = hostOf(this.plan.model);
    const level = (ofNextState: boolean) => this.length + 1 + (ofNextState ? 1 : 0);
    return {
      ...host,
      behaviour: () => this.path(),
      statistic: (name, ofNext) =>
        name === "level" && this.rows.length > 0 ? level(ofNext) : host.statistic(name, ofNext),
    };
  }

  /** The steps of the latest run. */
  get length(): number {
    return this.instances.length;
  }

  get canStart(): boolean {
    return this.initials.length > 0;
  }

  /** Finds and judges the initial states. */
  start(poll: () => void): BadRun | undefined {
    const { plan, initials, next } = this;
    let [seen, inModel] = [0, 0];
    const found = () => {
      if (++seen % 4096 === 0) poll();
      this.isJudging = true;
      if (this.violates("invariant", plan.invariants) || this.violates("initial", plan.initialProperties)) return true;
      const slot = firstFalse(plan.constraints)
        ? MAX_INITIAL
        : inModel < MAX_INITIAL
          ? inModel++
          : this.random.below(++inModel);
      if (slot < MAX_INITIAL) initials[slot] = [...next];
      this.isJudging = false;
      return false;
    };
    return this.attempt(undefined, () => plan.dynamics.initialStates(found));
  }

  /** It ends after `depth` steps, or where no step changes the state and stays within the constraints. */
  run(depth: number): BadRun | undefined {
    const { plan, random, offer, accept, taken } = this;
    return this.attempt(this.initials[random.below(this.initials.length)], () => {
      let isStuck = false;
      while (this.length < depth && !isStuck && this.result === undefined) {
        this.successors = 0;
        isStuck = !plan.dynamics.randomSuccessors(random, offer, accept);
        const count = isStuck ? undefined : taken.get(plan.dynamics.takingNode?.naming.name ?? "");
        if (count) count.steps++;
      }
      if (this.result === undefined) this.judgeEnd(isStuck && this.successors === 0);
    });
  }

  /** Takes each stride's instance where that is enabled, by the step that comes closest to the stride's state. */
  replay(initial: State, strides: readonly Stride[]): BadRun | undefined {
    const { dynamics } = this.plan;
    const { current, next, chosen } = this;
    return this.attempt(initial, () => {
      for (const { instance, state } of strides) {
        let best = -1;
        const { node, args } = dynamics.instances[instance];
        const consider = () => {
          const likeness = sameState(current, next) ? -1 : state.filter((value, i) => next[i] === value).length;
          if (likeness > best) copy(next, chosen);
          best = Math.max(best, likeness);
          return false;
        };
        dynamics.taking = instance;
        dynamics.evaluator.clearNext();
        node.action()(args, dynamics.onStep(consider));
        if (best >= 0) this.take();
        if (this.result) return;
      }
      this.successors = 0;
      dynamics.successors(this.offer);
      this.judgeEnd(this.successors === 0);
    });
  }

  private attempt(initial: State | undefined, walk: () => void): BadRun | undefined {
    this.rows.length = 0;
    this.instances.length = 0;
    this.offers = 0;
    this.result = undefined;
    this.isJudging = false;
    if (initial) this.enter(initial);
    try {
      walk();
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      this.result = { kind: "error", diagnostic: this.plan.model.evaluator.explain(error), path: this.path() };
    }
    if (this.result === undefined) return undefined;
    const [first = [], ...rest] = this.path();
    const strides = rest.map((state, i) => ({
      state,
      instance: i < this.length ? this.instances.data[i] : this.plan.dynamics.taking,
    }));
    return { result: this.result, initial: first, strides };
  }

  /** Judges the chosen step. False if it leaves the constraints, where as in TLC it is judged too. */
  private take(): boolean {
    const { plan, chosen } = this;
    this.offers = 0;
    copy(chosen, this.next);
    this.isJudging = true;
    const isInModel = firstFalse(plan.constraints) === undefined && firstFalse(plan.actionConstraints) === undefined;
    if (this.violates("invariant", plan.invariants) || this.violates("step", plan.actionProperties)) return true;
    this.isJudging = false;
    plan.model.evaluator.clearNext();
    if (!isInModel) return false;
    this.enter(chosen);
    this.instances.push(plan.dynamics.taking);
    return true;
  }

  private enter(state: ArrayLike<Value>): void {
    copy(state, this.current);
    for (let i = 0; i < state.length; i++) this.rows.push(state[i]);
  }

  /** Temporal properties are tried on the run as it stops for ever, and on its longest loop. */
  private judgeEnd(isDeadlocked: boolean): void {
    const { model, dynamics } = this.plan;
    if (isDeadlocked && model.checkDeadlock) this.result = { kind: "deadlock", path: this.path() };
    if (this.result || model.temporalProperties.length === 0) return;
    const path = this.path();
    const firsts = new Map(path.map((state, i) => [`${state}`, i] as const).reverse());
    const loops = path.map((state, end) => ({ start: firsts.get(`${state}`) as number, end }));
    const longest = loops.reduce((best, it) => (it.end - it.start > best.end - best.start ? it : best));
    for (const { start, end } of [{ start: this.length, end: path.length }, ...(longest.end > 0 ? [longest] : [])]) {
      const states = path.slice(0, end);
      const claim = violatedProperty(model, lassoOf(states, start, model.evaluator));
      if (claim === undefined) continue;
      const back = end - start > 1 ? dynamics.step(states[end - 1], states[start]) : undefined;
      this.result = {
        kind: "lasso",
        name: claim.name,
        trace: { ...pathTrace(states, dynamics), loop: { start, back } },
      };
      return;
    }
  }

  private violates(kind: "invariant" | "initial" | "step", checks: readonly CompiledClaim[]): boolean {
    const claim = firstFalse(checks);
    if (claim !== undefined) this.result = { kind, claim, path: this.path() };
    return claim !== undefined;
  }

  private path(): State[] {
    const { data, length } = this.rows;
    const width = this.next.length;
    const path = Array.from(
      { length: length / width },
      (_, i): State => Array.from(data.subarray(i * width, (i + 1) * width)),
    );
    return this.isJudging ? [...path, [...this.next]] : path;
  }
}

/** For the few variables of a state, a loop is quicker than `set`. */
function copy(from: ArrayLike<Value>, to: Int32Array): void {
  for (let i = 0; i < to.length; i++) to[i] = from[i];
}
