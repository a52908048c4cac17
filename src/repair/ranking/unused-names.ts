/** Variables, operators and parameters that a spec has and never reads. The missing guard may be what read them. */

import { close, conjunctsOf, openFully, whole } from "../../tla/model/closure.js";
import { expressionsOf, SEARCH_ROLES } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import { type Definition, isConnective, reachableDefinitions } from "../../tla/semantics/ir.js";
import { namesIn } from "../../tla/syntax/tree.js";
import type { Change } from "../change.js";
import type { Place } from "../places.js";

/** The definitions that the behaviours and the claims use. */
export function usedDefinitions(model: Model): Set<Definition> {
  return reachableDefinitions(expressionsOf(model, SEARCH_ROLES));
}

/** Tells whether a change reads such a variable or operator, or a parameter that its definition does not use. */
export function unusedNameTest(model: Model, places: readonly Place[]): (change: Change) => boolean {
  const reads = (place: Place) => namesIn(place.original).filter((name) => name !== place.variable);
  const claims = [...model.invariants, ...model.actionProperties, ...model.temporalProperties];
  // A conjunct such as `x \in Nat` only gives x a type, and does not count as reading it.
  const claimed = claims
    .flatMap(({ expr }) => conjunctsOf(whole(expr)))
    .filter((part) => !(["in", "subseteq"] as const).some((op) => isConnective(openFully(part).expr, op)))
    .reduce((bits, part) => bits | factsOf(close(part)).reads, 0n);
  const read = new Set(places.flatMap(reads));
  const unread = model.variables.filter(
    ({ name, index }) => !read.has(name) && ((claimed >> BigInt(index)) & 1n) === 0n,
  );
  const used = usedDefinitions(model);
  const isUnused = (name: string, { action, locals, scope }: Place) => {
    const meaning = scope.lookup(name);
    if (meaning?.kind === "definition") return meaning.definition.params.length > 0 && !used.has(meaning.definition);
    if (!locals.includes(name)) return unread.some((variable) => variable.name === name);
    return !places.some((other) => other.action === action && reads(other).includes(name));
  };
  return ({ place, by }) => namesIn(by).some((name) => name !== place.variable && isUnused(name, place));
}
