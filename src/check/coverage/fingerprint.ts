/** A name for a state graph that does not depend on how the graph was searched. */
import type { BreadthFirstSearch } from "./breadth-first.js";

/** Of a larger graph, only the levels within about so many states are hashed. */
const MAX_HASHED = 100_000;
const SEEDS = [0x9e3779b1, 0x85ebca6b];

/**
 * Hashes the states and the steps between different ones, level by level from the initial states. The hashes are
 * summed, so their order does not matter. `countAll` gives the number of states of a graph that is too large for that.
 */
export function fingerprintOf(search: BreadthFirstSearch, countAll: () => number): string {
  const initial = search.size;
  while (search.explored < search.size && search.size <= MAX_HASHED && search.advance(search.size));
  const sums = SEEDS.map((seed) => {
    const hashes = Int32Array.from({ length: search.size }, (_, state) => search.stateAt(state).reduce(mix, seed));
    let sum = 0;
    for (let state = 0; state < initial; state++) sum = (sum + hashes[state]) | 0;
    for (let state = 0; state < search.explored; state++) {
      const from = mix(hashes[state], seed);
      for (const target of search.successorsOf(state)) sum = (sum + mix(from, hashes[target])) | 0;
    }
    return sum;
  });
  return [search.isComplete ? search.size : countAll(), ...sums].join(" ");
}

/** MurmurHash3's finalizer, on a word added to the hash so far. */
function mix(hash: number, word: number): number {
  let bits = (Math.imul(hash, 31) + word) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
