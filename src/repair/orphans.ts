/** Names that a spec takes the trouble to keep, and then never reads. What read them may be what is missing. */
import { close, conjunctsOf, openFully, whole } from "../tla/model/closure.js";
import { factsOf } from "../tla/semantics/facts.js";
import { isConnective } from "../tla/semantics/ir.js";
import type { Expr } from "../tla/syntax/ast.js";
import type { Change } from "./change.js";
import type { Place } from "./places.js";
import type { Reading } from "./reading.js";
import { nodesOf } from "./syntax.js";

/** Tells whether a change reads such a variable, or a parameter that its definition does not use. */
export function adoptionsIn({ model }: Reading, places: readonly Place[]): (change: Change) => boolean {
  const namesIn = (expr: Expr) => nodesOf(expr).flatMap((node) => (node.kind === "name" ? node.name : []));
  const reads = (place: Place) => namesIn(place.original).filter((name) => name !== place.variable);
  const claims = [...model.invariants, ...model.actionProperties, ...model.temporalProperties];
  // To be given a type is not to be read.
  const claimed = claims
    .flatMap(({ expr }) => conjunctsOf(whole(expr)))
    .filter((part) => !(["in", "subseteq"] as const).some((op) => isConnective(openFully(part).expr, op)))
    .reduce((bits, part) => bits | factsOf(close(part)).reads, 0n);
  const read = new Set(places.flatMap(reads));
  const unread = model.variables.filter(
    ({ name, index }) => !read.has(name) && ((claimed >> BigInt(index)) & 1n) === 0n,
  );
  const isUnused = (name: string, { action, locals }: Place) =>
    locals.includes(name) && !places.some((other) => other.action === action && reads(other).includes(name));
  return ({ place, by }) =>
    namesIn(by).some(
      (name) => name !== place.variable && (unread.some((it) => it.name === name) || isUnused(name, place)),
    );
}
