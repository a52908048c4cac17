/** Warns of the actions that a complete search never took, and of the premises that it never found true. */

import type { ActionNode } from "../../tla/actions/action-tree.js";
import { cached } from "../../tla/cached.js";
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { close, open, type Part, whole } from "../../tla/model/closure.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, IMPURE } from "../../tla/semantics/facts.js";
import { connective, type Expr } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import type { Explorer } from "../explicit/explorer.js";
import { withinConstraints } from "./action-coverage.js";
import { type Watch, Watches } from "./watches.js";

/** The most definitions that are opened in search of the premises of one claim. */
const MAX_OPENED = 500;

export class CoverageWarnings {
  /** By the place of a premise: it is idle if no use of it ever holds. */
  private readonly premises = new Map<Span, { name: string; uses: Watch[] }>();

  /** Actions under a `\E` over a set that depends on the state, where the search does not see which one is taken. */
  private readonly hidden: { name: string; span: Span; enabled: Watch }[] = [];

  /** Without `watches`, it reports only what costs the search nothing. */
  constructor(model: Model, watches?: Watches) {
    if (watches === undefined) return;
    const { root, families } = dynamicsOf(model);
    const below = new Set(
      families.flatMap(({ node }) => (isOneAction(node) ? [] : node.leaves().map(({ naming }) => naming))),
    );
    for (const { naming, expr } of below.size > 0 ? root.leaves() : []) {
      if (!below.has(naming) || (factsOf(expr).flags & IMPURE) !== 0) continue;
      this.hidden.push({
        ...naming,
        enabled: watches.add(connective("enabled", [withinConstraints(expr, model)], expr.span), true),
      });
    }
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
    if (explorer.store.size === 0) return [];
    const warnings = this.idleActions(explorer);
    for (const [span, { name, uses }] of this.premises) {
      if (uses.some((use) => use.settled)) continue;
      warnings.push(diagnostic("premise-never-true", emptyPremiseMessage(name), span));
    }
    return warnings;
  }

  private idleActions({ plan, taken, cutOff }: Explorer): Diagnostic[] {
    const seen = plan.dynamics.instances.map(({ node }, i) => ({
      ...(isOneAction(node) ? namingsOf(node)[0] : node.naming),
      busy: taken[i] === 1,
      isLeaf: isOneAction(node),
    }));
    const actions = [
      ...seen.filter(({ busy, isLeaf }) => busy || isLeaf),
      ...this.hidden.map(({ name, span, enabled }) => ({ name, span, busy: enabled.settled })),
    ];
    const busy = new Set(actions.filter((action) => action.busy).map(({ span }) => span));
    const idle = new Map(actions.filter(({ span }) => !busy.has(span)).map(({ span, name }) => [span, name]));
    const leaving = new Set(seen.filter((_, i) => cutOff[i]).map(({ span }) => span));
    return [...idle].map(([span, name]) => {
      const reason = leaving.has(span) ? " within the constraints: each of its steps leaves them" : "";
      return diagnostic("action-never-taken", `The action ${name} is never taken${reason}.`, span);
    });
  }
}

const namingsOf = cached((node: ActionNode) => node.leaves().map(({ naming }) => naming));

function isOneAction(node: ActionNode): boolean {
  return namingsOf(node).every(({ span }, _, [first]) => span === first.span);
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

export function emptyPremiseMessage(claim: string | undefined): string {
  return `This premise in ${claim} is never true.`;
}

/** What a search looks out for: the predicates to reach, and what its warnings need. A search for any counterexample, `isHunt`, gives few warnings. */
export function watchesFor(model: Model, reach: readonly Expr[], isHunt = false) {
  const watches = new Watches(model.evaluator);
  const sought = reach.map((predicate) => watches.add(predicate, false, isHunt));
  return { watches, sought, unused: new CoverageWarnings(model, isHunt ? undefined : watches) };
}
