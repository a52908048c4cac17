/** The search for sketches with many holes, where proving that no smaller total will do costs too much. */
import type { Term } from "../../sketch/grammar/grammar.js";
import type { LearnerWork, Space } from "./space.js";

export class CapSearch {
  /** By hole: how far its size may exceed its least. */
  private readonly caps: number[];

  constructor(
    private readonly space: Space,
    private readonly isMarginal?: (hole: number) => boolean,
  ) {
    this.caps = space.byHole.map(() => 0);
  }

  get bound(): number {
    return this.caps.reduce((sum, cap) => sum + cap, 0);
  }

  reset(): void {
    this.caps.fill(0);
  }

  /** Nothing if it is proved that no completion satisfies the constraints. */
  *find(): LearnerWork<readonly Term[] | undefined> {
    const { space, caps } = this;
    for (; ; yield) {
      const { encoding } = space;
      const assumptions = caps.map((cap, hole) => encoding.excessAtMost(hole, cap));
      const outcome = yield* space.solve(encoding, assumptions.flat());
      if (outcome.kind === "satisfiable") return space.shrink(outcome.choice as readonly Term[]);
      if (space.refreshIfDue()) continue;
      // A hole that may take all of its classes is held back by the enumeration, and no core shows that.
      const blamed = [...caps.keys()].filter((hole) => assumptions[hole].every((it) => outcome.core.includes(it)));
      const raisable = blamed.filter((hole) => this.nextCap(hole) !== undefined || space.affordable(hole));
      if (raisable.length === 0) {
        if (!(yield* space.widen())) return undefined;
        continue;
      }
      const hole = raisable.reduce((best, other) => (this.price(other) < this.price(best) ? other : best));
      const next = this.nextCap(hole);
      if (next === undefined) space.deepen([hole]);
      else caps[hole] = next;
    }
  }

  /** The cheapest raise comes first. A marginal hole multiplies the wrong candidates, so its raises count double. */
  private price(hole: number): number {
    const { classes, leastSize } = this.space.byHole[hole];
    return (this.nextCap(hole) ?? classes.frontier - leastSize) * (this.isMarginal?.(hole) ? 2 : 1);
  }

  /** The least cap that lets in more of the hole's classes. */
  private nextCap(hole: number): number | undefined {
    const { classes, leastSize } = this.space.byHole[hole];
    const larger = classes.terms.find(({ size }) => size - leastSize > this.caps[hole]);
    return larger && larger.size - leastSize;
  }
}
