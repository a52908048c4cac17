/** The coverage of a candidate that has passed, whichever of the two checkers passed it. */
import { Explorer } from "../explicit/explorer.js";
import { type CheckTask, type Conclusion, searchModel } from "../schedule.js";
import type { Coverage } from "../verifier.js";
import { ActionCoverage } from "./action-coverage.js";
import { BreadthFirstSearch } from "./breadth-first.js";
import { Watches } from "./watches.js";

export function coverageOf(
  explorer: Explorer,
  job: CheckTask,
  conclusion: Conclusion,
  withFingerprint: boolean,
): Coverage {
  const { plan, store, group } = explorer;
  const { model } = plan;
  const { fillings, symmetry } = job;
  const poll = () => job.poll?.(conclusion.distinctStates);
  const actionCoverage = new ActionCoverage(model);
  actionCoverage.scan(store, poll);

  /** The set checker leaves no states behind, so a question that the explicit search left open takes another run. */
  const runAgain = (): number => {
    const watches = new Watches(model.evaluator);
    const open = actionCoverage.unmet.map((predicate) => watches.add(predicate, true));
    const again = { fillings, poll, symmetry: symmetry && { ...symmetry, declared: false } };
    const { distinctStates } = searchModel(new Explorer(plan, group, watches), again);
    for (const { predicate, settled } of open) if (settled) actionCoverage.meet(predicate);
    return distinctStates;
  };
  const recount = conclusion.bySets && actionCoverage.unmet.length > 0 ? runAgain() : undefined;
  /** Without symmetry. Under a VIEW there is no such number. */
  const countAll = () => {
    if (model.view) return 0;
    if (!symmetry?.declared) return conclusion.distinctStates;
    return conclusion.bySets ? (recount ?? runAgain()) : store.represented;
  };
  const coverage = actionCoverage.conclude(fillings.length);
  if (!withFingerprint) return coverage;
  return { ...coverage, fingerprint: fingerprintOf(new BreadthFirstSearch(model, fillings, poll), countAll) };
}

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
