/** Looks out, during a search, for a first state or step that satisfies each of some predicates. */
import { cached } from "../../tla/cached.js";
import type { Diagnostic } from "../../tla/diagnostic.js";
import { type Compiled, type Evaluator, NO_ARGUMENTS } from "../../tla/eval/evaluator.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import type { State } from "../verifier.js";

export interface Watch {
  readonly predicate: Expr;
  readonly onStep: boolean;
  readonly holds: Compiled<boolean>;
  /** It only serves a warning: it needs no path, and if it cannot be evaluated, it is settled too. */
  readonly casual: boolean;
  /** A state in which it cannot be evaluated is passed over, and the first such error kept in `failure`. */
  readonly lenient: boolean;
  failure?: Diagnostic;
  settled: boolean;
  path?: readonly State[];
}

const compiledFor = cached((evaluator: Evaluator) =>
  cached((predicate: Expr) => evaluator.compilePredicate(predicate, { primed: levelOf(predicate) !== Level.action })),
);

export class Watches {
  readonly all: Watch[] = [];
  /** Those that are not settled. */
  open: Watch[] = [];

  constructor(private readonly evaluator: Evaluator) {}

  add(predicate: Expr, casual: boolean, lenient = false): Watch {
    const onStep = levelOf(predicate) === Level.action;
    const holds = compiledFor(this.evaluator)(predicate);
    this.open.push({ predicate, onStep, holds, casual, lenient, settled: false });
    this.all.push(this.open[this.open.length - 1]);
    return this.all[this.all.length - 1];
  }

  /** Looks at the state in the evaluator's `next` if it is new, and at the step to it if there is one. */
  see(isNew: boolean, isStep: boolean, explorer: { path(): State[] }): void {
    for (const watch of this.open) {
      if (!(watch.onStep ? isStep : isNew) || !this.isSettledNow(watch)) continue;
      watch.settled = true;
      watch.path = watch.casual ? undefined : explorer.path();
      this.open = this.open.filter((other) => other !== watch);
    }
  }

  private isSettledNow(watch: Watch): boolean {
    try {
      return watch.holds(NO_ARGUMENTS);
    } catch (error) {
      if (!(error instanceof EvaluationError && (watch.casual || watch.lenient))) throw error;
      if (watch.lenient) watch.failure ??= this.evaluator.explain(error);
      return watch.casual;
    }
  }
}
