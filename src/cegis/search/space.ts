/** The completions being searched: the classes of each hole, the constraints, and how both grow. */
import { Enumerator, MAX_TERM_SIZE } from "../../enumerate/enumerator.js";
import type { Reduction } from "../../enumerate/reduction.js";
import type { Grammar, Term } from "../../sketch/grammar.js";
import { LimitError } from "../../tla/diagnostic.js";
import { Encoding, type Outcome } from "./encoding.js";
import { Formula } from "./formula.js";
import type { Literal } from "./literal.js";

/** A search that pauses after each slice of work. */
export type Work<Result> = Generator<void, Result>;

const CONFLICTS_PER_SLICE = 1000;
const MAX_WORK_PER_SLICE = 1 << 24;
/** What a grammar may spend on larger terms while smaller ones may still do: a base, and more with each candidate. */
const BASE_ALLOWANCE = 1 << 18;
const ALLOWANCE_PER_CANDIDATE = 1 << 11;
/** Past this many interpretations, classes are made again only after the interpretations grew by a share. */
const MANY_INTERPRETATIONS = 300;
const GROWTH_BEFORE_REFRESH = 0.3;
const CONFLICTS_PER_SHRINK = 10;
const MAX_BYTES = 300 << 20;

export interface SpaceOptions {
  readonly reduction: Reduction;
  /** Called often in long loops. It stops the search by throwing. */
  poll(): void;
  /**
   * Groups of holes that are adjacent guards of one conjunction and share a Grammar object: they get the same
   * interpretations, and may be ordered by class index, but only among expressions that cannot fail.
   */
  readonly interchangeable: readonly (readonly number[])[];
}

export class Space {
  /** One per grammar. */
  readonly enumerators: readonly Enumerator[];
  readonly byHole: readonly Enumerator[];
  readonly formula: Formula;
  /** The sum of the holes' least sizes. */
  readonly leastTotal: number;
  candidates = 0;
  conflicts = 0;
  private readonly ordered: readonly (readonly [number, number])[];
  private current: Encoding | undefined;

  constructor(
    grammars: readonly Grammar[],
    private readonly options: SpaceOptions,
  ) {
    const distinct = [...new Set(grammars)];
    this.enumerators = distinct.map((grammar) => new Enumerator(grammar, options.reduction, () => this.poll()));
    this.byHole = grammars.map((grammar) => this.enumerators[distinct.indexOf(grammar)]);
    this.formula = new Formula((hole, at) => this.byHole[hole].intern(at));
    this.leastTotal = this.byHole.reduce((total, { leastSize }) => total + leastSize, 0);
    this.ordered = options.interchangeable.flatMap((group) =>
      group.slice(1).map((hole, index) => [group[index], hole] as const),
    );
  }

  /** The classes take in every interpretation, so what no class or wildcard satisfies, no term does. */
  get fresh(): boolean {
    return this.enumerators.every(({ unseen }) => unseen === 0);
  }

  get encoding(): Encoding {
    for (const enumerator of this.enumerators) if (enumerator.classes.terms.length === 0) enumerator.refresh(0);
    if (this.current === undefined || this.current.holes.some((hole, i) => hole.classes !== this.byHole[i].classes)) {
      this.current = new Encoding(this.byHole, this.formula, this.ordered);
    }
    return this.current;
  }

  retract(): void {
    this.formula.tentative = [];
    this.current = undefined;
  }

  /** Assumptions: none of these holes takes its wildcard. */
  enumerated(holes: Iterable<number> = this.byHole.keys()): Literal[] {
    const { encoding } = this;
    return [...holes].flatMap((hole) => encoding.holes[hole].enumerated ?? []);
  }

  *solve(assumptions: readonly Literal[]): Work<Outcome> {
    for (;;) {
      const outcome = this.attempt(assumptions, CONFLICTS_PER_SLICE);
      if (outcome !== undefined) return outcome;
      yield;
    }
  }

  /** Makes each hole in turn as small as a short search can, with no other growing. */
  shrink(terms: readonly Term[]): readonly Term[] {
    const { encoding } = this;
    let best = terms;
    for (let hole = 0; hole < best.length; ) {
      const caps = best.map(({ size }, other) => size - this.byHole[other].leastSize - (other === hole ? 1 : 0));
      const assumptions = () => caps.flatMap((cap, other) => encoding.excessAtMost(other, cap));
      const outcome = caps[hole] < 0 ? undefined : this.attempt(assumptions(), CONFLICTS_PER_SHRINK);
      if (outcome?.kind === "satisfiable") best = outcome.choice as readonly Term[];
      else hole++;
    }
    return best;
  }

  /** Makes the classes again where enough interpretations have come since. False if that is nowhere. */
  refreshIfDue(): boolean {
    const due = this.enumerators.filter(({ unseen, interpretations: { length } }) =>
      length > MANY_INTERPRETATIONS ? unseen >= GROWTH_BEFORE_REFRESH * (length - unseen) : unseen > 0,
    );
    for (const enumerator of due) enumerator.refresh(this.allowance);
    return due.length > 0;
  }

  /** Larger terms of the hole can be had within the allowance. */
  affordable(hole: number): boolean {
    const { canDeepen, unseen, work } = this.byHole[hole];
    return canDeepen && unseen === 0 && work < this.allowance;
  }

  deepen(holes: readonly number[]): void {
    for (const enumerator of new Set(holes.map((hole) => this.byHole[hole]))) enumerator.deepen(this.allowance);
  }

  /**
   * For when no tuple of classes satisfies the constraints, for want of those that `holes` lack: looks for more at any
   * cost. False if it is proved that no completion satisfies them.
   */
  *widen(holes: readonly number[]): Work<boolean> {
    if (!this.fresh) {
      for (const enumerator of this.enumerators) if (enumerator.unseen > 0) enumerator.refresh(this.allowance);
      return true;
    }
    if ((yield* this.solve([])).kind === "unsatisfiable") return false;
    const [cheapest] = holes
      .map((hole) => this.byHole[hole])
      .filter(({ canDeepen }) => canDeepen)
      .sort((a, b) => a.work - b.work);
    if (cheapest === undefined) {
      throw new LimitError("search", `No completion has expressions of size ${MAX_TERM_SIZE} or less`);
    }
    cheapest.deepen(Math.max(this.allowance, cheapest.work + Math.min(3 * cheapest.work, MAX_WORK_PER_SLICE)));
    return true;
  }

  private get allowance(): number {
    return BASE_ALLOWANCE + this.candidates * ALLOWANCE_PER_CANDIDATE;
  }

  private attempt(assumptions: readonly Literal[], maxConflicts: number): Outcome | undefined {
    this.poll();
    const { encoding } = this;
    const before = encoding.conflicts;
    const outcome = encoding.solve(assumptions, maxConflicts);
    this.conflicts += encoding.conflicts - before;
    return outcome;
  }

  private poll(): void {
    this.options.poll();
    if (this.enumerators.reduce((sum, { bytes }) => sum + bytes, this.current?.bytes ?? 0) > MAX_BYTES) {
      throw new LimitError("search", `The expressions still to be tried need over ${MAX_BYTES >> 20} MB of memory`);
    }
  }
}
