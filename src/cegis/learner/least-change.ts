/**
 * The search for sketches with several updates. Size says little of those: `{m}` is smaller than `msgs \cup {m}`, and is
 * hardly ever meant. An action leaves most variables alone, and changes one element or entry of the others. So this
 * search tries those completions first that change least.
 */

import type { Enumerator } from "../../enumerate/enumerator.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import { cached } from "../../tla/cached.js";
import { domainOf, isFunction } from "../../tla/values/functions.js";
import { itemsOf, kindOf, lengthOf, SET } from "../../tla/values/heap.js";
import { difference } from "../../tla/values/sets.js";
import { FAILED, FALSE, TRUE, type Value } from "../../tla/values/value.js";
import type { Encoding } from "./encoding.js";
import type { LearnerWork, Space } from "./space.js";

/** A term costs 1 more for each such factor in the number of terms that have its effect and are no larger. */
const BASE = 3;
/** What an effect costs on top: one kind of change, several kinds or places at once, and a guard that never holds. */
const Cost = { plain: 1, wild: 4, shut: 10 } as const;
/** A hole is enumerated until it has so many terms that are not wild, if that is affordable. */
const MOST_TERMS = 300;
/** This search proves nothing, so a bound that takes the solver more conflicts than this is left behind. */
const PATIENCE = 1000;
/** In so many interpretations an update is judged by what it does, and a guard by whether it ever holds. */
const Sample = { update: 24, guard: 2000 } as const;

export class LeastChangeSearch {
  /** On the total cost. */
  bound = 0;
  private readonly limitsOf = cached((encoding: Encoding) => {
    const costs = this.space.byHole.map((enumerator, hole) => {
      const position = this.positionOf(hole);
      return position === undefined ? costsAsPart(enumerator) : costsAsUpdate(enumerator, position);
    });
    return { costs, ...encoding.costing(costs) };
  });

  /** `positionOf` says where an interpretation has the variable that a hole updates, if it has. */
  constructor(
    private readonly space: Space,
    private readonly positionOf: (hole: number) => number | undefined,
  ) {}

  get applies(): boolean {
    return this.space.byHole.filter((_, hole) => this.positionOf(hole) !== undefined).length > 1;
  }

  /** Nothing if it has no candidate for now, which proves nothing. */
  *find(): LearnerWork<readonly Term[] | undefined> {
    const { space } = this;
    for (; ; yield) {
      const { encoding } = space;
      const { costs, known, atMost } = this.limitsOf(encoding);
      const outcome = space.attempt(encoding, [...known, ...atMost(this.bound)], PATIENCE);
      if (outcome?.kind === "satisfiable") return outcome.choice as readonly Term[];
      if (outcome !== undefined) {
        if (space.refreshIfDue()) continue;
        const shallow = [...costs.keys()].filter((hole) => this.isShallow(hole, costs[hole]));
        if (shallow.length > 0) {
          space.deepen(shallow);
          continue;
        }
      }
      if (this.bound >= costs.reduce((sum, own) => sum + own.reduce((a, b) => Math.max(a, b), 0), 0)) return undefined;
      this.bound++;
    }
  }

  /** The bound has room for terms that the hole does not have yet. */
  private isShallow(hole: number, costs: readonly number[]): boolean {
    const mild = this.positionOf(hole) === undefined ? costs : costs.filter((cost) => cost <= Cost.wild);
    return mild.length < Math.min(MOST_TERMS, BASE ** (this.bound + 2)) && this.space.affordable(hole);
  }
}

/** By class, for a hole that is a guard or a part of an expression. Its first few terms are free. */
function costsAsPart(enumerator: Enumerator): number[] {
  const { terms } = enumerator.classes;
  const sample = Math.min(enumerator.interpretations.length, Sample.guard);
  let shut = sample === 0 ? [] : [...terms.keys()].filter((i) => enumerator.column(0)[i] === FALSE);
  for (let at = 1; at < sample && shut.length > 0; at++) {
    const column = enumerator.column(at);
    shut = shut.filter((i) => column[i] !== TRUE);
  }
  const groups = terms.map(() => 0);
  for (const i of shut) groups[i] = Cost.shut;
  return raritiesOf(terms, groups).map((rarity, i) => Math.max(0, rarity - 1) + groups[i]);
}

/** What an update does to its variable, as bits. One that changes several elements or entries at once is `wide`. */
const Effect = { none: 0, adds: 1, removes: 2, replaces: 4, wide: 8 } as const;

/** By class. To leave the variable alone is free. */
function costsAsUpdate(enumerator: Enumerator, position: number): number[] {
  const { classes, interpretations } = enumerator;
  const effects = classes.terms.map((): number => Effect.none);
  const stride = Math.ceil(interpretations.length / Sample.update);
  for (let at = interpretations.length - 1; at >= 0; at -= stride) {
    const old = interpretations[at].values[position];
    const known = new Map<Value, number>();
    for (const [i, value] of enumerator.column(at).entries()) {
      if (!known.has(value)) known.set(value, effectOf(old, value));
      effects[i] |= known.get(value) as number;
    }
  }
  const groups = effects.map((effect) => (effect & Effect.wide ? Effect.wide : effect));
  return raritiesOf(classes.terms, groups).map((rarity, i) => {
    if (groups[i] === Effect.none) return 0;
    const isPlain = groups[i] === Effect.adds || groups[i] === Effect.removes || groups[i] === Effect.replaces;
    return rarity + (isPlain ? Cost.plain : Cost.wild);
  });
}

/** For each term, the logarithm of how many in its group are no larger. The terms come in order of size. */
function raritiesOf(terms: readonly Term[], groups: readonly number[]): number[] {
  const seen = new Map<number, number>();
  const counts = new Map<string, number>();
  for (const [i, { size }] of terms.entries()) {
    seen.set(groups[i], (seen.get(groups[i]) ?? 0) + 1);
    counts.set(`${groups[i]} ${size}`, seen.get(groups[i]) as number);
  }
  return terms.map(({ size }, i) =>
    Math.round(Math.log(counts.get(`${groups[i]} ${size}`) as number) / Math.log(BASE)),
  );
}

function effectOf(old: Value, now: Value): number {
  if (old === now || now === FAILED) return Effect.none;
  if (kindOf(old) === SET && kindOf(now) === SET) {
    const [added, removed] = [lengthOf(difference(now, old)), lengthOf(difference(old, now))];
    return added + removed > 1 ? Effect.wide : added > 0 ? Effect.adds : Effect.removes;
  }
  if (!isFunction(old) || !isFunction(now) || domainOf(old) !== domainOf(now)) return Effect.replaces;
  const items = itemsOf(now);
  const effects = itemsOf(old).flatMap((item, i) => effectOf(item, items[i]) || []);
  return effects.length > 1 ? Effect.wide : (effects[0] ?? Effect.none);
}
