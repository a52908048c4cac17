/** The search for sketches with many holes, where proving that no smaller total will do costs too much. */
import type { Term } from "../../sketch/grammar.js";
import type { Space, Work } from "./space.js";

export class CapSearch {
  /** By hole: how far its size may exceed its least. */
  private readonly caps: number[];

  constructor(private readonly space: Space) {
    this.caps = space.byHole.map(() => 0);
  }

  get bound(): number {
    return this.caps.reduce((sum, cap) => sum + cap, 0);
  }

  /** Nothing if it is proved that no completion satisfies the constraints. */
  *find(): Work<readonly Term[] | undefined> {
    const { space, caps } = this;
    for (; ; yield) {
      const { encoding } = space;
      // A cap that reaches the frontier would let the wildcard in, so `excessAtMost` then forbids just that.
      const assumptions = caps.map((cap, hole) => encoding.excessAtMost(hole, cap));
      const outcome = yield* space.solve(assumptions.flat());
      if (outcome.kind === "satisfiable") return space.shrink(outcome.choice as readonly Term[]);
      if (space.refreshIfDue()) continue;
      const blamed = [...caps.keys()].filter((hole) => assumptions[hole].some((it) => outcome.core.includes(it)));
      const raisable = blamed.filter((hole) => this.nextCap(hole) !== undefined || space.affordable(hole));
      if (raisable.length === 0) {
        if (!(yield* space.widen(blamed))) return undefined;
        continue;
      }
      const hole = raisable.reduce((best, other) => (caps[other] < caps[best] ? other : best));
      const next = this.nextCap(hole);
      if (next === undefined) space.deepen([hole]);
      else caps[hole] = next;
    }
  }

  /** The least cap that lets in more of the hole's classes. */
  private nextCap(hole: number): number | undefined {
    const { classes, leastSize } = this.space.byHole[hole];
    const larger = classes.terms.find(({ size }) => size - leastSize > this.caps[hole]);
    return larger && larger.size - leastSize;
  }
}
