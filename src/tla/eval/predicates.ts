/** Compiles an expression for its truth. The result of each function here is a JavaScript condition. */

import { InputError } from "../diagnostic.js";
import type { Binder, Expr, ExprOf } from "../semantics/ir.js";
import { isModelValue, isString } from "../values/names.js";
import { equal, typeTagOf } from "../values/order.js";
import { truthOf } from "../values/scalars.js";
import { FALSE, FIRST_STRING, MIN_PLAIN_INTEGER, TRUE } from "../values/value.js";
import { composed, enabled } from "./actions.js";
import { builtinCondition } from "./builtins.js";
import { callValue, shouldInline, unfold, unfoldFully } from "./calls.js";
import { literal, literalOf, type SimpleCode } from "./code.js";
import { type Context, checked, invoke } from "./context.js";
import { booleanOf, choice, enterPrime, holeValue, refuse, unrememberedValue, value } from "./expressions.js";
import { forEach } from "./loops.js";
import { member, subset } from "./membership.js";
import { memoKeys, remembered } from "./memo.js";

/**
 * `asGuard` is for a conjunct of an action. There TLC takes each disjunct, and each witness of `\E`, for a way to go
 * on, so it evaluates them all and meets their errors, until every variable is assigned.
 */
export function predicate(expr: Expr, cx: Context, asGuard = false): SimpleCode {
  const keys = memoKeys(expr, cx);
  if (keys === undefined) return unrememberedPredicate(expr, cx, asGuard);
  const result = remembered(keys, cx, (inner) => booleanOf(unrememberedPredicate(expr, inner, asGuard), inner));
  return `(${result} === ${literal(TRUE)})`;
}

export function unrememberedPredicate(expr: Expr, cx: Context, asGuard: boolean): SimpleCode {
  switch (expr.kind) {
    case "connective":
      return connective(expr, cx, asGuard);
    case "binding":
      if (expr.op === "forall" || expr.op === "exists") return quantifier(expr, cx, asGuard);
      break;
    case "call":
    case "let":
      if (expr.kind === "call" && !shouldInline(expr, cx)) return truth(callValue(expr, cx, asGuard), expr, cx);
      return predicate(...(unfold(expr, cx, "value") as [Expr, Context]), asGuard);
    case "hole":
      return truth(holeValue(expr, cx, asGuard), expr, cx);
    case "builtin": {
      const condition = builtinCondition(expr, cx);
      if (condition !== undefined) return condition;
    }
  }
  return truth(unrememberedValue(expr, cx), expr, cx);
}

function truth(atom: SimpleCode, { span }: Expr, cx: Context): SimpleCode {
  const holds = `(${atom} === ${literal(TRUE)})`;
  cx.code.block(`if (!${holds} && ${atom} !== ${literal(FALSE)})`, () => invoke(cx, span, truthOf, atom));
  return holds;
}

/** Emits code that hands each of its conditions to `test`. */
type Tests = (test: (condition: SimpleCode) => void) => void;

/** Emits tests of which the first that comes out as `decisive` ends the evaluation and gives the result. */
function shortCircuit(decisive: boolean, { code, machine }: Context, tests: Tests, exhaustive = false): SimpleCode {
  const result = code.variable(!decisive);
  const done = code.fresh();
  const leave = exhaustive ? `if (${code.use(machine)}.allAssigned()) break ${done};` : `break ${done};`;
  code.block(`${done}:`, () =>
    tests((condition) => code.line(`if (${decisive ? "" : "!"}${condition}) { ${result} = ${decisive}; ${leave} }`)),
  );
  return result;
}

/** `shortCircuit` over elements whose order a permutation of model values can change; see `looksPastWitnesses`. */
export function firstWitness(decisive: boolean, cx: Context, tests: Tests, exhaustive = false): SimpleCode {
  const { code } = cx;
  const machine = code.use(cx.machine);
  const result = code.variable(!decisive);
  const done = code.fresh();
  const isSettled = exhaustive ? ` && ${machine}.allAssigned()` : "";
  const leave = `if (!${machine}.looksPastWitnesses${isSettled}) break ${done};`;
  code.block(`${done}: try`, () =>
    tests((condition) => code.line(`if (${decisive ? "" : "!"}${condition}) { ${result} = ${decisive}; ${leave} }`)),
  );
  code.block("catch (error)", () =>
    code.line(`if (${result} === ${decisive}${isSettled}) ${machine}.noteHiddenFailure(); else throw error;`),
  );
  return result;
}

/** Whether all binders range over intervals, whose order no permutation of model values changes. */
export function isCounted(binders: readonly Binder[]): boolean {
  return binders.every(({ domain }) => domain.kind === "builtin" && domain.name === "..");
}

function quantifier({ op, binders, body }: ExprOf<"binding">, cx: Context, asGuard: boolean): SimpleCode {
  const some = op === "exists";
  const tests: Tests = (test) => forEach(binders, cx, (at) => test(predicate(body, at, asGuard)), some && !asGuard);
  return (isCounted(binders) ? shortCircuit : firstWitness)(some, cx, tests, some && asGuard);
}

/** The conjunction (`decisive` false) or the disjunction of conditions, each compiled where it is needed. */
export function junction(
  decisive: boolean,
  cx: Context,
  parts: readonly (() => SimpleCode)[],
  exhaustive = false,
): SimpleCode {
  const tests: Tests = (test) => {
    for (const part of parts) test(part());
  };
  return shortCircuit(decisive, cx, tests, exhaustive);
}

function connective(expr: ExprOf<"connective">, cx: Context, asGuard: boolean): SimpleCode {
  const { op, args } = expr;
  const [a, b] = args;
  switch (op) {
    case "and":
    case "or": {
      const parts = args.map((arg) => () => predicate(arg, cx, asGuard));
      return junction(op === "or", cx, parts, op === "or" && asGuard);
    }
    case "not":
      return `(!${predicate(a, cx)})`;
    case "implies":
      return junction(true, cx, [() => `(!${predicate(a, cx)})`, () => predicate(b, cx, asGuard)]);
    case "equivalent":
      return `(${predicate(a, cx)} === ${predicate(b, cx)})`;
    case "if":
    case "case":
      return choice(expr, cx, (arm) => predicate(arm, cx, asGuard));
    case "equal":
      return equality(value(a, cx), value(b, cx), expr, cx);
    case "in":
      return member(value(a, cx), b, cx, expr.span);
    case "subseteq":
      if (isPowerSet(a) && isPowerSet(b)) return subset(value(a.args[0], cx), b.args[0], cx, expr.span);
      return subset(value(a, cx), b, cx, expr.span);
    case "prime":
      return predicate(a, enterPrime(expr, cx));
    case "unchanged":
      return unchanged(a, cx);
    case "box":
      return junction(true, cx, [() => unchanged(b, cx), () => predicate(a, cx)]);
    case "angle":
      return junction(false, cx, [() => `(!${unchanged(b, cx)})`, () => predicate(a, cx)]);
    case "enabled":
      return enabled(expr, cx);
    case "compose":
      return composed(expr, cx);
    default:
      return refuse(new InputError("level", "A temporal formula has no value in a state or a step.", expr.span), cx);
  }
}

function isPowerSet(set: Expr): set is ExprOf<"builtin"> {
  return set.kind === "builtin" && set.name === "SUBSET";
}

/** `a = b`. Different codes are different values; what remains is to fail if the two cannot be compared. */
export function equality(a: SimpleCode, b: SimpleCode, { span }: Expr, cx: Context): SimpleCode {
  const [known, other] = literalOf(a) === undefined ? [literalOf(b), a] : [literalOf(a), b];
  if (known !== undefined && isModelValue(known) && typeTagOf(known) === undefined) return `(${a} === ${b})`;
  const low = literal(MIN_PLAIN_INTEGER);
  const doubtful =
    known !== undefined && isString(known)
      ? `${other} < ${literal(FIRST_STRING)} || ${other} >= ${low}`
      : `${a} < ${low} || ${b} < ${low}`;
  return checked(cx, span, `${a} === ${b} || ((${doubtful}) && ${cx.code.use(equal)}(${a}, ${b}))`);
}

/** The parts of a subscript such as `<<x, vars>>`, so that no tuple has to be built. */
export function componentsOf(subscript: Expr, cx: Context): [Expr, Context][] {
  const [form, inner] = unfoldFully(subscript, cx, "action");
  const isTuple = form.kind === "builtin" && form.name === "<<>>";
  return isTuple ? form.args.flatMap((arg) => componentsOf(arg, inner)) : [[form, inner]];
}

export function unchanged(subscript: Expr, cx: Context): SimpleCode {
  const same = ([part, inner]: [Expr, Context]) =>
    `(${value(part, enterPrime(part, inner))} === ${value(part, inner)})`;
  const parts = componentsOf(subscript, cx).map((component) => () => same(component));
  return junction(false, cx, parts);
}
