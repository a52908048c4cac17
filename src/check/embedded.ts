/** Scythe's own checker: the explicit search, and the set checker where that helps. */

import type { Diagnostic } from "../tla/diagnostic.js";
import { diagnostic, InputError, LimitError } from "../tla/diagnostic.js";
import { NO_ARGUMENTS } from "../tla/eval/evaluator.js";
import type { Claim, Model } from "../tla/model/model.js";
import type { Expr } from "../tla/semantics/ir.js";
import { reachableNodes } from "../tla/semantics/ir.js";
import { textOf } from "../tla/source.js";
import { EvaluationError } from "../tla/values/error.js";
import { kindOf, SYMBOLIC } from "../tla/values/heap.js";
import { coverageOf } from "./coverage/coverage.js";
import { vacuityByText, vacuityOf, vacuityWarnings } from "./coverage/vacuity.js";
import { watchesFor } from "./coverage/warnings.js";
import type { Watch } from "./coverage/watches.js";
import { needsShield } from "./dynamics/dynamics.js";
import { Explorer } from "./explicit/explorer.js";
import { isRepeatable, type Plan, planFor } from "./explicit/plan.js";
import type { SearchResult } from "./explicit/search.js";
import { hostOf } from "./explicit/statistics.js";
import { falseConjunct, pathTrace } from "./explicit/traces.js";
import type { Parallelism } from "./parallel/team.js";
import { Team } from "./parallel/team.js";
import { searchModel } from "./schedule.js";
import { symmetryDropped, symmetryFor } from "./symmetry/choose.js";
import {
  type Candidate,
  failureOutcome,
  type Outcome,
  type Trace,
  type Verdict,
  type Verifier,
  type VerifyOptions,
} from "./verifier.js";

const NO_TRACE: Trace = { steps: [] };
const NOT_SHORTEST = diagnostic(
  "trace-not-shortest",
  "The model was checked on sets of states, so a trace may not be a shortest one.",
);

export class EmbeddedVerifier implements Verifier {
  readonly name = "embedded";
  readonly capabilities = { bounded: true, earlyWitnesses: true, inProcess: true };
  private assumptions?: Outcome;

  /** With `parallelism`, a whole search of a complete spec may use more threads. Its verdict is the same. */
  constructor(
    readonly model: Model,
    private readonly parallelism?: Parallelism,
  ) {}

  async verify(candidate: Candidate, options: VerifyOptions): Promise<Verdict> {
    const { model } = this;
    const { fillings } = candidate;
    const { effort, bound, reach = [], poll } = options;
    model.evaluator.host = hostOf(model);
    const assumed = this.assumed();
    if (assumed.status !== "ok" || model.behaviours === undefined) {
      const warnings = [...model.evaluator.warnings.values()];
      const vacuity = assumed.status === "ok" ? vacuityByText(model, 0, reach) : undefined;
      return { ...assumed, distinctStates: 0, warnings, witnesses: reach.map(() => undefined), vacuity };
    }
    const plan = planFor(model);
    const { dynamics } = plan;
    dynamics.fill(fillings);
    const { watches, sought, unused } = watchesFor(model, reach, effort !== undefined);
    const symmetry = symmetryFor(model, fillings, reach, model.evaluator.remembers);
    const explorer = new Explorer(plan, symmetry?.group, watches);
    model.evaluator.host = hostOf(model, explorer);
    const job = { fillings, symmetry, effort, bound, poll };
    const { parallelism } = this;
    const isShared =
      parallelism &&
      parallelism.workers > 1 &&
      fillings.length === 0 &&
      effort === undefined &&
      bound === undefined &&
      isRepeatable(model);
    const teamOf = (report: () => void) =>
      isShared
        ? new Team(
            explorer,
            parallelism,
            reach.map(({ span }) => textOf(span)),
            () => watchesFor(model, reach).watches,
            report,
          )
        : undefined;
    const conclusion = searchModel(explorer, job, teamOf);
    const { result, distinctStates, bySets, extent } = conclusion;
    // The model may fail in a state whose permutation stood for it. From now on no symmetry is inferred.
    if (symmetry?.declared === false && model.evaluator.hidFailure) return this.verify(candidate, options);
    const vacuity = result.kind === "complete" ? vacuityOf(explorer, reach, () => poll?.(distinctStates)) : undefined;
    const warnings = vacuity ? [...unused.warnings(explorer), ...vacuityWarnings(model, vacuity)] : [];
    if (model.symmetry && !symmetry?.declared) warnings.push(symmetryDropped(model.symmetry));
    if (vacuity && effort === undefined) warnings.push(...unlistedInStates(explorer));
    if (bySets && (result.kind !== "complete" || reach.length > 0)) warnings.push(NOT_SHORTEST);
    const outcome = this.outcomeOf(result, plan, effort === undefined);
    if (outcome.status === "violated" && result.kind !== "complete" && effort === undefined)
      this.showTo(outcome.trace, explorer);
    warnings.push(...model.evaluator.warnings.values());
    if (outcome.status === "ok") requireEvaluable(sought);
    const isCovered = outcome.status === "ok" && options.coverage !== undefined;
    return {
      ...outcome,
      distinctStates,
      ...(effort === undefined && extent && { extent }),
      warnings,
      vacuity,
      witnesses: sought.map(({ path }) => path && pathTrace(path, dynamics)),
      needShield: fillings.flatMap((filling, hole) => (needsShield(filling) ? [hole] : [])),
      ...(isCovered && { coverage: coverageOf(explorer, job, conclusion, options.coverage === "graph") }),
    };
  }

  /** Whether the spec's assumptions hold. */
  assumed(): Outcome {
    const claims = this.model.spec.assumptions.map(({ name, body }) => ({ name, expr: body }));
    this.assumptions ??= this.checkConstants("assumption", claims);
    return this.assumptions;
  }

  outcomeOf(result: SearchResult, { dynamics }: Plan, detailed: boolean): Outcome {
    if (result.kind === "complete") return this.checkConstants("postcondition", this.model.postconditions);
    if (result.kind === "lasso")
      return { status: "violated", violation: { kind: "property", name: result.name }, trace: result.trace };
    const { path } = result;
    const trace = pathTrace(path, dynamics);
    if (result.kind === "undecided") return { status: "undecided", trace };
    if (result.kind === "error") return failureOutcome(result.diagnostic, trace);
    if (result.kind === "deadlock") return { status: "violated", violation: { kind: "deadlock" }, trace };
    const { evaluator } = this.model;
    evaluator.current.set(path[path.length - (result.kind === "step" ? 2 : 1)]);
    const detail = detailed ? falseConjunct(result.claim.expr, evaluator) : undefined;
    const kind = result.kind === "invariant" ? "invariant" : "property";
    return { status: "violated", violation: { kind, name: result.claim.name, detail }, trace };
  }

  /** A postcondition that reads `CounterExample` is there to record it. The violation stands, whatever it comes to. */
  private showTo(trace: Trace, explorer: Explorer): void {
    const { model } = this;
    const reads = ({ expr }: Claim) =>
      [...reachableNodes([expr])].some((it) => it.kind === "builtin" && it.name === "CounterExample");
    model.evaluator.host = hostOf(model, explorer, trace);
    this.checkConstants("postcondition", model.postconditions.filter(reads));
  }

  private checkConstants(
    kind: "assumption" | "postcondition",
    claims: readonly { name?: string; expr: Expr }[],
  ): Outcome {
    const { evaluator } = this.model;
    try {
      const broken = claims.find(({ expr }) => !evaluator.compilePredicate(expr)(NO_ARGUMENTS));
      if (broken === undefined) return { status: "ok" };
      const violation = { kind, name: broken.name, detail: falseConjunct(broken.expr, evaluator) };
      return { status: "violated", violation, trace: NO_TRACE };
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      return failureOutcome(evaluator.explain(error), NO_TRACE);
    }
  }
}

/**
 * Adds to another checker's pass what only Scythe's own can tell: `vacuity` with its warnings, and `coverage`. That
 * takes a search only for coverage, or if liveness is checked and the text does not show that the spec is machine closed.
 */
export async function withVacuity(
  pass: Verdict,
  model: Model,
  candidate: Candidate,
  { coverage, reach = [], poll }: VerifyOptions,
): Promise<Verdict> {
  const isConstrained = model.constraints.length + model.actionConstraints.length > 0;
  const warnings = [...pass.warnings];
  let ours: Verdict | undefined;
  try {
    const hasLiveness = model.temporalProperties.length > 0 && model.behaviours?.fairness.length !== 0;
    if (coverage || (hasLiveness && (isConstrained || !planFor(model).liveness?.isMachineClosedByText)))
      ours = await new EmbeddedVerifier(model).verify(candidate, { effort: Infinity, coverage, poll });
  } catch (error) {
    // The other checker may have been chosen for a construct or a size that is beyond ours.
    const isBeyond = error instanceof InputError || (error instanceof LimitError && error.limit === "set-size");
    if (coverage || !isBeyond) throw error;
    warnings.push(diagnostic("fairness-unchecked", `It is not known whether any behaviour is fair. ${error.message}`));
  }
  const { noInitialState, nothingToCheck } = vacuityByText(model, pass.distinctStates, reach);
  const vacuity = { noFairBehaviour: false, ...ours?.vacuity, noInitialState, nothingToCheck };
  return { ...pass, vacuity, coverage: ours?.coverage, warnings: [...warnings, ...vacuityWarnings(model, vacuity)] };
}

function requireEvaluable(sought: readonly Watch[]): void {
  for (const { settled, failure, predicate } of sought) {
    if (settled || failure === undefined) continue;
    const message = `This predicate has no value in a reachable state. ${failure.message}`;
    throw new InputError(failure.code, message, predicate.span, "Put a condition before the part that fails.");
  }
}

/** Such sets are told apart by how they were made, so two that are equal may count as two. */
function unlistedInStates({ store, plan: { model } }: Explorer): Diagnostic[] {
  const variable = model.variables[store.findVariable((value) => kindOf(value) === SYMBOLIC)];
  const message = `${variable?.name} holds a set that is too large to list, which TLC refuses. The count may be too high.`;
  return variable ? [diagnostic("differs-from-tlc", message, variable.span)] : [];
}
