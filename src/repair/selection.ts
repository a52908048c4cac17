/** Picks the repairs from the candidates that pass, and has each verified from its text. */

import { differenceBetween } from "../intent/difference.js";
import { cached } from "../tla/cached.js";
import type { Candidates } from "./candidates.js";
import { NeighbourChecker } from "./neighbours.js";
import type { Certified, Passing } from "./problem.js";

/** So many candidates in a row may fail on a neighbour, before that is taken to be the neighbour's fault. */
const MAX_OVERFIT = 12;
/** Where none were asked for: the most other repairs, how much less merit they may have, and how many are looked at. */
const ALTERNATIVES = { most: 2, doubt: 0.1, tried: 5 };

export class Selection {
  private readonly neighbours: NeighbourChecker;
  /** So many have failed that the neighbours no longer count. */
  private isExcused = false;
  private readonly sideOf = cached((changes: Passing["changes"]) => ({
    model: this.candidates.checker.modelOf(changes),
    fillings: [],
  }));

  /** It adds to `repairs`. */
  constructor(
    private readonly candidates: Candidates,
    private readonly repairs: Certified[],
  ) {
    this.neighbours = new NeighbourChecker(candidates);
  }

  /** Checks the best on the neighbours, until it is one that passes or has been marked down. Gives whether any failed. */
  async vet(): Promise<boolean> {
    const { passing, ranking } = this.candidates;
    if (this.isExcused) return false;
    let failures = 0;
    for (let [best] = passing; best && !ranking.guts(best) && failures < MAX_OVERFIT; [best] = passing) {
      if (ranking.overfit.has(best.changes) || !(await this.neighbours.fails(best))) break;
      ranking.overfit.add(best.changes);
      ranking.sort(passing);
      this.candidates.isOverfit = (it) => this.neighbours.fails(it, 1);
      failures++;
    }
    if (failures < MAX_OVERFIT) return failures > 0;
    this.isExcused = true;
    this.candidates.isOverfit = undefined;
    ranking.overfit.clear();
    ranking.sort(passing);
    return false;
  }

  async takeFirst(): Promise<void> {
    const { candidates, repairs, neighbours } = this;
    const { passing, ranking } = candidates;
    while (repairs.length === 0 && passing.length > 0 && !ranking.guts(passing[0])) {
      await this.vet();
      const best = passing.shift() as Passing;
      await neighbours.fails(best);
      const repair = await candidates.certify(best);
      if (repair) repairs.push({ ...repair, neighbours: neighbours.verdictsOn(best) });
    }
  }

  /** Each has a run that none before it has, or lacks one that they have. */
  async takeOthers(): Promise<void> {
    const { candidates, repairs } = this;
    const { passing, ranking, context } = candidates;
    const isAsked = context.problem.solutions > 1;
    const meritOf = ({ changes, following }: Passing) => ranking.meritOf(changes, following);
    const isNear = (it: Passing) => !ranking.isDoubtful(it) && meritOf(it) >= meritOf(repairs[0]) - ALTERNATIVES.doubt;
    const others = isAsked
      ? passing.splice(0).filter((it) => !ranking.guts(it))
      : passing.filter(isNear).slice(0, ALTERNATIVES.tried);
    for (const other of others) {
      if (repairs.length >= (isAsked ? context.problem.solutions : 1 + ALTERNATIVES.most)) return;
      if (!isAsked && context.problem.isLate()) return;
      const differences = repairs.map(({ changes }) =>
        differenceBetween([changes, other.changes].map(this.sideOf), context.poll),
      );
      const repair = differences.includes(undefined) ? undefined : await candidates.certify(other);
      if (repair) repairs.push({ ...repair, difference: differences[0] });
    }
  }
}
