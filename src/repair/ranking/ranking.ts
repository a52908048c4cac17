/**
 * Orders the candidates that pass: the smaller the edit and the more behaviour it leaves, the better. The search asks
 * only for `insert` and `isDoubtful`.
 *
 * All weights are in units of an edit's cost. They were tuned on the 14 repair cases and on some of the mutants of
 * docs/benchmarks.md, whose faults are mostly slips of one token.
 */

import { plainNameOf } from "../../sketch/holes/place.js";
import { keepsOmitted } from "../../sketch/holes/write.js";
import { cached } from "../../tla/cached.js";
import { close, conjunctsOf, openFully, whole } from "../../tla/model/closure.js";
import { expressionsOf, SEARCH_ROLES } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import { type Definition, isConnective, reachableDefinitions } from "../../tla/semantics/ir.js";
import { childrenOf, namesIn } from "../../tla/syntax/tree.js";
import { TRUE } from "../../tla/values/value.js";
import type { CandidateEdit } from "../change.js";
import type { RepairContext } from "../context.js";
import { isOffByOne } from "../mutations/operators.js";
import type { RepairPlace } from "../places.js";
import type { Passing } from "../problem.js";

/** For what the repaired spec does. */
const PENALTY = {
  /** For each halving of the number of states. */
  halving: 2,
  /** The same among states that the failing spec never had, which may as well be wrong. */
  halvingOfNew: 0.4,
  /** For each action that changes no state. */
  idle: 3,
  /** For each doubling of what is lost of each kind: see `Loss`. */
  loss: { values: 6, updates: 3, branches: 6, moves: 2 },
};

/** For what a change says. */
const SURCHARGE = {
  /** It reads a name that nothing else reads. */
  unusedName: -3,
  /** It says that a forgotten variable is UNCHANGED. */
  unchanged: -3,
  /** It is a guard that leaves every good state, so it takes away only what is wrong. */
  exact: -2,
  /** It makes a comparison a little stricter or looser, as from `<` to `<=`. */
  offByOne: -3.5,
  /** It puts a constant where a parameter was, so that every process does what was meant for one. */
  constantForParameter: 2,
  /** For each variable that its place did not read before. */
  newVariable: 0.25,
  /** It changes an update, which leads to states that the spec did not have. */
  update: 1.25,
  /** It leaves a guard that always holds, which is to drop the guard in more words. */
  tautology: 3,
  /** It takes steps from a spec whose only known fault is that it stops. */
  restriction: 2.25,
};

/** Guards that leave less than this share of the states are doubtful. */
const FEW_STATES = 0.3;

export class Ranking {
  private readonly readsUnusedName: (change: CandidateEdit) => boolean;
  /** Each known failure of the spec ends in a deadlock or by stuttering. */
  private readonly onlyStops: boolean;
  private readonly scoreOf = cached((candidate: Passing) => this.score(candidate));

  constructor(private readonly context: RepairContext) {
    const { resolved, places, original, sample } = context;
    const { verdict } = original;
    const stutters = verdict.trace.loop !== undefined && verdict.trace.loop.back === undefined;
    const stops = stutters || (verdict.status === "violated" && verdict.violation.kind === "deadlock");
    this.onlyStops = stops && sample.failures.every(({ ending }) => ending !== "step");
    this.readsUnusedName = unusedNameTest(resolved.model, places);
  }

  /** Adds a candidate to a list that has the best first. Of equals, the earlier stays ahead. */
  insert(candidate: Passing, ranked: Passing[]): void {
    ranked.push(candidate);
    ranked.sort((a, b) => this.scoreOf(a) - this.scoreOf(b));
  }

  /**
   * Whether a candidate may only hide the fault: it has certainly lost a value, an update or a branch, leaves an action
   * out, or by guards alone has far fewer states than the checker searched before the spec's first violation.
   */
  isDoubtful({ changes, loss, actions, states }: Passing): boolean {
    const { instance, verdict } = this.context.original;
    const searched = instance === 0 ? verdict.distinctStates : 0;
    const isNarrow = states < FEW_STATES * searched && changes.every(({ place }) => place.variable === undefined);
    return isNarrow || Math.max(loss.values, loss.updates, loss.branches) >= 1 || actions.some(({ taken }) => !taken);
  }

  /** Lower is better. */
  private score({ changes, states, actions, loss }: Passing): number {
    const { suspects, sample } = this.context;
    const kinds = ["values", "updates", "branches", "moves"] as const;
    // With two faults, no place has a part in all that goes wrong.
    const suspect = changes.length === 1 ? suspects.find(({ place }) => place === changes[0].place) : undefined;
    return (
      changes.reduce((sum, change) => sum + change.cost + this.surcharge(change, states), 0) +
      (suspect?.handicap ?? 0) +
      PENALTY.idle * actions.filter((action) => !action.changes).length +
      kinds.reduce((sum, kind) => sum + PENALTY.loss[kind] * Math.log2(1 + loss[kind]), 0) -
      PENALTY.halving * Math.log2(Math.max(Math.min(states, sample.goodStates), 1)) -
      PENALTY.halvingOfNew * Math.log2(Math.max(states / sample.goodStates, 1))
    );
  }

  private surcharge(change: CandidateEdit, states: number): number {
    const { goodStates } = this.context.sample;
    const { values, kept, restricts } = this.context.effectOf(change);
    const isTautology =
      plainNameOf(change.by) !== "TRUE" && kept < 1 && values.length > 0 && values.every((it) => it === TRUE);
    return (
      (this.readsUnusedName(change) ? SURCHARGE.unusedName : 0) +
      (keepsOmitted(change) ? SURCHARGE.unchanged : 0) +
      (!this.onlyStops && restricts && states === goodStates ? SURCHARGE.exact : 0) +
      (this.onlyStops && restricts && states <= goodStates ? SURCHARGE.restriction : 0) +
      (isOffByOne(change.node, change.by) ? SURCHARGE.offByOne : 0) +
      (putsConstantForParameter(change) ? SURCHARGE.constantForParameter : 0) +
      SURCHARGE.newVariable * newVariablesIn(change).size +
      (change.place.variable === undefined ? 0 : SURCHARGE.update) +
      (change.place.kind === "guard" && isTautology ? SURCHARGE.tautology : 0)
    );
  }
}

function putsConstantForParameter({ place: { scope }, node, by }: CandidateEdit): boolean {
  const kindOf = (name: string) => scope.lookup(name)?.kind;
  const varies = namesIn(by).some((name) => kindOf(name) === "local" || kindOf(name) === "variable");
  return node.kind === "name" && kindOf(node.name) === "local" && childrenOf(by).length === 0 && !varies;
}

function newVariablesIn({ place, by }: CandidateEdit): Set<string> {
  const known = [place.variable, ...namesIn(place.original)];
  return new Set(namesIn(by).filter((name) => !known.includes(name) && place.scope.lookup(name)?.kind === "variable"));
}

/** The definitions that the behaviours and the claims use. */
export function usedDefinitions(model: Model): Set<Definition> {
  return reachableDefinitions(expressionsOf(model, SEARCH_ROLES));
}

/** Tells whether a change reads such a variable or operator, or a parameter that its definition does not use. */
export function unusedNameTest(model: Model, places: readonly RepairPlace[]): (change: CandidateEdit) => boolean {
  const reads = (place: RepairPlace) => namesIn(place.original).filter((name) => name !== place.variable);
  const claims = [...model.invariants, ...model.actionProperties, ...model.temporalProperties];
  // A conjunct such as `x \in Nat` only gives x a type, and does not count as reading it.
  const claimed = claims
    .flatMap(({ expr }) => conjunctsOf(whole(expr)))
    .filter((part) => !(["in", "subseteq"] as const).some((op) => isConnective(openFully(part).expr, op)))
    .reduce((bits, part) => bits | factsOf(close(part)).reads, 0n);
  const read = new Set(places.flatMap(reads));
  const unread = model.variables.filter(
    ({ name, index }) => !read.has(name) && ((claimed >> BigInt(index)) & 1n) === 0n,
  );
  const used = usedDefinitions(model);
  const isUnused = (name: string, { action, locals, scope }: RepairPlace) => {
    const meaning = scope.lookup(name);
    if (meaning?.kind === "definition") return meaning.definition.params.length > 0 && !used.has(meaning.definition);
    if (!locals.includes(name)) return unread.some((variable) => variable.name === name);
    return !places.some((other) => other.action === action && reads(other).includes(name));
  };
  return ({ place, by }) => namesIn(by).some((name) => name !== place.variable && isUnused(name, place));
}
