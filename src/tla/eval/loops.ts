/** Loops over the elements of sets, for every construct that binds names. */

import { LimitError } from "../diagnostic.js";
import type { Binder, Expr } from "../semantics/ir.js";
import { enumerate } from "../values/enumeration.js";
import { checkTuple } from "../values/functions.js";
import { heap, OFFSET_MASK } from "../values/heap.js";
import { numberOf } from "../values/scalars.js";
import { sizeToList } from "../values/symbolic.js";
import { MIN_PLAIN_INTEGER } from "../values/value.js";
import { isLazy } from "./analysis.js";
import { literal, type SimpleCode } from "./code.js";
import { type Context, invoke, withValues } from "./context.js";
import { value } from "./expressions.js";

/** Emits a loop, given the code for one element. */
type Loop = (cx: Context, body: (element: SimpleCode, cx: Context) => void) => void;

export function itemOf({ code }: Context, compound: SimpleCode, index: SimpleCode | number): SimpleCode {
  return code.constant(`${code.use(heap)}[(${compound} & ${OFFSET_MASK}) + 1 + ${index}]`);
}

/** A loop over the first `length` items of a compound value. */
export function overItems(compound: SimpleCode, length: SimpleCode): Loop {
  return (cx, body) => {
    const index = cx.code.fresh();
    cx.code.block(`for (let ${index} = 0; ${index} < ${length}; ${index}++)`, () => {
      const element = itemOf(cx, compound, index);
      body(element, { ...cx, varying: [...cx.varying, element] });
    });
  };
}

export function overSet(set: SimpleCode, domain: Expr, cx: Context): Loop {
  return overItems(set, invoke(cx, domain.span, sizeToList, set));
}

/** Evaluates a set for a loop. An interval is counted through and never built. */
function overDomain(domain: Expr, cx: Context, mayEndEarly: boolean): Loop {
  if (mayEndEarly && isLazy(domain, cx.env)) return oneByOne(domain, cx);
  if (domain.kind !== "builtin" || domain.name !== "..") return overSet(value(domain, cx), domain, cx);
  const [low, high] = domain.args.map((bound) => invoke(cx, bound.span, numberOf, value(bound, cx)));
  cx.code.line(`if (${low} < ${literal(MIN_PLAIN_INTEGER)} && ${low} <= ${high}) ${cx.code.use(tooLow)}();`);
  return (inner, body) => {
    const element = inner.code.fresh();
    inner.code.block(`for (let ${element} = ${low}; ${element} <= ${high}; ${element}++)`, () =>
      body(element, { ...inner, varying: [...inner.varying, element] }),
    );
  };
}

function oneByOne(domain: Expr, cx: Context): Loop {
  const set = value(domain, cx);
  return (inner, body) => {
    const element = inner.code.fresh();
    inner.code.block(`for (const ${element} of ${invoke(inner, domain.span, enumerate, set)})`, () =>
      body(element, { ...inner, varying: [...inner.varying, element] }),
    );
  };
}

function tooLow(): never {
  throw new LimitError("set-size", `An interval that starts below ${MIN_PLAIN_INTEGER} cannot be counted through.`);
}

/** The context in which a binder's names stand for an element, or for its components. */
export function bindElement({ locals, tuple, domain }: Binder, element: SimpleCode, cx: Context): Context {
  if (!tuple) return withValues(cx, locals, [element]);
  invoke(cx, domain.span, checkTuple, element, `${locals.length}`);
  const components = locals.map((_, i) => itemOf(cx, element, i));
  const varying = cx.varying.flatMap((atom) => (atom === element ? components : [atom]));
  return withValues({ ...cx, varying }, locals, components);
}

/** Loops over all combinations. As in TLC, the first binder varies fastest; `body` gets its element. A search that
 * `mayEndEarly` can begin on a set that is too large to list. */
export function forEach(
  binders: readonly Binder[],
  cx: Context,
  body: (cx: Context, element: SimpleCode) => void,
  mayEndEarly = false,
): void {
  const loops = binders.map((binder) => overDomain(binder.domain, cx, mayEndEarly));
  const nest = (depth: number, outer: Context): void =>
    loops[depth](outer, (element, inner) => {
      const bound = bindElement(binders[depth], element, inner);
      if (depth === 0) body(bound, element);
      else nest(depth - 1, bound);
    });
  nest(binders.length - 1, cx);
}
