/** Compiles making, applying and changing functions. */
import { IMPURE, isRecursive } from "../semantics/facts.js";
import type { Expr, ExprOf } from "../semantics/ir.js";
import type { Span } from "../source.js";
import { fail } from "../values/error.js";
import { apply, checkTuple, functionOn, locateItem, replaceItem, tupleOf } from "../values/functions.js";
import { heap } from "../values/heap.js";
import { brief } from "../values/inspect.js";
import { product } from "../values/sets.js";
import type { Value } from "../values/value.js";
import { callFunction, inputsOf, isReady, pass, unfoldFully } from "./calls.js";
import type { Atom } from "./code.js";
import { type Context, dependenceOf, invoke, withValues } from "./context.js";
import { value } from "./expressions.js";
import { bindElement, itemOf, overSet } from "./loops.js";
import { member } from "./membership.js";
import { keysOf, remembered, worthRemembering } from "./memo.js";
import { isVast } from "./usage.js";

function isFunctionForm(expr: Expr): expr is ExprOf<"binding"> {
  return expr.kind === "binding" && expr.op === "function";
}

/** Binds the names of `[x \in S, y \in T |-> ...]` to the parts of a key. */
function bindKey({ binders }: ExprOf<"binding">, key: Atom, cx: Context): Context {
  if (binders.length === 1) return bindElement(binders[0], key, cx);
  return binders.reduce((inner, binder, i) => bindElement(binder, itemOf(cx, key, i), inner), cx);
}

export function functionValue(expr: ExprOf<"binding">, cx: Context): Atom {
  const { binders, body, span } = expr;
  const sets = binders.map((binder) => value(binder.domain, cx));
  const domain = sets.length === 1 ? sets[0] : invoke(cx, span, product, invoke(cx, span, tupleOf, `[${sets}]`));
  const items = cx.code.constant("[]");
  const eachKey = overSet(domain, binders[0].domain, cx);
  eachKey(cx, (key, inner) => cx.code.line(`${items}.push(${value(body, bindKey(expr, key, inner))});`));
  return invoke(cx, span, functionOn, domain, items);
}

/** `target[key]`. As in TLC, a function that is defined by a formula is evaluated only at that key. */
export function application({ args: [target, index], span }: ExprOf<"builtin">, cx: Context): Atom {
  if (!isPointwise(target, cx)) return invoke(cx, span, apply, value(target, cx), value(index, cx));
  const key = value(index, cx);
  const [form, inner] = unfoldFully(target, cx, "structure");
  if (isFunctionForm(form)) return itemAtKey(form, inner, key, span);
  if (form.kind !== "call" || !isRecursive(form.definition) || !isFunctionForm(form.definition.body)) {
    return invoke(cx, span, apply, value(form, inner), key);
  }
  const { definition } = form;
  const body = definition.body as ExprOf<"binding">;
  const inputs = pass(form, inputsOf(form, inner, "value"), inner, (local, binding) =>
    isReady(local, binding, definition, inner),
  );
  const { recursion } = inner;
  const nested = recursion?.definition === definition && recursion.frame === inner.frame;
  return callFunction(
    definition,
    "item",
    inputs,
    [key, nested ? recursion.items : "undefined"],
    inner,
    (own, [ownKey, items]) => {
      const compute = (at: Context) => itemAtKey(body, at, ownKey, body.span);
      const keys = keysOf(body, own)?.concat(ownKey);
      if (keys && worthRemembering(keys, own)) return remembered(keys, own, compute);
      if (dependenceOf(body, own.env).flags & IMPURE) return compute(own);
      // What the function reads is no key, so its items are kept only until the outermost application ends.
      const { code } = own;
      code.line(`${items} ??= new Map();`);
      const item = code.variable(`${items}.get(${ownKey})`);
      code.block(`if (${item} === undefined)`, () => {
        const computed = compute({ ...own, recursion: { definition, frame: own.frame, items } });
        code.line(`${items}.set(${ownKey}, ${item} = ${computed});`);
      });
      return item;
    },
  );
}

/** Whether `target` is, behind names, a function given by a formula. */
function isPointwise(target: Expr, cx: Context): boolean {
  let form = target;
  while (form.kind === "let" || (form.kind === "call" && !isRecursive(form.definition))) {
    form = form.kind === "let" ? form.body : form.definition.body;
  }
  if (form.kind === "local") return isVast(target, cx.env);
  if (form.kind === "call") return isFunctionForm(form.definition.body);
  return isFunctionForm(form);
}

function itemAtKey(form: ExprOf<"binding">, cx: Context, key: Atom, span: Span): Atom {
  const { binders } = form;
  if (binders.length > 1) invoke(cx, span, checkTuple, key, `${binders.length}`);
  binders.forEach(({ domain }, i) => {
    const inside = member(binders.length > 1 ? itemOf(cx, key, i) : key, domain, cx);
    cx.code.block(`if (!${inside})`, () => invoke(cx, span, outsideDomain, key));
  });
  return value(form.body, bindKey(form, key, cx));
}

function outsideDomain(key: Value): never {
  return fail(() => `${brief(key)} is not in the domain of the function.`);
}

export function exceptValue(expr: ExprOf<"except">, cx: Context): Atom {
  const { code } = cx;
  const change = (target: Atom, depth: number): Atom => {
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
