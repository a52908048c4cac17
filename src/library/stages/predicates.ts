/** Reads the predicates of the option `reach`. */
import { Level, requireLevel } from "../../tla/model/levels.js";
import type { Model } from "../../tla/model/model.js";
import { resolveExpression } from "../../tla/semantics/expressions.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";

export function predicateOf(text: string, model: Model): Expr {
  const node = parseExpression({ source: { file: "--reach", text }, start: 0, end: text.length });
  return requireLevel(resolveExpression(node, model.spec.scope), Level.state, "The predicate to reach");
}
