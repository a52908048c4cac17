/** Finds out, after a complete search, what each action does. A search that is not asked for this pays nothing. */
import { cached } from "../../tla/cached.js";
import { type Compiled, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import { connective, type Definition, type Expr } from "../../tla/semantics/ir.js";
import { FALSE, type Value } from "../../tla/values/value.js";
import { type Alternative, alternativesOf } from "../dynamics/alternatives.js";
import type { Survey } from "../verifier.js";
import type { StateStore } from "./state-store.js";

/** State predicates: an alternative has a step, and it has one that changes the state. */
interface Probe extends Alternative {
  readonly taken: Expr;
  readonly changes?: Expr;
}

const probesOf = cached((model: Model): Probe[] =>
  alternativesOf(model).map((alternative) => {
    const { action, stutters } = alternative;
    const { span } = action;
    const variables = model.variables.map((variable): Expr => ({ kind: "variable", variable, span }));
    const moving = connective("angle", [action, { kind: "builtin", name: "<<>>", args: variables, span }], span);
    const taken = connective("enabled", [action], span);
    return { ...alternative, taken, changes: stutters ? undefined : connective("enabled", [moving], span) };
  }),
);

const compiled = new WeakMap<Expr, Compiled<Value>>();

export class Surveyor {
  private readonly probes: readonly Probe[];
  /** The predicates that hold in some reachable state. */
  private readonly met = new Set<Expr>();

  constructor(private readonly model: Model) {
    this.probes = probesOf(model);
  }

  /** The predicates that no state so far has met. */
  get unmet(): Expr[] {
    return this.probes.flatMap(({ taken, changes }) => [taken, changes ?? taken]).filter((it) => !this.met.has(it));
  }

  meet(predicate: Expr): void {
    this.met.add(predicate);
  }

  /** Looks through states that are all reachable. */
  scan(store: StateStore, poll: () => void): void {
    for (const { taken, changes } of this.probes) {
      if (changes && this.holdsIn(store, changes, poll)) this.met.add(changes).add(taken);
      else if (this.holdsIn(store, taken, poll)) this.met.add(taken);
    }
  }

  /** A predicate that cannot be evaluated counts as met, so that no action is called idle in doubt. */
  private holdsIn(store: StateStore, predicate: Expr, poll: () => void): boolean {
    const { evaluator } = this.model;
    const value = compiled.get(predicate) ?? evaluator.compile(predicate);
    compiled.set(predicate, value);
    for (let state = 0; state < store.size; state++) {
      if ((state & 0xfff) === 0xfff) poll();
      store.load(state, evaluator.current);
      if (orFailed(value, NO_ARGUMENTS) !== FALSE) return true;
    }
    return false;
  }

  /** Once every predicate that some reachable state meets is known. */
  conclude(holes: number): Survey {
    const useOf = (probes: readonly Probe[]) => ({
      taken: probes.some(({ taken }) => this.met.has(taken)),
      changes: probes.some(({ changes }) => changes !== undefined && this.met.has(changes)),
    });
    const named = new Set<Definition>(this.probes.flatMap(({ definitions }) => definitions));
    const actions = [...named].map((definition) => {
      const { name, span } = definition;
      return { name, span, ...useOf(this.probes.filter(({ definitions }) => definitions.includes(definition))) };
    });
    const idle = Array.from({ length: holes }, (_, hole) => hole).flatMap((hole) => {
      const around = this.probes.filter(({ action }) => factsOf(action).holes.has(hole));
      const { taken, changes } = useOf(around);
      const isBusy = around.length === 0 || changes || (taken && around.every(({ stutters }) => stutters));
      return isBusy ? [] : [{ hole, taken }];
    });
    return { actions, idle };
  }
}
