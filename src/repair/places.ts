/** The places that repair may edit, each with its type. */
import { type Editable, type NextPlace, omissionsIn, placesOfNext } from "../sketch/holes/next-places.js";
import type * as ast from "../tla/syntax/ast.js";
import { named } from "../tla/syntax/build.js";
import { BOOLEAN, type Type } from "../tla/types/type.js";
import type { Reading } from "./reading.js";
import { TRUTH } from "./syntax.js";

export interface Place extends NextPlace {
  /** What stands there now: TRUE in a gap, and the variable if it is kept or omitted. */
  readonly original: ast.Expr;
  readonly type: Type;
}

export function placesOf(reading: Reading, editable: Editable): Place[] {
  return placesOfNext(reading, editable).map((place) => typed(place, reading));
}

export function omissionsOf(reading: Reading, places: readonly Place[]): Place[] {
  return omissionsIn(reading.model, places).map((place) => typed(place, reading));
}

function typed(place: NextPlace, reading: Reading): Place {
  const { kind, node, expr, scope, variable = "" } = place;
  if (kind === "gap" || kind === "guard") return { ...place, original: kind === "gap" ? TRUTH : node, type: BOOLEAN };
  const meaning = kind === "value" ? undefined : scope.lookup(variable);
  if (meaning?.kind !== "variable") return { ...place, original: node, type: reading.typeOf(expr) };
  return { ...place, original: named(variable), type: reading.variableType(meaning.variable.index) };
}
