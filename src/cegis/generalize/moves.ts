/** The conditions under which a completion can, or cannot, move from a state. */

import type { State } from "../../check/verifier.js";
import type { ActionInstance } from "../../tla/actions/instances.js";
import { UNSET, type Value } from "../../tla/values/value.js";
import { type Atom, all, any, type Constraint, NEVER, not } from "../constraint.js";
import { type Branch, type Branches, type BranchTracer, gives } from "./branches.js";

/** Past this many entries, all that was remembered is dropped. */
const MAX_REMEMBERED = 100_000;

/** A set of action instances, and the variables of which a step must change one to count. Without them, any counts. */
export interface Action {
  readonly instances: readonly ActionInstance[];
  readonly subscript?: readonly number[];
}

/** What is known of a state. None of it depends on the candidate, which only decides whether it is of use. */
interface Known {
  readonly branches: Map<ActionInstance | string, Branches>;
  readonly steps: Map<Action, Map<string, Constraint>>;
  readonly disabled: Map<Action, { readonly given: Constraint; readonly condition: Constraint }>;
}

/** Counterexamples go through the same few states again and again, so each answer is remembered. */
export class Moves {
  private readonly states = new Map<string, Known>();
  private remembered = 0;

  /** `plausible` says which updates are worth allowing for. It must accept those of the candidate. */
  constructor(
    private readonly tracer: BranchTracer,
    private readonly plausible: (update: Atom) => boolean,
    private readonly repeatable: boolean,
  ) {}

  /** Some instance takes a step that gives `variables` their values in `to`. Nothing, unless the candidate has one. */
  step(action: Action, from: State, to: State, variables: readonly number[]): Constraint | undefined {
    const { steps } = this.knownAt(from);
    const byTarget = steps.get(action) ?? new Map<string, Constraint>();
    steps.set(action, byTarget);
    const key = `${variables} ${to}`;
    const known = byTarget.get(key);
    if (known !== undefined && this.tracer.meets(known)) return known;
    const condition = this.possibleStep(action, from, to, variables);
    byTarget.set(key, condition);
    this.remembered++;
    return this.tracer.meets(condition) ? condition : undefined;
  }

  /** Each branch has a false guard, or leaves the subscript as it is. Nothing, if an instance cannot be traced. */
  disabled(action: Action, state: State): Constraint | undefined {
    const known = this.knownAt(state);
    const before = known.disabled.get(action);
    if (before !== undefined && this.tracer.meets(before.given)) return before.condition;
    const pins: Constraint[] = [];
    const idle: Constraint[] = [];
    for (const instance of action.instances) {
      const traced = this.branchesOf(instance, state, known);
      if (traced === undefined) return undefined;
      pins.push(traced.given);
      for (const branch of traced.branches) {
        const stutters = action.subscript && updatesTo(branch, state, action.subscript, false);
        idle.push(any([not(branch.passes), stutters ? all(stutters) : NEVER]));
      }
    }
    const given = all(pins);
    const condition = all([given, ...idle]);
    known.disabled.set(action, { given, condition });
    this.remembered++;
    return condition;
  }

  /**
   * Each branch has a false guard, or leads to one of `targets`, or leads whatever the holes give to a state that
   * `isAllowed`. Nothing, if an instance cannot be traced.
   */
  confined(
    { instances }: Action,
    state: State,
    targets: readonly State[],
    isAllowed: (target: State) => boolean,
  ): Constraint | undefined {
    const known = this.knownAt(state);
    const variables = [...state.keys()];
    const conditions: Constraint[] = [];
    for (const instance of instances) {
      const traced = this.branchesOf(instance, state, known);
      if (traced === undefined) return undefined;
      conditions.push(traced.given);
      for (const branch of traced.branches) {
        const { next, passes } = branch;
        if (next.every((value): value is Value => typeof value === "number" && value !== UNSET) && isAllowed(next))
          continue;
        const ways = targets.map((target) => updatesTo(branch, target, variables, false));
        conditions.push(any([not(passes), ...ways.flatMap((updates) => (updates ? [all(updates)] : []))]));
      }
    }
    return all(conditions);
  }

  private possibleStep({ instances }: Action, from: State, to: State, variables: readonly number[]): Constraint {
    const known = this.knownAt(from);
    const ways: Constraint[] = [];
    for (const instance of instances) {
      const traced = this.branchesOf(instance, from, known);
      if (traced === undefined) continue;
      for (const branch of traced.branches) {
        const updates = updatesTo(branch, to, variables, true);
        if (updates?.every(this.plausible)) ways.push(all([traced.given, branch.passes, ...updates]));
      }
    }
    return any(ways);
  }

  private branchesOf(instance: ActionInstance, state: State, { branches }: Known): Branches | undefined {
    const key = instance.identity ?? instance;
    const known = branches.get(key);
    if (known !== undefined && this.tracer.meets(known.given)) return known;
    const traced = this.tracer.branchesOf(instance, state);
    if (traced !== undefined) branches.set(key, traced);
    this.remembered += 1 + (traced?.branches.length ?? 0);
    return traced;
  }

  private knownAt(state: State): Known {
    if (this.remembered > MAX_REMEMBERED || !this.repeatable) {
      this.states.clear();
      this.remembered = 0;
    }
    const key = state.join();
    const known = this.states.get(key) ?? { branches: new Map(), steps: new Map(), disabled: new Map() };
    this.states.set(key, known);
    return known;
  }
}

/**
 * What the updates must give for the branch to agree with `state` on these variables, or nothing if it cannot. `free`
 * is whether a variable that the branch leaves free agrees.
 */
function updatesTo({ next }: Branch, state: State, variables: readonly number[], free: boolean): Atom[] | undefined {
  const updates: Atom[] = [];
  for (const index of variables) {
    const value = next[index];
    if (typeof value === "object") updates.push(gives(value, state[index]));
    else if (value === UNSET ? !free : value !== state[index]) return undefined;
  }
  return updates;
}
