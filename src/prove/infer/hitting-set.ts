/** A cheapest set of items that meets every one of some sets, which are given only as they are needed. */

export interface HittingProblem {
  readonly costs: readonly number[];
  /** By item. Each variable adds 1 to the cost of a set, however many of its items have it. */
  readonly variables: readonly (readonly number[])[];
  /** A set that none of these items is in, if there is one. */
  missed(chosen: readonly number[]): readonly number[] | undefined;
}

/** Iterative deepening on the cost. Nothing if all cost more than `budget`, or once `effort` items have been looked at. */
export function cheapestHittingSet(
  { costs, variables, missed }: HittingProblem,
  budget: number,
  effort: number,
): number[] | undefined {
  const sets: (readonly number[])[] = [];
  const hits: number[] = [];
  const setsOf = costs.map((): number[] => []);
  const uses = new Int32Array(1 + variables.reduce((most, own) => Math.max(most, ...own), 0));
  const isBarred = new Uint8Array(costs.length);
  const chosen: number[] = [];
  let [left, nextBound] = [effort, 0];

  const priceOf = (item: number) => {
    let price = costs[item];
    for (const it of variables[item]) if (uses[it] === 0) price++;
    return price;
  };
  const count = (item: number, by: number) => {
    for (const set of setsOf[item]) hits[set] += by;
    for (const it of variables[item]) uses[it] += by;
  };
  const extend = (spent: number, bound: number): boolean => {
    if (!hits.includes(0)) {
      const set = missed(chosen);
      if (set === undefined) return true;
      left -= 20 * costs.length;
      for (const item of set) setsOf[item].push(sets.length);
      sets.push(set);
      hits.push(0);
    }
    let [fewest, smallest] = [Infinity, 0];
    for (let at = 0; at < sets.length && fewest > 1; at++) {
      if (hits[at] > 0) continue;
      let options = 0;
      for (const item of sets[at])
        if (!isBarred[item] && spent + costs[item] <= bound && spent + priceOf(item) <= bound && ++options >= fewest)
          break;
      left -= sets[at].length;
      if (options < fewest) [fewest, smallest] = [options, at];
    }
    const open = sets[smallest].filter((it) => !isBarred[it]).sort((a, b) => priceOf(a) - priceOf(b));
    for (const item of open) {
      const total = spent + priceOf(item);
      if (total > bound) nextBound = Math.min(nextBound, total);
      if (total > bound || left < 0) break;
      chosen.push(item);
      count(item, 1);
      if (extend(total, bound)) return true;
      count(item, -1);
      chosen.pop();
      isBarred[item] = 1;
    }
    for (const item of open) isBarred[item] = 0;
    return false;
  };
  while (nextBound <= budget && left >= 0) {
    const bound = nextBound;
    nextBound = Infinity;
    if (extend(0, bound)) return chosen;
  }
  return undefined;
}
