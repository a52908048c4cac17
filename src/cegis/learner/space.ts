/** The completions being searched: the classes of each hole, the constraints, and how both grow. */
import { Enumerator, MAX_TERM_SIZE } from "../../enumerate/enumerator.js";
import type { Reduction } from "../../enumerate/reduction.js";
import type { Literal } from "../../sat/literal.js";
import type { Grammar, Term } from "../../sketch/grammar/grammar.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { Constraint } from "../constraint.js";
import { Encoding, type SolverOutcome } from "./encoding.js";
import { Formula } from "./formula.js";
import { SymmetryBreaking } from "./symmetry-breaking.js";

/** A search that pauses after each slice of work. */
export type LearnerWork<Result> = Generator<void, Result>;

const CONFLICTS_PER_SLICE = 1000;
const MAX_WORK_PER_SLICE = 1 << 24;
/** What a grammar may spend on larger terms while smaller ones may still do: a base, and more with each candidate. */
const BASE_ALLOWANCE = 1 << 18;
const ALLOWANCE_PER_CANDIDATE = 1 << 11;
/** Past this many interpretations, classes are made again only after the interpretations grew by a share. */
const MANY_INTERPRETATIONS = 300;
const GROWTH_BEFORE_REFRESH = 0.3;
const CONFLICTS_PER_SHRINK = 10;
/** How many times more work one grammar may have had than another, when nothing satisfies the constraints. */
const MAX_LEAD = 16;

export interface SpaceOptions {
  readonly reduction: Reduction;
  /** The memory that the expressions and the solvers may take. Default: any. */
  readonly maxBytes?: number;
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
  /** The sum of the holes' least sizes. */
  readonly leastTotal: number;
  candidates = 0;
  conflicts = 0;
  private readonly formula: Formula;
  private readonly symmetries: SymmetryBreaking;
  private narrow: Encoding | undefined;
  private wide: Encoding | undefined;

  constructor(
    grammars: readonly Grammar[],
    private readonly options: SpaceOptions,
  ) {
    const distinct = [...new Set(grammars)];
    this.enumerators = distinct.map((grammar) => new Enumerator(grammar, options.reduction, () => this.poll()));
    this.byHole = grammars.map((grammar) => this.enumerators[distinct.indexOf(grammar)]);
    this.formula = new Formula((hole, at) => this.byHole[hole].intern(at));
    this.leastTotal = this.byHole.reduce((total, { leastSize }) => total + leastSize, 0);
    const alike = distinct.map((grammar) => [...grammars.keys()].filter((hole) => grammars[hole] === grammar));
    this.symmetries = new SymmetryBreaking(alike, options.interchangeable, ({ hole, at }) =>
      this.byHole[hole].intern(at),
    );
  }

  /** The classes take in every interpretation, so what no class or wildcard satisfies, no term does. */
  get fresh(): boolean {
    return this.enumerators.every(({ unseen }) => unseen === 0);
  }

  /** For tuples of classes. Without wildcards most atoms coincide, so this solver is much the smaller. */
  get encoding(): Encoding {
    for (const enumerator of this.enumerators) if (enumerator.classes.terms.length === 0) enumerator.refresh(0);
    if (!this.narrow?.holes.every((hole, i) => hole.classes.terms === this.byHole[i].classes.terms)) {
      this.narrow = new Encoding(this.byHole, this.formula, this.symmetries.orders, false);
    }
    return this.narrow;
  }

  /** For questions about the terms that are not yet enumerated. */
  get withWildcards(): Encoding {
    if (!this.wide?.holes.every((hole, i) => hole.classes === this.byHole[i].classes)) {
      this.wide = new Encoding(this.byHole, this.formula, this.symmetries.orders, true);
    }
    return this.wide;
  }

  add(constraint: Constraint, tentative: boolean): void {
    const { orders } = this.symmetries;
    this.symmetries.see(constraint);
    if (this.symmetries.orders !== orders) this.dropSolvers();
    if (tentative) this.formula.assume(constraint);
    else this.formula.require(constraint);
  }

  retract(): void {
    this.formula.tentative = [];
    this.dropSolvers();
  }

  private dropSolvers(): void {
    this.narrow = undefined;
    this.wide = undefined;
  }

  *solve(encoding: Encoding, assumptions: readonly Literal[]): LearnerWork<SolverOutcome> {
    for (;;) {
      const outcome = this.attempt(encoding, assumptions, CONFLICTS_PER_SLICE);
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
      const outcome = caps[hole] < 0 ? undefined : this.attempt(encoding, assumptions(), CONFLICTS_PER_SHRINK);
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
   * For when no tuple of classes satisfies the constraints: looks for more classes at any cost. False if it is proved
   * that no completion satisfies them.
   */
  *widen(): LearnerWork<boolean> {
    if (!this.fresh) {
      for (const enumerator of this.enumerators) if (enumerator.unseen > 0) enumerator.refresh(this.allowance);
      return true;
    }
    const wide = this.withWildcards;
    const outcome = yield* this.solve(wide, [wide.someWildcard]);
    if (outcome.kind === "unsatisfiable") return false;
    const open = this.byHole.filter(({ canDeepen }) => canDeepen).sort((a, b) => a.work - b.work);
    const [wanted] = open.filter((it) => outcome.choice.some((term, hole) => !term && this.byHole[hole] === it));
    // The wildcards of one solution may all be dead ends, so no other grammar is left far behind.
    const cheapest = wanted !== undefined && wanted.work <= MAX_LEAD * open[0].work ? wanted : open[0];
    if (cheapest === undefined) {
      throw new LimitError("search", `No completion has expressions of size ${MAX_TERM_SIZE} or less`);
    }
    cheapest.deepen(Math.max(this.allowance, cheapest.work + Math.min(3 * cheapest.work, MAX_WORK_PER_SLICE)));
    return true;
  }

  private get allowance(): number {
    return BASE_ALLOWANCE + this.candidates * ALLOWANCE_PER_CANDIDATE;
  }

  attempt(encoding: Encoding, assumptions: readonly Literal[], maxConflicts: number): SolverOutcome | undefined {
    this.poll();
    const before = encoding.conflicts;
    const outcome = encoding.solve(assumptions, maxConflicts);
    this.conflicts += encoding.conflicts - before;
    return outcome;
  }

  private poll(): void {
    this.options.poll();
    const { maxBytes = Infinity } = this.options;
    const solvers = (this.narrow?.bytes ?? 0) + (this.wide?.bytes ?? 0);
    if (this.enumerators.reduce((sum, { bytes }) => sum + bytes, solvers) > maxBytes) {
      throw new LimitError(
        "search",
        `The expressions still to be tried need over ${Math.round(maxBytes / 2 ** 20)} MB of memory`,
      );
    }
  }
}
