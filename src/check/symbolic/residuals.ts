/** Turns a formula into one object for each way in which it can depend on the inner variables. */

import { readsOf } from "../../tla/actions/conjuncts.js";
import { type Compiled, type Evaluator, orFailed } from "../../tla/eval/evaluator.js";
import { MemoTable } from "../../tla/eval/memo.js";
import { close, type Part } from "../../tla/model/closure.js";
import { factsOf, stateIndices } from "../../tla/semantics/facts.js";
import { connective, type Expr, type Local } from "../../tla/semantics/ir.js";
import { FAILED, UNSET, type Value } from "../../tla/values/value.js";
import type { InnerValues } from "./inner-values.js";
import { type ProbeScope, probesOf, wholeInputs } from "./probes.js";
import { Relation, type RelationWork } from "./relation.js";

export interface ResidualContext extends ProbeScope {
  readonly evaluator: Evaluator;
  readonly inner: InnerValues;
  readonly work: RelationWork;
}

/** The first outer state, or step, and the arguments, that gave a residual. Any other with the same probes would do. */
export interface ResidualSample {
  readonly current: Int32Array;
  readonly next: Int32Array;
  readonly args: readonly Value[];
}

export class Residuals<Residual> {
  private readonly residuals: Residual[] = [];
  private readonly byProbes = new Map<Value, number>();
  /** For where a probe fails, which hides the values of the others. */
  private readonly byInputs = new Map<Value, number>();
  private readonly probes: Compiled<Value>;
  private readonly inputs: Compiled<Value>;
  private readonly reads: readonly number[];
  private readonly primedReads: readonly number[];
  /** For each parameter, whether the formula reads it. */
  readonly used: readonly boolean[];
  private readonly keys: Int32Array;
  private readonly table: MemoTable;

  /** `parts` are conjuncts. */
  constructor(
    parts: readonly Part[],
    params: readonly Local[],
    private readonly scope: ResidualContext,
    private readonly make: (at: ResidualSample) => Residual,
  ) {
    const formula = conjunctionOf(parts);
    const tuple = (args: Expr[]) =>
      scope.evaluator.compile(
        { kind: "builtin", name: "<<>>", args, span: formula.span },
        { params, remembered: true },
      );
    const outer = (bits: bigint) => stateIndices(bits & ~scope.innerBits, scope.variables.length);
    this.probes = tuple(parts.flatMap((part) => probesOf(part, params, scope)));
    this.inputs = tuple(wholeInputs(formula, params, scope));
    this.reads = outer(readsOf(formula, scope.fillings));
    this.primedReads = outer(factsOf(formula).primedReads);
    this.used = params.map((param) => factsOf(formula).locals.has(param));
    this.keys = new Int32Array(this.reads.length + this.primedReads.length + 1);
    this.table = new MemoTable(this.keys.length + 1);
  }

  /** The residual for the outer variables in the evaluator's states. `instance` is a number for those of `args` that it reads. */
  at(args: readonly Value[], instance: number): Residual {
    const { keys, reads, primedReads } = this;
    const { current, next } = this.scope.evaluator;
    for (let i = 0; i < reads.length; i++) keys[i] = current[reads[i]];
    for (let i = 0; i < primedReads.length; i++) keys[reads.length + i] = next[primedReads[i]];
    keys[keys.length - 1] = instance;
    const known = this.table.find(keys);
    return this.residuals[known >= 0 ? known : this.table.store(keys, this.probe(args))];
  }

  private probe(args: readonly Value[]): number {
    const probed = orFailed(this.probes, args);
    const [numbers, key] = probed === FAILED ? [this.byInputs, this.inputs(args)] : [this.byProbes, probed];
    if (!numbers.has(key)) {
      const { current, next } = this.scope.evaluator;
      numbers.set(key, this.residuals.push(this.make({ current: current.slice(), next: next.slice(), args })) - 1);
    }
    return numbers.get(key) as number;
  }
}

function conjunctionOf(parts: readonly Part[]): Expr {
  return connective("and", parts.map(close), parts[0].expr.span);
}

function enter({ evaluator, inner }: ResidualContext, at: ResidualSample, value: number): void {
  evaluator.current.set(at.current);
  evaluator.next.fill(UNSET);
  inner.load(value, evaluator.current);
}

/** A state predicate, as the test of the inner values for which it holds. */
export function testsOf(
  part: Part,
  params: readonly Local[],
  scope: ResidualContext,
  asGuard = false,
): Residuals<Relation> {
  const holds = scope.evaluator.compilePredicate(close(part), { params, asGuard, remembered: true });
  const test = (at: ResidualSample) =>
    new Relation(scope.work, (value) => {
      enter(scope, at, value);
      return holds(at.args) ? [value] : [];
    });
  return new Residuals([part], params, scope, test);
}

/** Conjuncts that assign the inner variables, as the relation of their steps. */
export function updatesOf(
  parts: readonly Part[],
  params: readonly Local[],
  scope: ResidualContext,
): Residuals<Relation> {
  const action = scope.evaluator.compileAction(conjunctionOf(parts), { params });
  const update = (at: ResidualSample) =>
    new Relation(scope.work, (value) => {
      const successors = new Set<number>();
      enter(scope, at, value);
      action(at.args, () => {
        successors.add(scope.inner.numberOf(scope.evaluator.next));
        return false;
      });
      return [...successors];
    });
  return new Residuals(parts, params, scope, update);
}

/** Gives, for the relation of an action's steps, that of the steps which break a rule, if any can. */
export type Breaches = (steps: Relation) => Relation | undefined;

export function breachesOf(rule: Part, scope: ResidualContext): Residuals<Breaches> {
  const holds = scope.evaluator.compilePredicate(close(rule), { remembered: true });
  const { reads, primedReads } = factsOf(close(rule));
  const isOuter = ((reads | primedReads) & scope.innerBits) === 0n;
  return new Residuals<Breaches>([rule], [], scope, (at) => {
    if (isOuter) return holds(at.args) ? () => undefined : (steps) => steps;
    const known = new Map<Relation, Relation>();
    const breaks = (value: number, successor: number) => {
      enter(scope, at, value);
      scope.evaluator.next.set(at.next);
      scope.inner.load(successor, scope.evaluator.next);
      return !holds(at.args);
    };
    return (steps) => {
      if (!known.has(steps))
        known.set(
          steps,
          new Relation(scope.work, (value) => steps.successors(value).filter((successor) => breaks(value, successor))),
        );
      return known.get(steps) as Relation;
    };
  });
}
