/** Turns the syntax of an expression into the resolved language. */
import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { stringValue } from "../values/names.js";
import { MAX_INTEGER } from "../values/scalars.js";
import { type Binder, type Connective, connective, type Expr, type ExprOf } from "./ir.js";
import { newLocal, resolvePath } from "./names.js";
import type { Scope } from "./scope.js";

const SUBSCRIPTED = { box: "box", angle: "angle", WF: "weakFairness", SF: "strongFairness" } as const;

export function resolveExpression(node: ast.Expr, scope: Scope): Expr {
  const { intercept } = scope.module;
  return intercept === undefined ? translate(node, scope) : intercept(node, scope, () => translate(node, scope));
}

function translate(node: ast.Expr, scope: Scope): Expr {
  const { span } = node;
  const resolve = (child: ast.Expr) => resolveExpression(child, scope);
  const builtin = (name: string, args: readonly Expr[]): Expr => ({ kind: "builtin", name, args, span });
  const enabling = (op: Connective, operands: readonly ast.Expr[]): Expr => ({
    kind: "connective",
    op,
    args: operands.map(resolve),
    free: scope.module.substituted,
    span,
  });
  switch (node.kind) {
    case "number":
      if (node.value <= MAX_INTEGER) return { kind: "literal", value: node.value | 0, span };
      return { kind: "unsupported", construct: "a number above 2^31-1", span };
    case "decimal":
      return { kind: "unsupported", construct: "a real number", span };
    case "string":
      return text(node.value, span);
    case "name":
      return resolvePath([node], scope, span);
    case "path":
      return resolvePath(node.selectors, scope, span);
    case "operator":
      if (node.symbol === "ENABLED") return enabling("enabled", node.operands);
      return resolvePath([{ name: node.symbol, args: node.operands, span }], scope, span);
    case "junction":
      return resolvePath([{ name: node.symbol, args: node.items, span }], scope, span);
    case "parentheses":
    case "label":
      return resolve(node.inner);
    case "if":
      return connective("if", [node.condition, node.whenTrue, node.whenFalse].map(resolve), span);
    case "case": {
      const parts = node.arms.flatMap((arm) => [arm.guard, arm.value]);
      return connective("case", (node.other ? [...parts, node.other] : parts).map(resolve), span);
    }
    case "let": {
      const inner = scope.module.resolveLet(node.units, scope);
      const body = resolveExpression(node.body, inner.scope);
      return inner.values.reduceRight<Expr>((body, value) => ({ kind: "let", ...value, body, span }), body);
    }
    case "quantifier":
      if (node.symbol === "\\AA" || node.symbol === "\\EE") {
        return { kind: "unsupported", construct: `the temporal quantifier ${node.symbol}`, span };
      }
      return resolveBinding(node.symbol === "\\A" ? "forall" : "exists", node.bounds, node.body, scope, span);
    case "choose":
    case "filter":
      return resolveBinding(node.kind, [node.bound], node.body, scope, span);
    case "map":
    case "function":
      return resolveBinding(node.kind, node.bounds, node.body, scope, span);
    case "lambda":
      throw new InputError("not-an-expression", "A LAMBDA can only be an argument of an operator.", span);
    case "set":
      return builtin("{}", node.items.map(resolve));
    case "tuple":
      return builtin("<<>>", node.items.map(resolve));
    case "functionSet":
      return builtin("[->]", [resolve(node.domain), resolve(node.range)]);
    case "record":
    case "recordSet": {
      const names = node.fields.map((field) => field.name);
      const again = names.find(({ name }, i) => names.findIndex((other) => other.name === name) < i);
      if (again) throw new InputError("duplicate-name", `The field ${again.name} is given twice.`, again.span);
      const args = node.fields.flatMap(({ name, value }) => [text(name.name, name.span), resolve(value)]);
      return builtin(node.kind === "record" ? "[|->]" : "[:]", args);
    }
    case "apply":
      return builtin("[]", [resolve(node.target), key(node.args.map(resolve), span)]);
    case "field":
      return builtin("[]", [resolve(node.target), text(node.field.name, node.field.span)]);
    case "except":
      return node.updates.reduce<Expr>((target, update) => {
        const old = newLocal({ name: "@", span });
        const path = update.path.map((step) =>
          "field" in step ? text(step.field.name, step.field.span) : key(step.indices.map(resolve), span),
        );
        const value = resolveExpression(update.value, scope.withLocals([old]));
        return { kind: "except", target, path, old, value, span };
      }, resolve(node.target));
    case "subscripted":
      return enabling(SUBSCRIPTED[node.form], [node.action, node.subscript]);
  }
}

function text(value: string, span: Span): Expr {
  return { kind: "literal", value: stringValue(value), span };
}

/** `f[a, b]` is `f[<<a, b>>]`. */
function key(args: readonly Expr[], span: Span): Expr {
  return args.length === 1 ? args[0] : { kind: "builtin", name: "<<>>", args, span };
}

export function resolveBinding(
  op: ExprOf<"binding">["op"],
  bounds: readonly ast.Bound[],
  body: ast.Expr,
  scope: Scope,
  span: Span,
): Expr {
  const binders = bounds.flatMap(({ names, tuple, domain: written }): Binder[] => {
    const construct = op === "choose" ? "CHOOSE without a set to choose from" : "a quantifier without a set";
    const domain: Expr = written ? resolveExpression(written, scope) : { kind: "unsupported", construct, span };
    const locals = names.map((name) => newLocal(name));
    return tuple ? [{ locals, tuple, domain }] : locals.map((local) => ({ locals: [local], tuple, domain }));
  });
  const inner = scope.withLocals(binders.flatMap((binder) => binder.locals));
  return { kind: "binding", op, binders, body: resolveExpression(body, inner), span };
}
