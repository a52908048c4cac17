/** Collects the values that some variables take with no attacker. */
import { Explorer } from "../check/explicit/explorer.js";
import { planFor } from "../check/explicit/plan.js";
import { hostOf } from "../check/explicit/statistics.js";
import { narrowed, questionsOf } from "../check/narrow.js";
import { soundSymmetry } from "../check/symmetry/choose.js";
import type { Model } from "../tla/model/model.js";
import type { Definition, Expr } from "../tla/semantics/ir.js";
import type { Value } from "../tla/values/value.js";
import type { Place } from "./places.js";

export interface Survey {
  /** By the name of each variable of the places. */
  readonly values: ReadonlyMap<string, ReadonlySet<Value>>;
  /** The budget was enough. */
  readonly complete: boolean;
}

export interface SurveyOptions {
  /** The most states to go on from. With 0, only the initial ones are seen. */
  readonly budget: number;
  readonly fillings?: readonly Definition[];
  poll(states: number): void;
}

/** The spec need not pass: the search goes no further from a state in which it meets a violation or an error. */
export function survey(model: Model, places: readonly Place[], { budget, fillings = [], poll }: SurveyOptions): Survey {
  const invariants = questionsOf(model).filter(({ kind }) => kind === "invariant");
  const plan = planFor(narrowed(model, budget === 0 ? [] : invariants));
  plan.dynamics.fill(fillings);
  const explorer = new Explorer(plan, soundSymmetry(plan.model, fillings, keysOf(places)));
  const { store } = explorer;
  model.evaluator.host = hostOf(false, explorer);
  const unsafe = new Set<number>();
  explorer.start(() => poll(store.size));
  let explored = 0;
  for (; explored < Math.min(store.size, budget); explored++) {
    if (explored % 256 === 0) poll(store.size);
    if (!unsafe.has(explored) && explorer.explore(explored)?.kind === "invariant") unsafe.add(store.size - 1);
  }
  const values = new Map<string, Set<Value>>();
  const state = new Int32Array(model.variables.length);
  for (const { name, index } of new Set(places.map(({ variable }) => variable))) {
    const seen = new Set<Value>();
    for (let i = 0; i < store.size; i++) {
      if (unsafe.has(i)) continue;
      store.load(i, state);
      seen.add(state[index]);
    }
    values.set(name, seen);
  }
  return { values, complete: explored === store.size };
}

/** The indices of the places, which a symmetry must leave alone. */
export function keysOf(places: readonly { keys: readonly (Value | string)[]; span: Place["span"] }[]): Expr[] {
  return places.flatMap(({ keys, span }) =>
    keys.flatMap((value): Expr[] => (typeof value === "string" ? [] : [{ kind: "literal", value, span }])),
  );
}
