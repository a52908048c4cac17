/** The search that tries completions in order of total size. */
import type { Term } from "../../sketch/grammar.js";
import type { Space, Work } from "./space.js";

/** Sizes here are totals less `Space.leastTotal`. */
export class LeastTotalSearch {
  /** Candidates up to this size are looked for. */
  bound = 0;
  /** No completion that satisfies the constraints is smaller. It lags behind `bound` when proof costs too much. */
  proved = 0;

  constructor(private readonly space: Space) {}

  /** Nothing if it is proved that no completion satisfies the constraints. */
  *find(): Work<readonly Term[] | undefined> {
    const { space } = this;
    for (; ; yield) {
      const bounded = space.encoding.totalExcessAtMost(this.bound);
      const outcome = yield* space.solve([...bounded, ...space.enumerated()]);
      if (outcome.kind === "satisfiable") {
        const terms = outcome.choice as readonly Term[];
        return this.bound === this.proved ? terms : space.shrink(terms);
      }
      if (space.refreshIfDue()) continue;
      const unbounded = yield* space.solve(space.enumerated());
      if (unbounded.kind === "satisfiable") {
        yield* this.deepenOrRaise();
        continue;
      }
      const lacking = [...space.byHole.keys()].filter((hole) =>
        space.enumerated([hole]).some((literal) => unbounded.core.includes(literal)),
      );
      if (!(yield* space.widen(lacking))) return undefined;
    }
  }

  /** No tuple of classes is within the bound. Wildcards tell whether terms that are not yet enumerated could be. */
  private *deepenOrRaise(): Work<void> {
    const { space } = this;
    const holes = [...space.byHole.keys()];
    const bounded = space.encoding.totalExcessAtMost(this.bound);
    const tooDear = holes.filter((hole) => !space.affordable(hole));
    const outcome = yield* space.solve([...bounded, ...space.enumerated(tooDear)]);
    if (outcome.kind === "satisfiable") {
      space.deepen(holes.filter((hole) => outcome.choice[hole] === undefined));
      return;
    }
    while (space.fresh && this.proved <= this.bound) {
      if ((yield* space.solve(space.encoding.totalExcessAtMost(this.proved))).kind === "satisfiable") break;
      this.proved++;
    }
    this.bound++;
  }
}
