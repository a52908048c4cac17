/** What the roles leave as it is: the environment, the ghosts and the bounds. */

import { isBound } from "../../cegis/bounds.js";
import { encloses } from "../../sketch/holes/place.js";
import { cached } from "../../tla/cached.js";
import { close, type Part, whole } from "../../tla/model/closure.js";
import { limitIn } from "../../tla/roles/bounds.js";
import { type ActionFlow, readsIn } from "../../tla/roles/flows.js";
import type { Roles } from "../../tla/roles/roles.js";
import { bitsOf, hasBit } from "../../tla/semantics/facts.js";
import { reachableDefinitions, reachableNodes } from "../../tla/semantics/ir.js";
import { ORDERS } from "../../tla/syntax/tree.js";
import { TYPE_INVARIANT } from "../../tla/types/model-types.js";
import { type RepairPlace, variablesUpdatedAt } from "../places.js";
import type { EditRefutation } from "../problem.js";

/** Whether the spec fails as a model and not as a protocol: a value leaves its range, or an expression has none. */
export function isFaultOfModel({ verdict, model }: EditRefutation, { bounds }: Roles): boolean {
  if (verdict.status !== "violated") return true;
  const claim = model.invariants.find(({ name }) => name === verdict.violation.name);
  if (claim === undefined || TYPE_INVARIANT.test(claim.name ?? "")) return claim !== undefined;
  // A number such as the 1 of `Cardinality(leaders) <= 1` is the protocol's own.
  const compares = [...reachableNodes([claim.expr])].some((it) => it.kind === "builtin" && ORDERS.has(it.name));
  const names = [...reachableDefinitions([claim.expr])].map(({ name }) => name);
  return isBound(whole(claim.expr)) && (!compares || [...bounds].some(({ name }) => names.includes(name)));
}

/**
 * Unless it `heedsInferred` roles, only what the user has said counts. Where a failure resets a variable of its node,
 * the place stays with `onlyKeeps`: what is stored durably is the protocol's choice.
 */
export function permitted(places: readonly RepairPlace[], roles: Roles, heedsInferred: boolean): RepairPlace[] {
  const { model, flows, indexing } = roles;
  const ghosts = heedsInferred ? roles.ghosts : roles.forbidden.ghosts;
  const spansOf = cached(({ expr }: ActionFlow) => [...reachableNodes([expr])].map(({ span }) => span));
  const ofNodes = bitsOf(indexing.sorts.keys()) & ~roles.channels;
  const spansIn = (parts: readonly Part[]) => new Set([...reachableNodes(parts.map(close))].map(({ span }) => span));
  const updates = flows.flatMap((flow) => flow.updates);
  const valuesOf = (isGhost: boolean) =>
    updates.flatMap(({ variable, value }) => (hasBit(ghosts, variable) === isGhost ? value : []));
  const [ofGhosts, ofProtocol] = [
    spansIn(valuesOf(true)),
    spansIn([...valuesOf(false), ...flows.flatMap(({ guards }) => guards)]),
  ];
  return places.flatMap((place) => {
    const updated = variablesUpdatedAt([place], model);
    const users = flows.filter((flow) => spansOf(flow).some((span) => encloses(place.node.span, span)));
    const isOnlyOf = (some: ReadonlySet<ActionFlow>) => users.length > 0 && users.every((it) => some.has(it));
    if (isOnlyOf(roles.forbidden.actions) || ((updated & ghosts) !== 0n && place.kind !== "omitted")) return [];
    const { span } = place.expr;
    if (place.kind === "value" && ofGhosts.has(span) && !ofProtocol.has(span)) return [];
    const limit = place.kind === "guard" ? limitIn(whole(place.expr)) : undefined;
    if (limit && (heedsInferred ? roles.bounds : roles.forbidden.bounds).has(limit.constant)) return [];
    if (!heedsInferred) return place;
    if (place.kind === "kept" && (updated & roles.shared & ~ofNodes) !== 0n) return [];
    if (!isOnlyOf(roles.environment)) return place;
    const isReset =
      place.kind === "value" && (updated & ofNodes) !== 0n && (readsIn(whole(place.expr)) & ~updated) === 0n;
    return isReset ? { ...place, onlyKeeps: true } : [];
  });
}
