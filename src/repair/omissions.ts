/** Variables that an action forgets: it neither updates them nor lists them as UNCHANGED. */

import { named } from "../sketch/derive/syntax.js";
import { encloses } from "../sketch/holes/at.js";
import { nodesReached } from "../sketch/reach.js";
import { type Alternative, alternativesOf } from "../tla/actions/alternatives.js";
import { cached } from "../tla/cached.js";
import { factsOf } from "../tla/semantics/facts.js";
import type { Place } from "./places.js";
import type { Reading } from "./reading.js";

/** Each shares its node with a gap that only the steps which forget the variable go through. */
export function omissionsIn(reading: Reading, places: readonly Place[]): Place[] {
  const ways = alternativesOf(reading.model);
  const nodesOf = cached(({ action }: Alternative) => nodesReached([action]));
  const waysThrough = cached(({ node }: Place) =>
    ways.filter((way) => nodesOf(way).some(({ span }) => encloses(node.span, span))),
  );
  return reading.model.variables.flatMap(({ name, index }) => {
    const open = new Set(ways.filter(({ action }) => ((factsOf(action).primedReads >> BigInt(index)) & 1n) === 0n));
    const omissions: Place[] = [];
    for (const gap of open.size > 0 ? places.filter(({ kind }) => kind === "gap") : []) {
      const own = waysThrough(gap);
      const isNamed = gap.scope.lookup(name)?.kind === "variable";
      if (!isNamed || own.length === 0 || !own.every((way) => open.has(way))) continue;
      for (const way of own) open.delete(way);
      const type = reading.variableType(index);
      omissions.push({ ...gap, kind: "omitted", original: named(name), type, variable: name });
    }
    return omissions;
  });
}
