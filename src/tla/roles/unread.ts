/** The parts of messages that are sent and never read. Like an unread variable, each was written for something missing. */

import { cached } from "../cached.js";
import { close } from "../model/closure.js";
import { CLAIM_ROLES, expressionsOf } from "../model/formulas.js";
import { hasBit } from "../semantics/facts.js";
import { childrenOf, type Expr, reachableNodes } from "../semantics/ir.js";
import { INTEGER } from "../types/type.js";
import { isString, nameOf } from "../values/names.js";
import type { Roles } from "./roles.js";

/** As `wordsIn` has them: the tags of messages that nothing tests for, and their integer fields that nothing selects. */
export const unreadInMessages = cached(({ model, types, flows, channels, indexing }: Roles): readonly string[] => {
  const recordsIn = (roots: readonly Expr[]) =>
    [...reachableNodes(roots)].filter((it) => it.kind === "builtin" && it.name === "[|->]");
  const updates = flows.flatMap((flow) => flow.updates).filter(({ variable }) => hasBit(channels, variable));
  const tested = recordsIn([...flows.flatMap(({ guards }) => guards.map(close)), ...expressionsOf(model, CLAIM_ROLES)]);
  const sent = recordsIn(updates.map(({ value }) => close(value))).filter((it) => !tested.includes(it));
  const own = new Set(sent.flatMap(childrenOf));
  const elsewhere = [...reachableNodes(expressionsOf(model, ["next", ...CLAIM_ROLES]))].filter((it) => !own.has(it));
  const read = new Set(
    elsewhere.flatMap((it) => (it.kind === "literal" && isString(it.value) ? nameOf(it.value) : [])),
  );
  // Where nodes are numbers, an unread number may be only the sender.
  const hasNumberedNodes = [...indexing.sorts.keys()].some(({ index }) => types.variable(index).map?.key.integer);
  const words = sent.flatMap((record) =>
    childrenOf(record).flatMap((part, i, parts) => {
      if (part.kind !== "literal" || !isString(part.value) || read.has(nameOf(part.value))) return [];
      if (i % 2 === 1) return `"${nameOf(part.value)}`;
      return types.of(parts[i + 1]) === INTEGER && !hasNumberedNodes ? `.${nameOf(part.value)}` : [];
    }),
  );
  return [...new Set(words)];
});
