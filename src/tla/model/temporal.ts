/** Temporal formulas, as Boolean and temporal combinations of predicates on states and steps. */

import { InputError } from "../diagnostic.js";
import { type Evaluator, NO_ARGUMENTS, orFailed } from "../eval/evaluator.js";
import { Flag, factsOf, has, isStateless } from "../semantics/facts.js";
import { connective, type Expr, type ExprOf } from "../semantics/ir.js";
import { EvaluationError } from "../values/error.js";
import { elementsOf } from "../values/sets.js";
import { FAILED, FALSE, TRUE, type Value } from "../values/value.js";
import { close, openFully, type Part, type Surroundings, valuesBound } from "./closure.js";
import { Level, levelOf, requireLevel, unsubscripted } from "./levels.js";

/** In negation normal form, with constants folded. An empty `and` is TRUE and an empty `or` is FALSE. */
export type Temporal =
  /** A state predicate, or an action, which is about the step that leaves the state. */
  | { readonly kind: "atom"; readonly expr: Expr; readonly holds: boolean }
  | { readonly kind: "and" | "or"; readonly operands: readonly Temporal[] }
  | { readonly kind: "always" | "eventually"; readonly operand: Temporal }
  | Fairness;

/** `WF_v(A)` or `SF_v(A)`. */
export interface Fairness {
  readonly kind: "fairness";
  readonly strong: boolean;
  readonly action: Expr;
  readonly subscript: Expr;
  /** `<<A>>_v` and `ENABLED <<A>>_v`. */
  readonly taken: Expr;
  readonly enabled: Expr;
}

/** The same condition, spelled out with `[]` and `<>`. */
export function spellOut({ strong, taken, enabled }: Fairness): Temporal {
  const disabled: Temporal = { kind: "atom", expr: enabled, holds: false };
  const excused = strong ? eventually(always(disabled)) : always(eventually(disabled));
  return { kind: "or", operands: [excused, always(eventually({ kind: "atom", expr: taken, holds: true }))] };
}

function always(operand: Temporal): Temporal {
  return truthOf(operand) === undefined ? { kind: "always", operand } : operand;
}

function eventually(operand: Temporal): Temporal {
  return truthOf(operand) === undefined ? { kind: "eventually", operand } : operand;
}

/** The conjunction or disjunction of some formulas, without the constants among them. */
function junction(kind: "and" | "or", formulas: readonly Temporal[]): Temporal {
  const operands = formulas.filter((operand) => truthOf(operand) !== (kind === "and"));
  const decisive = operands.find((operand) => truthOf(operand) !== undefined);
  return decisive ?? (operands.length === 1 ? operands[0] : { kind, operands });
}

/** The value of a formula that is the same on every behaviour, as `FALSE ~> P` is. */
export function truthOf(formula: Temporal): boolean | undefined {
  return "operands" in formula && formula.operands.length === 0 ? formula.kind === "and" : undefined;
}

/** The value of an expression that depends on no state, hole or name around it, or else FAILED. */
export function valueIfConstant(expr: Expr, evaluator: Evaluator): Value {
  const facts = factsOf(expr);
  const isConstant = isStateless(facts) && facts.flags === 0 && facts.locals.size === 0;
  return isConstant ? orFailed(evaluator.compile(expr), NO_ARGUMENTS) : FAILED;
}

const DUAL = { and: "or", or: "and", always: "eventually", eventually: "always" } as const;

export function negate(formula: Temporal): Temporal {
  if (formula.kind === "atom") return { ...formula, holds: !formula.holds };
  if (formula.kind === "fairness") return negate(spellOut(formula));
  if ("operand" in formula) return { kind: DUAL[formula.kind], operand: negate(formula.operand) };
  return { kind: DUAL[formula.kind], operands: formula.operands.map(negate) };
}

/** The operands of nested conjunctions, or of nested disjunctions. */
export function flatten(kind: "and" | "or", formula: Temporal): Temporal[] {
  return formula.kind === kind ? formula.operands.flatMap((operand) => flatten(kind, operand)) : [formula];
}

/** The body of a quantifier, once for each choice of its names. The domains must be constant. */
export function expansionsOf({ expr, around }: Part, evaluator: Evaluator): Part[] {
  const { binders, body, span } = expr as ExprOf<"binding">;
  let choices: Surroundings[] = [around];
  for (const binder of binders) {
    const domain = requireLevel(
      close({ expr: binder.domain, around }),
      Level.constant,
      "The set of a temporal quantifier",
    );
    const set = evaluator.evaluate(domain);
    try {
      const bindings = elementsOf(set).map((element) =>
        valuesBound(binder, element).map((value, i) => ({
          local: binder.locals[i],
          value: { kind: "literal", value, span } as const,
        })),
      );
      choices = choices.flatMap((outer) => bindings.map((inner) => [...outer, ...inner]));
    } catch (error) {
      throw error instanceof EvaluationError ? new InputError(error.code, error.describe(), domain.span) : error;
    }
  }
  return choices.map((inner) => ({ expr: body, around: inner }));
}

/** The most names that are bound around a recursive call in a temporal formula. */
const MAX_UNROLLED = 200;

export function temporalFormula(part: Part, evaluator: Evaluator): Temporal {
  const closed = close(part);
  if (!has(factsOf(closed), Flag.temporal)) {
    const value = valueIfConstant(closed, evaluator);
    if (value === TRUE || value === FALSE) return junction(value === TRUE ? "and" : "or", []);
    return { kind: "atom", expr: closed, holds: true };
  }
  const opened = openFully(part);
  const { expr, around } = opened;
  if (expr.kind === "binding" && (expr.op === "forall" || expr.op === "exists")) {
    const operands = expansionsOf(opened, evaluator).map((instance) => temporalFormula(instance, evaluator));
    return junction(expr.op === "forall" ? "and" : "or", operands);
  }
  if (expr.kind === "call" && around.length < MAX_UNROLLED && expr.args.length > 0) {
    const { params, body } = expr.definition;
    // Each argument is evaluated if it can be, or else it would grow with every round.
    const args = expr.args.map((arg, i) => {
      const value = arg.kind === "operator" ? FAILED : valueIfConstant(close({ expr: arg, around }), evaluator);
      return {
        local: params[i],
        value: value === FAILED ? arg : ({ kind: "literal", value, span: arg.span } as const),
      };
    });
    return temporalFormula({ expr: body, around: [...around, ...args] }, evaluator);
  }
  const formula = expr.kind === "connective" ? connectiveFormula(expr, around, evaluator) : undefined;
  if (formula !== undefined) return formula;
  const construct =
    expr.kind === "call" ? `a recursion of ${expr.definition.name} that the constants do not end` : "this construct";
  throw new InputError("unsupported", `Not supported in a temporal formula: ${construct}.`, expr.span);
}

function connectiveFormula(
  expr: ExprOf<"connective">,
  around: Surroundings,
  evaluator: Evaluator,
): Temporal | undefined {
  const { op, args, span } = expr;
  const at = (i: number) => temporalFormula({ expr: args[i], around }, evaluator);
  const implies = (a: Temporal, b: Temporal): Temporal => junction("or", [negate(a), b]);
  switch (op) {
    case "and":
    case "or": {
      // What follows a constant that decides is left alone, as it may be a recursion without end.
      const operands: Temporal[] = [];
      while (operands.length < args.length && !operands.some((it) => truthOf(it) === (op === "or")))
        operands.push(at(operands.length));
      return junction(op, operands);
    }
    case "not":
      return negate(at(0));
    case "implies": {
      const premise = at(0);
      return truthOf(premise) === false ? negate(premise) : implies(premise, at(1));
    }
    case "equivalent": {
      const [a, b] = [at(0), at(1)];
      return junction("and", [implies(a, b), implies(b, a)]);
    }
    case "if": {
      const condition = at(0);
      if (truthOf(condition) !== undefined) return at(truthOf(condition) ? 1 : 2);
      return junction("and", [implies(condition, at(1)), implies(negate(condition), at(2))]);
    }
    case "always":
    case "eventually":
      return (op === "always" ? always : eventually)(stutteringSafe(op, at(0), { expr: args[0], around }));
    case "leadsTo": {
      const [a, b] = [0, 1].map((i) => stutteringSafe(op, at(i), { expr: args[i], around }));
      return always(implies(a, eventually(b)));
    }
    case "weakFairness":
    case "strongFairness": {
      const [action, subscript] = args.map((arg) => close({ expr: arg, around }));
      requireLevel(action, Level.action, "The action of a fairness condition");
      const taken = connective("angle", [action, subscript], span);
      const enabled: Expr = { ...expr, op: "enabled", args: [taken] };
      return { kind: "fairness", strong: op === "strongFairness", action, subscript, taken, enabled };
    }
    default:
      return undefined;
  }
}

/** TLA+ allows an action after `[]` only as `[A]_v`, and after `<>` only as `<<A>>_v`. */
function stutteringSafe(op: string, operand: Temporal, part: Part): Temporal {
  if (operand.kind !== "atom" || levelOf(operand.expr) !== Level.action) return operand;
  const { expr } = openFully(part);
  if (expr.kind === "connective" && expr.op === (op === "always" ? "box" : op === "eventually" && "angle"))
    return operand;
  throw unsubscripted(part.expr.span);
}
