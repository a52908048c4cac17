/** Binding and reading locals. An argument or a LET definition is evaluated at most once, and only if it is needed. */
import { factsOf } from "../semantics/facts.js";
import type { Expr, ExprOf, Local } from "../semantics/ir.js";
import { fail } from "../values/error.js";
import { FAILED, UNSET } from "../values/value.js";
import { isLazy, needs, sizeOf } from "./analysis.js";
import { literal, type SimpleCode } from "./code.js";
import {
  type Binding,
  bindingOf,
  type Context,
  dependenceBehind,
  dependenceOf,
  isRigid,
  mark,
  type NameBinding,
  nextReads,
  withBindings,
} from "./context.js";
import { value } from "./expressions.js";

/** Code that is small, or used once, is written out where it is used; other code becomes a closure. */
const MAX_COPIES = 3;
const MAX_COPIED_SIZE = 16;

/**
 * How the body of a binding is used: evaluated as a whole, taken apart (so that parts of it may be skipped), or run as
 * an action, during which the next state changes.
 */
export type Use = "value" | "structure" | "action";

/** Whether the expression behind a local matters to `body`, and not only its value. */
export function needsName(local: Local, binding: Binding, body: Expr): boolean {
  if (binding.kind !== "name") return false;
  if (local.arity > 0 || isLazy(binding.expr, binding.env)) return true;
  return isShifted(local, binding, body);
}

export function isShifted(local: Local, binding: NameBinding, body: Expr): boolean {
  return factsOf(body).shifted.has(local) && !isRigid(dependenceBehind(binding));
}

/** Binds an argument without evaluating it. */
export function suspend(arg: Expr, cx: Context, use: Use): Binding {
  if (arg.kind === "local" && arg.args.length === 0) return bindingOf(arg.local, cx.env);
  if (arg.kind === "literal") return { kind: "value", atom: literal(arg.value) };
  const dependence = use === "action" ? dependenceOf(arg, cx.env) : undefined;
  const changing = dependence !== undefined && (dependence.opaque || nextReads(dependence, cx.frame) !== 0n);
  const home = { frame: cx.frame, section: cx.code.reserve() };
  return { kind: "name", expr: arg, env: cx.env, home, cache: changing ? undefined : { copies: 0 } };
}

/** The context of `body` when `params` stand for `args`. */
export function bindAll(params: readonly Local[], args: readonly Expr[], body: Expr, cx: Context, use: Use): Context {
  const used = params
    .map((param, i) => ({ param, arg: args[i] }))
    .filter(({ param }) => factsOf(body).locals.has(param));
  return withBindings(
    cx,
    used.map(({ param, arg }): [Local, Binding] => {
      const binding = suspend(arg, cx, use);
      const now = binding.kind === "name" && use === "value" && !needsName(param, binding, body) && needs(body, param);
      return [param, now ? { kind: "value", atom: force(binding, cx) } : binding];
    }),
  );
}

export function localValue({ local, args, span }: ExprOf<"local">, cx: Context): SimpleCode {
  const binding = bindingOf(local, cx.env);
  if (binding.kind === "closure" && local.arity > 0) {
    return cx.code.constant(`${binding.atom}(${args.map((arg) => value(arg, cx))})`);
  }
  if (binding.kind === "name" && local.arity > 0) return value(...applyOperator(binding, args, cx, "value"));
  if (binding.kind === "fallible") mark(cx, span);
  return force(binding, cx);
}

/** The body of the operator behind a binding, and its context when it is given `args`. */
export function applyOperator(binding: NameBinding, args: readonly Expr[], cx: Context, use: Use): [Expr, Context] {
  const { definition, span } = binding.expr as ExprOf<"operator">;
  const params = definition.params.map((param) => ({ ...param }));
  const bound = params.map((param, i) => [param, suspend(args[i], cx, use)] as const);
  const call: Expr = {
    kind: "call",
    definition,
    args: params.map((local) => ({ kind: "local", local, args: [], span })),
    span,
  };
  return [call, withBindings({ ...cx, env: binding.env }, bound)];
}

export function undefinedOperand(): never {
  return fail(() => "This has no value here.");
}

export function force(binding: Binding, cx: Context): SimpleCode {
  const { code } = cx;
  switch (binding.kind) {
    case "value":
      return binding.atom;
    case "fallible":
      code.line(`if (${binding.atom} === ${literal(FAILED)}) ${code.use(undefinedOperand)}();`);
      return binding.atom;
    case "closure":
      return code.constant(`${binding.atom}()`);
    case "name": {
      const cache = cacheFor(binding, cx);
      const compute = () => value(binding.expr, { ...cx, env: binding.env });
      if (cache === undefined) return compute();
      const copy = cache.copies === 0 || (cache.copies < MAX_COPIES && sizeOf(binding.expr) <= MAX_COPIED_SIZE);
      if (!copy) return code.constant(`${thunkOf(binding, cx)}()`);
      cache.copies++;
      return fillCache(cache.variable as string, cx, compute);
    }
  }
}

/** A function that gives the value behind a binding. */
export function thunkOf(binding: NameBinding, cx: Context): SimpleCode {
  const { code } = cx;
  const cache = cacheFor(binding, cx);
  const compute = () => value(binding.expr, { ...cx, env: binding.env, varying: [ANYTHING] });
  if (cache === undefined || binding.home === undefined) return code.closure([], compute);
  const variable = cache.variable as string;
  cache.thunk ??= code.within(binding.home.section, () => code.closure([], () => fillCache(variable, cx, compute)));
  return cache.thunk;
}

/** In `Context.varying`: the code runs again and again for reasons that no key covers. */
export const ANYTHING = "*";

function cacheFor(binding: NameBinding, cx: Context): NameBinding["cache"] {
  const { cache, home } = binding;
  if (binding.expr.kind === "variable" || cache === undefined || home === undefined) return undefined;
  if (home.frame !== cx.frame && !isRigid(dependenceBehind(binding))) return undefined;
  cache.variable ??= cx.code.within(home.section, () => cx.code.variable(literal(UNSET)));
  return cache;
}

function fillCache(variable: string, { code }: Context, compute: () => SimpleCode): SimpleCode {
  code.block(`if (${variable} === ${literal(UNSET)})`, () => code.line(`${variable} = ${compute()};`));
  return variable;
}
