import { isInAlgorithm } from "../sketch/holes/algorithm.js";
import {
  type Editable,
  type NextPlace,
  omissionsIn,
  placesOfNext,
  type ResolvedText,
} from "../sketch/holes/next-places.js";
import { encloses } from "../sketch/holes/place.js";
import { isTranslated } from "../sketch/holes/template.js";
import type { Model } from "../tla/model/model.js";
import { originsOf } from "../tla/pluscal/rewording.js";
import { stepAt } from "../tla/pluscal/translated.js";
import { textOf } from "../tla/source.js";
import type * as ast from "../tla/syntax/ast.js";
import { named } from "../tla/syntax/build.js";
import { unitsOf } from "../tla/syntax/tree.js";

export interface RepairPlace extends NextPlace {
  /** What stands there now: TRUE in a gap, and the variable if it is kept or omitted. */
  readonly original: ast.Expr;
  /** The only edit that it may get is to keep its variable as it is. */
  readonly onlyKeeps?: boolean;
}

export function placesOf(spec: ResolvedText, editable: Editable): RepairPlace[] {
  return placesOfNext(spec, editable).filter(isUsers).map(withOriginal);
}

/** Of a PlusCal translation, only what the algorithm can say: not the tests of `pc`, the stack, or the list of actions. */
function isUsers({ kind, node, variable, action }: NextPlace): boolean {
  if (!isInAlgorithm(node.span)) return true;
  if (stepAt(node.span) === undefined) return originsOf(node).length > 0 && !/^(ProcSet|Next)$/.test(action);
  return variable === undefined ? kind === "gap" || originsOf(node).length > 0 : variable !== "stack";
}

export function omissionsOf({ model }: ResolvedText, places: readonly RepairPlace[]): RepairPlace[] {
  return omissionsIn(model, places).map(withOriginal);
}

function withOriginal(place: NextPlace): RepairPlace {
  const { kind, node, variable = "" } = place;
  return {
    ...place,
    original: kind === "gap" ? named("TRUE") : kind === "kept" || kind === "omitted" ? named(variable) : node,
  };
}

/** The variables that the places give values to, as bits by index. */
export function variablesUpdatedAt(places: readonly RepairPlace[], { variables }: Model): bigint {
  const updated = variables.filter(({ name }) => places.some(({ variable }) => variable === name));
  return updated.reduce((bits, { index }) => bits | (1n << BigInt(index)), 0n);
}

/** The label of the PlusCal step that a place is translated from. */
export function labelOf({ module, node }: RepairPlace): string | undefined {
  if (isInAlgorithm(node.span)) return stepAt(node.span)?.label;
  const unit = isTranslated(node.span) && unitsOf(module).find(({ span }) => encloses(span, node.span));
  return unit ? /\bpc(?:\[[^\]]*\])? = "(\w+)"/.exec(textOf(unit.span))?.[1] : undefined;
}
