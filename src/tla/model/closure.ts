/** Taking a formula apart across its definitions, while each part keeps what its names mean. */

import { canUnfold, factsOf } from "../semantics/facts.js";
import type { ExprOf } from "../semantics/ir.js";
import { type Binder, type Expr, isConnective, type Local, reference } from "../semantics/ir.js";
import { checkTuple } from "../values/functions.js";
import { itemsOf } from "../values/heap.js";
import type { Value } from "../values/value.js";

/** The locals around a part, outermost first. */
export type Surroundings = readonly { readonly local: Local; readonly value: Expr }[];

export interface Part {
  readonly expr: Expr;
  readonly around: Surroundings;
}

export function whole(expr: Expr): Part {
  return { expr, around: [] };
}

/** The part as an expression that stands on its own. */
export function close({ expr, around }: Part): Expr {
  return around.reduceRight<Expr>(
    (body, { local, value }) =>
      factsOf(body).locals.has(local) ? { kind: "let", local, value, body, span: expr.span } : body,
    expr,
  );
}

/** What stands behind a LET, a call or a local, one step down. */
export function open({ expr, around }: Part): Part | undefined {
  if (expr.kind === "let") return { expr: expr.body, around: [...around, expr] };
  if (expr.kind === "call" && canUnfold(expr.definition)) {
    const { params, body } = expr.definition;
    return { expr: body, around: [...around, ...params.map((local, i) => ({ local, value: expr.args[i] }))] };
  }
  const at = expr.kind === "local" ? around.findLastIndex(({ local }) => local === expr.local) : -1;
  if (expr.kind !== "local" || at < 0) return undefined;
  const { value } = around[at];
  if (value.kind !== "operator") return { expr: value, around: around.slice(0, at) };
  return { expr: { kind: "call", definition: value.definition, args: expr.args, span: expr.span }, around };
}

export function openFully(part: Part): Part {
  const inner = open(part);
  return inner === undefined ? part : openFully(inner);
}

/** The binders of a binding with closed domains and fresh locals, as one definition may be open twice, and its body over those. */
export function openBinding(expr: ExprOf<"binding">, around: Surroundings): { binders: Binder[]; body: Part } {
  const binders = expr.binders.map(({ locals, tuple, domain }) => ({
    locals: locals.map((local) => ({ ...local })),
    tuple,
    domain: close({ expr: domain, around }),
  }));
  const renaming = expr.binders.flatMap(({ locals }, i) =>
    locals.map((local, j) => ({ local, value: reference(binders[i].locals[j]) })),
  );
  return { binders, body: { expr: expr.body, around: [...around, ...renaming] } };
}

/** The conjuncts of a part, looking into definitions for as long as `goOn` says. */
export function conjunctsOf(part: Part, goOn: (part: Part) => boolean = () => true): Part[] {
  if (!goOn(part)) return [part];
  const { expr, around } = openFully(part);
  if (!isConnective(expr, "and")) return [part];
  return expr.args.flatMap((conjunct) => conjunctsOf({ expr: conjunct, around }, goOn));
}

/** The values that a binder's names take for one element of its domain. */
export function valuesBound({ locals, tuple }: Binder, element: Value): Value[] {
  if (!tuple) return [element];
  checkTuple(element, locals.length);
  return itemsOf(element);
}

/** What `@` stands for in a clause of an EXCEPT. */
export function oldValueIn({ target, path, old }: ExprOf<"except">): Surroundings[number] {
  const select = (outer: Expr, key: Expr): Expr => ({
    kind: "builtin",
    name: "[]",
    args: [outer, key],
    span: key.span,
  });
  return { local: old, value: path.reduce(select, target) };
}
