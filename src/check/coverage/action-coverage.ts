/** Finds out, after a complete search, what each action does. A search that is not asked for this pays nothing. */

import { type Alternative, alternativesOf } from "../../tla/actions/alternatives.js";
import { cached } from "../../tla/cached.js";
import { type Compiled, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import { close, conjunctsOf, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import { connective, type Definition, type Expr } from "../../tla/semantics/ir.js";
import { FALSE, type Value } from "../../tla/values/value.js";
import type { StateStore } from "../explicit/state-store.js";
import type { Coverage } from "../verifier.js";

const FIRST_BATCH = 256;
const LARGEST_BATCH = 16_384;

/** State predicates: an alternative has a step, and it has one that changes the state. */
interface Probe extends Alternative {
  readonly taken: Expr;
  readonly changes?: Expr;
}

const probesOf = cached((model: Model): Probe[] =>
  alternativesOf(model).map((alternative) => {
    const { stutters } = alternative;
    const action = withinConstraints(alternative.action, model);
    const { span } = action;
    const variables = model.variables.map((variable): Expr => ({ kind: "variable", variable, span }));
    const moving = connective("angle", [action, { kind: "builtin", name: "<<>>", args: variables, span }], span);
    const taken = connective("enabled", [action], span);
    return { ...alternative, taken, changes: stutters ? undefined : connective("enabled", [moving], span) };
  }),
);

/**
 * The steps of an action that stay in the model. A conjunct such as `TLCGet("level") < 9` is left out: it speaks of the
 * search, which is over by the time that this is asked.
 */
export function withinConstraints(action: Expr, { constraints, actionConstraints }: Model): Expr {
  const pure = (claims: Model["constraints"]) =>
    claims.flatMap(({ expr }) => conjunctsOf(whole(expr)).map(close)).filter((it) => !has(factsOf(it), IMPURE));
  const limits = [...pure(constraints).map((it) => connective("prime", [it], it.span)), ...pure(actionConstraints)];
  return limits.length === 0 ? action : connective("and", [action, ...limits], action.span);
}

const compiled = new WeakMap<Expr, Compiled<Value>>();

export class ActionCoverage {
  private readonly probes: readonly Probe[];
  /** The predicates that hold in some reachable state. */
  private readonly met = new Set<Expr>();

  constructor(private readonly model: Model) {
    this.probes = probesOf(model);
  }

  /** The predicates that no state so far has met, and that could still change the coverage. */
  get unmet(): Expr[] {
    return this.probes.flatMap((probe) => (this.matters(probe) ? this.unmetOf(probe) : []));
  }

  meet(predicate: Expr): void {
    this.met.add(predicate);
  }

  /** Looks through states that are all reachable, in ever larger batches, as the first few settle most questions. */
  scan(store: StateStore, poll: () => void): void {
    for (let start = 0, end = FIRST_BATCH; start < store.size; start = end, end += Math.min(end, LARGEST_BATCH)) {
      poll();
      for (const probe of this.probes) {
        for (const predicate of this.matters(probe) ? this.unmetOf(probe) : []) {
          if (!this.holdsIn(store, start, Math.min(end, store.size), predicate)) continue;
          this.met.add(predicate).add(probe.taken);
          break;
        }
      }
    }
  }

  private unmetOf({ changes, taken }: Probe): Expr[] {
    return (changes ? [changes, taken] : [taken]).filter((predicate) => !this.met.has(predicate));
  }

  /** Unless others have shown that each of its definitions and holes changes the state. */
  private matters({ definitions, action }: Probe): boolean {
    const moving = this.probes.filter(({ changes }) => changes !== undefined && this.met.has(changes));
    return (
      definitions.some((definition) => !moving.some((other) => other.definitions.includes(definition))) ||
      [...factsOf(action).holes].some((hole) => !moving.some((other) => factsOf(other.action).holes.has(hole)))
    );
  }

  /** A predicate that cannot be evaluated counts as met, so that no action is called idle in doubt. */
  private holdsIn(store: StateStore, start: number, end: number, predicate: Expr): boolean {
    const { evaluator } = this.model;
    const value = compiled.get(predicate) ?? evaluator.compile(predicate);
    compiled.set(predicate, value);
    for (let state = start; state < end; state++) {
      store.load(state, evaluator.current);
      if (orFailed(value, NO_ARGUMENTS) !== FALSE) return true;
    }
    return false;
  }

  /** Once every predicate that some reachable state meets is known. */
  conclude(holes: number): Coverage {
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
