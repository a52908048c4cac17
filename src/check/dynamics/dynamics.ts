/** A model's initial states and steps. */

import { type ActionLabel, ActionNode } from "../../tla/actions/action-tree.js";
import { splitGuards } from "../../tla/actions/conjuncts.js";
import { type ActionInstance, type Family, familiesOf, instancesOf } from "../../tla/actions/instances.js";
import { cached } from "../../tla/cached.js";
import { hasAlternatives } from "../../tla/eval/analysis.js";
import type { Compiled, CompiledAction, Evaluator } from "../../tla/eval/evaluator.js";
import type { Consult } from "../../tla/eval/machine.js";
import { whole } from "../../tla/model/closure.js";
import type { Behaviours, Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import { EvaluationError } from "../../tla/values/error.js";
import type { Random } from "../../tla/values/random.js";
import { booleanValue } from "../../tla/values/scalars.js";
import { UNSET, type Value } from "../../tla/values/value.js";
import { lowestBit } from "../int-vector.js";
import type { State, Step } from "../verifier.js";
import { GuardMask } from "./guard-mask.js";

interface GuardedFamily extends Family {
  readonly guards: readonly GuardMask[];
  readonly live: Int32Array;
}

const known = cached((evaluator: Evaluator) => cached((behaviours: Behaviours) => new Dynamics(behaviours, evaluator)));

/** What it remembers serves every candidate, and every copy of the model with other claims. It must have behaviours. */
export function dynamicsOf({ behaviours, evaluator }: Model): Dynamics {
  return known(evaluator)(behaviours as Behaviours);
}

export function sameState(a: ArrayLike<Value>, b: ArrayLike<Value>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export class Dynamics {
  readonly root: ActionNode;
  readonly instances: readonly ActionInstance[];
  /** While `successors` calls back: the position of the instance that takes the step. */
  taking = 0;
  /** In `randomSuccessors`: the disjunct of that instance. */
  takingNode?: ActionNode;
  readonly families: readonly GuardedFamily[];
  /** By instance: what is left of it after its guards. */
  private readonly rests: CompiledAction[] = [];
  private readonly enabled: Int32Array;
  private readonly init: CompiledAction;

  constructor(
    private readonly behaviours: Behaviours,
    readonly evaluator: Evaluator,
  ) {
    this.init = evaluator.compileAction(behaviours.init, { primed: true });
    this.root = new ActionNode(whole(behaviours.next), evaluator);
    this.instances = instancesOf(this.root);
    this.enabled = new Int32Array(this.instances.length);
    this.families = familiesOf(this.instances).map((family) => this.withGuards(family));
  }

  private withGuards({ node, members, args, everyone }: Family): GuardedFamily {
    const { evaluator } = this;
    const { params } = node;
    const split = evaluator.remembers && members.length > 1 ? splitGuards(node.part) : { guards: [], rest: node.expr };
    const rest = split.guards.length === 0 ? node.action() : evaluator.compileAction(split.rest, { params });
    for (const member of members) this.rests[member] = rest;
    const guards = split.guards.map((guard) => new GuardMask(guard, params, args, evaluator));
    return { node, members, args, guards, everyone, live: everyone.slice() };
  }

  /** Must come before any step is asked for, even if there are no holes. */
  fill(fillings: readonly Definition[]): void {
    this.evaluator.consult = consultOf(fillings, this.evaluator);
    for (const { guards } of this.families) for (const guard of guards) guard.fill(fillings);
  }

  /** Calls `found` with each initial state in the evaluator's `next`, until it returns true. */
  initialStates(found: () => boolean): boolean {
    const { span } = this.behaviours.init;
    this.evaluator.next.fill(UNSET);
    return this.init([], () =>
      this.evaluator.allAssigned() ? found() : this.incomplete("The initial predicate", span),
    );
  }

  /** Makes the callback that `successors` takes. */
  onStep(found: () => boolean): () => boolean {
    return () => {
      if (this.evaluator.allAssigned()) return found();
      const { naming } = this.instances[this.taking].node;
      return this.incomplete(`The action ${naming.name}`, naming.span, "List what keeps its value after UNCHANGED.");
    };
  }

  /** Calls back with each successor of the evaluator's `current` in its `next`, in TLC's order, until it gets true. */
  successors(callback: () => boolean): boolean {
    const { enabled, instances, rests } = this;
    const { next } = this.evaluator;
    for (let i = 0; i < next.length; i++) next[i] = UNSET;
    let count: number;
    try {
      count = this.collectEnabled();
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      // The steps of the instances before the one that fails come first, and one of them may be a violation.
      return instances.some(({ node, args }, instance) => {
        this.taking = instance;
        return node.action()(args, callback);
      });
    }
    for (let i = 0; i < count; i++) {
      const instance = enabled[i];
      this.taking = instance;
      if (rests[instance](instances[instance].args, callback)) return true;
    }
    return false;
  }

  /** As `successors`, but for one instance after another in a random order, until `isEnough` says so after one. */
  randomSuccessors(random: Random, callback: () => boolean, isEnough: () => boolean): boolean {
    const { enabled, instances, rests, evaluator } = this;
    evaluator.clearNext();
    for (let left = this.collectEnabled(); left > 0; left--) {
      const at = random.below(left);
      const instance = enabled[at];
      enabled[at] = enabled[left - 1];
      this.taking = instance;
      const { node, args } = instances[instance];
      this.takingNode = soleLeafOf(node);
      if (this.takingNode === undefined) {
        if (this.randomWithin(node, args, random, callback, isEnough)) return true;
        continue;
      }
      rests[instance](args, callback);
      if (isEnough()) return true;
    }
    return false;
  }

  /** A `\E` over a set of the state is not split into instances, so the choice among the disjuncts under it is made here. */
  private randomWithin(
    node: ActionNode,
    args: readonly Value[],
    random: Random,
    callback: () => boolean,
    isEnough: () => boolean,
  ): boolean {
    const { children } = node;
    this.takingNode = soleLeafOf(node);
    if (this.takingNode !== undefined) {
      node.action()(args, callback);
      return isEnough();
    }
    const rows = node.childArguments(args, node.setsFor(args));
    for (let left = rows.length; left > 0; left--) {
      const at = random.below(left);
      const [row, first] = [rows[at], random.below(children.length)];
      rows[at] = rows[left - 1];
      for (let i = 0; i < children.length; i++)
        if (this.randomWithin(children[(first + i) % children.length], row, random, callback, isEnough)) return true;
    }
    return false;
  }

  /** Lists the instances whose guards hold, in order, and returns how many they are. */
  private collectEnabled(): number {
    const { enabled, families } = this;
    let count = 0;
    for (let f = 0; f < families.length; f++) {
      const { members, guards, everyone, live } = families[f];
      for (let word = 0; word < live.length; word++) live[word] = everyone[word];
      let passed = 0;
      while (passed < guards.length && guards[passed].narrow(live)) passed++;
      if (passed < guards.length) continue;
      for (let word = 0; word < live.length; word++) {
        for (let bits = live[word]; bits !== 0; bits &= bits - 1) {
          enabled[count++] = members[(word << 5) + lowestBit(bits)];
        }
      }
    }
    sortPrefix(enabled, count);
    return count;
  }

  private incomplete(what: string, span: Span, hint?: string): never {
    const { variables, next } = this.evaluator;
    const names = variables.filter(({ index }) => next[index] === UNSET).map(({ name }) => name);
    const error = new EvaluationError(
      () => `${what} gives no value to ${names.join(", ")}.`,
      "unassigned-variable",
      hint,
    );
    error.span = span;
    throw error;
  }

  /** Every successor of a state. Finding a step's action is left until someone asks for it. */
  stepsFrom(state: State): (Step & { readonly instance: ActionInstance })[] {
    const { current, next } = this.evaluator;
    const steps: (Step & { instance: ActionInstance })[] = [];
    const label = (instance: ActionInstance, to: State) => this.labelOf(instance, state, to);
    current.set(state);
    const collect = () => {
      steps.push({
        state: [...next],
        instance: this.instances[this.taking],
        get action() {
          return label(this.instance, this.state);
        },
      });
      return false;
    };
    this.successors(this.onStep(collect));
    return steps;
  }

  /** The step between two states, which is known to exist. Another step from `from` may fail. */
  step(from: State, to: State): Step {
    const find = () => this.instances.find((instance) => this.takes(instance, from, to));
    const label = (instance?: ActionInstance) => instance && this.labelOf(instance, from, to);
    return {
      state: to,
      get action() {
        return label(find());
      },
    };
  }

  takes({ node, args }: ActionInstance, from: State, to: State): boolean {
    const { current, next } = this.evaluator;
    current.set(from);
    next.fill(UNSET);
    try {
      return node.action()(args, () => sameState(next, to));
    } catch (error) {
      if (error instanceof EvaluationError) return false;
      throw error;
    }
  }

  /** The finest label: unlike the instances, this also looks into a `\E` over a set that depends on the state. */
  private labelOf({ node, args }: ActionInstance, from: State, to: State): ActionLabel {
    this.evaluator.current.set(from);
    for (const row of node.children.length > 0 ? node.childArguments(args, node.setsFor(args)) : []) {
      const taken = node.children
        .map((child) => ({ node: child, args: row }))
        .find((finer) => this.takes(finer, from, to));
      if (taken !== undefined) return this.labelOf(taken, from, to);
    }
    return node.label(args);
  }
}

/** Families seldom interleave, so the numbers are nearly in order already. */
function sortPrefix(numbers: Int32Array, count: number): void {
  if (count > 64) {
    numbers.subarray(0, count).sort();
    return;
  }
  for (let i = 1; i < count; i++) {
    const number = numbers[i];
    let at = i;
    for (; at > 0 && numbers[at - 1] > number; at--) numbers[at] = numbers[at - 1];
    numbers[at] = number;
  }
}

/** Puts a candidate's functions behind the holes of a model. */
interface CompiledFilling {
  readonly value: Compiled<Value>;
  asGuard: Compiled<Value>;
  /** As a guard, it has failed on a disjunct after one that held. */
  needsShield: boolean;
}

const compiled = new WeakMap<Definition, CompiledFilling>();

function compile(filling: Definition, evaluator: Evaluator): CompiledFilling {
  const options = { params: filling.params, fallible: true };
  const value = evaluator.compile(filling.body, options);
  const result = { value, asGuard: value, needsShield: false };
  if (!hasAlternatives(filling.body)) return result;
  let exhaustive: Compiled<boolean> | undefined;
  result.asGuard = (args) => {
    exhaustive ??= evaluator.compilePredicate(filling.body, { ...options, asGuard: true });
    try {
      return result.needsShield ? value(args) : booleanValue(exhaustive(args));
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      const truth = value(args);
      result.needsShield = true;
      return truth;
    }
  };
  return result;
}

/** A filling has the meaning that TLA+ gives it. Where TLC would fail on it all the same, see `needsShield`. */
export function consultOf(fillings: readonly Definition[], evaluator: Evaluator): Consult {
  const functions = fillings.map((filling) => {
    if (!compiled.has(filling)) compiled.set(filling, compile(filling, evaluator));
    return compiled.get(filling) as CompiledFilling;
  });
  return (hole, args, asGuard) => (asGuard ? functions[hole].asGuard(args) : functions[hole].value(args));
}

export function needsShield(filling: Definition): boolean {
  return compiled.get(filling)?.needsShield === true;
}

/** Nothing, if there is a choice of disjuncts under the node. */
function soleLeafOf(node: ActionNode): ActionNode | undefined {
  const { children } = node;
  return children.length === 0 ? node : children.length === 1 ? soleLeafOf(children[0]) : undefined;
}
