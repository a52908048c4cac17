/** What a reader is shown of a step: the parts of the state that it changed. */

import type { State } from "../check/verifier.js";
import { InputError } from "../tla/diagnostic.js";
import { orFailed } from "../tla/eval/evaluator.js";
import type { Model } from "../tla/model/model.js";
import { domainOf, functionOf } from "../tla/values/functions.js";
import { lengthOf } from "../tla/values/heap.js";
import { formatUpTo, formatValue, inspect } from "../tla/values/inspect.js";
import { difference } from "../tla/values/sets.js";
import { FAILED, type Value } from "../tla/values/value.js";
import type { Change } from "./results.js";

/** A value whose text is longer than this is cut short in a trace. `SUBSET (1..20)` would take 40 MB. */
export const MAX_SHOWN = 1_000_000;

/** Values by the TLA+ text that selects them. */
export type Fields = ReadonlyMap<string, Value>;

/** Shows a state as the cfg's ALIAS. As in TLC, it shows the variables where the alias does not give a record. */
export function viewerOf({ alias, evaluator, variables }: Model): (state: State, successor: State) => Fields {
  const compiled = alias && unlessRefused(() => evaluator.compile(alias));
  return (state, successor) => {
    if (compiled) {
      evaluator.current.set(state);
      evaluator.next.set(successor);
      const value = unlessRefused(() => orFailed(compiled, [])) ?? FAILED;
      const seen = value === FAILED ? undefined : inspect(value);
      if (seen?.kind === "record") return new Map(seen.fields);
    }
    return new Map(variables.map(({ name }, i) => [name, state[i]]));
  };
}

/** An alias that uses something unsupported must not hide the counterexample. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function changesBetween(before: Fields, after: Fields): Change[] {
  return [...after].flatMap(([path, value]) => changesAt(path, before.get(path), value));
}

/** Goes into a function whose domain stayed the same, unless all of several entries changed. */
function changesAt(path: string, before: Value | undefined, after: Value): Change[] {
  if (before === after) return [];
  const old = before === undefined ? new Map() : entriesOf(path, before);
  const entries = entriesOf(path, after);
  const paths = [...entries.keys()];
  const sameDomain = old.size === entries.size && paths.every((entry) => old.has(entry));
  return sameDomain && paths.some((entry) => entries.size === 1 || old.get(entry) === entries.get(entry))
    ? changesBetween(old, entries)
    : [{ path, value: formatUpTo(after, MAX_SHOWN), ...(before !== undefined && differenceOf(before, after)) }];
}

/** Nothing if no element or entry stays, as the new value then says as much. */
function differenceOf(before: Value, after: Value): Pick<Change, "added" | "removed"> {
  const [old, now] = [inspect(before), inspect(after)];
  const texts = (added: Value, removed: Value) => ({
    ...(lengthOf(added) > 0 && { added: formatUpTo(added, MAX_SHOWN) }),
    ...(lengthOf(removed) > 0 && { removed: formatUpTo(removed, MAX_SHOWN) }),
  });
  if (old.kind === "set" && now.kind === "set") {
    const added = difference(after, before);
    return added === after ? {} : texts(added, difference(before, after));
  }
  if (old.kind !== "function" || now.kind !== "function") return {};
  const entries = new Map(old.entries);
  const added = now.entries.filter(([key, item]) => entries.get(key) !== item);
  return added.length === now.entries.length
    ? {}
    : texts(functionOf(added), difference(domainOf(before), domainOf(after)));
}

function entriesOf(path: string, value: Value): Fields {
  const seen = inspect(value);
  if (seen.kind === "record") return new Map(seen.fields.map(([name, item]) => [`${path}.${name}`, item]));
  if (seen.kind === "tuple") return new Map(seen.items.map((item, i) => [`${path}[${i + 1}]`, item]));
  if (seen.kind !== "function") return new Map();
  return new Map(seen.entries.map(([key, item]) => [`${path}[${formatValue(key)}]`, item]));
}
