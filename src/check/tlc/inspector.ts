/** Evaluates a model's claims on the states that TLC printed, to see for ourselves what is wrong with them. */

import { InputError } from "../../tla/diagnostic.js";
import { formulasOf } from "../../tla/model/formulas.js";
import { holdsOn, lassoOf, violatedProperty } from "../../tla/model/lasso.js";
import type { Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import { falseConjunct } from "../explicit/traces.js";
import { failureOutcome, type Outcome, type State, type Step, type Trace, type Violation } from "../verifier.js";

type Named = { readonly name?: string; readonly expr: Expr };

/** The model's holes must be filled. */
export class Inspector {
  constructor(private readonly model: Model) {}

  /** The first assumption that is false or has no value. */
  assumptions(): Outcome | undefined {
    return this.attempt({ steps: [] }, () => this.firstFalse("assumption", formulasOf(this.model, ["assumption"])));
  }

  /** What is wrong at the end of a trace, the likeliest first: TLC's may stop a step short of the failure. */
  *failures(trace: Trace): Generator<Outcome | undefined> {
    const { model } = this;
    const last = trace.steps.at(-1)?.state;
    if (last === undefined) {
      yield this.assumptions();
      yield this.attempt(trace, () => void (model.behaviours && dynamicsOf(model).initialStates(() => false)));
      yield this.attempt(trace, () => this.firstFalse("postcondition", model.postconditions));
      return;
    }
    yield this.arrival(trace);
    let steps: readonly Step[] = [];
    yield this.attempt(trace, () => {
      steps = dynamicsOf(model).stepsFrom(last);
      return steps.length === 0 && model.checkDeadlock ? { kind: "deadlock" } : undefined;
    });
    for (const step of steps) yield this.arrival({ steps: [...trace.steps, step] });
  }

  /** The first temporal property that a lasso violates, provided that the lasso is fair. A path is taken to stutter. */
  lasso({ steps, loop = { start: steps.length - 1 } }: Trace): Outcome | undefined {
    const states = steps.map(({ state }) => state);
    return this.attempt({ steps, loop }, () => {
      const claim = violatedProperty(this.model, lassoOf(states, loop.start, this.model.evaluator));
      return claim && { kind: "property", name: claim.name };
    });
  }

  /** What is wrong with the last state of a path, or with the step that led to it. */
  private arrival(trace: Trace): Outcome | undefined {
    const { invariants, initialProperties, actionProperties } = this.model;
    const [last, previous] = [-1, -2].map((i) => trace.steps.at(i)?.state);
    return this.attempt(
      trace,
      () =>
        this.firstFalse("invariant", invariants, last) ??
        this.firstFalse("property", previous ? actionProperties : initialProperties, previous ?? last, last),
    );
  }

  private attempt(trace: Trace, find: () => Violation | undefined): Outcome | undefined {
    try {
      const violation = find();
      return violation && { status: "violated", violation, trace };
    } catch (error) {
      // Only a search of our own can answer TLCGet.
      if (error instanceof InputError && error.diagnostic.code === "unsupported") return undefined;
      if (!(error instanceof EvaluationError)) throw error;
      return failureOutcome(this.model.evaluator.explain(error), trace);
    }
  }

  private firstFalse(kind: Violation["kind"], claims: readonly Named[], from: State = [], to = from) {
    const { evaluator } = this.model;
    const claim = claims.find(({ expr }) => !holdsOn(expr, from, to, evaluator));
    return claim && { kind, name: claim.name, detail: falseConjunct(claim.expr, evaluator) };
  }
}
