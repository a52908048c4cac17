/** Model checks candidates on the main instance, and refuses those that pass by doing less than the spec did. */

import { ActionCoverage } from "../check/coverage/action-coverage.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { StateStore } from "../check/explicit/state-store.js";
import { type ActionUse, asWritten, type Verdict } from "../check/verifier.js";
import type { Model } from "../tla/model/model.js";
import { draft } from "../tla/values/heap.js";
import { Census } from "./census.js";
import { type Change, changedModel } from "./change.js";
import { isFailure } from "./harness.js";
import type { Pool } from "./pool.js";
import type { Passing, Problem, Refutation, RepairProgress } from "./problem.js";
import type { Loss } from "./traits.js";

export type Result = Passing | "refuted" | "refused" | "undecided";

/** What a check counts as work: to compile its model, between two polls, for each state and for each word of new values. */
const WORK = { model: 25, poll: 3, state: 0.02, word: 0.0001 };
/** The checker has bounds of its own, on depth and values, which tell endless states sooner. */
const WORK_PER_EFFORT = 1000;
const MAX_REFUTATIONS = 12;

export class OutOfWork extends Error {}

export class Trials {
  /** What the actions of the failing spec do before anything has gone wrong. */
  readonly before: readonly ActionUse[];
  /** The first few. */
  readonly refutations: Refutation[] = [];
  work = 0;

  constructor(
    private readonly problem: Problem,
    private readonly pool: Pool,
    private readonly census: Census,
    private readonly progress: RepairProgress,
    model: Model,
  ) {
    const store = new StateStore(model.evaluator.next);
    for (const state of census.states) {
      model.evaluator.next.set(state);
      store.add(-1);
    }
    const actionCoverage = new ActionCoverage(model);
    actionCoverage.scan(store, () => problem.poll(progress));
    this.before = actionCoverage.conclude(0).actions;
  }

  /** It gives up after `allowance` units of work, or when `mustStop` says so. */
  async check(changes: readonly Change[], allowance: number, mustStop: () => boolean): Promise<Result> {
    const { problem, progress } = this;
    const start = this.work + WORK.model;
    const heapTop = draft(0);
    let polls = 0;
    const count = (states: number) => {
      this.work = start + polls++ * WORK.poll + states * WORK.state + (draft(0) - heapTop) * WORK.word;
      problem.poll(Object.assign(progress, { instance: 0, states }));
    };
    const poll = (states: number) => {
      count(states);
      if (this.work > start + allowance || mustStop()) throw new OutOfWork();
    };
    progress.modelChecked++;
    this.work = start;
    let model: Model;
    let verdict: Verdict;
    try {
      model = changedModel(problem.modules, problem.configs[0], changes);
      const coverage = problem.solutions > 1 ? "graph" : "actions";
      const options = { effort: allowance / WORK_PER_EFFORT, reach: problem.reach(model), coverage, poll } as const;
      verdict = await new EmbeddedVerifier(model).verify(asWritten(model), options);
    } catch (error) {
      if (error instanceof OutOfWork) return "undecided";
      if (isFailure(error)) return "refuted";
      throw error;
    }
    count(verdict.distinctStates);
    if (verdict.status === "undecided") return "undecided";
    if (verdict.status !== "ok") {
      this.learn({ changes, instance: 0, model, verdict });
      return "refuted";
    }
    const { actions = [], fingerprint } = verdict.coverage ?? {};
    const loss = verdict.witnesses?.includes(undefined) ? undefined : this.lossOf(changes, actions);
    if (loss) return { changes, states: verdict.distinctStates, actions, loss, fingerprint };
    progress.refused++;
    return "refused";
  }

  learn(refutation: Refutation): void {
    if (this.refutations.length < MAX_REFUTATIONS) this.refutations.push(refutation);
    this.pool.learn(refutation);
  }

  /** What a candidate that passes no longer does. It gives nothing if that is a whole action. */
  private lossOf(changes: readonly Change[], after: readonly ActionUse[]): Loss | undefined {
    const survives = (old: ActionUse) =>
      after.some((use) => use.span === old.span && use.taken && (use.changes || !old.changes));
    if (this.before.some((old) => old.taken && !survives(old))) return undefined;
    const { harness } = this.pool.player(0);
    harness.wear(changes);
    const { loss, cheats } = new Census(harness, () => this.problem.poll(this.progress)).compareWith(this.census);
    return cheats ? undefined : loss;
  }
}
