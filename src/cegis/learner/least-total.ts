/** The search that tries completions in order of total size. */
import type { Term } from "../../sketch/grammar/grammar.js";
import type { LearnerWork, Space } from "./space.js";

/** Sizes here are totals less `Space.leastTotal`. */
export class LeastTotalSearch {
  /** Candidates up to this size are looked for. */
  bound = 0;
  /** No completion that satisfies the constraints is smaller. It lags behind `bound` when proof costs too much. */
  proved = 0;

  constructor(private readonly space: Space) {}

  /** Nothing if it is proved that no completion satisfies the constraints. */
  *find(): LearnerWork<readonly Term[] | undefined> {
    const { space } = this;
    for (; ; yield) {
      const { encoding } = space;
      const outcome = yield* space.solve(encoding, encoding.totalExcessAtMost(this.bound));
      if (outcome.kind === "satisfiable") {
        const terms = outcome.choice as readonly Term[];
        return this.bound === this.proved ? terms : space.shrink(terms);
      }
      if (space.refreshIfDue()) continue;
      if ((yield* space.solve(encoding, [])).kind === "satisfiable") yield* this.deepenOrRaise();
      else if (!(yield* space.widen())) return undefined;
    }
  }

  /** No tuple of classes is within the bound. Wildcards tell whether terms that are not yet enumerated could be. */
  private *deepenOrRaise(): LearnerWork<void> {
    const { space } = this;
    const wide = space.withWildcards;
    const holes = [...space.byHole.keys()];
    const within = (bound: number) => [wide.someWildcard, ...wide.totalExcessAtMost(bound)];
    const tooDear = holes.filter((hole) => !space.affordable(hole));
    const outcome = yield* space.solve(wide, [...wide.enumerated(tooDear), ...within(this.bound)]);
    if (outcome.kind === "satisfiable") {
      space.deepen(holes.filter((hole) => outcome.choice[hole] === undefined));
      return;
    }
    while (space.fresh && this.proved <= this.bound) {
      if ((yield* space.solve(wide, within(this.proved))).kind === "satisfiable") break;
      this.proved++;
    }
    this.bound++;
  }
}
