/** What steps bring about, in terms that stay comparable when a spec is edited. */

import type { State } from "../../check/verifier.js";
import type { ActionNode } from "../../tla/actions/action-tree.js";
import { cached } from "../../tla/cached.js";
import { inspect } from "../../tla/values/inspect.js";
import type { Value } from "../../tla/values/value.js";

/** That an action is taken, that it changes a variable, or that it puts some string or truth value there. */
export type Event = string;

/** As a bit by index. None, if the event is that an action is taken. */
export function variableOf(event: Event): bigint {
  const [, index] = event.split(" ");
  return index === undefined ? 0n : 1n << BigInt(index);
}

export class Events {
  private count = 0;
  private readonly numberOf = cached((_: ActionNode) => this.count++);
  private readonly known = new Map<string, readonly string[]>();

  of(action: ActionNode, from: State, to: State): Event[] {
    const own = `${this.numberOf(action)}`;
    const events = [own];
    for (const [variable, value] of to.entries()) {
      if (value === from[variable]) continue;
      const key = `${from[variable]} ${value}`;
      const scalars = this.known.get(key) ?? [...new Set(newScalars(value, from[variable]))];
      this.known.set(key, scalars);
      events.push(`${own} ${variable}`, ...scalars.map((it) => `${own} ${variable} ${it}`));
    }
    return events;
  }
}

/** Those of `value` that `old` does not have in the same place, each with the fields that lead to it. */
function newScalars(value: Value, old?: Value): string[] {
  if (value === old) return [];
  const [now, before] = [inspect(value), old === undefined ? undefined : inspect(old)];
  switch (now.kind) {
    case "record": {
      const fields = new Map(before?.kind === "record" ? before.fields : []);
      return now.fields.flatMap(([name, item]) => newScalars(item, fields.get(name)).map((it) => `${name}.${it}`));
    }
    case "function": {
      const entries = new Map(before?.kind === "function" ? before.entries : []);
      return now.entries.flatMap(([key, item]) => newScalars(item, entries.get(key)));
    }
    case "tuple":
    case "set": {
      const items = before?.kind === now.kind ? before.items : [];
      const isInPlace = now.kind === "tuple" && items.length === now.items.length;
      return now.items.flatMap((it, i) =>
        isInPlace ? newScalars(it, items[i]) : items.includes(it) ? [] : newScalars(it),
      );
    }
    default:
      return now.kind === "string" || now.kind === "boolean" ? [`${value}`] : [];
  }
}
