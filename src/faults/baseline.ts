/** Collects the values that some variables take with no attacker. */
import { Explorer } from "../check/explicit/explorer.js";
import { planFor } from "../check/explicit/plan.js";
import { hostOf } from "../check/explicit/statistics.js";
import { narrowed } from "../check/narrow.js";
import { soundSymmetry } from "../check/symmetry/choose.js";
import type { Group } from "../check/symmetry/group.js";
import type { State } from "../check/verifier.js";
import { orFailed } from "../tla/eval/evaluator.js";
import type { Model } from "../tla/model/model.js";
import type { Definition, Expr } from "../tla/semantics/ir.js";
import { EvaluationError } from "../tla/values/error.js";
import { TRUE, type Value } from "../tla/values/value.js";
import type { ChannelPath } from "./paths.js";

/** The most states that are kept whole. It bounds the work of `boundOf`, for which a few steps that send are enough. */
const KEPT_STATES = 20_000;

export interface Baseline {
  readonly model: Model;
  /** The first that were found. */
  readonly states: readonly State[];
  /** Of any state, reachable or not. There are none where an action fails. */
  successorsOf(state: State): State[];
  /** By the name of each variable of the paths. */
  readonly values: ReadonlyMap<string, ReadonlySet<Value>>;
  /** The budget was enough. */
  readonly complete: boolean;
}

export interface SurveyOptions {
  /** The most states to go on from. With 0, only the initial ones are seen. */
  readonly budget: number;
  readonly fillings?: readonly Definition[];
  /** A state that does not satisfy these is left out, with what follows it. */
  readonly within?: readonly Expr[];
  poll(states: number): void;
}

/** The spec need not pass: the search goes on past an action that fails. */
export function baselineOf(model: Model, paths: readonly ChannelPath[], options: SurveyOptions): Baseline {
  const { budget, fillings = [], within = [], poll } = options;
  const { evaluator } = model;
  const plan = planFor(narrowed(model, []));
  plan.dynamics.fill(fillings);
  const group = soundSymmetry(plan.model, fillings, keysOf(paths));
  const explorer = new Explorer(plan, group);
  const { store } = explorer;
  evaluator.host = hostOf(explorer.plan.model, explorer);
  const tests = within.map((predicate) => evaluator.compile(predicate));
  const variables = [...new Set(paths.map(({ variable }) => variable))];
  const values = new Map(variables.map(({ name }) => [name, new Set<Value>()]));
  const states: State[] = [];
  explorer.start(() => poll(store.size));
  for (let state = 0; state < store.size; state++) {
    if (state % 256 === 0) poll(store.size);
    store.load(state, evaluator.current);
    if (!tests.every((test) => orFailed(test, []) === TRUE)) continue;
    for (const { name, index } of variables) values.get(name)?.add(evaluator.current[index]);
    if (states.length < KEPT_STATES) states.push([...evaluator.current]);
    if (state < budget) explorer.explore(state);
  }
  // A state stands for its permutations, in which other members of a function hold the messages.
  if (group) for (const seen of values.values()) addImages(seen, group);
  const successorsOf = (state: State) => {
    try {
      return plan.dynamics.stepsFrom(state).map((step) => step.state);
    } catch (error) {
      if (error instanceof EvaluationError) return [];
      throw error;
    }
  };
  return { model, states, successorsOf, values, complete: store.size <= budget };
}

function addImages(values: Set<Value>, group: Group): void {
  for (const value of [...values]) {
    for (let member = 1; member < group.size; member++) values.add(group.image(value, member));
  }
}

/** The indices of the paths, which a symmetry must leave alone. */
export function keysOf(paths: readonly { keys: readonly (Value | string)[]; span: ChannelPath["span"] }[]): Expr[] {
  return paths.flatMap(({ keys, span }) =>
    keys.flatMap((value): Expr[] => (typeof value === "string" ? [] : [{ kind: "literal", value, span }])),
  );
}
