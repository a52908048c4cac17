/** Model checks candidates, and refuses those that pass by doing less than the spec did. */

import { objectionTo } from "../cegis/vacuous.js";
import { ActionCoverage } from "../check/coverage/action-coverage.js";
import { emptyPremiseMessage } from "../check/coverage/warnings.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import { StateStore } from "../check/explicit/state-store.js";
import { narrowed } from "../check/narrow.js";
import { agreesWith, type StatedRun, statedRuns } from "../check/stated-runs.js";
import { type ActionUse, asWritten, type Verdict } from "../check/verifier.js";
import { contentOf, filledSources } from "../sketch/holes/write.js";
import { LimitError } from "../tla/diagnostic.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { seesPastView, viewDropped, withoutView } from "../tla/model/view.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { factsOf, join } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/semantics/ir.js";
import { loadModules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Config } from "../tla/syntax/config/config.js";
import { type CandidateEdit, changedModel } from "./change.js";
import type { RepairContext } from "./context.js";
import { variablesUpdatedAt } from "./places.js";
import { type Certified, type EditRefutation, type Passing, WORK } from "./problem.js";
import { isFailure } from "./replay/mutant-schema.js";

export type CandidateResult = Passing | "refuted" | "refused" | "undecided";

/** The checker's `effort` bounds depth and values too, which tells endless states sooner than their number does. */
const STATES_PER_EFFORT = 40_000;
const VALUES_PER_STATE = 50;
/** A check whose states are dear to evaluate is given up by the number of its polls. */
const STATES_PER_POLL = 40;
/** For an extra check. An edit that has few states on the main instance may have endless ones there. */
const EXTRA_EFFORT = 16;
/** So many are kept for the report. */
const MAX_REFUTATIONS = 12;

export class OutOfWork extends Error {}

/** A limit that one edit has run into, and that says nothing of the others. */
export function isOwnLimit(error: unknown): boolean {
  return error instanceof LimitError && ["search", "set-size", "recursion", "states"].includes(error.limit);
}

export class CandidateChecker {
  /** What the actions of the failing spec do in its good states. */
  readonly before: readonly ActionUse[];
  readonly refutations: EditRefutation[] = [];
  work = 0;
  private readonly runs: readonly StatedRun[];

  constructor(private readonly context: RepairContext) {
    const { model } = context.resolved;
    const store = new StateStore(model.evaluator.next);
    for (const state of context.sample.states) {
      model.evaluator.next.set(state);
      store.add(-1);
    }
    const coverage = new ActionCoverage(model);
    coverage.scan(store, context.poll);
    this.runs = statedRuns(model);
    this.before = coverage.conclude(0).actions;
  }

  /** Checks the main instance, up to so many `states`. It also gives up when `mustStop` says so. */
  async check(changes: readonly CandidateEdit[], states: number, mustStop: () => boolean): Promise<CandidateResult> {
    const { problem, progress, goodRuns } = this.context;
    let polls = 0;
    const poll = (seen: number) => {
      this.context.poll({ instance: 0, states: seen });
      this.work += WORK.poll;
      if (++polls > states / STATES_PER_POLL || mustStop()) throw new OutOfWork();
    };
    progress.modelChecked++;
    this.work += WORK.model;
    let model: Model;
    let verdict: Verdict;
    try {
      model = this.modelOf(changes);
      const options = {
        effort: states / STATES_PER_EFFORT,
        bound: { states, values: VALUES_PER_STATE * states },
        reach: problem.reach(model),
        coverage: "actions",
        poll,
      } as const;
      verdict = await new EmbeddedVerifier(model).verify(asWritten(model), options);
    } catch (error) {
      if (error instanceof OutOfWork || isOwnLimit(error)) return "undecided";
      if (isFailure(error)) return "refuted";
      throw error;
    }
    if (verdict.status === "undecided") return "undecided";
    if (verdict.status !== "ok") {
      this.learn({ changes, instance: 0, model, verdict });
      return "refuted";
    }
    const { actions = [] } = verdict.coverage ?? {};
    const survives = (old: ActionUse) =>
      actions.some((use) => use.span === old.span && use.taken && (use.changes || !old.changes));
    // A constraint may leave the environment no step. The good runs tell that from an edit's doing.
    const isExcused = (old: ActionUse) => model.constraints.length > 0 && this.context.isEnvironment(old.span);
    const isStarved = this.before.some((old) => old.taken && !survives(old) && !isExcused(old));
    if (isStarved || !this.runs.every((run) => agreesWith(run, model))) return "refused";
    if (await this.isVacuous(changes, model, verdict, 0)) return "refused";
    return {
      changes,
      states: verdict.distinctStates,
      actions,
      following: goodRuns.follow(changes),
      ...goodRuns.compare(changes),
    };
  }

  modelOf(changes: readonly CandidateEdit[]): Model {
    return changedModel(this.context.problem.modules, this.configsFor(changes)[0], changes);
  }

  /** Verifies a candidate from its text, on every instance. Nothing that the search believed of it counts here. */
  async certify(candidate: Passing): Promise<Certified | EditRefutation | "refused"> {
    const { problem } = this.context;
    const { changes } = candidate;
    const sources = filledSources(problem.modules, changes);
    // An edit that only a translation can have would be lost at the next one.
    if ([...problem.modules.byName.values()].some(({ span }, i) => span.source.translated && !sources[i].translated))
      return "refused";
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
      if (this.emptiesClaim(verdict) || (await this.isVacuous(changes, model, verdict, instance))) return "refused";
      const dropped = config === problem.configs[instance] ? [] : [viewDropped(problem.configs[instance])];
      checks.push({ verifier, verdict: { ...verdict, warnings: [...verdict.warnings, ...dropped] } });
    }
    const beyond = changes.filter((it) => this.context.editSpace.horizonOf(it) >= Horizon.remote);
    return (await problem.isRight(sources, configs))
      ? { ...candidate, sources, checks, beyond, neighbours: [] }
      : "refused";
  }

  /** The cfgs, each without its VIEW if a change reads what that hides. */
  configsFor(changes: readonly CandidateEdit[]): Config[] {
    const { problem, cache } = this.context;
    return problem.configs.map((config, i) => {
      const model = config.view && cache.schemaOf(i).model;
      const isPast = (change: CandidateEdit) =>
        model && seesPastView(model, this.exprsOf(change), variablesUpdatedAt([change.place], model));
      return changes.some(isPast) ? withoutView(config) : config;
    });
  }

  /** Whether the claim that was violated now holds only because its premise never does. */
  private emptiesClaim({ warnings }: Verdict): boolean {
    const { verdict } = this.context.original;
    if (verdict.status !== "violated") return false;
    return warnings.some(({ message }) => message === emptyPremiseMessage(verdict.violation.name));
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
}
