/** Traces in the Informal Trace Format (Apalache's ADR 15). */

import type { State, Step, Trace } from "../check/verifier.js";
import type { ActionLabel } from "../tla/actions/action-tree.js";
import type { Model } from "../tla/model/model.js";
import { formatUpTo, formatValue, inspect } from "../tla/values/inspect.js";
import type { Value } from "../tla/values/value.js";
import { changesBetween, type Fields, MAX_SHOWN, viewerOf } from "./changes.js";
import type { ItfTrace, ItfValue, StepMeta } from "./results.js";

export function itfValue(value: Value): ItfValue {
  const seen = inspect(value);
  switch (seen.kind) {
    case "boolean":
    case "string":
    case "modelValue":
      return seen.value;
    case "integer":
      return { "#bigint": `${seen.value}` };
    case "set":
      return { "#set": seen.items.map(itfValue) };
    case "tuple":
      return seen.items.map(itfValue);
    case "record":
      return Object.fromEntries(seen.fields.map(([name, item]) => [name, itfValue(item)]));
    case "function":
      return { "#map": seen.entries.map((entry) => entry.map(itfValue)) };
    case "symbolic":
      return { "#unserializable": seen.text };
  }
}

export interface Actor {
  readonly action?: ActionLabel;
  readonly isAttacker: boolean;
}

/** Says where a trace comes from, and who takes each step. */
export interface StepLabeller {
  readonly source: string;
  actorOf(from: State, step: Step): Actor;
}

export function itfTrace({ steps, loop }: Trace, model: Model, { source, actorOf }: StepLabeller): ItfTrace {
  const vars = model.variables.map(({ name }) => name);
  const view = viewerOf(model);
  const views = steps.map(({ state }, i) => view(state, (steps[i + 1] ?? loop?.back ?? steps[i]).state));
  const actors = steps.map((step, i) => (i === 0 ? { isAttacker: false } : actorOf(steps[i - 1].state, step)));
  // Most values of a state are those of the state before, so they are made once and shared.
  const made = new Map<Value, ItfValue>();
  const bounded = (value: Value) => {
    const text = made.has(value) ? "" : formatUpTo(value, MAX_SHOWN);
    const itf = made.get(value) ?? (text.length < MAX_SHOWN ? itfValue(value) : { "#unserializable": text });
    made.set(value, itf);
    return itf;
  };
  const last = steps.length - 1;
  const back = loop?.back && stepMeta(actorOf(steps[last].state, loop.back), views[last], views[loop.start]);
  return {
    "#meta": { format: "ITF", source, ...(back && { back }) },
    vars,
    states: steps.map((step, index) => ({
      "#meta": { index, ...stepMeta(actors[index], views[index - 1] ?? new Map(), views[index]) },
      ...Object.fromEntries(vars.map((name, i) => [name, bounded(step.state[i])])),
    })),
    ...(loop && { loop: loop.start }),
  };
}

function stepMeta({ action, isAttacker }: Actor, before: Fields, after: Fields): StepMeta {
  const changes = changesBetween(before, after);
  if (action === undefined) return { changes };
  const { name, args } = action;
  return {
    action: name,
    arguments: Object.fromEntries(args.map((arg) => [arg.name, itfValue(arg.value)])),
    label: args.length === 0 ? name : `${name}(${args.map((arg) => formatValue(arg.value)).join(", ")})`,
    ...(isAttacker && { attacker: true }),
    changes,
  };
}
