/**
 * How long an attacker may make a channel. It gets room for its own messages on top of the most that the protocol puts
 * there, unless the spec itself bounds the channel, as with `Len(q) < Capacity /\ q' = Append(q, m)`.
 */
import type { State } from "../check/verifier.js";
import type { Behaviours, Model } from "../tla/model/model.js";
import { factsOf } from "../tla/semantics/facts.js";
import { reachableNodes } from "../tla/semantics/ir.js";
import { entriesOf, functionOf, isFunction, tupleOf } from "../tla/values/functions.js";
import { itemsOf, lengthOf } from "../tla/values/heap.js";
import { setOf } from "../tla/values/sets.js";
import type { Value } from "../tla/values/value.js";
import type { Baseline } from "./baseline.js";
import { type Channel, EACH, type Key } from "./channels.js";

/** A channel with the length that the attacker cannot take it past, whatever its limit. */
export interface BoundedChannel extends Channel {
  readonly bound?: number;
}

/** A capacity that the user gave replaces the rule. */
export function capacityOf(
  { longest, bound = Infinity }: BoundedChannel,
  { limit, capacity }: { readonly limit: number; readonly capacity?: number },
): number {
  return capacity ?? Math.min(longest + limit, bound);
}

/**
 * The length at which the protocol stops adding to a channel, if that is within `limit` of its longest. It is found by
 * padding the channel in the sampled states, since the protocol alone need never come up against its own bound.
 */
export function boundOf(channel: Channel, limit: number, sample: Baseline): number | undefined {
  const variable = sample.model.variables.findIndex(({ name }) => name === channel.variable);
  if (channel.kind === "bag" || !countsMessages(sample.model, variable)) return undefined;
  const grows = (length?: number) =>
    sample.states.some((state) =>
      membersOf(state[variable], channel.keys).some((keys) => {
        const messages = itemsOf(itemAt(state[variable], keys) as Value);
        const padded = pad(messages, length ?? messages.length, channel);
        if (padded === undefined) return true;
        const isLonger = (next: State) => lengthOf(itemAt(next[variable], keys) ?? padded) > lengthOf(padded);
        return sample.successorsOf(state.with(variable, replaced(state[variable], keys, padded))).some(isLonger);
      }),
    );
  // A protocol that only replaces messages, as with `q' = Append(Tail(q), m)`, shows no bound.
  if (channel.longest === 0 || !grows()) return undefined;
  return Array.from({ length: limit }, (_, i) => channel.longest + i).find((length) => !grows(length));
}

/** A guard such as `q = <<>>` is a rule of the protocol, and says nothing of what the channel can hold. */
function countsMessages({ behaviours }: Model, variable: number): boolean {
  return [...reachableNodes([(behaviours as Behaviours).next])].some((node) => {
    if (node.kind !== "builtin" || (node.name !== "Len" && node.name !== "Cardinality")) return false;
    const { reads, primedReads, locals } = factsOf(node);
    return ((reads | primedReads) & (1n << BigInt(variable))) !== 0n || locals.size > 0;
  });
}

/** Absent if a set cannot be filled that far with the messages that were seen. */
function pad(messages: readonly Value[], length: number, { kind, messages: seen }: Channel): Value | undefined {
  if (kind === "sequence") return tupleOf(Array.from({ length }, (_, i) => messages[i] ?? seen[0]));
  const distinct = [...new Set([...messages, ...seen])];
  return distinct.length < length ? undefined : setOf(distinct.slice(0, length));
}

/** The keys of each single channel. */
function membersOf(value: Value, [key, ...rest]: readonly Key[]): Value[][] {
  if (key === undefined) return [[]];
  const entries = entriesOf(value).filter(([index]) => key === EACH || index === key);
  return entries.flatMap(([index, item]) => membersOf(item, rest).map((keys) => [index, ...keys]));
}

function itemAt(value: Value | undefined, [key, ...rest]: readonly Value[]): Value | undefined {
  if (value === undefined || key === undefined) return value;
  return itemAt(isFunction(value) ? new Map(entriesOf(value)).get(key) : undefined, rest);
}

function replaced(value: Value, [key, ...rest]: readonly Value[], item: Value): Value {
  if (key === undefined) return item;
  return functionOf(entriesOf(value).map(([index, old]) => [index, index === key ? replaced(old, rest, item) : old]));
}
