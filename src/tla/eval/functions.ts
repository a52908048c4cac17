/**
 * Compiles making, changing and applying functions. As in TLC, a function that is given by a formula is evaluated only at the keys that are asked
 * for, so it may be recursive, or have an infinite domain.
 */

import { cached } from "../cached.js";
import { IMPURE, isRecursive } from "../semantics/facts.js";
import { type Expr, type ExprOf, isConnective, reference } from "../semantics/ir.js";
import type { Span } from "../source.js";
import { fail } from "../values/error.js";
import { apply, checkTuple, domainOf, functionOn, locateItem, replaceItem, tupleOf } from "../values/functions.js";
import { heap } from "../values/heap.js";
import { brief } from "../values/inspect.js";
import { product } from "../values/sets.js";
import type { Value } from "../values/value.js";
import { isLazy, lazyComponent } from "./analysis.js";
import { callFunction, inputsOf, isReady, pass, unfoldFully } from "./calls.js";
import { literalOf, type SimpleCode } from "./code.js";
import { type Context, dependenceOf, invoke, withBindings, withValues } from "./context.js";
import { choice, value } from "./expressions.js";
import { bindElement, itemOf, overSet } from "./loops.js";
import { member } from "./membership.js";
import { keysOf, remembered, worthRemembering } from "./memo.js";
import { equality } from "./predicates.js";

/** Binds the names of `[x \in S, y \in T |-> ...]` to the parts of a key. */
function bindKey({ binders }: ExprOf<"binding">, key: SimpleCode, cx: Context): Context {
  if (binders.length === 1) return bindElement(binders[0], key, cx);
  return binders.reduce((inner, binder, i) => bindElement(binder, itemOf(cx, key, i), inner), cx);
}

export function functionValue(expr: ExprOf<"binding">, cx: Context): SimpleCode {
  const { binders, body, span } = expr;
  const sets = binders.map((binder) => value(binder.domain, cx));
  const domain = sets.length === 1 ? sets[0] : invoke(cx, span, product, invoke(cx, span, tupleOf, `[${sets}]`));
  const items = cx.code.constant("[]");
  const eachKey = overSet(domain, binders[0].domain, cx);
  eachKey(cx, (key, inner) => cx.code.line(`${items}.push(${value(body, bindKey(expr, key, inner))});`));
  return invoke(cx, span, functionOn, domain, items);
}

export function exceptValue(expr: ExprOf<"except">, cx: Context): SimpleCode {
  const { code } = cx;
  const change = (target: SimpleCode, depth: number): SimpleCode => {
    if (depth === expr.path.length) return value(expr.value, withValues(cx, [expr.old], [target]));
    const offset = invoke(cx, expr.span, locateItem, target, value(expr.path[depth], cx));
    const result = code.variable(target);
    code.block(`if (${offset} !== 0)`, () => {
      const item = change(code.constant(`${code.use(heap)}[${offset}]`), depth + 1);
      code.line(`${result} = ${code.use(replaceItem)}(${target}, ${offset}, ${item});`);
    });
    return result;
  };
  return change(value(expr.target, cx), 0);
}

/** The names and operands of a record or a set of records, in the order of its domain. */
export function fieldsOf({ args }: ExprOf<"builtin">): { keys: Value[]; operands: Expr[] } {
  const fields = args.flatMap((key, i) =>
    i % 2 === 0 && key.kind === "literal" ? [[key.value, args[i + 1]] as const] : [],
  );
  fields.sort((a, b) => a[0] - b[0]);
  return { keys: fields.map(([key]) => key), operands: fields.map(([, operand]) => operand) };
}

/** A recursive function takes at most this many keys at once, as each number of them is compiled anew. */
const MAX_KEYS = 3;

function isFormula(expr: Expr): expr is ExprOf<"binding"> {
  return expr.kind === "binding" && expr.op === "function";
}

function isBuiltin(expr: Expr, name: string): expr is ExprOf<"builtin"> & { name: typeof name } {
  return expr.kind === "builtin" && expr.name === name;
}

function behindNames(expr: Expr): Expr {
  if (expr.kind === "let") return behindNames(expr.body);
  return expr.kind === "call" && !isRecursive(expr.definition) ? behindNames(expr.definition.body) : expr;
}

/** Whether it pays, or is needed, to look into an expression for one item. */
function isPointwise(target: Expr, cx: Context): boolean {
  const form = behindNames(target);
  if (lazyComponent(form)) return true;
  if (target.kind === "local" && target.local.name === "@" && cx.env.get(target.local)?.kind === "name") return true;
  if (isBuiltin(form, "[]")) return form === target ? isPointwise(form.args[0], cx) : false;
  return isFormula(form.kind === "call" ? form.definition.body : form) || isLazy(target, cx.env);
}

export function application({ args: [target, index], span }: ExprOf<"builtin">, cx: Context): SimpleCode {
  if (!isPointwise(target, cx)) return invoke(cx, span, apply, value(target, cx), value(index, cx));
  return select(target, [value(index, cx)], span, cx);
}

/** `expr[keys[0]][keys[1]]`, and so on. */
function select(expr: Expr, keys: readonly SimpleCode[], span: Span, outer: Context): SimpleCode {
  const applied = (fn: SimpleCode, rest: readonly SimpleCode[]) =>
    rest.reduce((inner, key) => invoke(outer, span, apply, inner, key), fn);
  const isPart =
    isConnective(expr, "if") || expr.kind === "except" || (expr.kind === "local" && expr.local.name === "@");
  if (keys.length === 0 || !(isPointwise(expr, outer) || isPart)) return applied(value(expr, outer), keys);
  const [form, cx] = unfoldFully(expr, outer, "structure");
  const [key, ...rest] = keys;
  if (isFormula(form)) return itemOfFormula(form, keys, span, cx);
  if (isBuiltin(form, "[]")) return select(form.args[0], [value(form.args[1], cx), ...keys], span, cx);
  if (isConnective(form, "if")) return choice(form, cx, (arm) => select(arm, keys, span, cx));
  if (form.kind === "except") return itemOfExcept(byOneKey(form), keys, span, cx);
  if (form.kind === "call" && isRecursive(form.definition) && isFormula(form.definition.body)) {
    return applied(itemOfRecursion(form, keys.slice(0, MAX_KEYS), cx), keys.slice(MAX_KEYS));
  }
  const fields = isBuiltin(form, "[|->]") ? fieldsOf(form) : undefined;
  const field = fields?.operands[fields.keys.indexOf(literalOf(key) ?? Number.NaN)];
  return field ? select(field, rest, span, cx) : applied(value(form, cx), keys);
}

function itemOfFormula(
  form: ExprOf<"binding">,
  [key, ...rest]: readonly SimpleCode[],
  span: Span,
  cx: Context,
): SimpleCode {
  return select(form.body, rest, span, enterAt(form, key, span, cx));
}

/** The context of a formula's body at a key, which must be in its domain. */
function enterAt(form: ExprOf<"binding">, key: SimpleCode, span: Span, cx: Context): Context {
  const { binders } = form;
  if (binders.length > 1) invoke(cx, span, checkTuple, key, `${binders.length}`);
  binders.forEach(({ domain }, i) => {
    const inside = member(binders.length > 1 ? itemOf(cx, key, i) : key, domain, cx);
    cx.code.block(`if (!${inside})`, () => invoke(cx, span, outsideDomain, key));
  });
  return bindKey(form, key, cx);
}

/** The action that `Step[k]` stands for, after `Step[i \in S] == x' = i`. */
export function actionItem(
  { args: [target, key], span }: ExprOf<"builtin">,
  outer: Context,
): [Expr, Context] | undefined {
  const [form, cx] = unfoldFully(target, outer, "action");
  return isFormula(form) ? [form.body, enterAt(form, value(key, outer), span, cx)] : undefined;
}

function outsideDomain(key: Value): never {
  return fail(() => `${brief(key)} is not in the domain of the function.`);
}

/** `![a][b] = e` as `![a] = [@ EXCEPT ![b] = e]`. */
const byOneKey = cached((form: ExprOf<"except">): ExprOf<"except"> => {
  const [key, ...path] = form.path;
  const old = { ...form.old };
  return path.length === 0 ? form : { ...form, path: [key], old, value: { ...form, target: reference(old), path } };
});

function itemOfExcept(form: ExprOf<"except">, keys: readonly SimpleCode[], span: Span, cx: Context): SimpleCode {
  const { code } = cx;
  const result = code.variable(0);
  code.block(`if (${equality(keys[0], value(form.path[0], cx), form, cx)})`, () => {
    const old: Expr = { kind: "builtin", name: "[]", args: [form.target, form.path[0]], span };
    const inner = withBindings(cx, [[form.old, { kind: "name", expr: old, env: cx.env }]]);
    const inside = member(keys[0], { kind: "builtin", name: "DOMAIN", args: [form.target], span }, cx);
    code.block(`if (!${inside})`, () => invoke(cx, span, outsideDomain, keys[0]));
    code.line(`${result} = ${select(form.value, keys.slice(1), span, inner)};`);
  });
  code.block("else", () => code.line(`${result} = ${select(form.target, keys, span, cx)};`));
  return result;
}

function itemOfRecursion(call: ExprOf<"call">, keys: readonly SimpleCode[], cx: Context): SimpleCode {
  const { definition } = call;
  const body = definition.body as ExprOf<"binding">;
  const inputs = pass(call, inputsOf(call, cx, "value"), cx, (local, binding) =>
    isReady(local, binding, definition, cx),
  );
  const { recursion } = cx;
  const known = recursion?.definition === definition && recursion.frame === cx.frame ? recursion.items : "undefined";
  return callFunction(definition, `item ${keys.length}`, inputs, [known, ...keys], cx, (own, [items, ...ownKeys]) => {
    const compute = (at: Context) => itemOfFormula(body, ownKeys, body.span, at);
    const memoKeys = keysOf(body, own)?.concat(ownKeys);
    if (memoKeys && worthRemembering(memoKeys, own)) return remembered(memoKeys, own, compute);
    if (dependenceOf(body, own.env).flags & IMPURE) return compute(own);
    // What the function reads is no key, so its items are kept only until the outermost application ends.
    const { code } = own;
    const key = code.constant(`${code.use(tupleOf)}([${ownKeys}])`);
    code.line(`${items} ??= new Map();`);
    const item = code.variable(`${items}.get(${key})`);
    code.block(`if (${item} === undefined)`, () => {
      const computed = compute({ ...own, recursion: { definition, frame: own.frame, items } });
      code.line(`${items}.set(${key}, ${item} = ${computed});`);
    });
    return item;
  });
}

/** The set that a function is written with, as `DOMAIN fn` without building `fn`. */
export function writtenDomain(fn: Expr, outer: Context): [Expr, Context] | undefined {
  if (!isPointwise(fn, outer)) return undefined;
  const [form, cx] = unfoldFully(fn, outer, "structure");
  if (isBuiltin(form, "[]")) {
    const [target, around] = unfoldFully(form.args[0], cx, "structure");
    return isFormula(target)
      ? writtenDomain(target.body, enterAt(target, value(form.args[1], cx), form.span, around))
      : undefined;
  }
  if (form.kind === "except") return writtenDomain(form.target, cx);
  const formula = form.kind === "call" && form.args.length === 0 ? form.definition.body : form;
  if (!isFormula(formula)) return undefined;
  const domains = formula.binders.map(({ domain }) => domain);
  return [domains.length === 1 ? domains[0] : { kind: "builtin", name: "\\X", args: domains, span: fn.span }, cx];
}

export function domainValue({ args: [fn], span }: ExprOf<"builtin">, cx: Context): SimpleCode {
  const written = writtenDomain(fn, cx);
  return written ? value(...written) : invoke(cx, span, domainOf, value(fn, cx));
}
