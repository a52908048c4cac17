/** Compiles an expression for its value. The result of each function here is an atom that holds it. */
import { InputError } from "../diagnostic.js";
import type { Expr, ExprOf, Variable } from "../semantics/ir.js";
import { EvaluationError, fail } from "../values/error.js";
import { checkSetSize, orderedSet, setOf } from "../values/sets.js";
import { FAILED, FALSE, FIRST_REFERENCE, TRUE } from "../values/value.js";
import { builtinValue } from "./builtins.js";
import { callValue, shouldInline, unfold } from "./calls.js";
import { literal, type SimpleCode } from "./code.js";
import { type Context, invoke, primed } from "./context.js";
import { exceptValue, functionValue } from "./functions.js";
import { localValue, undefinedOperand } from "./locals.js";
import { forEach } from "./loops.js";
import { READ_TOO_SOON } from "./machine.js";
import { memoKeys, remembered } from "./memo.js";
import { predicate, unrememberedPredicate } from "./predicates.js";

export function value(expr: Expr, cx: Context): SimpleCode {
  const keys = memoKeys(expr, cx);
  return keys ? remembered(keys, cx, (inner) => unrememberedValue(expr, inner)) : unrememberedValue(expr, cx);
}

export function booleanOf(condition: SimpleCode, { code }: Context): SimpleCode {
  return code.constant(`${condition} ? ${literal(TRUE)} : ${literal(FALSE)}`);
}

export function unrememberedValue(expr: Expr, cx: Context): SimpleCode {
  switch (expr.kind) {
    case "literal":
      return literal(expr.value);
    case "variable":
      return variableValue(expr, cx);
    case "substituted":
      return substitutedValue(expr, cx);
    case "local":
      return localValue(expr, cx);
    case "call":
    case "let": {
      if (expr.kind === "call" && !shouldInline(expr, cx)) return callValue(expr, cx);
      return value(...(unfold(expr, cx, "value") as [Expr, Context]));
    }
    case "builtin":
      return builtinValue(expr, cx);
    case "except":
      return exceptValue(expr, cx);
    case "binding":
      return bindingValue(expr, cx);
    case "connective":
      if (expr.op === "prime") return value(expr.args[0], enterPrime(expr, cx));
      if (expr.op === "if" || expr.op === "case") return choice(expr, cx, value);
      return booleanOf(unrememberedPredicate(expr, cx, false), cx);
    case "hole":
      return holeValue(expr, cx, false);
    case "unassigned":
      return refuse(new InputError("unassigned-constant", `The constant ${expr.name} has no value.`, expr.span), cx);
    case "unsupported":
      return refuse(unsupported(expr.construct, expr), cx);
    case "operator":
      throw new Error("an operator has no value");
  }
}

export function unsupported(construct: string, { span }: Expr): InputError {
  const hint = "Rewrite the definition, or override it in the cfg.";
  return new InputError("unsupported", `Cannot evaluate ${construct}.`, span, hint);
}

/** Code that refuses the input, if it is ever reached. */
export function refuse(error: InputError, { code }: Context): SimpleCode {
  code.line(`throw ${code.use(error)};`);
  return "0";
}

export function enterPrime(expr: Expr, cx: Context): Context {
  if (cx.frame.primed) refuse(new InputError("level", "This is primed twice.", expr.span), cx);
  return primed(cx);
}

function variableValue({ variable, span }: ExprOf<"variable" | "substituted">, cx: Context): SimpleCode {
  const { code, machine } = cx;
  const atom = code.constant(
    `${code.use(cx.frame.primed ? machine.slots.next : machine.slots.current)}[${variable.index}]`,
  );
  if (!cx.frame.primed) return atom;
  code.block(`if (${atom} < ${literal(FIRST_REFERENCE)})`, () => invoke(cx, span, readTooSoon, code.use(variable)));
  return atom;
}

export function readTooSoon({ name }: Variable): never {
  return fail(() => `The variable ${name} is read here before it is given its value.`, READ_TOO_SOON);
}

function substitutedValue(expr: ExprOf<"substituted">, cx: Context): SimpleCode {
  if (!cx.frame.primed) return value(expr.value, cx);
  const { code, machine } = cx;
  const result = code.variable(0);
  const idle = `${code.use(machine.slots.next)}[${expr.variable.index}] === ${literal(FAILED)}`;
  code.block(`if (${idle})`, () => code.line(`${result} = ${value(expr.value, cx)};`));
  code.block("else", () => code.line(`${result} = ${variableValue(expr, cx)};`));
  return result;
}

/** Emits IF or CASE, with the code of `branch` for each arm. */
export function branches({ args, span }: ExprOf<"connective">, cx: Context, branch: (arm: Expr) => void): void {
  const { code } = cx;
  const done = code.fresh();
  code.block(`${done}:`, () => {
    for (let i = 0; i + 1 < args.length; i += 2) {
      code.block(`if (${predicate(args[i], cx)})`, () => {
        branch(args[i + 1]);
        code.line(`break ${done};`);
      });
    }
    if (args.length % 2 === 1) branch(args[args.length - 1]);
    else invoke(cx, span, noArm);
  });
}

function noArm(): never {
  return fail(() => "No arm of this CASE applies, and it has no OTHER.");
}

/** The result of `compile` for the arm of an IF or CASE that applies. */
export function choice(
  expr: ExprOf<"connective">,
  cx: Context,
  compile: (arm: Expr, cx: Context) => SimpleCode,
): SimpleCode {
  const result = cx.code.variable(0);
  branches(expr, cx, (arm) => cx.code.line(`${result} = ${compile(arm, cx)};`));
  return result;
}

function bindingValue(expr: ExprOf<"binding">, cx: Context): SimpleCode {
  const { code } = cx;
  const { op, binders, body, span } = expr;
  if (op === "forall" || op === "exists") return booleanOf(unrememberedPredicate(expr, cx, false), cx);
  if (op === "function") return functionValue(expr, cx);
  if (op === "choose") {
    const chosen = code.variable(0);
    const found = code.fresh();
    code.block(`${found}:`, () => {
      forEach(
        binders,
        cx,
        (inner, element) => {
          code.line(`if (${predicate(body, inner)}) { ${chosen} = ${element}; break ${found}; }`);
        },
        true,
      );
      invoke(cx, span, nothingToChoose);
    });
    return chosen;
  }
  const items = code.constant("[]");
  const add = (item: SimpleCode) => `${code.use(checkSetSize)}(${items}.push(${item}));`;
  forEach(binders, cx, (inner, element) => {
    code.line(op === "map" ? add(value(body, inner)) : `if (${predicate(body, inner)}) ${add(element)}`);
  });
  return invoke(cx, span, op === "map" ? setOf : orderedSet, items);
}

function nothingToChoose(): never {
  return fail(() => "No element of the set satisfies the condition of this CHOOSE.");
}

/** The arguments of a hole as an array. One that has no value is FAILED, since the hole may not need it. */
export function holeArguments({ args }: ExprOf<"hole">, cx: Context): SimpleCode {
  const { code } = cx;
  const atoms = args.map((arg) => {
    const result = code.variable(literal(FAILED));
    code.block("try", () => code.line(`${result} = ${value(arg, cx)};`));
    code.line(`catch (error) { ${code.use(allowFailedArgument)}(error); }`);
    return result;
  });
  return code.constant(`[${atoms}]`);
}

/** An argument that is only not known yet has not failed. */
function allowFailedArgument(error: unknown): void {
  if (!(error instanceof EvaluationError) || error.code === READ_TOO_SOON) throw error;
}

export function holeValue(hole: ExprOf<"hole">, cx: Context, asGuard: boolean): SimpleCode {
  const { code } = cx;
  if (cx.frame.primed) return refuse(unsupported("a hole under a prime", hole), cx);
  const args = holeArguments(hole, cx);
  const result = code.constant(`${code.use(cx.machine)}.consult(${hole.index}, ${args}, ${asGuard})`);
  code.block(`if (${result} === ${literal(FAILED)})`, () => invoke(cx, hole.span, undefinedOperand));
  return result;
}
