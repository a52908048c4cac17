/** Tells, from the values that a path takes, whether it is a sequence or set of messages, or a function of channels. */

import type { AttackedChannel, FaultKind } from "../results/attack.js";
import { InputError } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import type { Span } from "../tla/source.js";
import { ModelTypes } from "../tla/types/model-types.js";
import { ANY, INTEGER, NOTHING, type Type, valuesOf } from "../tla/types/type.js";
import { domainOf, entriesOf, isFunction } from "../tla/values/functions.js";
import { itemsOf, kindOf, SET, TUPLE } from "../tla/values/heap.js";
import { brief, formatValue, inspect } from "../tla/values/inspect.js";
import { isString, nameOf } from "../tla/values/names.js";
import type { Value } from "../tla/values/value.js";
import type { Baseline } from "./baseline.js";
import type { ChannelPath } from "./paths.js";

/** A key that stands for every index of a function. */
export const EACH = "each";
export type Key = Value | typeof EACH;

/** One channel, or with EACH among its keys, many that are alike. */
export interface Channel {
  readonly variable: string;
  readonly keys: readonly Key[];
  /** A bag is a function from messages to their numbers of copies. */
  readonly kind: AttackedChannel["kind"];
  /** Of a bag: a message of which no copy is left stays in its domain. */
  readonly keepsZeros?: boolean;
  /** The most messages that it was seen to hold. Of a bag, the most copies of one. */
  readonly longest: number;
  /** Those that it was seen to hold. */
  readonly messages: readonly Value[];
  readonly span: Span;
}

type Shape = Pick<Channel, "keys" | "kind" | "keepsZeros" | "longest" | "messages">;

/** With `byLength`, the members of a function that get to different lengths are channels of their own. */
export function channelsAt(paths: readonly ChannelPath[], seen: Baseline, model: Model, byLength: boolean): Channel[] {
  const types = seen.complete ? undefined : new ModelTypes(model);
  const channels = paths.flatMap(({ variable: { name, index }, keys, span }) => {
    const reader = new ShapeReader(name, span, byLength);
    let values = [...(seen.values.get(name) ?? [])];
    for (const [depth, key] of keys.entries()) values = reader.select(values, keys.slice(0, depth), key);
    const type = keys.reduce(typeAt, types?.variable(index) ?? ANY);
    return reader.shapesOf(values, type, keys).map((shape) => ({ ...shape, variable: name, span }));
  });
  const distinct = [...new Map(channels.map((channel) => [titleOf(channel), channel])).values()];
  for (const [i, channel] of distinct.entries()) {
    const other = distinct.slice(0, i).find((earlier) => overlap(earlier, channel));
    if (other === undefined) continue;
    const message = `The channels ${titleOf(other)} and ${titleOf(channel)} overlap.`;
    throw new InputError("bad-channel", message, channel.span, "Name each channel once.");
  }
  return distinct;
}

/** `net.up`, or for all members of a function, `chan[_]`. */
export function titleOf({ variable, keys }: Pick<Channel, "variable" | "keys">): string {
  const select = (key: Key) => (key === EACH ? "[_]" : (fieldSelector(key) ?? `[${formatValue(key)}]`));
  return variable + keys.map(select).join("");
}

/** `.up` for "up". A word in capitals may be a keyword. */
export function fieldSelector(key: Value): string | undefined {
  return isString(key) && /^[a-z]\w*$/.test(nameOf(key)) ? `.${nameOf(key)}` : undefined;
}

function overlap(a: Channel, b: Channel): boolean {
  const agrees = (key: Key, i: number) => i >= b.keys.length || key === b.keys[i] || [key, b.keys[i]].includes(EACH);
  return a.variable === b.variable && a.keys.every(agrees);
}

function typeAt(type: Type, key: Key): Type {
  return valuesOf(type, key === EACH ? undefined : isString(key) ? nameOf(key) : key);
}

class ShapeReader {
  constructor(
    private readonly variable: string,
    private readonly span: Span,
    private readonly byLength: boolean,
  ) {}

  select(values: readonly Value[], keys: readonly Key[], key: Value): Value[] {
    const items = values.map((value) => {
      const entry = isFunction(value) ? entriesOf(value).find(([index]) => index === key) : undefined;
      if (entry !== undefined) return entry[1];
      const message = `The channel ${this.title([...keys, key])} is not part of the state: ${this.title(keys)} can be ${brief(value)}.`;
      throw new InputError("bad-channel", message, this.span, "Name an index that it has in every state.");
    });
    return [...new Set(items)];
  }

  /** `type` decides only what the values leave open, and is `any` if they are all that the path can take. */
  shapesOf(values: readonly Value[], type: Type, keys: readonly Key[]): Shape[] {
    const contents = () => ({
      longest: values.reduce((most, value) => Math.max(most, itemsOf(value).length), 0),
      messages: [...new Set(values.flatMap((value) => itemsOf(value)))],
    });
    const isSet = (value: Value) => kindOf(value) === SET;
    if (values.length === 0 ? type.element !== undefined : values.every(isSet))
      return [{ keys, kind: "set", ...contents() }];
    const odd = values.find((value) => !isSet(value) && !isFunction(value)) ?? values.find(isSet);
    if (odd !== undefined) {
      const fault = isSet(odd) ? "is a set in some states only" : `is no sequence or set: it can be ${brief(odd)}`;
      const hint = "A channel is a sequence, set or bag of messages, or a function or record of those.";
      throw new InputError("bad-channel", `The channel ${this.title(keys)} ${fault}.`, this.span, hint);
    }
    const entries = values.flatMap(entriesOf);
    const isCount = ([message, copies]: [Value, Value]) => isFunction(message) && inspect(copies).kind === "integer";
    if (entries.length > 0 ? entries.every(isCount) : type.map?.value === INTEGER && type.map.key.rows.length > 0) {
      const counts = [...new Set(entries.map(([, copies]) => copies))];
      const messages = [...new Set(entries.map(([message]) => message))];
      return [{ keys, kind: "bag", keepsZeros: counts.includes(0), longest: Math.max(0, ...counts), messages }];
    }
    return isSequence(values, type) ? [{ keys, kind: "sequence", ...contents() }] : this.members(values, type, keys);
  }

  private members(values: readonly Value[], type: Type, keys: readonly Key[]): Shape[] {
    const together = () => {
      const items = new Set(values.flatMap((value) => entriesOf(value).map(([, item]) => item)));
      return this.shapesOf([...items], typeAt(type, EACH), [...keys, EACH]);
    };
    const domains = new Set(values.map(domainOf));
    const indices = domains.size === 1 ? itemsOf([...domains][0]) : [];
    if (indices.length === 0) return together();
    const each = indices.map((key) => this.shapesOf(this.select(values, keys, key), typeAt(type, key), [...keys, key]));
    const general = (shape: Shape) => shape.keys.with(keys.length, EACH);
    const outline = (shapes: readonly Shape[]) =>
      JSON.stringify(shapes.map((shape) => [general(shape), shape.kind, this.byLength && shape.longest]));
    if (new Set(each.map(outline)).size > 1) return each.flat();
    return each[0].map((shape, i) => ({
      keys: general(shape),
      kind: shape.kind,
      keepsZeros: each.some((it) => it[i].keepsZeros),
      longest: Math.max(...each.map((it) => it[i].longest)),
      messages: [...new Set(each.flatMap((it) => it[i].messages))],
    }));
  }

  private title(keys: readonly Key[]): string {
    return titleOf({ variable: this.variable, keys });
  }
}

/** `<<>>` is also an empty function, and a function on 1..n is also a sequence. Only a sequence changes its length. */
function isSequence(values: readonly Value[], type: Type): boolean {
  if (values.some((value) => kindOf(value) !== TUPLE)) return false;
  const lengths = new Set(values.map((value) => itemsOf(value).length));
  if (lengths.size > 1 || (type.item && type.item !== NOTHING)) return true;
  if (lengths.size === 0 || lengths.has(0)) return !type.map?.key.atoms.length;
  return !values.every((value) => itemsOf(value).every(mayHoldMessages));
}

function mayHoldMessages(value: Value): boolean {
  if (!isFunction(value)) return kindOf(value) === SET;
  return kindOf(value) === TUPLE || entriesOf(value).every(([, item]) => mayHoldMessages(item));
}

/** A set or bag has no order to change. */
export function appliesTo(fault: FaultKind, { kind }: Pick<Channel, "kind">): boolean {
  return fault !== "reorder" || kind === "sequence";
}
