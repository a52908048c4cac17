/** Compiles `x \in S` by the structure of `S`, so that sets such as `[Node -> SUBSET Nat]` are never built. */
import type { Expr, ExprOf } from "../semantics/ir.js";
import type { Span } from "../source.js";
import { domainOf, inDomain } from "../values/functions.js";
import { lengthOf } from "../values/heap.js";
import { numberOf } from "../values/scalars.js";
import { interval, setOf } from "../values/sets.js";
import {
  contains,
  fitsFunction,
  fitsInteger,
  fitsSequence,
  fitsSet,
  hasDomain,
  isSubset,
  sizeToList,
} from "../values/symbolic.js";
import { FALSE, MIN_PLAIN_INTEGER, TRUE } from "../values/value.js";
import { isLazy, sizeOf } from "./analysis.js";
import { unfold } from "./calls.js";
import { literal, type SimpleCode } from "./code.js";
import { type Context, checked, invoke } from "./context.js";
import { booleanOf, choice, value } from "./expressions.js";
import { fieldsOf, writtenDomain } from "./functions.js";
import { bindElement, forEach, itemOf, overItems } from "./loops.js";
import { keysOf, remembered, worthRemembering } from "./memo.js";
import { equality, firstWitness, junction, predicate } from "./predicates.js";

/** Up to this many elements, `x \in {a, b}` is a chain of comparisons. */
const MAX_CHAIN = 6;

export function member(element: SimpleCode, set: Expr, cx: Context, span: Span = set.span): SimpleCode {
  const structural = set.kind === "builtin" ? builtinMember(element, set, cx, span) : undefined;
  if (structural !== undefined) return structural;
  if (isLazy(set, cx.env) || isInterval(set)) {
    const inner = unfold(set, cx, "structure");
    if (inner !== undefined) return member(element, ...inner, span);
    if (set.kind === "connective") return choice(set, cx, (arm) => member(element, arm, cx, span));
    if (set.kind === "binding" && set.op === "filter") {
      const [binder] = set.binders;
      return junction(false, cx, [
        () => member(element, binder.domain, cx, span),
        () => predicate(set.body, bindElement(binder, element, cx)),
      ]);
    }
  }
  return invoke(cx, span, contains, value(set, cx), element);
}

function isInterval(set: Expr): boolean {
  const form = set.kind === "call" ? set.definition.body : set;
  return form.kind === "builtin" && form.name === "..";
}

function builtinMember(element: SimpleCode, set: ExprOf<"builtin">, cx: Context, span: Span): SimpleCode | undefined {
  const { name, args } = set;
  const [a, b] = args;
  const inside = (operand: Expr) => () => member(element, operand, cx, span);
  const test = (operation: unknown, ...rest: SimpleCode[]) => invoke(cx, span, operation, element, ...rest);
  const all = (...parts: (() => SimpleCode)[]) => junction(false, cx, parts);
  switch (name) {
    case "Nat":
      return checked(cx, span, `${element} >= 0 || (${cx.code.use(fitsInteger)}(${element}) && false)`);
    case "BOOLEAN":
      return junction(
        true,
        cx,
        [TRUE, FALSE].map((truth) => () => equality(element, literal(truth), set, cx)),
      );
    case "..": {
      const [low, high] = args.map((bound) => invoke(cx, bound.span, numberOf, value(bound, cx)));
      const between = (n: string) => `${n} >= ${low} && ${n} <= ${high}`;
      const slow = `${low} <= ${high} && ${cx.code.use(fitsInteger)}(${element}) && ${between(`${cx.code.use(numberOf)}(${element})`)}`;
      return checked(cx, span, `${element} >= ${literal(MIN_PLAIN_INTEGER)} ? ${between(element)} : ${slow}`);
    }
    case "{}": {
      if (args.length > MAX_CHAIN) return undefined;
      const items = args.map((arg) => value(arg, cx));
      // All identities come first, so that a set of mixed kinds accepts each of its elements.
      const identical = () => `(${items.map((item) => `${element} === ${item}`).join(" || ") || "false"})`;
      return junction(true, cx, [identical, ...items.map((item) => () => equality(element, item, set, cx))]);
    }
    case "DOMAIN": {
      const written = writtenDomain(a, cx);
      return written ? member(element, ...written, span) : test(inDomain, value(a, cx));
    }
    case "\\cup":
    case "\\cap":
    case "\\": {
      // TLC evaluates both operands, and meets the errors of either.
      const [inA, inB] = args.map((operand) => {
        if (isLazy(operand, cx.env) || isInterval(operand)) return inside(operand);
        const listed = value(operand, cx);
        return () => invoke(cx, span, contains, listed, element);
      });
      return junction(name === "\\cup", cx, [inA, name === "\\" ? () => `(!${inB()})` : inB]);
    }
    case "UNION":
      if (a.kind === "builtin" && a.name === "{}") return junction(true, cx, a.args.map(inside));
      if (a.kind !== "binding" || a.op !== "map") return undefined;
      return firstWitness(true, cx, (found) =>
        forEach(a.binders, cx, (at) => found(member(element, a.body, at, span))),
      );
    case "SUBSET":
      return all(
        () => test(fitsSet),
        () => subset(element, a, cx, span),
      );
    case "Seq":
      return all(
        () => test(fitsSequence),
        () => everyItem(element, test(lengthOf), a, cx, span),
      );
    case "[->]":
      return all(
        () => test(fitsFunction),
        () => test(hasDomain, value(a, cx)),
        () => everyItem(element, test(lengthOf), b, cx, span),
      );
    case "\\X":
    case "[:]": {
      const { keys, operands } = name === "[:]" ? fieldsOf(set) : { keys: undefined, operands: args };
      const domain = keys ? setOf([...keys]) : interval(1, args.length);
      return all(
        () => test(fitsFunction),
        () => `(${test(domainOf)} === ${literal(domain)})`,
        ...operands.map((operand, i) => () => partMember(itemOf(cx, element, i), operand, cx, span)),
      );
    }
    default:
      return undefined;
  }
}

export function subset(part: SimpleCode, whole: Expr, cx: Context, span: Span): SimpleCode {
  if (!isLazy(whole, cx.env) && !isInterval(whole)) return invoke(cx, span, isSubset, part, value(whole, cx));
  return everyItem(part, invoke(cx, span, sizeToList, part), whole, cx, span);
}

function everyItem(compound: SimpleCode, length: SimpleCode, set: Expr, cx: Context, span: Span): SimpleCode {
  const eachItem = overItems(compound, length);
  return firstWitness(false, cx, (test) => eachItem(cx, (item, inner) => test(partMember(item, set, inner, span))));
}

/** Membership of a part of a value. The parts of a new value are mostly old, so the answer is remembered. */
function partMember(part: SimpleCode, set: Expr, cx: Context, span: Span): SimpleCode {
  const keys = isLazy(set, cx.env) && sizeOf(set) > 2 ? keysOf(set, cx)?.concat(part) : undefined;
  if (keys === undefined || !worthRemembering(keys, cx)) return member(part, set, cx, span);
  return `(${remembered(keys, cx, (inner) => booleanOf(member(part, set, inner, span), inner))} === ${literal(TRUE)})`;
}
