/** An edit of one place, and the models that edits give without any text being parsed again. */

import { plainNameOf, resolveFilled } from "../sketch/holes/place.js";
import { conjunctOf, contentOf, dropsGuard, type Filling, releasesUpdated } from "../sketch/holes/write.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import type { Modules } from "../tla/semantics/modules.js";
import { textOf } from "../tla/source.js";
import type * as ast from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import { printExpression } from "../tla/syntax/print.js";
import type { RepairPlace } from "./places.js";

export interface CandidateEdit extends Filling {
  readonly place: RepairPlace;
  /** A node of the place's `original`, and what is put there. */
  readonly node: ast.Expr;
  readonly by: ast.Expr;
  /** The size of the edit: roughly, how many choices it takes to write it. */
  readonly cost: number;
  /** It reads only what the action's own text does. */
  readonly readsNothingNew?: boolean;
  /** It tests for what an expression that has failed needs. */
  readonly isPrecondition?: boolean;
}

export function costOf(changes: readonly CandidateEdit[]): number {
  return changes.reduce((sum, { cost }) => sum + cost, 0);
}

/** The changes are in different places. */
export function changedModel(modules: Modules, config: Config, changes: readonly CandidateEdit[]): Model {
  const places = changes.map((change) => ({ ...change.place, content: contentOf(change) }));
  return buildModel(resolveFilled(modules, config, places, ({ content }, scope) => resolveExpression(content, scope)));
}

/** A place as TLA+ text on one line. A gap or an omission has none. */
export function textAt(place: RepairPlace): string {
  if (place.kind === "gap" || place.kind === "omitted") return "";
  if (place.kind === "kept") return `UNCHANGED ${place.variable}`;
  const written = textOf(place.node.span);
  const text = /[\r\n]/.test(written) ? printExpression(place.node) : written;
  return place.variable === undefined ? text : `${place.variable}' = ${text}`;
}

export function textAfter(change: CandidateEdit): string {
  return dropsGuard(change) || releasesUpdated(change) ? "" : printExpression(conjunctOf(change));
}

/** Whether it makes `v' = [w EXCEPT ...]` start from `v`. */
export function startsFromOwn({ place: { original, variable }, node, by }: CandidateEdit): boolean {
  return (
    original.kind === "except" && original.target === node && variable !== undefined && plainNameOf(by) === variable
  );
}

/** Whether it takes a count of 0 out of its bag. */
export function dropsZeroCount({ node, by }: CandidateEdit): boolean {
  return node.kind === "except" && by.kind === "if" && by.whenFalse === node && by.whenTrue.kind === "function";
}
