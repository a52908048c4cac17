/** A cheapest set of items that meets every one of some sets, which are given only as they are needed. */
import { lowestLane } from "../finite/samples.js";

const MAX_SETS = 2048;

export interface HittingProblem {
  /** By item, in rising order. */
  readonly costs: readonly number[];
  /** By item. Each variable adds 1 to the cost of a set, however many of its items have it. */
  readonly variables: readonly (readonly number[])[];
  /** A set that none of these items is in, if there is one, in rising order. */
  missed(chosen: readonly number[]): readonly number[] | undefined;
}

/** Iterative deepening on the cost. Nothing if all cost more than `budget`, or once `effort` items have been looked at. */
export function cheapestHittingSet(
  { costs, variables, missed }: HittingProblem,
  budget: number,
  effort: number,
): number[] | undefined {
  const sets: (readonly number[])[] = [];
  /** By item, a bit for each set that it is in. */
  const setsOf = costs.map(() => new Int32Array(MAX_SETS / 32));
  const uses = new Int32Array(1 + variables.reduce((most, own) => Math.max(most, ...own), 0));
  const isBarred = new Uint8Array(costs.length);
  const chosen: number[] = [];
  /** By depth, the sets that are not yet met. */
  const unmet = Array.from({ length: budget + 2 }, () => new Int32Array(MAX_SETS / 32));
  let [left, nextBound] = [effort, 0];

  const priceOf = (item: number) => {
    let price = costs[item];
    for (const it of variables[item]) if (uses[it] === 0) price++;
    return price;
  };
  const learn = (set: readonly number[]) => {
    const at = sets.push(set) - 1;
    left = at + 1 < MAX_SETS ? left - 10 * costs.length : -1;
    for (const item of set) setsOf[item][at >> 5] |= 1 << at;
    for (let depth = 0; depth <= chosen.length; depth++) unmet[depth][at >> 5] |= 1 << at;
  };
  /** The unmet set with the fewest items that can be paid for, or -1. */
  const tightest = (room: number) => {
    const open = unmet[chosen.length];
    let [fewest, best] = [Infinity, -1];
    for (let word = 0; 32 * word < sets.length; word++) {
      for (let rest = open[word]; rest !== 0 && fewest > 1; rest &= rest - 1) {
        const at = 32 * word + lowestLane(rest);
        const set = sets[at];
        let [options, i] = [0, 0];
        for (; i < set.length && options < fewest && costs[set[i]] <= room; i++)
          if (!isBarred[set[i]] && priceOf(set[i]) <= room) options++;
        left -= i + 1;
        if (options < fewest) [fewest, best] = [options, at];
      }
    }
    return best;
  };
  const extend = (spent: number, bound: number): boolean => {
    let at = tightest(bound - spent);
    if (at < 0) {
      const set = missed(chosen);
      if (set === undefined) return true;
      at = sets.length;
      learn(set);
    }
    const [open, next] = [unmet[chosen.length], unmet[chosen.length + 1]];
    const tried: number[] = [];
    for (const item of sets[at]) {
      const total = spent + priceOf(item);
      if (left < 0 || spent + costs[item] > nextBound) break;
      if (isBarred[item]) continue;
      if (total > bound) nextBound = Math.min(nextBound, total);
      if (total > bound) continue;
      let rest = 0;
      for (let word = 0; 32 * word < sets.length; word++) {
        next[word] = open[word] & ~setsOf[item][word];
        rest |= next[word];
      }
      if (rest !== 0 && total + costs[0] > bound) nextBound = Math.min(nextBound, total + costs[0]);
      else {
        chosen.push(item);
        for (const it of variables[item]) uses[it]++;
        if (extend(total, bound)) return true;
        for (const it of variables[item]) uses[it]--;
        chosen.pop();
      }
      isBarred[item] = 1;
      tried.push(item);
    }
    for (const item of tried) isBarred[item] = 0;
    return false;
  };
  while (nextBound <= budget && left >= 0) {
    const bound = nextBound;
    nextBound = Infinity;
    if (extend(0, bound)) return chosen;
  }
  return undefined;
}
