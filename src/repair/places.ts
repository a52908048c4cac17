/** The failing spec with the meaning of each expression of its text, and the places in it that repair may edit. */

import { Arguments } from "../sketch/holes/arguments.js";
import {
  type Editable,
  type NextPlace,
  omissionsIn,
  placesOfNext,
  type Resolved,
  type ResolvedText,
} from "../sketch/holes/next-places.js";
import { encloses } from "../sketch/holes/place.js";
import { isTranslated } from "../sketch/holes/template.js";
import { expressionsOf } from "../tla/model/formulas.js";
import type { Model } from "../tla/model/model.js";
import { buildModel } from "../tla/model/model.js";
import type { Expr } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { ModuleContext } from "../tla/semantics/scope.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { textOf } from "../tla/source.js";
import type * as ast from "../tla/syntax/ast.js";
import { named } from "../tla/syntax/build.js";
import type { Config } from "../tla/syntax/config/config.js";
import { unitsOf } from "../tla/syntax/tree.js";

export interface Place extends NextPlace {
  /** What stands there now: TRUE in a gap, and the variable if it is kept or omitted. */
  readonly original: ast.Expr;
}

export class ResolvedSpec implements ResolvedText {
  readonly model: Model;
  readonly args: Arguments;
  private readonly byNode = new Map<ast.Expr, Resolved[]>();
  private readonly byExpr = new Map<Expr, Resolved>();

  constructor(modules: Modules, config: Config) {
    let isLoading = true;
    const spec = resolveSpec(modules, config, (node, scope, proceed) => {
      const resolved = { node, scope, expr: proceed() };
      if (isLoading) this.byNode.set(node, [...(this.byNode.get(node) ?? []), resolved]);
      if (isLoading) this.byExpr.set(resolved.expr, resolved);
      return resolved.expr;
    });
    isLoading = false;
    this.model = buildModel(spec);
    this.args = new Arguments(expressionsOf(this.model, ["next"]));
  }

  /** A node has one resolution for each instance of its module. */
  resolved(node: ast.Expr, context: ModuleContext): Resolved | undefined {
    return this.byNode.get(node)?.find(({ scope }) => scope.module === context);
  }

  /** The outermost node that means `expr`, if the text has one. */
  writtenAs(expr: Expr): Resolved | undefined {
    return this.byExpr.get(expr);
  }
}

export function placesOf(spec: ResolvedSpec, editable: Editable): Place[] {
  return placesOfNext(spec, editable).map(withOriginal);
}

export function omissionsOf({ model }: ResolvedSpec, places: readonly Place[]): Place[] {
  return omissionsIn(model, places).map(withOriginal);
}

function withOriginal(place: NextPlace): Place {
  const { kind, node, variable = "" } = place;
  return {
    ...place,
    original: kind === "gap" ? named("TRUE") : kind === "kept" || kind === "omitted" ? named(variable) : node,
  };
}

/** The variables that the places give values to, as bits by index. */
export function updatesOf(places: readonly Place[], { variables }: Model): bigint {
  const updated = variables.filter(({ name }) => places.some(({ variable }) => variable === name));
  return updated.reduce((bits, { index }) => bits | (1n << BigInt(index)), 0n);
}

/** The label of the PlusCal step that a place is translated from. */
export function labelOf({ module, node }: Place): string | undefined {
  const unit = isTranslated(node.span) && unitsOf(module).find(({ span }) => encloses(span, node.span));
  return unit ? /\bpc(?:\[[^\]]*\])? = "(\w+)"/.exec(textOf(unit.span))?.[1] : undefined;
}
