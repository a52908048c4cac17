/** The sets, tuples and records of TLA+ itself, and the FiniteSets module. */
import type { Expr } from "../../semantics/ir.js";
import { functionOn, tupleOf } from "../../values/functions.js";
import { booleanValue } from "../../values/scalars.js";
import * as sets from "../../values/sets.js";
import { STRING } from "../../values/symbolic.js";
import { isLazy } from "../analysis.js";
import type { Call, Implementations } from "../builtins.js";
import { literal, type SimpleCode } from "../code.js";
import { type Context, invoke } from "../context.js";
import { value } from "../expressions.js";
import { application, domainValue, fieldsOf } from "../functions.js";
import { overSet } from "../loops.js";
import { member } from "../membership.js";

export const Language: Implementations<"Language"> = {
  BOOLEAN: sets.BOOLEAN,
  STRING,
  SUBSET: sets.subsets,
  UNION: sets.unionOfAll,
  DOMAIN: { emit: (call, cx) => domainValue(call, cx) },
  "\\cup": sets.union,
  "\\cap": { emit: intersection },
  "\\": { emit: difference },
  "[->]": sets.functionSet,
  "\\X": { emit: (call, cx) => invoke(cx, call.span, sets.product, tuple(call, cx)) },
  "{}": { emit: set },
  "<<>>": { emit: tuple },
  "[]": { emit: (call, cx) => application(call, cx) },
  "[|->]": { emit: record },
  "[:]": { emit: (call, cx) => invoke(cx, call.span, sets.product, record(call, cx)) },
};

export const FiniteSets: Implementations<"FiniteSets"> = {
  IsFiniteSet: (set) => booleanValue(sets.isFiniteSet(set)),
  Cardinality: sets.cardinality,
};

function arrayOf(operands: readonly Expr[], cx: Context): SimpleCode {
  return `[${operands.map((operand) => value(operand, cx))}]`;
}

function set({ args, span }: Call, cx: Context): SimpleCode {
  return args.length === 0 ? literal(sets.EMPTY_SET) : invoke(cx, span, sets.setOf, arrayOf(args, cx));
}

function tuple({ args, span }: Call, cx: Context): SimpleCode {
  return args.length === 0 ? literal(tupleOf([])) : invoke(cx, span, tupleOf, arrayOf(args, cx));
}

function record(call: Call, cx: Context): SimpleCode {
  const { keys, operands } = fieldsOf(call);
  return invoke(cx, call.span, functionOn, literal(sets.orderedSet(keys)), arrayOf(operands, cx));
}

function intersection(call: Call, cx: Context): SimpleCode {
  const [a, b] = call.args;
  if (isLazy(a, cx.env) === isLazy(b, cx.env))
    return invoke(cx, call.span, sets.intersection, value(a, cx), value(b, cx));
  return isLazy(a, cx.env) ? filtered(b, a, call, cx) : filtered(a, b, call, cx);
}

function difference(call: Call, cx: Context): SimpleCode {
  const [a, b] = call.args;
  if (!isLazy(a, cx.env) && isLazy(b, cx.env)) return filtered(a, b, call, cx);
  return invoke(cx, call.span, sets.difference, value(a, cx), value(b, cx));
}

/** `\cap` or `\`, by asking the lazy operand about each element of the other. */
function filtered(listed: Expr, lazy: Expr, { name, span }: Call, cx: Context): SimpleCode {
  const items = cx.code.constant("[]");
  const eachElement = overSet(value(listed, cx), listed, cx);
  eachElement(cx, (element, inner) => {
    cx.code.line(`if (${name === "\\" ? "!" : ""}${member(element, lazy, inner, span)}) ${items}.push(${element});`);
  });
  return invoke(cx, span, sets.orderedSet, items);
}
