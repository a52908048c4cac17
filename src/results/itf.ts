/** Traces in the Informal Trace Format (Apalache's ADR 15). */

import type { State, Step, Trace } from "../check/verifier.js";
import type { ActionLabel } from "../tla/actions/action-tree.js";
import { locate } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import { reachableDefinitions } from "../tla/semantics/ir.js";
import { savedSource } from "../tla/source.js";
import { formatUpTo, formatValue, inspect, nodeCount } from "../tla/values/inspect.js";
import type { Value } from "../tla/values/value.js";
import type { FaultStep } from "./attack.js";
import { changesBetween, type Fields, MAX_SHOWN, viewerOf } from "./changes.js";
import type { ActionPlace, ItfTrace, ItfValue, StepMeta } from "./results.js";

/** What the values at one place of a variable have in common along a trace. */
class Shape {
  /** One of them is a function that is no sequence, so all are written as maps, be their domain `1..n` or empty. */
  isMap = false;
  private readonly parts = new Map<string, Shape>();
  private readonly seen = new Set<Value>();

  /** That of a field, or of all other items. */
  part(name = "#item"): Shape {
    if (!this.parts.has(name)) this.parts.set(name, new Shape());
    return this.parts.get(name) as Shape;
  }

  add(value: Value): void {
    if (this.seen.has(value)) return;
    this.seen.add(value);
    const seen = inspect(value);
    this.isMap ||= seen.kind === "function";
    if ("items" in seen) for (const item of seen.items) this.part().add(item);
    if ("fields" in seen) for (const [name, item] of seen.fields) this.part(name).add(item);
    if ("entries" in seen) for (const [, item] of seen.entries) this.part().add(item);
  }
}

export function itfValue(value: Value, shape?: Shape): ItfValue {
  const seen = inspect(value);
  const inner = (item: Value) => itfValue(item, shape?.part());
  switch (seen.kind) {
    case "boolean":
    case "string":
    case "modelValue":
      return seen.value;
    case "integer":
      return { "#bigint": `${seen.value}` };
    case "set":
      return { "#set": seen.items.map(inner) };
    case "tuple":
      return shape?.isMap
        ? { "#map": seen.items.map((item, i) => [itfValue(i + 1), inner(item)]) }
        : seen.items.map(inner);
    case "record":
      return Object.fromEntries(seen.fields.map(([name, item]) => [name, itfValue(item, shape?.part(name))]));
    case "function":
      return { "#map": seen.entries.map(([key, item]) => [itfValue(key), inner(item)]) };
    case "symbolic":
      return { "#unserializable": seen.text };
  }
}

export interface Actor {
  readonly action?: ActionLabel;
  readonly isAttacker: boolean;
  readonly fault?: FaultStep;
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
  const columns = vars.map((_, i) => {
    const values = [...new Set(steps.map(({ state }) => state[i]))];
    const long = new Set(
      values.filter((it) => nodeCount(it, MAX_SHOWN) > MAX_SHOWN || formatUpTo(it, MAX_SHOWN).length >= MAX_SHOWN),
    );
    const shape = new Shape();
    for (const value of values) if (!long.has(value)) shape.add(value);
    return new Map(
      values.map((it) => [it, long.has(it) ? { "#unserializable": formatUpTo(it, MAX_SHOWN) } : itfValue(it, shape)]),
    );
  });
  const last = steps.length - 1;
  const back = loop?.back && stepMeta(actorOf(steps[last].state, loop.back), views[last], views[loop.start], model);
  return {
    "#meta": {
      format: "ITF",
      source,
      ...(back && { back }),
      actions: placesOf([back?.action, ...actors.map((it: Actor) => it.action?.name)], model),
    },
    vars,
    states: steps.map((step, index) => ({
      "#meta": { index, ...stepMeta(actors[index], views[index - 1] ?? new Map(), views[index], model) },
      ...Object.fromEntries(vars.map((name, i) => [name, columns[i].get(step.state[i])])),
    })),
    ...(loop && { loop: loop.start }),
  };
}

function stepMeta({ action, isAttacker, fault }: Actor, before: Fields, after: Fields, model: Model): StepMeta {
  const changes = changesBetween(before, after);
  if (action === undefined) return { changes };
  const { name, args } = action;
  return {
    action: name,
    arguments: Object.fromEntries(args.map((arg) => [arg.name, itfValue(arg.value)])),
    label: labelText(action),
    ...algorithmStepOf(action, model),
    ...(isAttacker && { attacker: true }),
    ...(fault && { fault }),
    changes,
  };
}

function algorithmStepOf({ name, args }: ActionLabel, { spec }: Model): Pick<StepMeta, "pluscal"> {
  for (const { span } of spec.modules.byName.values()) {
    const step = span.source.translated?.steps.find(({ action }) => action === name);
    if (step === undefined) continue;
    const { file, line } = locate({ source: savedSource(span.source), start: step.from, end: step.from });
    const self = args.flatMap((arg) => (arg.name === "self" ? formatValue(arg.value) : []));
    return {
      pluscal: { ...(step.owner && { process: [step.owner, ...self].join(" ") }), label: step.label, file, line },
    };
  }
  return {};
}

export function labelText({ name, args }: ActionLabel): string {
  return args.length === 0 ? name : `${name}(${args.map((arg) => formatValue(arg.value)).join(", ")})`;
}

function placesOf(names: readonly (string | undefined)[], { behaviours }: Model): Record<string, ActionPlace> {
  const definitions = [...reachableDefinitions(behaviours ? [behaviours.next] : [])].reverse();
  const wanted = new Set(names);
  const places = definitions.flatMap(({ name, body: { span } }) => {
    if (!wanted.has(name)) return [];
    const [{ file, line, column }, end] = [locate(span), locate({ ...span, start: span.end - 1 })];
    return [[name, { file, line, column, endLine: end.line, endColumn: end.column }] as const];
  });
  return Object.fromEntries(places);
}
