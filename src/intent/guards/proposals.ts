/** Picks the guards of one round from what the beam finds. */

import type { Beam, Estimate } from "./beam.js";
import type { Guard } from "./formula.js";
import { priceOfGuards } from "./merit.js";
import type { Polarity } from "./polarity.js";
import { Truth } from "./walk.js";

/**
 * The most proposals: of those that seem better than the best, and of those that are no dearer and seem at most so much
 * worse, since the estimate favours the best. So many guards are looked at to find them.
 */
const PROPOSALS = { promising: 24, doubtful: 8, doubt: 1, considered: 500 };

export interface Proposals {
  readonly promising: readonly (readonly Guard[])[];
  readonly doubtful: readonly (readonly Guard[])[];
}

/** Guards that do the same as some that were `tried` are proposed only if they are cheaper. */
export function proposalsOf(
  beam: Beam,
  polarities: readonly Polarity[],
  allowsIdle: boolean,
  best: readonly Guard[] | undefined,
  tried: readonly (readonly Guard[])[],
): Proposals {
  const prices = new Map<number, number>();
  const isNew = (guards: readonly Guard[]) => {
    const [signature, price] = [beam.signatureOf(guards), priceOfGuards(guards)];
    return price < (prices.get(signature) ?? Infinity) && prices.set(signature, price);
  };
  tried.forEach(isNew);
  const mark = best && beam.estimate(best);
  const [floor, dearest] = mark ? [mark.merit, priceOfGuards(mark.guards)] : [-Infinity, Infinity];
  const [promising, doubtful]: Estimate[][] = [[], []];
  const children = beam.consistent.filter(
    ({ merit, price }) => merit > floor - (price <= dearest ? PROPOSALS.doubt : 0),
  );
  for (const child of children.sort((a, b) => b.merit - a.merit).slice(0, PROPOSALS.considered)) {
    if (promising.length === PROPOSALS.promising || (doubtful.length >= PROPOSALS.doubtful && child.merit <= floor))
      break;
    const guards = child.build();
    const estimate = isNew(guards) ? beam.estimate(guards) : undefined;
    if (estimate?.isIdle && !allowsIdle) continue;
    if (estimate && estimate.merit > floor) promising.push(estimate);
    else if (estimate && mark && child.price <= dearest && !isWithin(estimate, mark, polarities))
      doubtful.push(estimate);
  }
  return {
    promising: promising.sort((a, b) => b.merit - a.merit).map(({ guards }) => guards),
    doubtful: doubtful.slice(0, PROPOSALS.doubtful).map(({ guards }) => guards),
  };
}

/** Whether it allows nothing in the tables that the other does not. */
function isWithin({ truths }: Estimate, other: Estimate, polarities: readonly Polarity[]): boolean {
  return polarities.every((polarity, i) => {
    const wanted = polarity === "false" ? Truth.no : Truth.yes;
    return polarity !== "both" && truths[i].every((truth, at) => truth !== wanted || other.truths[i][at] === wanted);
  });
}
