import type { Clause, Literal } from "./literal.js";
import type { Trail } from "./trail.js";

/** A clause is its length, its glue and then its literals, of which the first two are watched. */
const HEADER = 2;
/** Learnt clauses that span no more decision levels than this are never forgotten. */
const LASTING_GLUE = 3;

/** Clauses and unit propagation. They lie end to end in one typed array, as propagation is the solver's hot loop. */
export class ClauseStore {
  /** How many clauses `forget` may choose from. */
  forgettable = 0;
  private arena = new Int32Array(1024);
  private end = 0;
  /** By literal: pairs of a clause that watches it, and another literal of that clause which may well be true. */
  private readonly watchers: number[][] = [];
  private propagated = 0;

  constructor(private readonly trail: Trail) {}

  get bytes(): number {
    return this.arena.byteLength;
  }

  addVariable(): void {
    this.watchers.push([], []);
  }

  /** Takes two literals or more. The glue of a clause that was not learnt is 0. */
  add(literals: ArrayLike<Literal>, glue: number): number {
    const clause = this.end;
    this.end += HEADER + literals.length;
    if (this.end > this.arena.length) {
      const arena = new Int32Array(2 * this.end);
      arena.set(this.arena);
      this.arena = arena;
    }
    const { arena } = this;
    arena[clause] = literals.length;
    arena[clause + 1] = glue;
    for (let i = 0; i < literals.length; i++) arena[clause + HEADER + i] = literals[i];
    this.watchers[literals[0]].push(clause, literals[1]);
    this.watchers[literals[1]].push(clause, literals[0]);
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
    const { trail, arena, watchers } = this;
    const { values, literals } = trail;
    while (this.propagated < literals.length) {
      const falsified = literals[this.propagated++] ^ 1;
      const list = watchers[falsified];
      let kept = 0;
      let conflict = -1;
      for (let i = 0; i < list.length; i += 2) {
        const clause = list[i];
        let other = list[i + 1];
        if (conflict < 0 && values[other] <= 0) {
          const first = clause + HEADER;
          other = arena[first] ^ arena[first + 1] ^ falsified;
          if (values[other] <= 0) {
            const end = first + arena[clause];
            let free = first + 2;
            while (free < end && values[arena[free]] < 0) free++;
            if (free < end) {
              arena[first] = other;
              arena[first + 1] = arena[free];
              watchers[arena[free]].push(clause, other);
              arena[free] = falsified;
              continue;
            }
            if (values[other] < 0) conflict = clause;
            else trail.assign(other, clause);
          }
        }
        list[kept++] = clause;
        list[kept++] = other;
      }
      if (kept < list.length) list.length = kept;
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
    for (const list of this.watchers) list.length = 0;
    for (const clause of clauses) {
      if (!dropped.has(clause)) this.add(old.subarray(clause + HEADER, clause + HEADER + old[clause]), old[clause + 1]);
    }
  }
}
