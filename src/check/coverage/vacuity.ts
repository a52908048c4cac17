/** Finds the ways in which a pass is empty, as data and as warnings. */
import { cached } from "../../tla/cached.js";
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { isLazy } from "../../tla/eval/analysis.js";
import { close, conjunctsOf, openFully, type Part, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { temporalFormula, truthOf, valueIfConstant } from "../../tla/model/temporal.js";
import { Flag, factsOf, has } from "../../tla/semantics/facts.js";
import { type Expr, isConnective } from "../../tla/semantics/ir.js";
import { resolvePath } from "../../tla/semantics/names.js";
import type { Name } from "../../tla/syntax/ast.js";
import { brief } from "../../tla/values/inspect.js";
import { setOf } from "../../tla/values/sets.js";
import type { Explorer } from "../explicit/explorer.js";
import { pathTrace } from "../explicit/traces.js";
import type { State, Vacuity } from "../verifier.js";

/** What follows from the cfg and the number of states alone. */
export function vacuityByText(model: Model, distinctStates: number, reach: readonly Expr[]): Vacuity {
  const { invariants, properties, postconditions } = model.spec.config;
  const asked = invariants.length + properties.length + postconditions.length + reach.length;
  return {
    noInitialState: model.behaviours !== undefined && distinctStates === 0,
    nothingToCheck: model.behaviours !== undefined && asked === 0 && !model.checkDeadlock,
    noFairBehaviour: false,
  };
}

/** After a pass. The set checker takes only models without constraints that are machine closed by their text. */
export function vacuityOf(explorer: Explorer, reach: readonly Expr[], poll: () => void): Vacuity {
  const { plan, store, graph } = explorer;
  const { model, dynamics, liveness } = plan;
  const traceOf = (path?: readonly State[]) => path && pathTrace(path, dynamics);
  const exits = explorer.exits();
  const [firstExit] = exits.values();
  const vacuity = { ...vacuityByText(model, store.size, reach), cutOff: traceOf(firstExit?.()) };
  if (!liveness || store.size === 0 || (liveness.isMachineClosedByText && exits.size === 0)) return vacuity;
  const { escaping, stuck } = liveness.unfairStates(graph, (state) => exits.has(state), poll);
  // A state without a step shows best what is wrong.
  const deadEnd = stuck.find((state) => graph.successorsOf(state).length === 0) ?? stuck.at(0);
  const exit = escaping.find((state) => exits.has(state));
  return {
    ...vacuity,
    noFairBehaviour: escaping.length + stuck.length === store.size,
    deadEnd: traceOf(deadEnd === undefined ? undefined : store.pathTo(deadEnd)),
    escape: traceOf(exit === undefined ? undefined : exits.get(exit)?.()),
  };
}

export function vacuityWarnings(model: Model, vacuity: Vacuity): Diagnostic[] {
  const { behaviours, constraints, spec } = model;
  if (vacuity.noInitialState) {
    const where = constraints.length > 0 ? " within its constraints" : "";
    const message = `The model has no initial state${where}, so every property holds.`;
    return [diagnostic("no-states", message, behaviours?.init.span)];
  }
  const warnings = [...fairnessWarnings(model, vacuity), ...tautologiesOf(model), ...constraintWarnings(model)];
  if (!vacuity.nothingToCheck) return warnings;
  const message = "The cfg has no invariant and no property, and deadlock is not checked.";
  const hint = "Add an INVARIANT or a PROPERTY, or remove CHECK_DEADLOCK FALSE.";
  return [diagnostic("nothing-to-check", message, spec.config.source.file, hint), ...warnings];
}

function fairnessWarnings({ behaviours, variables }: Model, { noFairBehaviour, deadEnd }: Vacuity): Diagnostic[] {
  if (!noFairBehaviour && deadEnd === undefined) return [];
  const span = behaviours?.fairness[0].span;
  if (deadEnd === undefined) {
    const message = "No behaviour within the constraints is fair, so every liveness property holds.";
    return [diagnostic("no-fair-behaviour", message, span, "Bound the model in its actions, not by a constraint.")];
  }
  const { state } = deadEnd.steps[deadEnd.steps.length - 1];
  const shown = variables.map(({ name, index }) => `${name} = ${brief(state[index])}`).join(", ");
  const hint = `Fairness asks for what the next-state action cannot do from the state ${shown}.`;
  if (noFairBehaviour)
    return [diagnostic("no-fair-behaviour", "No behaviour is fair, so every liveness property holds.", span, hint)];
  const message =
    "The spec is not machine closed: some reachable states are on no fair behaviour, so liveness says nothing of them.";
  return [diagnostic("not-machine-closed", message, span, hint)];
}

/** For any checker: it follows from the model alone. */
export function constraintWarnings({ constraints, actionConstraints, temporalProperties }: Model): Diagnostic[] {
  const [constraint] = [...constraints, ...actionConstraints];
  if (constraint === undefined || temporalProperties.length === 0) return [];
  const message = `The constraint ${constraint.name} cuts behaviours short, so liveness may hold vacuously.`;
  return [diagnostic("constraint-with-liveness", message, constraint.expr.span)];
}

/** The claims, and the temporal conjuncts of properties, that hold whatever the spec does. */
const tautologiesOf = cached(({ spec, evaluator, behaviours }: Model): Diagnostic[] => {
  const isTemporal = (part: Part) => has(factsOf(close(part)), Flag.temporal);
  const isValid = (part: Part): boolean => {
    const { expr, around } = openFully(part);
    if (isConnective(expr, "always") && isValid({ expr: expr.args[0], around })) return true;
    const domains = expr.kind === "binding" && expr.op === "forall" ? expr.binders.map(({ domain }) => domain) : [];
    const isEmpty = (domain: Expr) => valueIfConstant(close({ expr: domain, around }), evaluator) === setOf([]);
    return domains.filter((it) => !isLazy(it)).some(isEmpty) || truthOf(temporalFormula(part, evaluator)) === true;
  };
  const fairness = behaviours?.fairness.map((expr) => openFully(whole(expr)).expr) ?? [];
  const isAssumed = (part: Part) => {
    const { expr } = openFully(part);
    return fairness.includes(expr) && factsOf(expr).locals.size === 0;
  };
  const judge = (role: string) => (name: Name) => {
    const formula = whole(resolvePath([{ ...name, args: [] }], spec.scope, name.span));
    const conjuncts = conjunctsOf(formula, isTemporal);
    const warn = (part: Part, subject: string, reason: string) =>
      diagnostic(
        "vacuous-property",
        `${subject} ${role} ${name.name} cannot fail: ${reason}.`,
        openFully(part).expr.span,
      );
    if (conjuncts.every(isAssumed)) return warn(formula, "The", "the specification assumes it as fairness");
    const valid = conjuncts.filter(isValid);
    if (valid.length === conjuncts.length) return warn(formula, "The", "it is true of any behaviour");
    return valid.filter(isTemporal).map((part) => warn(part, "This part of the", "it is true of any behaviour"));
  };
  return [...spec.config.invariants.flatMap(judge("invariant")), ...spec.config.properties.flatMap(judge("property"))];
});
