/** Evaluates a model's claims on the states that TLC printed, to learn what TLC leaves unsaid. */
import { InputError } from "../../tla/diagnostic.js";
import type { Compiled } from "../../tla/eval/evaluator.js";
import { whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { spellOut, type Temporal, temporalFormula } from "../../tla/model/temporal.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { ASSERTION_FAILED, EvaluationError } from "../../tla/values/error.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { falseConjunct } from "../explicit/culprit.js";
import type { Outcome, State, Trace, Violation } from "../verifier.js";

type Named = { readonly name?: string; readonly expr: Expr };

/** The model's holes must be filled. */
export class Inspector {
  private readonly compiled = new Map<Expr, Compiled<boolean>>();
  private readonly formulas = new Map<Expr, Temporal>();

  constructor(private readonly model: Model) {}

  /** The first assumption that is false or has no value. */
  assumptions(): Outcome | undefined {
    const claims = this.model.spec.assumptions.map(({ name, body }) => ({ name, expr: body }));
    return this.attempt({ steps: [] }, () => this.firstFalse("assumption", claims, [], []));
  }

  postconditions(): Outcome | undefined {
    return this.attempt({ steps: [] }, () => this.firstFalse("postcondition", this.model.postconditions, [], []));
  }

  /** The failure of the initial predicate, if it has one. */
  initialPredicate(): Outcome | undefined {
    return this.attempt({ steps: [] }, () => {
      if (this.model.behaviours) dynamicsOf(this.model).initialStates(() => false);
      return undefined;
    });
  }

  /** What is wrong with the last state of a path, or with the step that led to it. */
  arrival(trace: Trace): Outcome | undefined {
    const { model } = this;
    const [last, previous] = [-1, -2].map((i) => trace.steps.at(i)?.state);
    if (last === undefined) return undefined;
    return this.attempt(trace, () => {
      const inside =
        model.constraints.every(({ expr }) => this.holds(expr, last, last)) &&
        model.actionConstraints.every(({ expr }) => previous === undefined || this.holds(expr, previous, last));
      const violation =
        this.firstFalse("invariant", model.invariants, last, last) ??
        (previous === undefined
          ? this.firstFalse("property", model.initialProperties, last, last)
          : this.firstFalse("property", model.actionProperties, previous, last));
      if (violation === undefined && inside) this.evaluateTemporalAtoms(previous ?? last, last);
      return violation;
    });
  }

  /** What is wrong with the steps from the last state of a path. */
  departure(trace: Trace): Outcome | undefined {
    const { state } = trace.steps[trace.steps.length - 1];
    return this.attempt(trace, () => {
      const isStuck = dynamicsOf(this.model).stepsFrom(state).length === 0;
      return isStuck && this.model.checkDeadlock ? { kind: "deadlock" } : undefined;
    });
  }

  /** The violation of an invariant that TLC named, with its false conjunct if we find one. */
  invariant(name: string, trace: Trace): Violation {
    const { state } = trace.steps[trace.steps.length - 1];
    const claims = this.model.invariants.filter((claim) => claim.name === name);
    const found = this.attempt(trace, () => this.firstFalse("invariant", claims, state, state));
    return { kind: "invariant", name, detail: found?.status === "violated" ? found.violation.detail : undefined };
  }

  /** The first temporal property that a lasso violates, provided that the lasso is fair. */
  lasso(trace: Trace): Outcome | undefined {
    const { behaviours, temporalProperties } = this.model;
    const states = trace.steps.map(({ state }) => state);
    const start = trace.loop?.start ?? states.length - 1;
    const satisfies = (expr: Expr) => this.truths(this.formulaOf(expr), states, start)[0];
    return this.attempt(trace, () => {
      const claim = behaviours?.fairness.every(satisfies) && temporalProperties.find(({ expr }) => !satisfies(expr));
      return claim ? { kind: "property", name: claim.name } : undefined;
    });
  }

  private attempt(trace: Trace, find: () => Violation | undefined): Outcome | undefined {
    try {
      const violation = find();
      return violation && { status: "violated", violation, trace };
    } catch (error) {
      // Only a search of our own can answer TLCGet.
      if (error instanceof InputError && error.diagnostic.code === "unsupported") return undefined;
      if (!(error instanceof EvaluationError)) throw error;
      const detail = this.model.evaluator.explain(error);
      if (error.code === ASSERTION_FAILED) return { status: "violated", violation: { kind: "assert", detail }, trace };
      return { status: "error", diagnostic: detail, trace };
    }
  }

  private firstFalse(kind: Violation["kind"], claims: readonly Named[], from: State, to: State): Violation | undefined {
    const claim = claims.find(({ expr }) => !this.holds(expr, from, to));
    return claim && { kind, name: claim.name, detail: falseConjunct(claim.expr, this.model.evaluator) };
  }

  private evaluateTemporalAtoms(from: State, to: State): void {
    const { behaviours, temporalProperties } = this.model;
    if (temporalProperties.length === 0) return;
    for (const expr of [...(behaviours?.fairness ?? []), ...temporalProperties.map((claim) => claim.expr)]) {
      this.truths(this.formulaOf(expr), [from, to], 1);
    }
  }

  /** Whether the formula holds at each position of the lasso that returns to `start`. */
  private truths(formula: Temporal, states: readonly State[], start: number): boolean[] {
    if (formula.kind === "fairness") return this.truths(spellOut(formula), states, start);
    if (formula.kind === "atom") {
      return states.map(
        (state, i) => this.holds(formula.expr, state, states[i + 1] ?? states[start]) === formula.holds,
      );
    }
    if ("operands" in formula) {
      const operands = formula.operands.map((operand) => this.truths(operand, states, start));
      return states.map((_, i) => operands[formula.kind === "and" ? "every" : "some"]((truths) => truths[i]));
    }
    const wanted = formula.kind === "eventually";
    const lastWanted = this.truths(formula.operand, states, start).lastIndexOf(wanted);
    return states.map((_, i) => lastWanted >= Math.min(i, start) === wanted);
  }

  private formulaOf(expr: Expr): Temporal {
    const formula = this.formulas.get(expr) ?? temporalFormula(whole(expr), this.model.evaluator);
    this.formulas.set(expr, formula);
    return formula;
  }

  /** Leaves the two states in the evaluator. */
  private holds(expr: Expr, from: State, to: State): boolean {
    const { evaluator } = this.model;
    const predicate = this.compiled.get(expr) ?? evaluator.compilePredicate(expr);
    this.compiled.set(expr, predicate);
    evaluator.current.set(from);
    evaluator.next.set(to);
    return predicate([]);
  }
}
