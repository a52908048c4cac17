/** Compiles making and changing functions. */
import type { ExprOf } from "../semantics/ir.js";
import { functionOn, locateItem, replaceItem, tupleOf } from "../values/functions.js";
import { heap } from "../values/heap.js";
import { product } from "../values/sets.js";
import type { Atom } from "./code.js";
import { type Context, invoke, withValues } from "./context.js";
import { value } from "./expressions.js";
import { bindElement, itemOf, overSet } from "./loops.js";

/** Binds the names of `[x \in S, y \in T |-> ...]` to the parts of a key. */
export function bindKey({ binders }: ExprOf<"binding">, key: Atom, cx: Context): Context {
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
