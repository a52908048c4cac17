/** What a protocol is seen to do. An answer that leaves some of it out, where another does not, starves the protocol. */

import type { StateStore } from "../check/explicit/state-store.js";
import type { Group } from "../check/symmetry/group.js";
import type { ActionNode } from "../tla/actions/action-tree.js";
import { kindOf } from "../tla/values/heap.js";
import { inspect } from "../tla/values/inspect.js";
import { isInteger } from "../tla/values/scalars.js";
import type { Value } from "../tla/values/value.js";
import type { StepKind } from "./guards/open-graph.js";

export class BehaviourFeatures {
  /** Each action that changes a state, each variable that it changes, and for each place of a variable its scalars, and how many integers. */
  readonly all = new Set<string>();
  private readonly seen = new Map<string, Set<Value>>();

  /** The members of a set that `group` permutes count as one. */
  constructor(private readonly group?: Group) {}

  addStates(store: StateStore, states: readonly number[], width: number): void {
    const state = new Int32Array(width);
    const values = Array.from(state, () => new Set<Value>());
    for (const number of states) {
      store.load(number, state);
      for (let i = 0; i < width; i++) values[i].add(state[i]);
    }
    for (const [variable, own] of values.entries()) for (const value of own) this.addValue(`${variable}`, value);
  }

  addStep({ action, changed }: StepKind): void {
    this.all.add(featureOf(action));
    for (const variable of changed) this.all.add(featureOf(action, variable));
  }

  private addValue(path: string, value: Value): void {
    const known = this.seen.get(path) ?? new Set();
    if (known.has(value)) return;
    this.seen.set(path, known.add(value));
    const seen = inspect(value);
    if (seen.kind === "record") for (const [field, item] of seen.fields) this.addValue(`${path}.${field}`, item);
    else if (seen.kind === "function")
      for (const [key, item] of seen.entries) this.addValue(`${path}[${this.nameOf(key)}]`, item);
    else if (seen.kind === "set" || seen.kind === "tuple")
      for (const item of seen.items) this.addValue(`${path}*`, item);
    else if (seen.kind === "integer") this.all.add(`${path} #${[...known].filter(isInteger).length}`);
    else this.all.add(`${path} = ${this.nameOf(value)}`);
  }

  private nameOf(value: Value): string {
    return kindOf(value) === 0 && this.group?.fixes(value) !== false ? `${value}` : "";
  }
}

/** That a disjunct of Next changes the state, or this variable. */
export function featureOf({ expr: { span } }: Pick<ActionNode, "expr">, variable?: number): string {
  return `${span.start}-${span.end} ${variable ?? ""}`;
}

export function isStrictSubset(some: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  return some.size < others.size && [...some].every((it) => others.has(it));
}

/** Without those that only say that some counter goes further, which any update can bring about by adding more. */
export function withoutCounting(features: ReadonlySet<string>): Set<string> {
  return new Set([...features].filter((it) => !/#([4-9]|\d\d+)$/.test(it)));
}
