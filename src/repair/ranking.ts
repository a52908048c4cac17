/** Orders the candidates that pass: the smaller the edit and the more behaviour it leaves, the better. */

import { keepsOmitted } from "../sketch/holes/write.js";
import { cached } from "../tla/cached.js";
import { childrenOf } from "../tla/syntax/tree.js";
import { TRUE } from "../tla/values/value.js";
import type { Change } from "./change.js";
import type { Effect } from "./effect.js";
import { isNudge } from "./near.js";
import type { Passing, Suspect } from "./problem.js";
import { namesIn, TRUTH } from "./syntax.js";

/** In units of an edit's cost. */
const PENALTY = {
  /** For each halving of the number of states. */
  halving: 2,
  /** The same among states that the failing spec never had, which may as well be wrong. */
  halvingOfNew: 0.4,
  /** For each action that changes no state. */
  idle: 3,
  /** For traits that are lost: see `Loss`. */
  values: 6,
  updates: 3,
  branches: 6,
  moves: 2,
};

/** What is added to an edit's cost. */
const SURCHARGE = {
  /** It reads what nothing else does. */
  adoption: -3,
  /** It says that a forgotten variable stays as it is. */
  keeping: -3,
  /** It is a guard that leaves every state to which nothing wrong leads, so it takes away only what is wrong. */
  exact: -2,
  /** It makes a comparison a little stricter or looser. */
  nudge: -3.5,
  /** It puts a constant where a parameter was, so that every process does what was meant for one. */
  freezing: 2,
  /** For each variable that it brings into its place. */
  stranger: 0.25,
  /** The states after another update are not those that the spec had. */
  update: 1.25,
  /** It leaves a guard that always holds, which is to drop it in more words. */
  tautology: 3,
  /** It takes steps from a spec whose only known fault is that it stops. */
  restriction: 2.25,
};

/** What is known of a change besides its cost. */
export interface Clues {
  readonly suspects: readonly Suspect[];
  readonly onlyStops: boolean;
  /** How many states of the failing spec nothing wrong leads to. More than these are new, and none that stay. */
  readonly soundStates: number;
  adopts(change: Change): boolean;
  effectOf(change: Change): Effect;
}

/** A share of states. */
const FEW = 0.3;

const TRAITS = ["values", "updates", "branches", "moves"] as const;

export function ranked(
  candidates: readonly Passing[],
  { suspects, onlyStops, soundStates, adopts, effectOf }: Clues,
): Passing[] {
  const handicapOf = ({ place }: Change) => suspects.find((it) => it.place === place)?.handicap ?? 0;
  const surchargeOf = (change: Change, states: number) => {
    const { values, kept, restricts } = effectOf(change);
    const isTautology = change.by !== TRUTH && kept < 1 && values.length > 0 && values.every((it) => it === TRUE);
    return (
      (adopts(change) ? SURCHARGE.adoption : 0) +
      (keepsOmitted(change) ? SURCHARGE.keeping : 0) +
      (!onlyStops && restricts && states === soundStates ? SURCHARGE.exact : 0) +
      (onlyStops && restricts && states <= soundStates ? SURCHARGE.restriction : 0) +
      (isNudge(change.node, change.by) ? SURCHARGE.nudge : 0) +
      (freezes(change) ? SURCHARGE.freezing : 0) +
      SURCHARGE.stranger * strangersIn(change) +
      (change.place.variable === undefined ? 0 : SURCHARGE.update) +
      (change.place.kind === "guard" && isTautology ? SURCHARGE.tautology : 0)
    );
  };
  const score = cached(
    ({ changes, states, actions, loss }: Passing) =>
      changes.reduce((sum, change) => sum + change.cost + surchargeOf(change, states), 0) +
      // With two faults, no place has a part in all that goes wrong.
      (changes.length === 1 ? handicapOf(changes[0]) : 0) +
      PENALTY.idle * actions.filter((action) => !action.changes).length +
      TRAITS.reduce((sum, kind) => sum + PENALTY[kind] * Math.log2(1 + loss[kind]), 0) -
      PENALTY.halving * Math.log2(Math.max(Math.min(states, soundStates), 1)) -
      PENALTY.halvingOfNew * Math.log2(Math.max(states / soundStates, 1)),
  );
  return candidates.toSorted((a, b) => score(a) - score(b));
}

/**
 * Whether it may only hide the fault: it has certainly lost a value, an update or a branch, leaves an action out, or by
 * guards alone has far fewer states than were `searched` before the spec's first violation.
 */
export function isDoubtful({ changes, loss, actions, states }: Passing, searched: number): boolean {
  const isNarrow = states < FEW * searched && changes.every(({ place }) => place.variable === undefined);
  return isNarrow || Math.max(loss.values, loss.updates, loss.branches) >= 1 || actions.some(({ taken }) => !taken);
}

function freezes({ place: { scope }, node, by }: Change): boolean {
  const kindOf = (name: string) => scope.lookup(name)?.kind;
  const varies = namesIn(by).some((name) => kindOf(name) === "local" || kindOf(name) === "variable");
  return node.kind === "name" && kindOf(node.name) === "local" && childrenOf(by).length === 0 && !varies;
}

function strangersIn({ place, by }: Change): number {
  const known = [place.variable, ...namesIn(place.original)];
  return new Set(namesIn(by).filter((name) => !known.includes(name) && place.scope.lookup(name)?.kind === "variable"))
    .size;
}
