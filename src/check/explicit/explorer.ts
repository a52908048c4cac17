/** Explores states one at a time, in whatever order it is told, and checks safety on the way, in TLC's order. */
import { type Diagnostic, LimitError } from "../../tla/diagnostic.js";
import { NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import type { Claim } from "../../tla/model/model.js";
import { EvaluationError } from "../../tla/values/error.js";
import type { Value } from "../../tla/values/value.js";
import { Watches } from "../coverage/watches.js";
import { sameState } from "../dynamics/dynamics.js";
import { IntVector } from "../int-vector.js";
import { StateGraph } from "../liveness/state-graph.js";
import { leastInTlcOrder, tlcVariableOrder } from "../symmetry/canonical.js";
import type { Group } from "../symmetry/group.js";
import type { State } from "../verifier.js";
import type { CompiledClaim, Plan } from "./plan.js";
import { StateStore } from "./state-store.js";

/** What went wrong, at the end of `path`. */
export type Failure = { readonly path: readonly State[] } & (
  | { readonly kind: "invariant" | "initial" | "step"; readonly claim: Claim }
  | { readonly kind: "deadlock" }
  | { readonly kind: "error"; readonly diagnostic: Diagnostic }
);

export class Explorer {
  readonly store: StateStore;
  readonly graph = new StateGraph();
  /** Whether explored states go into the graph. */
  recording: boolean;
  /** Steps taken, and initial states found, with repeats. */
  generated = 0;
  /** By instance: whether it has taken a step within the constraints, and whether one that leaves them. */
  readonly taken: Uint8Array;
  readonly cutOff: Uint8Array;
  /**
   * Steps that leave the constraints: the first of each state if liveness is checked, and else only the first of all.
   * A row is the state that the step starts in, or -1 for an initial state, and then the values that it leads to.
   */
  readonly exitRows = new IntVector();
  /** The state under exploration, or -1. */
  from = -1;
  /** Of the state that was last expanded, if liveness is checked. */
  label = 0;
  /** Set by `TLCSet("exit", TRUE)`: no further state is explored. */
  mustExit = false;
  /** Whether a new state is being judged, and not an action evaluated. */
  private judging = false;
  private finding?: Failure;
  private enabled = 0;
  private readonly current: Int32Array;
  private readonly next: Int32Array;
  private readonly onStep: () => boolean;

  constructor(
    readonly plan: Plan,
    readonly group?: Group,
    readonly watches = new Watches(plan.model.evaluator),
    Store = StateStore,
  ) {
    ({ current: this.current, next: this.next } = plan.model.evaluator);
    this.store = new Store(this.next, group, viewOf(plan, group));
    this.recording = plan.liveness !== undefined;
    this.taken = new Uint8Array(plan.dynamics.instances.length);
    this.cutOff = this.taken.slice();
    this.onStep = plan.dynamics.onStep(() => this.step());
  }

  /** The states so far of the behaviour under exploration. */
  path(): State[] {
    const path = this.store.pathTo(this.from);
    return this.judging ? [...path, [...this.next]] : path;
  }

  /** For each state that `exitRows` has a step from, a way to get the path that ends with that step. */
  exits(): Map<number, () => State[]> {
    const { data, length } = this.exitRows;
    const width = 1 + this.next.length;
    const exits = new Map<number, () => State[]>();
    for (let at = 0; at < length; at += width)
      exits.set(data[at], () => [...this.store.pathTo(data[at]), [...data.subarray(at + 1, at + width)]]);
    return exits;
  }

  /** Finds the initial states, or as many as there are when `mustStop` first says so. */
  start(mustStop: () => unknown): Failure | undefined {
    const { plan, store } = this;
    const found = () => {
      if ((++this.generated & 0xfff) === 0 && mustStop()) return true;
      this.judging = true;
      const size = store.size;
      const inModel = firstFalse(plan.constraints) === undefined;
      if (!inModel) this.recordExit();
      else if (store.add(-1) === size) this.graph.initial.push(size);
      if (!inModel || store.size > size) {
        if (this.violates("invariant", plan.invariants) || this.violates("initial", plan.initialProperties))
          return true;
        if (inModel) this.watches.see(true, false, this);
      }
      this.judging = false;
      return false;
    };
    try {
      return plan.dynamics.initialStates(found) ? this.finding : undefined;
    } catch (error) {
      return this.failure(error);
    }
  }

  /** What is wrong with the last state of a path, or with a step from it. Something must be. */
  judge(path: readonly State[]): Failure {
    this.next.set(path[path.length - 1]);
    this.judging = true;
    const broken = this.violates("invariant", this.plan.invariants);
    const finding = broken ? this.finding : this.explore(this.store.add(-1));
    if (finding === undefined) throw new Error("a state that should be unsafe is not");
    return { ...finding, path: [...path, ...finding.path.slice(1)] };
  }

  explore(state: number): Failure | undefined {
    if (this.mustExit) throw new LimitError("states", 'The spec ended the search with TLCSet("exit", TRUE).');
    const firstEdge = this.graph.edges.length;
    const finding = this.expand(state);
    if (this.recording && finding === undefined) this.graph.close(state, this.label, firstEdge);
    return finding;
  }

  /** All of `explore` but entering the state in the graph. */
  expand(state: number): Failure | undefined {
    const { plan, generated } = this;
    this.from = state;
    this.enabled = 0;
    this.judging = false;
    this.store.load(state, this.current);
    try {
      if (plan.dynamics.successors(this.onStep)) return this.finding;
      if (this.generated === generated && plan.model.checkDeadlock) return { kind: "deadlock", path: this.path() };
      const labeller = this.recording ? plan.liveness?.labeller : undefined;
      this.label = labeller ? labeller.labels.union(labeller.state(), this.enabled) : 0;
      return undefined;
    } catch (error) {
      return this.failure(error);
    }
  }

  /** As in TLC, a state outside the constraints is checked, but neither kept nor explored. */
  private step(): boolean {
    const { plan, store } = this;
    this.generated++;
    if (sameState(this.current, this.next)) {
      this.taken[plan.dynamics.taking] = 1;
      return false;
    }
    this.judging = true;
    const size = store.size;
    const inModel = firstFalse(plan.constraints) === undefined && firstFalse(plan.actionConstraints) === undefined;
    (inModel ? this.taken : this.cutOff)[plan.dynamics.taking] = 1;
    if (!inModel) this.recordExit();
    const target = inModel ? store.add(this.from) : -1;
    if ((target === size || !inModel) && this.violates("invariant", plan.invariants)) return true;
    if (this.violates("step", plan.actionProperties)) return true;
    if (this.watches.open.length > 0) this.watches.see(target === size, true, this);
    if (this.recording) this.record(target);
    this.judging = false;
    return false;
  }

  recordExit(next = this.next): void {
    const { exitRows: rows, from } = this;
    if (rows.length > 0 && (!this.plan.liveness || rows.data[rows.length - next.length - 1] === from)) return;
    rows.push(from);
    for (let i = 0; i < next.length; i++) rows.push(next[i]);
  }

  private record(target: number): void {
    const labeller = this.plan.liveness?.labeller;
    const fairStep = labeller ? labeller.fairStep() : 0;
    if (labeller) this.enabled = labeller.labels.union(this.enabled, fairStep);
    if (target < 0) return;
    this.graph.edges.push(target);
    this.graph.edges.push(labeller ? labeller.step(fairStep) : 0);
  }

  private violates(kind: "invariant" | "initial" | "step", checks: readonly CompiledClaim[]): boolean {
    const claim = firstFalse(checks);
    if (claim !== undefined) this.finding = { kind, claim, path: this.path() };
    return claim !== undefined;
  }

  private failure(error: unknown): Failure {
    if (!(error instanceof EvaluationError)) throw error;
    return { kind: "error", diagnostic: this.plan.model.evaluator.explain(error), path: this.path() };
  }
}

/** The VIEW of the evaluator's next state. Under SYMMETRY, TLC takes the view of the whole state's least image. */
function viewOf({ model, view }: Plan, group?: Group): (() => Value) | undefined {
  if (view === undefined || group === undefined) return view && (() => view(NO_ARGUMENTS));
  const { next } = model.evaluator;
  const state = next.slice();
  const minimize = leastInTlcOrder(group, tlcVariableOrder(model.spec));
  return () => {
    state.set(next);
    minimize(next);
    try {
      return view(NO_ARGUMENTS);
    } finally {
      next.set(state);
    }
  };
}

export function firstFalse(checks: readonly CompiledClaim[]): Claim | undefined {
  for (let i = 0; i < checks.length; i++) if (!checks[i].holds(NO_ARGUMENTS)) return checks[i].claim;
  return undefined;
}
