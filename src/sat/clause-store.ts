import type { Clause, Literal } from "./literal.js";
import { withRoom } from "./room.js";
import type { Trail } from "./trail.js";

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

/**
 * A clause is its length, its glue, the place where the last search for a literal to watch ended, and then its
 * literals, of which the first two are watched. Going on from that place keeps long clauses cheap.
 */
const HEADER = 3;
/** Learnt clauses that span no more decision levels than this are never forgotten. */
const LASTING_GLUE = 3;

/** Clauses and unit propagation. They lie end to end in one typed array, as propagation is the solver's hot loop. */
export class ClauseStore {
  /** How many clauses `forget` may choose from. */
  forgettable = 0;
  private arena: Int32Array = new Int32Array(1024);
  private end = 0;
  private readonly watches = new WatchLists();
  private propagated = 0;

  constructor(private readonly trail: Trail) {}

  get bytes(): number {
    return this.arena.byteLength + this.watches.pool.byteLength;
  }

  addVariable(): void {
    this.watches.addVariable();
  }

  /** Takes two literals or more. The glue of a clause that was not learnt is 0. */
  add(literals: ArrayLike<Literal>, glue: number): number {
    const clause = this.end;
    this.end += HEADER + literals.length;
    this.arena = withRoom(this.arena, this.end);
    const { arena } = this;
    arena[clause] = literals.length;
    arena[clause + 1] = glue;
    arena[clause + 2] = 2;
    for (let i = 0; i < literals.length; i++) arena[clause + HEADER + i] = literals[i];
    this.watches.add(literals[0], clause, literals[1]);
    this.watches.add(literals[1], clause, literals[0]);
    if (glue > LASTING_GLUE) this.forgettable++;
    return clause;
  }

  literals(clause: number): Clause {
    const literals: Literal[] = [];
    for (let i = 0; i < this.arena[clause]; i++) literals.push(this.arena[clause + HEADER + i]);
    return literals;
  }

  backtrack(): void {
    this.propagated = Math.min(this.propagated, this.trail.literals.length);
  }

  /** Assigns all that the clauses imply. Returns a clause that has become false, if one has. */
  propagate(): Clause | undefined {
    const { trail, arena, watches } = this;
    const { values, literals } = trail;
    while (this.propagated < literals.length) {
      const falsified = literals[this.propagated++] ^ 1;
      const end = watches.ends[falsified];
      let { pool } = watches;
      let kept = watches.starts[falsified];
      let conflict = -1;
      for (let i = kept; i < end; i += 2) {
        const clause = pool[i];
        let other = pool[i + 1];
        if (conflict < 0 && values[other] <= 0) {
          const first = clause + HEADER;
          other = arena[first] ^ arena[first + 1] ^ falsified;
          if (values[other] <= 0) {
            const free = findUnfalsified(arena, clause, values);
            if (free >= 0) {
              arena[first] = other;
              arena[first + 1] = arena[free];
              arena[free] = falsified;
              watches.add(arena[first + 1], clause, other);
              pool = watches.pool;
              continue;
            }
            if (values[other] < 0) conflict = clause;
            else trail.assign(other, clause);
          }
        }
        pool[kept++] = clause;
        pool[kept++] = other;
      }
      watches.ends[falsified] = kept;
      if (conflict >= 0) return this.literals(conflict);
    }
    return undefined;
  }

  /** Drops the worse half of the learnt clauses. Clauses move, so there must be no decision on the trail. */
  forget(): void {
    const old = this.arena;
    const clauses: number[] = [];
    for (let clause = 0; clause < this.end; clause += HEADER + old[clause]) clauses.push(clause);
    const worstFirst = clauses
      .filter((clause) => old[clause + 1] > LASTING_GLUE)
      .sort((a, b) => old[b + 1] - old[a + 1] || a - b);
    const dropped = new Set(worstFirst.slice(0, worstFirst.length >> 1));
    this.arena = new Int32Array(old.length);
    this.end = 0;
    this.forgettable = 0;
    this.watches.clear();
    for (const clause of clauses) {
      if (!dropped.has(clause)) this.add(old.subarray(clause + HEADER, clause + HEADER + old[clause]), old[clause + 1]);
    }
  }
}

/** The place in the arena of a literal of the clause that is neither watched nor false, or -1. */
function findUnfalsified(arena: Int32Array, clause: number, values: Int8Array): number {
  const first = clause + HEADER;
  const length = arena[clause];
  let place = arena[clause + 2];
  for (let left = length - 2; left > 0; left--) {
    if (values[arena[first + place]] >= 0) {
      arena[clause + 2] = place;
      return first + place;
    }
    if (++place === length) place = 2;
  }
  return -1;
}
