/**
 * One model in which every place is a hole, filled with the spec's own text unless a change is worn. Trying a change
 * then costs the compilation of one small expression, where a model of its own would cost a hundred times that.
 */

import { hostOf } from "../check/explicit/statistics.js";
import type { State } from "../check/verifier.js";
import { resolveFilled } from "../sketch/holes/place.js";
import { contentOf } from "../sketch/holes/write.js";
import { ActionNode } from "../tla/actions/action-tree.js";
import { cached } from "../tla/cached.js";
import { InputError, LimitError } from "../tla/diagnostic.js";
import { type Compiled, NO_ARGUMENTS } from "../tla/eval/evaluator.js";
import { whole } from "../tla/model/closure.js";
import { type Behaviours, buildModel, type Claim, type Model } from "../tla/model/model.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { Flag, factsOf, has } from "../tla/semantics/facts.js";
import { type Expr, type Local, reference } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Scope } from "../tla/semantics/scope.js";
import type * as ast from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import { EvaluationError, fail } from "../tla/values/error.js";
import { FAILED, UNSET, type Value } from "../tla/values/value.js";
import type { Change } from "./change.js";
import { Move } from "./move.js";
import type { Place } from "./places.js";

/** A place in one instance of its module. */
export interface Site {
  readonly hole: number;
  readonly place: Place;
  readonly scope: Scope;
  readonly params: readonly Local[];
  original?: Compiled<Value>;
  worn?: Compiled<Value>;
}

/** All that one evaluation of a place could read. */
export interface Sample {
  readonly site: Site;
  readonly args: readonly Value[];
  readonly current: Int32Array;
  readonly next: Int32Array;
}

/** Whether an error says only that an edited spec has no value somewhere, or none that can be computed. */
export function isFailure(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === "set-size" || error.limit === "recursion";
  return error instanceof EvaluationError || error instanceof InputError || error instanceof RangeError;
}

function unassigned(): never {
  return fail(() => "A variable has no value.");
}

export class Harness {
  readonly model: Model;
  readonly root: Move;
  /** Hears of each evaluation of a place. */
  listener?: (site: Site, args: readonly Value[]) => void;
  /** How many expressions it has compiled, and how many actions it has evaluated. */
  compilations = 0;
  evaluations = 0;
  private readonly sites: Site[] = [];
  private readonly sitesOf = new Map<Place, Site[]>();
  private readonly fillings = new WeakMap<Change, Compiled<Value>[]>();
  private readonly predicate = cached((expr: Expr) => this.model.evaluator.compilePredicate(expr));
  private worn: readonly Change[] = [];
  private readonly checks: Record<"invariants" | "steps" | "constraints", Compiled<boolean>[]>;

  constructor(modules: Modules, config: Config, places: readonly Place[]) {
    const model = buildModel(resolveFilled(modules, config, places, (place, scope) => this.holeAt(place, scope)));
    const { evaluator } = model;
    this.model = model;
    evaluator.host = hostOf(model.checkDeadlock);
    evaluator.consult = (hole, args) => {
      const site = this.sites[hole];
      this.listener?.(site, args);
      if (site.worn) return site.worn(args);
      if (site.place.kind === "omitted") return unassigned();
      site.original ??= this.compile(site, site.place.original);
      return site.original(args);
    };
    this.root = new Move(new ActionNode(whole((model.behaviours as Behaviours).next), evaluator));
    const compiled = (claims: readonly Claim[], primed: boolean) =>
      claims
        .filter(({ expr }) => !has(factsOf(expr), Flag.volatile | Flag.random))
        .map(({ expr }) => evaluator.compilePredicate(expr, { primed }));
    this.checks = {
      invariants: compiled(model.invariants, true),
      steps: compiled(model.actionProperties, false),
      constraints: [...compiled(model.constraints, true), ...compiled(model.actionConstraints, false)],
    };
  }

  /** From now on the spec has these changes and no others. */
  wear(changes: readonly Change[]): void {
    for (const { place } of this.worn) for (const site of this.sitesOf.get(place) ?? []) site.worn = undefined;
    this.worn = changes;
    for (const change of changes) {
      const sites = this.sitesOf.get(change.place) ?? [];
      const fillings = this.fillings.get(change) ?? sites.map((site) => this.lazily(site, change));
      this.fillings.set(change, fillings);
      for (const [i, site] of sites.entries()) site.worn = fillings[i];
    }
  }

  /** The value of a place, with the changes that are worn, or FAILED. */
  valueAt({ site, args, current, next }: Sample): Value {
    const { evaluator } = this.model;
    evaluator.current.set(current);
    evaluator.next.set(next);
    try {
      return evaluator.consult(site.hole, args);
    } catch (error) {
      if (isFailure(error)) return FAILED;
      throw error;
    }
  }

  /** Calls back with each step of a move from the evaluator's `current` in its `next`, until it gets true. */
  take({ node, args }: Move, found: () => boolean): boolean {
    const { evaluator } = this.model;
    this.evaluations++;
    evaluator.next.fill(UNSET);
    return node.action()(args, () => (evaluator.allAssigned() ? found() : unassigned()));
  }

  /** Calls back with each step from a state, and the move that takes it, until it gets true. */
  steps(from: State, found: (move: Move) => boolean): boolean {
    this.model.evaluator.current.set(from);
    return this.root.someLeaf((move) => this.take(move, () => found(move)));
  }

  /** The truth of a formula on a step. */
  holds(expr: Expr, from: State, to: State): boolean {
    const { current, next } = this.model.evaluator;
    this.evaluations++;
    current.set(from);
    next.set(to);
    return this.predicate(expr)(NO_ARGUMENTS);
  }

  /** Judges the step between the evaluator's two states. As in TLC, one that leaves the constraints is checked too. */
  judge(): "violates" | "leaves" | "stays" {
    const { invariants, steps, constraints } = this.checks;
    const holds = (check: Compiled<boolean>) => check(NO_ARGUMENTS);
    const stays = constraints.every(holds);
    if (!invariants.every(holds) || !steps.every(holds)) return "violates";
    return stays ? "stays" : "leaves";
  }

  private holeAt(place: Place, scope: Scope): Expr {
    const params = place.locals.flatMap((name) => {
      const meaning = scope.lookup(name);
      return meaning?.kind === "local" ? [meaning.local] : [];
    });
    const site = { hole: this.sites.length, place, scope, params };
    this.sites.push(site);
    this.sitesOf.set(place, [...(this.sitesOf.get(place) ?? []), site]);
    const args = params.map((param) => reference(param));
    return { kind: "hole", index: site.hole, args, span: place.node.span };
  }

  private lazily(site: Site, change: Change): Compiled<Value> {
    let run: Compiled<Value> | undefined;
    return (args) => {
      run ??= this.compile(site, contentOf(change));
      return run(args);
    };
  }

  private compile({ scope, params }: Site, node: ast.Expr): Compiled<Value> {
    this.compilations++;
    const expr = resolveExpression(node, scope);
    if (![...factsOf(expr).locals].every((local) => params.includes(local))) fail(() => "A name has no value here.");
    return this.model.evaluator.compile(expr, { params, fallible: true });
  }
}
