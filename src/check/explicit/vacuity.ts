/** Warns of the ways in which a pass can mean less than it seems. */
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { close, open, type Part, whole } from "../../tla/model/closure.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, IMPURE } from "../../tla/semantics/facts.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import type { Explorer } from "./explorer.js";
import type { Watch, Watches } from "./watches.js";

/** The most definitions that are opened in search of the premises of one claim. */
const MAX_OPENED = 500;

export class Vacuity {
  /** By the place of a premise: it is idle if no use of it ever holds. */
  private readonly premises = new Map<Span, { name: string; uses: Watch[] }>();

  constructor(
    private readonly model: Model,
    watches: Watches,
  ) {
    for (const { name, expr } of [...model.invariants, ...model.actionProperties, ...model.temporalProperties]) {
      for (const { span, witness } of premisesOf(whole(expr), { left: MAX_OPENED })) {
        if (levelOf(witness) === Level.temporal || (factsOf(witness).flags & IMPURE) !== 0) continue;
        if (!this.premises.has(span)) this.premises.set(span, { name, uses: [] });
        this.premises.get(span)?.uses.push(watches.add(witness, true));
      }
    }
  }

  /** For a search that is complete. */
  warnings(explorer: Explorer): Diagnostic[] {
    const { behaviours, temporalProperties, constraints, actionConstraints } = this.model;
    if (explorer.store.size === 0) {
      return [
        diagnostic("no-states", "The model has no initial state, so every property holds.", behaviours?.init.span),
      ];
    }
    const warnings = idleActions(explorer);
    for (const [span, { name, uses }] of this.premises) {
      if (uses.some((use) => use.settled)) continue;
      warnings.push(diagnostic("premise-never-true", `This premise in ${name} is never true.`, span));
    }
    const [constraint] = [...constraints, ...actionConstraints];
    if (constraint !== undefined && temporalProperties.length > 0) {
      const message = `The constraint ${constraint.name} cuts behaviours short, so liveness may hold vacuously.`;
      warnings.push(diagnostic("constraint-with-liveness", message, constraint.expr.span));
    }
    return warnings;
  }
}

function idleActions({ plan, taken }: Explorer): Diagnostic[] {
  const namings = plan.dynamics.instances.map(({ node }) => node.naming);
  const busy = new Set(namings.filter((_, i) => taken[i]).map(({ span }) => span));
  const idle = new Map(namings.filter(({ span }) => !busy.has(span)).map(({ span, name }) => [span, name]));
  return [...idle].map(([span, name]) => diagnostic("action-never-taken", `The action ${name} is never taken.`, span));
}

/** The left sides of the `=>` and `~>` that a claim is a conjunction of, each with a predicate that says it holds. */
function premisesOf(part: Part, budget: { left: number }): { span: Span; witness: Expr }[] {
  const { expr, around } = part;
  const inner = open(part);
  if (inner !== undefined) return budget.left-- > 0 ? premisesOf(inner, budget) : [];
  if (expr.kind === "binding" && expr.op === "forall") {
    const binders = expr.binders.map((binder) => ({ ...binder, domain: close({ expr: binder.domain, around }) }));
    return premisesOf({ expr: expr.body, around }, budget).map(({ span, witness }) => ({
      span,
      witness: { ...expr, op: "exists", binders, body: witness },
    }));
  }
  if (expr.kind !== "connective") return [];
  const [first] = expr.args;
  if (expr.op === "implies" || expr.op === "leadsTo")
    return [{ span: first.span, witness: close({ expr: first, around }) }];
  const conjuncts = expr.op === "and" ? expr.args : expr.op === "always" || expr.op === "box" ? [first] : [];
  return conjuncts.flatMap((conjunct) => premisesOf({ expr: conjunct, around }, budget));
}
