/**
 * One model that holds all edits of a spec, as in mutation testing with mutant schemata. Every place is a hole, filled
 * with the spec's own text unless a change is applied. To try a change then costs the compilation of one small
 * expression, instead of that of a whole model.
 */

import { sameState } from "../../check/dynamics/dynamics.js";
import { hostOf } from "../../check/explicit/statistics.js";
import type { State } from "../../check/verifier.js";
import { resolveFilled } from "../../sketch/holes/place.js";
import { contentOf } from "../../sketch/holes/write.js";
import { ActionNode } from "../../tla/actions/action-tree.js";
import { cached } from "../../tla/cached.js";
import { InputError, LimitError } from "../../tla/diagnostic.js";
import { type Compiled, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { whole } from "../../tla/model/closure.js";
import { type Lasso, lassoOf } from "../../tla/model/lasso.js";
import { type Behaviours, buildModel, type Claim, type Model } from "../../tla/model/model.js";
import { resolveExpression } from "../../tla/semantics/expressions.js";
import { factsOf, has, UNREPEATABLE } from "../../tla/semantics/facts.js";
import { type Expr, type Local, reference } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { EvaluationError, fail } from "../../tla/values/error.js";
import { FAILED, UNSET, type Value } from "../../tla/values/value.js";
import type { CandidateEdit } from "../change.js";
import type { RepairPlace } from "../places.js";
import { WORK } from "../problem.js";
import { Move } from "./move.js";

/** A place in one instance of its module. */
export interface Occurrence {
  readonly place: RepairPlace;
  readonly scope: Scope;
  /** The locals whose values the hole is given. */
  readonly params: readonly Local[];
  original?: Compiled<Value>;
  changed?: Compiled<Value>;
}

/** All that one evaluation of a place could read. */
export interface PlaceEvaluation {
  readonly occurrence: Occurrence;
  readonly args: readonly Value[];
  readonly current: Int32Array;
  readonly next: Int32Array;
}

type Observer = (occurrence: Occurrence, args: readonly Value[]) => void;

/** Whether an error says only that an edited spec has no value somewhere, or none that can be computed. */
export function isFailure(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === "set-size" || error.limit === "recursion";
  return error instanceof EvaluationError || error instanceof InputError || error instanceof RangeError;
}

export function onFailure<Result>(fallback: Result, evaluate: () => Result): Result {
  try {
    return evaluate();
  } catch (error) {
    if (isFailure(error)) return fallback;
    throw error;
  }
}

function unassigned(): never {
  return fail(() => "A variable has no value.");
}

export class MutantSchema {
  readonly model: Model;
  /** `actions` also counts the predicates of a lasso, and `values` the calls of `valueAt`. */
  readonly counts = { compilations: 0, replays: 0, actions: 0, values: 0 };
  private readonly next: Move;
  private readonly occurrences: Occurrence[] = [];
  private readonly occurrencesOf = cached((_: RepairPlace): Occurrence[] => []);
  private readonly fillings = new WeakMap<CandidateEdit, Compiled<Value>[]>();
  private readonly checks: Record<"claims" | "constraints", Compiled<boolean>[]>;
  private applied: readonly CandidateEdit[] = [];
  private observer?: Observer;

  constructor(modules: Modules, config: Config, places: readonly RepairPlace[]) {
    const model = buildModel(resolveFilled(modules, config, places, (place, scope) => this.holeAt(place, scope)));
    const { evaluator } = model;
    this.model = model;
    evaluator.host = hostOf(model);
    evaluator.consult = (hole, args) => this.evaluate(this.occurrences[hole], args);
    this.next = new Move(new ActionNode(whole((model.behaviours as Behaviours).next), evaluator));
    // A formula that reads the checker's registers, or picks at random, would not replay.
    const compiled = (claims: readonly Claim[], primed: boolean) =>
      claims
        .filter(({ expr }) => !has(factsOf(expr), UNREPEATABLE))
        .map(({ expr }) => evaluator.compilePredicate(expr, { primed }));
    this.checks = {
      claims: [...compiled(model.invariants, true), ...compiled(model.actionProperties, false)],
      constraints: [...compiled(model.constraints, true), ...compiled(model.actionConstraints, false)],
    };
  }

  get work(): number {
    const { compilations, replays, actions, values } = this.counts;
    return compilations * WORK.compilation + replays * WORK.replay + actions * WORK.action + values * WORK.value;
  }

  /** From here on the spec has these changes and no others. */
  apply(changes: readonly CandidateEdit[]): void {
    for (const { place } of this.applied) for (const it of this.occurrencesOf(place)) it.changed = undefined;
    this.applied = changes;
    for (const change of changes) {
      const occurrences = this.occurrencesOf(change.place);
      const fillings = this.fillings.get(change) ?? occurrences.map((it) => this.compileOnUse(it, change));
      this.fillings.set(change, fillings);
      for (const [i, occurrence] of occurrences.entries()) occurrence.changed = fillings[i];
    }
  }

  /** Tells `observer` of each evaluation of a place during `work`. */
  observing<Result>(observer: Observer, work: () => Result): Result {
    this.observer = observer;
    const result = work();
    this.observer = undefined;
    return result;
  }

  /** The value that a place would have had with the changes that are applied, or FAILED. */
  valueAt({ occurrence, args, current, next }: PlaceEvaluation): Value {
    const { evaluator } = this.model;
    this.counts.values++;
    evaluator.current.set(current);
    evaluator.next.set(next);
    return onFailure(FAILED, () => this.evaluate(occurrence, args));
  }

  /** Calls back with the move of each step from a state, until it gets true. The evaluator then holds that step. */
  steps(from: State, found: (move: Move) => boolean): boolean {
    this.model.evaluator.current.set(from);
    return this.next.someLeaf((move) => this.take(move, () => found(move)));
  }

  /** The first move that takes this step. */
  moveBetween(from: State, to: State): Move | undefined {
    const { evaluator } = this.model;
    let last: Move | undefined;
    const takes = (move: Move) => {
      last = move;
      return onFailure(false, () => this.take(move, () => sameState(evaluator.next, to)));
    };
    evaluator.current.set(from);
    return onFailure(false, () => this.next.someLeaf(takes)) ? last : undefined;
  }

  /** Where a move leads: to `expected` itself if it can, or else to the successor that is most like it. */
  successor(from: State, move: Move, expected: State, isStrict = false): State | undefined {
    const { evaluator } = this.model;
    let [closest, least]: [State | undefined, number] = [undefined, Infinity];
    const isExpected = () => {
      const distance = expected.reduce((count, value, i) => count + Number(evaluator.next[i] !== value), 0);
      if (distance > 0 && distance < least) [closest, least] = [Array.from(evaluator.next), distance];
      return distance === 0;
    };
    evaluator.current.set(from);
    return move.counterparts(isStrict).some((it) => this.take(it, isExpected)) ? expected : closest;
  }

  /** Judges the step that the evaluator holds. As in TLC, one that leaves the constraints is checked too. */
  judge(): "violates" | "leaves" | "stays" {
    const holds = (check: Compiled<boolean>) => check(NO_ARGUMENTS);
    const stays = this.checks.constraints.every(holds);
    if (!this.checks.claims.every(holds)) return "violates";
    return stays ? "stays" : "leaves";
  }

  /** `lassoOf`, with its evaluations counted as work. */
  lasso(states: readonly State[], start: number): Lasso {
    const lasso = lassoOf(states, start, this.model.evaluator);
    const holds: Lasso["holds"] = (predicate, position) => {
      this.counts.actions++;
      return lasso.holds(predicate, position);
    };
    return { ...lasso, holds };
  }

  private take({ node, args }: Move, found: () => boolean): boolean {
    const { evaluator } = this.model;
    this.counts.actions++;
    evaluator.next.fill(UNSET);
    return node.action()(args, () => (evaluator.allAssigned() ? found() : unassigned()));
  }

  private evaluate(occurrence: Occurrence, args: readonly Value[]): Value {
    this.observer?.(occurrence, args);
    if (occurrence.changed) return occurrence.changed(args);
    if (occurrence.place.kind === "omitted") return unassigned();
    occurrence.original ??= this.compile(occurrence, occurrence.place.original);
    return occurrence.original(args);
  }

  private holeAt(place: RepairPlace, scope: Scope): Expr {
    const params = place.locals.flatMap((name) => {
      const meaning = scope.lookup(name);
      return meaning?.kind === "local" ? [meaning.local] : [];
    });
    const occurrence = { place, scope, params };
    const index = this.occurrences.push(occurrence) - 1;
    this.occurrencesOf(place).push(occurrence);
    return { kind: "hole", index, args: params.map((param) => reference(param)), span: place.node.span };
  }

  /** A replay often ends before it gets to the second change of a pair. */
  private compileOnUse(occurrence: Occurrence, change: CandidateEdit): Compiled<Value> {
    let run: Compiled<Value> | undefined;
    return (args) => {
      run ??= this.compile(occurrence, contentOf(change));
      return run(args);
    };
  }

  private compile({ scope, params }: Occurrence, node: ast.Expr): Compiled<Value> {
    this.counts.compilations++;
    const expr = resolveExpression(node, scope);
    if (![...factsOf(expr).locals].every((local) => params.includes(local))) fail(() => "A name has no value here.");
    return this.model.evaluator.compile(expr, { params, fallible: true });
  }
}
