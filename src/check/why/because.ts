/** Says why a behaviour violates a claim. */

import { InputError } from "../../tla/diagnostic.js";
import type { Evaluator } from "../../tla/eval/evaluator.js";
import type { Part } from "../../tla/model/closure.js";
import { close, open, openFully, whole } from "../../tla/model/closure.js";
import { holdsOn, lassoOf, truthOn } from "../../tla/model/lasso.js";
import type { Model } from "../../tla/model/model.js";
import { expansionsOf, temporalFormula } from "../../tla/model/temporal.js";
import { Flag, factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { childrenOf, isConnective, isFairness } from "../../tla/semantics/ir.js";
import { EvaluationError } from "../../tla/values/error.js";
import { FALSE } from "../../tla/values/value.js";
import type { State, Trace, Violation } from "../verifier.js";
import type { Position, Reason } from "./reasons.js";
import { Reasons } from "./reasons.js";

const START: Position = { bindings: {}, depth: 0 };

/** Empty if the violation has no formula, as a deadlock has not, or if that has effects. */
export function reasonsFor({ kind, name }: Violation, { steps, loop }: Trace, model: Model): Reason[] {
  const { evaluator } = model;
  const reasons = new Reasons(evaluator);
  const states = steps.map(({ state }) => state);
  const named = (claims: readonly { name?: string; expr: Expr }[]) =>
    claims
      .filter((it) => it.name === name)
      .map(({ expr }) =>
        expr.kind === "call" && expr.args.length === 0 ? { ...expr, span: expr.definition.span } : expr,
      );
  const [before, last] = [states.at(-2), states.at(-1)];
  const assumptions = model.spec.assumptions.map(({ name, body }) => ({ name, expr: body }));
  const candidates = [
    { exprs: kind === "assumption" ? named(assumptions) : [], from: [], to: [] },
    {
      exprs: last && !loop ? named([...model.invariants, ...(before ? [] : model.initialProperties)]) : [],
      from: last,
      to: last,
    },
    { exprs: before && !loop ? named(model.actionProperties) : [], from: before, to: last },
  ];
  try {
    for (const { exprs, from = [], to = [] } of candidates) {
      const broken = exprs.find((it) => !has(factsOf(it), IMPURE) && !holdsOn(it, from, to, evaluator));
      if (broken) reasons.explain(whole(broken), START, FALSE);
      if (broken) return reasons.all;
    }
    if (loop) {
      const explainer = new LassoReasons(states, loop.start, reasons, evaluator);
      const broken = named(model.temporalProperties).find((it) => !explainer.holds(whole(it), 0));
      if (broken) explainer.explain(whole(broken), 0, START);
    }
  } catch (error) {
    // The verdict stands without the rest of its explanation.
    if (!(error instanceof EvaluationError || error instanceof InputError)) throw error;
  }
  return reasons.all;
}

class LassoReasons {
  private readonly truth: ReturnType<typeof truthOn>;

  constructor(
    private readonly states: readonly State[],
    private readonly start: number,
    private readonly reasons: Reasons,
    private readonly evaluator: Evaluator,
  ) {
    this.truth = truthOn(lassoOf(states, start, evaluator));
  }

  holds(part: Part, position: number): boolean {
    return this.truth(temporalFormula(part, this.evaluator), position);
  }

  /** The part is false from the position on. */
  explain(part: Part, position: number, at: Position): undefined {
    const { reasons, states, start, evaluator } = this;
    const { expr, around } = part;
    evaluator.setStep(states[position], states[position + 1] ?? states[start]);
    if (!has(factsOf(close(part)), Flag.temporal)) return reasons.explain(part, at);
    const opened = open(part);
    if (opened && expr.kind === "call")
      return this.explain(opened, position, reasons.withArguments(expr, around, reasons.add(expr, FALSE, at)));
    if (opened) return this.explain(opened, position, expr.kind === "let" ? reasons.withBound(opened, around, at) : at);
    const operands = childrenOf(expr).map((it): Part => ({ expr: it, around }));
    const isFalse = (it: Part) => !this.holds(it, position);
    const noted = (note?: string) => reasons.add(expr, FALSE, at, note);
    const later = [...states.keys()].slice(Math.min(position, start));
    const from = (first: number) => (first === 0 ? "" : ` from state ${first + 1} on`);
    const last = states.length - 1;
    const inLast = `In state ${last + 1}:`;

    if (expr.kind === "binding" && expr.op === "forall") {
      const instance = expansionsOf(part, evaluator).find(isFalse) as Part;
      this.explain(instance, position, reasons.withBound(instance, around, noted()));
    } else if (isConnective(expr, "and")) {
      this.explain(operands.find(isFalse) as Part, position, at);
    } else if (isConnective(expr, "implies")) {
      this.explain(operands[1], position, noted());
    } else if (isConnective(expr, "always")) {
      const formula = temporalFormula(operands[0], evaluator);
      const first = later.find((it) => !this.truth(formula, it)) as number;
      this.explain(operands[0], first, noted(formula.kind === "atom" ? `It fails in state ${first + 1}:` : undefined));
    } else if (isConnective(expr, "eventually")) {
      const isStable = isConnective(openFully(operands[0]).expr, "always");
      const note = isStable ? "It fails again and again in the loop." : `It never happens${from(position)}. ${inLast}`;
      this.explain(operands[0], isStable ? start : last, noted(note));
    } else if (isConnective(expr, "leadsTo")) {
      const [cause, effect] = operands.map((it) => temporalFormula(it, evaluator));
      const first = later.find(
        (it) => this.truth(cause, it) && !this.truth({ kind: "eventually", operand: effect }, it),
      ) as number;
      this.explain(
        operands[1],
        last,
        noted(`The left side holds in state ${first + 1}, and the right side never follows. ${inLast}`),
      );
    } else if (isFairness(expr)) {
      noted("The loop enables this action, and never takes it.");
    } else {
      const within = noted();
      if (isConnective(expr, "or")) for (const operand of operands) this.explain(operand, position, within);
    }
  }
}
