/** Model checks candidates, and refuses those that pass by doing less than the spec did. */

import { objectionTo } from "../cegis/vacuous.js";
import { ActionCoverage } from "../check/coverage/action-coverage.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { StateStore } from "../check/explicit/state-store.js";
import { narrowed } from "../check/narrow.js";
import { type ActionUse, asWritten, type Verdict } from "../check/verifier.js";
import { contentOf, filledSources } from "../sketch/holes/write.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { seesPastView, viewDropped, withoutView } from "../tla/model/view.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { factsOf, join } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/semantics/ir.js";
import { loadModules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Config } from "../tla/syntax/config/config.js";
import { draft } from "../tla/values/heap.js";
import { type CandidateEdit, changedModel } from "./change.js";
import type { RepairContext } from "./context.js";
import { variablesUpdatedAt } from "./places.js";
import { type Certified, type EditRefutation, type Passing, WORK } from "./problem.js";
import type { Loss } from "./ranking/behaviour-coverage.js";
import { isFailure } from "./replay/mutant-schema.js";
import { StateSample } from "./replay/state-sample.js";

export type CandidateResult = Passing | "refuted" | "refused" | "undecided";

/** The checker's `effort` bounds depth and values, which tells endless states sooner than an allowance of work does. */
const WORK_PER_EFFORT = 1000;
/** For an extra check. An edit that has few states on the main instance may have endless ones there. */
const EXTRA_EFFORT = 16;
/** So many are kept for the report. */
const MAX_REFUTATIONS = 12;

export class OutOfWork extends Error {}

export class CandidateChecker {
  /** What the actions of the failing spec do in its good states. */
  readonly before: readonly ActionUse[];
  readonly refutations: EditRefutation[] = [];
  work = 0;

  constructor(private readonly context: RepairContext) {
    const { model } = context.resolved;
    const store = new StateStore(model.evaluator.next);
    for (const state of context.sample.states) {
      model.evaluator.next.set(state);
      store.add(-1);
    }
    const coverage = new ActionCoverage(model);
    coverage.scan(store, context.poll);
    this.before = coverage.conclude(0).actions;
  }

  /** Checks the main instance. It gives up after `allowance` units of work, or when `mustStop` says so. */
  async check(changes: readonly CandidateEdit[], allowance: number, mustStop: () => boolean): Promise<CandidateResult> {
    const { problem, progress } = this.context;
    const start = this.work + WORK.model;
    const heapTop = draft(0);
    let polls = 0;
    const count = (states: number) => {
      this.work = start + polls++ * WORK.poll + states * WORK.state + (draft(0) - heapTop) * WORK.heapWord;
      this.context.poll({ instance: 0, states });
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
      model = changedModel(problem.modules, this.configsFor(changes)[0], changes);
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
    const isEmpty = await this.isVacuous(changes, model, verdict, 0);
    const loss = isEmpty ? undefined : this.lossOf(changes, actions);
    return loss ? { changes, states: verdict.distinctStates, actions, loss, fingerprint } : "refused";
  }

  /** Verifies a candidate from its text, on every instance. Nothing that the search believed of it counts here. */
  async certify(candidate: Passing): Promise<Certified | EditRefutation | "refused"> {
    const { problem } = this.context;
    const { changes } = candidate;
    const sources = filledSources(problem.modules, changes);
    const modules = loadModules(sources[0], { sources: sources.slice(1) });
    const checks: Certified["checks"][number][] = [];
    const configs = this.configsFor(changes);
    for (const [instance, config] of configs.entries()) {
      const model = buildModel(resolveSpec(modules, config));
      const verifier = await problem.verifierOf(model, instance);
      const poll = (states: number) => this.context.poll({ instance, states });
      const options = instance === 0 ? { reach: problem.reach(model) } : { effort: EXTRA_EFFORT };
      const verdict = await verifier.verify(asWritten(model), { ...options, poll });
      if (verdict.status !== "ok") return { changes, instance, model, verdict };
      if (await this.isVacuous(changes, model, verdict, instance)) return "refused";
      const dropped = config === problem.configs[instance] ? [] : [viewDropped(problem.configs[instance])];
      checks.push({ verifier, verdict: { ...verdict, warnings: [...verdict.warnings, ...dropped] } });
    }
    return (await problem.isRight(sources, configs)) ? { ...candidate, sources, checks } : "refused";
  }

  /** The cfgs, each without its VIEW if a change reads what that hides. */
  private configsFor(changes: readonly CandidateEdit[]): Config[] {
    const { problem, cache } = this.context;
    return problem.configs.map((config, i) => {
      const model = config.view && cache.schemaOf(i).model;
      const isPast = (change: CandidateEdit) =>
        model && seesPastView(model, this.exprsOf(change), variablesUpdatedAt([change.place], model));
      return changes.some(isPast) ? withoutView(config) : config;
    });
  }

  /** The new text, and what its locals stand for. */
  private exprsOf(change: CandidateEdit): Expr[] {
    return this.context.resolved.args.withValues(resolveExpression(contentOf(change), change.place.scope));
  }

  private async isVacuous(
    changes: readonly CandidateEdit[],
    model: Model,
    pass: Verdict,
    instance: number,
  ): Promise<boolean> {
    const { poll } = this.context;
    if (pass.witnesses?.includes(undefined)) return true;
    // If the spec as it stands never leaves its constraints, then it is the edit that does, whatever it writes to.
    const staysInside = async () => {
      const original = narrowed(changedModel(this.context.problem.modules, model.spec.config, []), []);
      const bound = { states: 2 * pass.distinctStates };
      const { status, vacuity } = await new EmbeddedVerifier(original).verify(asWritten(original), {
        bound,
        poll: () => poll(),
      });
      return status === "ok" && vacuity?.cutOff === undefined;
    };
    const updates =
      pass.vacuity?.cutOff && (await staysInside())
        ? -1n
        : variablesUpdatedAt(
            changes.map(({ place }) => place),
            model,
          );
    const { original } = this.context;
    const failure =
      original.instance === instance && "trace" in original.verdict ? original.verdict.trace?.steps.at(-1) : undefined;
    const objection = await objectionTo({
      model,
      candidate: asWritten(model),
      verdict: pass,
      reads: join(changes.flatMap((change) => this.exprsOf(change)).map(factsOf)).reads,
      updates,
      original: { model: original.model, failure: failure?.state },
      poll: () => poll({ instance }),
    });
    return objection !== undefined;
  }

  learn(refutation: EditRefutation): void {
    if (this.refutations.length < MAX_REFUTATIONS) this.refutations.push(refutation);
    this.context.cache.learn(refutation);
  }

  /** What the spec stops doing with changes that pass. It gives nothing if that is a whole action, or a disjunct. */
  private lossOf(changes: readonly CandidateEdit[], after: readonly ActionUse[]): Loss | undefined {
    const survives = (old: ActionUse) =>
      after.some((use) => use.span === old.span && use.taken && (use.changes || !old.changes));
    if (this.before.some((old) => old.taken && !survives(old))) return undefined;
    const { cache, sample, poll } = this.context;
    const schema = cache.schemaOf(0);
    schema.apply(changes);
    const edited = new StateSample(schema, poll);
    edited.exploreToCover(sample.coverage);
    const isCertain = edited.goodStates < Infinity;
    if (isCertain && !edited.coverage.hasDisjunctsOf(sample.coverage)) return undefined;
    return sample.coverage.lostIn(edited.coverage, isCertain);
  }
}
