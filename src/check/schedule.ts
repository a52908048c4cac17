/** Shares one check between the explicit search and the set checker. */

import type { Definition } from "../tla/semantics/ir.js";
import type { Explorer } from "./explicit/explorer.js";
import { isOrderFree } from "./explicit/plan.js";
import { Search, type SearchResult } from "./explicit/search.js";
import type { Team } from "./parallel/team.js";
import { simulated } from "./simulation/shorten.js";
import { SymbolicCheck } from "./symbolic/symbolic-check.js";
import type { Symmetry } from "./symmetry/choose.js";
import type { Extent, VerifyOptions } from "./verifier.js";

/** The set checker gets its first turn after this many states, and another each time that their number doubles. */
const FIRST_TURN = 16_000;
/** When it finds a spec unsafe, the explicit search gets this far to find the violation that TLC reports, by a shortest path. */
const SEARCH_FOR_SHORTEST = 1_000_000;

export interface Conclusion {
  readonly result: SearchResult;
  readonly distinctStates: number;
  /** The set checker found it, so a path may not be a shortest. */
  readonly bySets: boolean;
  readonly extent?: Extent;
}

export interface CheckTask extends Pick<VerifyOptions, "effort" | "bound" | "poll"> {
  readonly fillings: readonly Definition[];
  readonly symmetry?: Symmetry;
}

export function searchModel(
  explorer: Explorer,
  { fillings, symmetry, effort, bound, poll }: CheckTask,
  teamOf?: (poll: () => void) => Team | undefined,
): Conclusion {
  const { store } = explorer;
  const count = () => (symmetry?.declared ? store.size : store.represented);
  const report = (): void => poll?.(count(), effort === undefined && search.depth > 0 ? search.depth - 1 : undefined);
  const team = teamOf?.(report);
  const mayWalk = isOrderFree(explorer.plan.model, fillings) && symmetry?.proved !== false;
  const search = new Search(explorer, report, count, { effort, bound }, mayWalk, team);
  const symbolic = new SymbolicCheck(explorer, fillings, symmetry, report);
  const searchUpTo = (limit: number): Conclusion | undefined => {
    const result = search.run(limit);
    const found =
      result?.kind === "undecided" && bound?.runs && mayWalk ? simulated(explorer.plan, bound.runs, report) : undefined;
    return result && { result: found ?? result, distinctStates: count(), bySets: false, extent: search.extent() };
  };
  try {
    for (let limit = FIRST_TURN; ; limit *= 2) {
      const searched = searchUpTo(limit);
      if (searched !== undefined) return searched;
      const found = symbolic.attempt(limit);
      if (found === undefined) continue;
      const shortest = effort === undefined && "path" in found.result ? searchUpTo(SEARCH_FOR_SHORTEST) : undefined;
      return shortest && shortest.result.kind !== "undecided" ? shortest : { ...found, bySets: true };
    }
  } finally {
    team?.end();
  }
}
