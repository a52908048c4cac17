/** Traces in the Informal Trace Format (Apalache's ADR 15). */
import type { Trace } from "../check/verifier.js";
import { isAttacked } from "../faults/marks.js";
import { type Actor, actorOf } from "../faults/steps.js";
import { changesBetween, type Fields, viewerOf } from "../report/changes.js";
import type { Model } from "../tla/model/model.js";
import { formatValue, inspect } from "../tla/values/inspect.js";
import type { Value } from "../tla/values/value.js";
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

export function itfTrace({ steps, loop }: Trace, model: Model): ItfTrace {
  const vars = model.variables.map(({ name }) => name);
  const view = viewerOf(model);
  const views = steps.map(({ state }, i) => view(state, (steps[i + 1] ?? loop?.back ?? steps[i]).state));
  const actors = steps.map((step, i) => (i === 0 ? { isAttacker: false } : actorOf(steps[i - 1].state, step, model)));
  const last = steps.length - 1;
  const back = loop?.back && stepMeta(actorOf(steps[last].state, loop.back, model), views[last], views[loop.start]);
  const { root, byName } = model.spec.modules;
  const users = [...byName.values()].find((module) => !isAttacked(module)) ?? root;
  return {
    "#meta": { format: "ITF", source: users.span.source.file, ...(back && { back }) },
    vars,
    states: steps.map((step, index) => ({
      "#meta": { index, ...stepMeta(actors[index], views[index - 1] ?? new Map(), views[index]) },
      ...Object.fromEntries(vars.map((name, i) => [name, itfValue(step.state[i])])),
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
