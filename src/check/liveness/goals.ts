/** What a counterexample to each temporal property has to satisfy. */
import { cached } from "../../tla/cached.js";
import { temporalFormulasOf } from "../../tla/model/lasso.js";
import { Level, levelOf } from "../../tla/model/levels.js";
import type { Model } from "../../tla/model/model.js";
import { type Fairness, flatten, negate, spellOut, type Temporal } from "../../tla/model/temporal.js";
import type { Expr } from "../../tla/semantics/ir.js";

/** Splitting a goal doubles the searches, and each condition left to the tableau doubles its nodes. So two are left. */
const MAX_SPELLED_OUT = 2;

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
  const { fairness, properties } = temporalFormulasOf(model);
  const conjuncts = fairness.flatMap((formula) => flatten("and", formula));
  return {
    fairness: conjuncts.filter((conjunct) => conjunct.kind === "fairness"),
    assumed: conjuncts.filter((conjunct) => conjunct.kind !== "fairness").map(plain),
    goals: properties.flatMap(({ claim: { name }, formula }) =>
      alternatives(plain(negate(formula))).map((alternative) => ({ name, formula: alternative })),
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
  if (formula.kind === "or") return formula.operands.flatMap(alternatives);
  if (formula.kind === "eventually") return alternatives(formula.operand).map(eventuallyHoisted);
  // In `(FairA \/ FairB) => P`, the conditions of each premise become conjuncts of a goal of their own.
  const conjuncts = flatten("and", formula);
  const hasConditions = (operand: Temporal) => flatten("and", operand).filter(streettPair).length > MAX_SPELLED_OUT;
  const choice = conjuncts.find((conjunct) => conjunct.kind === "or" && flatten("or", conjunct).some(hasConditions));
  if (choice === undefined) return [formula];
  return flatten("or", choice).flatMap((chosen) =>
    alternatives({ kind: "and", operands: conjuncts.map((conjunct) => (conjunct === choice ? chosen : conjunct)) }),
  );
}

/** `<>(WF_v(A) /\ F)` is `WF_v(A) /\ <>F`, as no prefix of a behaviour matters to fairness. */
function eventuallyHoisted(operand: Temporal): Temporal {
  const conjuncts = flatten("and", operand);
  const conditions = conjuncts.filter(streettPair);
  if (conditions.length === 0) return { kind: "eventually", operand };
  const rest: Temporal = { kind: "and", operands: conjuncts.filter((conjunct) => !conditions.includes(conjunct)) };
  return { kind: "and", operands: [...conditions, { kind: "eventually", operand: rest }] };
}

/** A cycle satisfies it if `excuse` holds in all its states, or `grant` somewhere on it. */
export interface StreettPair {
  readonly excuse: Temporal;
  readonly grant: Temporal;
}

/**
 * Reads `<>[]E \/ []<>G1 \/ []<>G2 ...`, which is what WF and SF are, as one condition on cycles. A tableau would have to
 * guess a disjunct for each such formula, and so double with every one.
 */
export function streettPair(formula: Temporal): StreettPair | undefined {
  const disjuncts = flatten("or", formula);
  const under = (outer: Temporal["kind"], inner: Temporal["kind"]) =>
    disjuncts.flatMap((it) => {
      const operand = it.kind === outer && "operand" in it ? it.operand : undefined;
      return operand?.kind === inner && "operand" in operand && isPropositional(operand.operand) ? operand.operand : [];
    });
  const [excuses, grants] = [under("eventually", "always"), under("always", "eventually")];
  if (disjuncts.length < 2 || excuses.length > 1 || excuses.length + grants.length < disjuncts.length) return undefined;
  if (excuses.flatMap(atomsIn).some((atom) => levelOf(atom) === Level.action)) return undefined;
  return { excuse: { kind: "or", operands: excuses }, grant: { kind: "or", operands: grants } };
}

export function isPropositional(formula: Temporal): boolean {
  return formula.kind === "atom" || ("operands" in formula && formula.operands.every(isPropositional));
}

export function atomsIn(formula: Temporal): Expr[] {
  if (formula.kind === "atom") return [formula.expr];
  if (formula.kind === "fairness") return [formula.taken];
  return "operand" in formula ? atomsIn(formula.operand) : formula.operands.flatMap(atomsIn);
}

export function atomsOf({ fairness, assumed, goals }: Goals): Expr[] {
  return [...fairness, ...assumed, ...goals.map((goal) => goal.formula)].flatMap(atomsIn);
}
