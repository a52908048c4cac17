/** An edit of one place, and the models that edits give without any text being parsed again. */

import { named } from "../sketch/derive/syntax.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { connective, type Expr, isConnective } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Scope } from "../tla/semantics/scope.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type * as ast from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import type { Place } from "./places.js";
import { substituted } from "./syntax.js";

export interface Change {
  readonly place: Place;
  /** A node of the place's `original`, and what is put there. */
  readonly node: ast.Expr;
  readonly by: ast.Expr;
  /** The size of the edit: roughly, how many choices it takes to write it. */
  readonly cost: number;
}

/** All that stands in the place after the change. */
export function resultOf({ place, node, by }: Change): ast.Expr {
  return substituted(place.original, node, by);
}

/** Whether it says that a forgotten variable is UNCHANGED. */
export function keepsOmitted({ place, by }: Change): boolean {
  return place.kind === "omitted" && by === place.original;
}

export function costOf(changes: readonly Change[]): number {
  return changes.reduce((sum, { cost }) => sum + cost, 0);
}

/** The changes are in different places. */
export function changedModel(modules: Modules, config: Config, changes: readonly Change[]): Model {
  const results = new Map(changes.map((change) => [change.place, resultOf(change)]));
  return filledModel(modules, config, [...results.keys()], (place, scope) =>
    resolveExpression(results.get(place) as ast.Expr, scope),
  );
}

/** `fill` is asked once for each resolution of each place. */
export function filledModel(
  modules: Modules,
  config: Config,
  places: readonly Place[],
  fill: (place: Place, scope: Scope) => Expr,
): Model {
  const byNode = new Map<ast.Expr, Place[]>();
  for (const place of places) byNode.set(place.node, [...(byNode.get(place.node) ?? []), place]);
  // What fills a place may hold the place's own node.
  let idle = false;
  const filled = (place: Place, scope: Scope) => {
    idle = true;
    const expr = fill(place, scope);
    idle = false;
    return expr;
  };
  const spec = resolveSpec(modules, config, (node, scope, proceed) => {
    const here = idle ? undefined : byNode.get(node);
    if (here === undefined) return proceed();
    const { span } = node;
    const gap = here.find(({ kind }) => kind === "gap");
    const omitted = here.filter(({ kind }) => kind === "omitted");
    const own = here.find((place) => place !== gap && !omitted.includes(place));
    const assignmentOf = (name: string) => {
      const variable = resolveExpression(named(name), scope);
      const kept = here.find((place) => place.variable === name);
      if (kept === undefined) return connective("unchanged", [variable], span);
      return connective("equal", [connective("prime", [variable], span), filled(kept, scope)], span);
    };
    const assignments = own?.listed?.map(assignmentOf);
    const rest = assignments ? connective("and", assignments, span) : own ? filled(own, scope) : proceed();
    const added = [...(gap ? [filled(gap, scope)] : []), ...omitted.map(({ variable = "" }) => assignmentOf(variable))];
    if (added.length === 0) return rest;
    return connective("and", [...added, ...(isConnective(rest, "and") ? rest.args : [rest])], span);
  });
  idle = true;
  return buildModel(spec);
}
