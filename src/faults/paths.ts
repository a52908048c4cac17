/** Reads the expression of a channel as the parts of the state that it names. */

import { InputError } from "../tla/diagnostic.js";
import { close, openFully, type Part, whole } from "../tla/model/closure.js";
import { Level, levelOf } from "../tla/model/levels.js";
import type { Model } from "../tla/model/model.js";
import { expansionsOf } from "../tla/model/temporal.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { type Expr, isConnective, type Variable } from "../tla/semantics/ir.js";
import { languageOperator } from "../tla/semantics/language.js";
import { Scope } from "../tla/semantics/scope.js";
import type { Spec } from "../tla/semantics/spec.js";
import type { Span } from "../tla/source.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { printExpression } from "../tla/syntax/print.js";
import { namesIn } from "../tla/syntax/tree.js";
import { modelValue } from "../tla/values/names.js";
import type { Value } from "../tla/values/value.js";

/** `variable[keys[0]][keys[1]]`, and so on. */
export interface ChannelPath {
  readonly variable: Variable;
  readonly keys: readonly Value[];
  /** The expression that named it. */
  readonly span: Span;
}

/** A tuple, record or function that is built of such parts names each of them. */
export function pathsOf(text: string, model: Model): ChannelPath[] {
  const span = { source: { file: "--channel", text }, start: 0, end: text.length };
  const node = parseExpression(span);
  const refuse = (reason: string) => {
    const hint = 'Name a variable or a fixed part of one, such as queue, net.up or chan["a"].';
    return new InputError("bad-channel", `The channel ${printExpression(node)} ${reason}.`, span, hint);
  };
  const isConstant = (part: Part) => levelOf(close(part)) === Level.constant;

  const pathAt = (part: Part): ChannelPath => {
    const { expr, around } = openFully(part);
    if (expr.kind === "variable") return { variable: expr.variable, keys: [], span };
    if (expr.kind === "substituted") return pathAt({ expr: expr.value, around });
    if (isConnective(expr, "prime")) throw refuse("is primed");
    if (expr.kind !== "builtin" || expr.name !== "[]") throw refuse("is not part of the state");
    const outer = pathAt({ expr: expr.args[0], around });
    const key = { expr: expr.args[1], around };
    if (!isConstant(key)) throw refuse("has an index that depends on the state");
    return { ...outer, keys: [...outer.keys, model.evaluator.evaluate(close(key))] };
  };
  const pathsAt = (part: Part): ChannelPath[] => {
    const opened = openFully(part);
    const { expr, around } = opened;
    if (expr.kind === "binding" && expr.op === "function") {
      if (!expr.binders.every(({ domain }) => isConstant({ expr: domain, around })))
        throw refuse("has a domain that depends on the state");
      return expansionsOf(opened, model.evaluator).flatMap(pathsAt);
    }
    const items = itemsIn(expr);
    return items.length > 0 ? items.flatMap((item) => pathsAt({ expr: item, around })) : [pathAt(opened)];
  };
  const paths = pathsAt(whole(resolveExpression(node, withModelValues(model.spec))));
  if (paths.length === 0) throw refuse("is a function of no channels");
  return paths;
}

function itemsIn(expr: Expr): readonly Expr[] {
  if (expr.kind !== "builtin") return [];
  return expr.name === "<<>>" ? expr.args : expr.name === "[|->]" ? expr.args.filter((_, i) => i % 2 === 1) : [];
}

/** The spec's scope, in which a name that only the cfg has is its model value. */
export function withModelValues({ scope, config }: Spec): Scope {
  const known = new Set(config.assignments.flatMap((it) => (it.kind === "value" ? namesIn(it.value) : [])));
  return new Scope({
    ...scope.module,
    intercept: (node, inner, proceed) =>
      node.kind === "name" && known.has(node.name) && !languageOperator(node.name) && !inner.find(node.name)
        ? { kind: "literal", value: modelValue(node.name), span: node.span }
        : proceed(),
  });
}
