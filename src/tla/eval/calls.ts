/** Calls of definitions. Each becomes a JavaScript function, once for each way in which its arguments are passed. */

import { InputError } from "../diagnostic.js";
import { bodyFacts, canUnfold, capturesOf, isFixed, isRecursive, shiftsItsArguments } from "../semantics/facts.js";
import type { Definition, Expr, ExprOf, Local } from "../semantics/ir.js";
import { bodyNeeds, hasAlternatives, lazyComponent, sizeOf } from "./analysis.js";
import { Code, type SimpleCode } from "./code.js";
import { type Binding, bindingOf, type Context, withValues } from "./context.js";
import { booleanOf, value } from "./expressions.js";
import { ANYTHING, applyOperator, bindAll, force, isShifted, needsName, suspend, thunkOf, type Use } from "./locals.js";
import { remembered } from "./memo.js";
import { predicate } from "./predicates.js";

/** A definition up to this size is written out at the call. Up to the second, that is preferred to making closures. */
const ALWAYS_INLINED = 8;
const INLINED_IF_LAZY = 300;

/** What stands behind a LET, a call, or a local that is bound by name, if code can be made from it in place. */
export function unfold(expr: Expr, cx: Context, use: Use): [Expr, Context] | undefined {
  if (expr.kind === "let") return [expr.body, bindAll([expr.local], [expr.value], expr.body, cx, use)];
  if (expr.kind === "call" && canUnfold(expr.definition)) {
    const { params, body } = expr.definition;
    return [body, bindAll(params, expr.args, body, cx, use)];
  }
  const component = use === "structure" ? lazyComponent(expr) : undefined;
  if (component !== undefined) return [component, cx];
  const binding = expr.kind === "local" ? bindingOf(expr.local, cx.env) : undefined;
  if (expr.kind !== "local" || binding?.kind !== "name") return undefined;
  return expr.local.arity > 0
    ? applyOperator(binding, expr.args, cx, use)
    : [binding.expr, { ...cx, env: binding.env }];
}

/** Unfolds as far as it goes. */
export function unfoldFully(expr: Expr, cx: Context, use: Use): [Expr, Context] {
  const inner = unfold(expr, cx, use);
  return inner === undefined ? [expr, cx] : unfoldFully(...inner, use);
}

/** The parameters and captured locals that a call's body uses, with what they stand for. */
export function inputsOf({ definition, args }: ExprOf<"call">, cx: Context, use: Use): [Local, Binding][] {
  const { locals } = bodyFacts(definition);
  return [
    ...definition.params.flatMap((param, i): [Local, Binding][] =>
      locals.has(param) ? [[param, suspend(args[i], cx, use)]] : [],
    ),
    ...capturesOf(definition).map((local): [Local, Binding] => [local, bindingOf(local, cx.env)]),
  ];
}

/** Whether an input may be evaluated before the call. */
export function isReady(local: Local, binding: Binding, definition: Definition, cx: Context): boolean {
  if (binding.kind !== "name") return binding.kind !== "closure" || (local.arity === 0 && bodyNeeds(definition, local));
  return local.arity === 0 && ((binding.expr.kind === "variable" && !cx.frame.primed) || bodyNeeds(definition, local));
}

/** Whether a call is better compiled in place, or has to be. */
export function shouldInline(call: ExprOf<"call">, cx: Context): boolean {
  const { definition } = call;
  if (!canUnfold(definition)) return false;
  const size = sizeOf(definition.body);
  const inputs = inputsOf(call, cx, "value");
  if (size <= ALWAYS_INLINED && (inputs.length > 0 || size === 1)) return true;
  return inputs.some(
    ([local, binding]) =>
      needsName(local, binding, definition.body) ||
      (size <= INLINED_IF_LAZY && !isReady(local, binding, definition, cx)),
  );
}

export function callValue(call: ExprOf<"call">, cx: Context, asGuard = false): SimpleCode {
  const { definition } = call;
  const { body } = definition;
  const guard = asGuard && hasAlternatives(body);
  const inputs = pass(call, inputsOf(call, cx, "value"), cx, (local, binding) =>
    isReady(local, binding, definition, cx),
  );
  const run = () =>
    callFunction(definition, guard ? "guard" : "value", inputs, [], cx, (inner) =>
      guard ? booleanOf(predicate(body, inner, true), inner) : value(body, inner),
    );
  if (!isFixed(definition)) return run();
  return callFunction(definition, "fixed", [], [], { ...cx, frame: { primed: false } }, (inner) =>
    remembered([], inner, (once) => value(body, once)),
  );
}

/** Turns inputs into what a JavaScript function can take: a value where `ready` allows, else a closure. */
export function pass(
  { definition, span }: ExprOf<"call">,
  inputs: readonly [Local, Binding][],
  cx: Context,
  ready: (local: Local, binding: Binding) => boolean,
): [Local, Binding & { atom: SimpleCode }][] {
  return inputs.map(([local, binding]) => {
    const primes =
      binding.kind === "name" && (isShifted(local, binding, definition.body) || shiftsItsArguments(binding.expr));
    if (primes && isRecursive(definition)) {
      const message = `Not supported: the recursive operator ${definition.name} primes its argument ${local.name}.`;
      throw new InputError("unsupported", message, span, "Pass the primed value as an argument of its own.");
    }
    if (binding.kind !== "fallible" && ready(local, binding))
      return [local, { kind: "value", atom: force(binding, cx) }];
    if (binding.kind !== "name") return [local, binding];
    const atom = local.arity === 0 ? thunkOf(binding, cx) : operatorClosure(binding.expr, { ...cx, env: binding.env });
    return [local, { kind: "closure", atom }];
  });
}

/** An operator argument as a JavaScript function of values. */
export function operatorClosure(operator: Expr, cx: Context): SimpleCode {
  const { definition, span } = operator as ExprOf<"operator">;
  const params = definition.params.map((param) => ({ ...param }));
  const atoms = params.map(() => cx.code.fresh());
  const args = params.map((local): Expr => ({ kind: "local", local, args: [], span }));
  const inner = withValues({ ...cx, varying: [ANYTHING] }, params, atoms);
  return cx.code.closure(atoms, () => value({ kind: "call", definition, args, span }, inner));
}

/** Calls the function that `write` makes for a definition and a `purpose`. `write` gets the names of `extra`. */
export function callFunction(
  definition: Definition,
  purpose: string,
  inputs: readonly [Local, Binding & { atom: SimpleCode }][],
  extra: readonly SimpleCode[],
  cx: Context,
  write: (cx: Context, extra: readonly SimpleCode[]) => SimpleCode,
): SimpleCode {
  const { machine } = cx;
  const variants = machine.functions.get(definition) ?? new Map<string, { run?: unknown }>();
  machine.functions.set(definition, variants);
  const key = `${purpose} ${cx.frame.primed} ${inputs.map(([, binding]) => binding.kind)}`;
  let compiled = variants.get(key);
  if (compiled === undefined) {
    compiled = { run: undefined };
    variants.set(key, compiled);
    const code = new Code();
    const env = new Map(inputs.map(([local, { kind }]) => [local, { kind, atom: code.fresh() } as const]));
    const names = extra.map(() => code.fresh());
    const frame = { primed: cx.frame.primed };
    code.line(`return ${write({ machine, code, env: env as Context["env"], frame, varying: [ANYTHING] }, names)};`);
    compiled.run = code.finish([...[...env.values()].map((binding) => binding.atom), ...names]);
  }
  const target = compiled.run === undefined ? `${cx.code.use(compiled)}.run` : cx.code.use(compiled.run);
  return cx.code.constant(`${target}(${[...inputs.map(([, binding]) => binding.atom), ...extra]})`);
}
