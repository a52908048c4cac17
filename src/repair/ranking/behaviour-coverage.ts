/** The kinds of thing that a spec is seen to do. A repair that does fewer of them may only be hiding the fault. */

import type { State } from "../../check/verifier.js";
import type { ActionNode } from "../../tla/actions/action-tree.js";
import { inspect } from "../../tla/values/inspect.js";
import type { Value } from "../../tla/values/value.js";
import type { RepairPlace } from "../places.js";
import type { Move } from "../replay/move.js";

/** How much of each kind one spec covers and another does not. Of moves, it is the sum of each disjunct's share. */
export interface Loss {
  readonly values: number;
  readonly updates: number;
  readonly branches: number;
  readonly moves: number;
}

/** What a loss counts if the state that would make it good may be outside the sample. One of the ranking's weights. */
const DOUBT = 0.25;

export class BehaviourCoverage {
  /** For each disjunct of the next-state action that changes a state, the variables that it changes. */
  private readonly updates = new Map<ActionNode, Set<number>>();
  /** The gaps that are reached. Each arm of an IF has one. */
  private readonly branches = new Set<RepairPlace>();
  /** Each string, truth value and model value that a variable holds, with its fields. Model values in sets are left out. */
  private readonly values = new Set<string>();
  /** The arguments with which each disjunct changes a state. */
  private readonly moves = new Map<ActionNode, Set<string>>();
  private readonly seen = new Set<Move | string>();

  addState(state: State): void {
    for (const [variable, value] of state.entries()) this.addValue(`${variable}`, value);
  }

  addStep(move: Move, from: State, to: State): void {
    const { node, args } = move;
    const changed = this.updates.get(node) ?? new Set();
    for (const [variable, value] of from.entries()) if (to[variable] !== value) changed.add(variable);
    if (this.seen.has(move)) return;
    this.seen.add(move);
    this.updates.set(node, changed);
    this.moves.set(node, (this.moves.get(node) ?? new Set<string>()).add(args.join()));
  }

  addPlace(place: RepairPlace): void {
    if (place.kind === "gap") this.branches.add(place);
  }

  covers(other: BehaviourCoverage): boolean {
    return Object.values(other.lostIn(this)).every((lost) => lost === 0);
  }

  /** Whether each disjunct that changes a state in `other` does so here. */
  hasDisjunctsOf(other: BehaviourCoverage): boolean {
    return [...other.updates.keys()].every((node) => this.updates.has(node));
  }

  lostIn(other: BehaviourCoverage, isCertain = true): Loss {
    const missing = <Item>(mine: ReadonlySet<Item>, theirs?: ReadonlySet<Item>) =>
      [...mine].filter((item) => !theirs?.has(item)).length * (isCertain ? 1 : DOUBT);
    const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
    return {
      values: missing(this.values, other.values),
      updates: sum([...this.updates].map(([node, changed]) => missing(changed, other.updates.get(node)))),
      branches: missing(this.branches, other.branches),
      moves: sum([...this.moves].map(([node, rows]) => missing(rows, other.moves.get(node)) / rows.size)),
    };
  }

  private addValue(path: string, value: Value, isMember = false): void {
    const key = `${path} ${value}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const seen = inspect(value);
    if (seen.kind === "record") for (const [field, item] of seen.fields) this.addValue(`${path}.${field}`, item);
    else if (seen.kind === "function") for (const [, item] of seen.entries) this.addValue(path, item);
    else if (seen.kind === "set" || seen.kind === "tuple")
      for (const item of seen.items) this.addValue(path, item, true);
    else if (seen.kind !== "integer" && !(isMember && seen.kind === "modelValue")) this.values.add(key);
  }
}
