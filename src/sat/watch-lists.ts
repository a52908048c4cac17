import type { Literal } from "./literal.js";
import { withRoom } from "./room.js";

/**
 * For each literal, pairs of a clause that watches it and another literal of that clause which may well be true. The
 * lists share one typed array, which spares propagation the growing and cutting of ordinary arrays.
 */
export class WatchLists {
  /** A list that outgrows its room moves to the end, which may replace this array. */
  pool: Int32Array = new Int32Array(1024);
  /** By literal: where its list starts, where it ends, and where its room ends. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  private readonly limits: number[] = [];
  private used = 0;

  addVariable(): void {
    this.starts.push(0, 0);
    this.ends.push(0, 0);
    this.limits.push(0, 0);
  }

  add(literal: Literal, clause: number, blocker: Literal): void {
    if (this.ends[literal] === this.limits[literal]) this.move(literal);
    const end = this.ends[literal];
    this.pool[end] = clause;
    this.pool[end + 1] = blocker;
    this.ends[literal] = end + 2;
  }

  clear(): void {
    for (const places of [this.starts, this.ends, this.limits]) places.fill(0);
    this.used = 0;
  }

  private move(literal: Literal): void {
    const from = this.starts[literal];
    const length = this.ends[literal] - from;
    const start = this.used;
    this.used += Math.max(8, 2 * length);
    this.pool = withRoom(this.pool, this.used);
    for (let i = 0; i < length; i++) this.pool[start + i] = this.pool[from + i];
    this.starts[literal] = start;
    this.ends[literal] = start + length;
    this.limits[literal] = this.used;
  }
}
