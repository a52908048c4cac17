/** What a counterexample to each temporal property has to satisfy. */
import { cached } from "../../tla/cached.js";
import { whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { type Fairness, flatten, negate, spellOut, type Temporal, temporalFormula } from "../../tla/model/temporal.js";
import type { Expr } from "../../tla/semantics/ir.js";

export interface Goal {
  /** The property that a fair behaviour violates if it satisfies `formula`. */
  readonly name: string;
  readonly formula: Temporal;
}

export interface Goals {
  /** The WF and SF conjuncts of the specification. */
  readonly fairness: readonly Fairness[];
  /** Its other temporal conjuncts. */
  readonly assumed: readonly Temporal[];
  readonly goals: readonly Goal[];
}

/** Only `fairness` holds formulas of kind "fairness". */
export const goalsOf = cached((model: Model): Goals => {
  const formula = (expr: Expr) => temporalFormula(whole(expr), model.evaluator);
  const needed = model.temporalProperties.length > 0 ? (model.behaviours?.fairness ?? []) : [];
  const conjuncts = needed.flatMap((expr) => flatten("and", formula(expr)));
  return {
    fairness: conjuncts.filter((conjunct) => conjunct.kind === "fairness"),
    assumed: conjuncts.filter((conjunct) => conjunct.kind !== "fairness").map(plain),
    goals: model.temporalProperties.flatMap(({ name, expr }) =>
      alternatives(plain(negate(formula(expr)))).map((alternative) => ({ name, formula: alternative })),
    ),
  };
});

function plain(formula: Temporal): Temporal {
  if (formula.kind === "fairness") return spellOut(formula);
  if (formula.kind === "atom") return formula;
  if ("operand" in formula) return { ...formula, operand: plain(formula.operand) };
  return { ...formula, operands: formula.operands.map(plain) };
}

/** Splits disjunctions, also under `<>`: several small searches cost less than one with a large tableau. */
function alternatives(formula: Temporal): Temporal[] {
  if (formula.kind !== "eventually") return formula.kind === "or" ? formula.operands.flatMap(alternatives) : [formula];
  return alternatives(formula.operand).map((operand) => ({ kind: "eventually", operand }));
}

export function atomsIn(formula: Temporal): Expr[] {
  if (formula.kind === "atom") return [formula.expr];
  if (formula.kind === "fairness") return [formula.taken];
  return "operand" in formula ? atomsIn(formula.operand) : formula.operands.flatMap(atomsIn);
}

export function atomsOf({ fairness, assumed, goals }: Goals): Expr[] {
  return [...fairness, ...assumed, ...goals.map((goal) => goal.formula)].flatMap(atomsIn);
}
