/** Resolves a use of a name: `x`, `Op(a)`, `I(a)!Op(b)`, or an operator that is passed as an argument. */

import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { resolveExpression } from "./expressions.js";
import type { ExprOf } from "./ir.js";
import { type Definition, type Expr, type Local, reference } from "./ir.js";
import { languageOperator } from "./language.js";
import type { Meaning, Scope } from "./scope.js";
import { type ArgumentsOf, selectSubexpression } from "./subexpressions.js";
import { unknownName } from "./unknown-name.js";

export function newLocal({ name, span }: ast.Name, arity = 0): Local {
  return { name, arity, span };
}

/** The arities of the parameters of what a name means. */
export function signatureOf(meaning: Meaning): readonly number[] {
  switch (meaning.kind) {
    case "variable":
      return [];
    case "local":
      return new Array(meaning.local.arity).fill(0);
    case "instance":
      return meaning.params.map((param) => param.arity);
    default:
      return meaning.definition.params.map((param) => param.arity);
  }
}

/** `I(a)!J(b)!Op(c)`, or a single name. With `arity` it is an operator of the parameters that get no arguments. */
export function resolvePath(selectors: readonly ast.Selector[], scope: Scope, span: Span, arity = 0): Expr {
  const bindings: { local: Local; value: Expr }[] = [];
  let meaning = scope.lookup(selectors[0].name);
  if (meaning === undefined) return resolveUndefined(selectors[0], scope, span, arity);
  const open: Local[] = [];
  const argumentsOf: ArgumentsOf = (selector, signature) => {
    if (arity === 0 || selector.args.length > 0) return resolveArguments(selector, signature, scope);
    const params = signature.map((own, i) => newLocal({ name: `p${open.length + i + 1}`, span }, own));
    open.push(...params);
    return params.map(argumentFor);
  };
  let at = 0;
  while (meaning.kind === "instance") {
    const { params, members }: Extract<Meaning, { kind: "instance" }> = meaning;
    const args = argumentsOf(selectors[at], signatureOf(meaning));
    bindings.push(...params.map((local, i) => ({ local, value: args[i] })));
    if (++at === selectors.length) {
      const { name } = selectors[at - 1];
      throw new InputError("not-an-expression", `${name} is an instance of a module.`, span, `Write ${name}!Name.`);
    }
    meaning = members.get(selectors[at].name)?.meaning;
    if (meaning === undefined) throw unknownName(selectors[at], [...members.keys()], ` in ${selectors[at - 1].name}`);
  }
  const rest = selectors.slice(at + 1);
  const args = argumentsOf(selectors[at], signatureOf(meaning));
  const selected =
    rest.length === 0 ? use(meaning, args, span) : selectSubexpression(meaning, args, rest, argumentsOf, span);
  if (selected === undefined) return { kind: "unsupported", construct: "this subexpression reference", span };
  const body = bindings.reduceRight<Expr>((body, bind) => ({ kind: "let", ...bind, body, span }), selected);
  if (arity === 0) return body;
  requireArity(selectors[at], open.length, arity);
  const isPlain = bindings.length + rest.length === 0;
  const definition =
    isPlain && meaning.kind === "definition"
      ? meaning.definition
      : { name: selectors[at].name, params: open, body, span };
  return { kind: "operator", definition, span };
}

function resolveUndefined(selector: ast.Selector, scope: Scope, span: Span, arity: number): Expr {
  const operator = languageOperator(selector.name);
  if (operator === undefined) {
    if (!scope.module.incomplete) throw unknownName(selector, scope.names());
    return { kind: "unsupported", construct: `${selector.name}, which no module at hand defines`, span };
  }
  if (arity > 0) {
    requireArity(selector, operator.arity ?? 2, arity);
    return operatorOf(selector.name, arity, span, (args) => operator.build(args, span));
  }
  const signature = new Array(operator.arity ?? selector.args.length).fill(0);
  return operator.build(resolveArguments(selector, signature, scope), span);
}

export function use(meaning: Exclude<Meaning, { kind: "instance" }>, args: readonly Expr[], span: Span): Expr {
  switch (meaning.kind) {
    case "variable":
      return { kind: "variable", variable: meaning.variable, span };
    case "local":
      return { kind: "local", local: meaning.local, args, span };
    case "builtin":
      return { kind: "builtin", name: (meaning.definition.body as ExprOf<"builtin">).name, args, span };
    case "definition":
      return { kind: "call", definition: meaning.definition, args, span };
  }
}

export function placeholderParams(arity: number, span: Span): Local[] {
  return Array.from({ length: arity }, (_, i) => newLocal({ name: `p${i + 1}`, span }));
}

/** A parameter as an argument, which for an operator parameter is an operator. */
export function argumentFor(local: Local): Expr {
  const { name, arity, span } = local;
  return arity === 0
    ? reference(local)
    : operatorOf(name, arity, span, (args) => ({ kind: "local", local, args, span }));
}

function operatorOf(name: string, arity: number, span: Span, body: (args: Expr[]) => Expr): Expr {
  const params = placeholderParams(arity, span);
  const definition: Definition = { name, params, body: body(params.map((param) => reference(param))), span };
  return { kind: "operator", definition, span };
}

function requireArity({ name, span }: ast.Name, takes: number, needed: number): void {
  if (takes === needed) return;
  throw new InputError("arity", `An operator of ${count(needed)} is needed here, but ${name} takes ${takes}.`, span);
}

function count(n: number): string {
  return n === 1 ? "1 argument" : `${n} arguments`;
}

function resolveArguments({ name, args, span }: ast.Selector, signature: readonly number[], scope: Scope): Expr[] {
  if (args.length !== signature.length) {
    throw new InputError("arity", `${name} takes ${count(signature.length)}, but is given ${args.length}.`, span);
  }
  return args.map((arg, i) => resolveArgument(arg, signature[i], scope));
}

/** Resolves what is given for a parameter of this arity. */
export function resolveArgument(arg: ast.Expr, arity: number, scope: Scope): Expr {
  const { span } = arg;
  if (arity === 0) return resolveExpression(arg, scope);
  if (arg.kind === "parentheses") return resolveArgument(arg.inner, arity, scope);
  if (arg.kind === "name" && arg.args.length === 0) return resolvePath([arg], scope, span, arity);
  if (arg.kind === "path") return resolvePath(arg.selectors, scope, span, arity);
  if (arg.kind !== "lambda") {
    throw new InputError("arity", `An operator of ${count(arity)} is needed here.`, span, "Name one, or use LAMBDA.");
  }
  requireArity({ name: "this LAMBDA", span }, arg.params.length, arity);
  const params = arg.params.map((param) => newLocal(param));
  const body = resolveExpression(arg.body, scope.withLocals(params));
  return { kind: "operator", definition: { name: "LAMBDA", params, body, span }, span };
}
