/**
 * What a VIEW hides. Its author vouches that the spec's own text treats states with one view alike. New text that reads
 * what the view hides may not, so it is checked without the VIEW.
 */

import { type Diagnostic, diagnostic } from "../diagnostic.js";
import { factsOf } from "../semantics/facts.js";
import type { Expr } from "../semantics/ir.js";
import type { Config } from "../syntax/config/config.js";
import { editedConfig, sectionsOf } from "../syntax/config/edit.js";
import { openFully, type Part, whole } from "./closure.js";
import type { Model } from "./model.js";

/** As bits by index, the variables that the view does not read at all, such as history variables. */
export function unviewedVariables({ view, variables }: Model): bigint {
  return view ? BigInt.asUintN(variables.length, ~factsOf(view).reads) : 0n;
}

/** Whether an expression that reads these variables, and gives a value to those of `updates`, can tell states of one view apart. */
export function seesPastView(model: Model, reads: bigint, updates: bigint): boolean {
  if (model.view === undefined || (updates !== 0n && (updates & ~unviewedVariables(model)) === 0n)) return false;
  return BigInt.asUintN(model.variables.length, reads & ~shownWhole(whole(model.view))) !== 0n;
}

function shownWhole(part: Part): bigint {
  const { expr, around } = openFully(part);
  if (expr.kind === "variable") return factsOf(expr).reads;
  const items = expr.kind === "builtin" && (expr.name === "<<>>" || expr.name === "[|->]") ? expr.args : [];
  return items.reduce((bits, item) => bits | shownWhole({ expr: item, around }), 0n);
}

export function withoutView(config: Config): Config {
  return { ...config, view: undefined, source: editedConfig(config, sectionsOf(config, { VIEW: 1 }), []) };
}

export function viewDropped({ view }: Config): Diagnostic {
  const message = "The VIEW was not used, as the answer may read what it hides. The count is of all states.";
  return diagnostic("view-dropped", message, view?.span, "Remove the VIEW, or add to it what the answer reads.");
}

/** A view that shows each variable but these. */
export function viewWithout({ variables }: Model, hidden: bigint): Expr {
  const shown = variables.filter(({ index }) => ((hidden >> BigInt(index)) & 1n) === 0n);
  const args = shown.map((variable): Expr => ({ kind: "variable", variable, span: variable.span }));
  return { kind: "builtin", name: "<<>>", args, span: variables[0].span };
}
