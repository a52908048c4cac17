/** Proposes completions that satisfy all constraints so far, smallest first. See docs/internals/search.md. */

import type { Grammar, Term } from "../../sketch/grammar/grammar.js";
import type { Atom, Constraint } from "../constraint.js";
import { CapSearch } from "./caps.js";
import { LeastChangeSearch } from "./least-change.js";
import { LeastTotalSearch } from "./least-total.js";
import { type LearnerWork, Space, type SpaceOptions } from "./space.js";

export type { Reduction } from "../../enumerate/reduction.js";

export interface LearnerOptions extends SpaceOptions {
  /** The conflicts in a turn of the search by total size or of the search by caps. With 0, only caps are used. */
  readonly patience?: number;
  /** A hint that the hole is unlikely to need more than its smallest terms. */
  readonly isMarginal?: (hole: number) => boolean;
  /** The index of the variable that a hole updates, once that is known. */
  readonly updatedBy?: (hole: number) => number | undefined;
  /** After so many candidates, the search by change gets turns too. */
  readonly changesAfter?: number;
}

export type Proposal =
  /** If `least`, no completion of smaller total size satisfies the required constraints. */
  | { readonly kind: "candidate"; readonly terms: readonly Term[]; readonly least: boolean }
  /** A slice of work is done, and the caller may do other things before it asks again. */
  | { readonly kind: "working" }
  /** Proved: no completion of the grammars satisfies the constraints, tentative ones included. */
  | { readonly kind: "exhausted" };

export interface LearnerStats {
  /** Expressions built. */
  readonly generated: number;
  /** The present bound on total size. */
  readonly size: number;
  readonly classes: number;
  readonly interpretations: number;
}

type Strategy = LeastTotalSearch | CapSearch | LeastChangeSearch;

const DEFAULT_PATIENCE = 20_000;
/** Most sketches are solved by then, with a smallest answer. */
const CHANGES_AFTER = 100;
/** While the search by change runs, the others have one turn in so many. Only they can show that there is no answer. */
const ROUND = 4;

export class Learner {
  private readonly space: Space;
  private readonly patience: number;
  private readonly byTotal: LeastTotalSearch;
  private readonly byCaps: CapSearch;
  private readonly byChange: LeastChangeSearch;
  private nextChangeTurn: number;
  private strategy: Strategy;
  private search: LearnerWork<readonly Term[] | undefined> | undefined;
  /** While there are tentative constraints: where the search stood without them. */
  private firm: { readonly proved: number; readonly bound: number } | undefined;

  /** `grammars` is by hole. Holes may share one object, and then share its enumeration. */
  constructor(grammars: readonly Grammar[], options: LearnerOptions) {
    this.space = new Space(grammars, options);
    this.patience = options.patience ?? DEFAULT_PATIENCE;
    this.byTotal = new LeastTotalSearch(this.space);
    this.byCaps = new CapSearch(this.space, options.isMarginal);
    this.byChange = new LeastChangeSearch(this.space, (hole) => {
      const position = grammars[hole].variables.indexOf(options.updatedBy?.(hole) ?? -1);
      return position < 0 ? undefined : position;
    });
    this.nextChangeTurn = options.changesAfter ?? CHANGES_AFTER;
    this.strategy = this.byTotal;
  }

  get stats(): LearnerStats {
    const { enumerators, leastTotal } = this.space;
    return {
      generated: enumerators.reduce((sum, { generated }) => sum + generated, 0),
      size: leastTotal + (this.strategy === this.byChange ? this.byTotal : this.strategy).bound,
      classes: enumerators.reduce((sum, { classes }) => sum + classes.terms.length, 0),
      interpretations: enumerators.reduce((sum, { interpretations }) => sum + interpretations.length, 0),
    };
  }

  /** Throws a LimitError if the search outgrows its memory. */
  next(): Proposal {
    const { space } = this;
    const strategy = this.strategyInTurn();
    const search = (strategy === this.strategy ? this.search : undefined) ?? strategy.find();
    this.strategy = strategy;
    // A search that threw is over, and resuming it would look like exhaustion.
    this.search = undefined;
    const { done, value: terms } = search.next();
    if (!done) {
      this.search = search;
      return { kind: "working" };
    }
    if (terms === undefined && strategy === this.byChange) {
      this.nextChangeTurn = 2 * space.candidates + 1;
      return { kind: "working" };
    }
    if (terms === undefined) return { kind: "exhausted" };
    space.candidates++;
    const excess = terms.reduce((sum, { size }) => sum + size, -space.leastTotal);
    return { kind: "candidate", terms, least: excess <= (this.firm ?? this.byTotal).proved };
  }

  /** Whether a term among the present classes satisfies the atom. A larger one may, even if none does. */
  offers({ hole, at, value }: Atom): boolean {
    const enumerator = this.space.byHole[hole];
    return enumerator.column(enumerator.intern(at)).includes(value);
  }

  require(constraint: Constraint): void {
    this.space.add(constraint, false);
    this.search = undefined;
  }

  /** For a candidate that was put off: holds only until `retract`. */
  assume(constraint: Constraint): void {
    this.firm ??= { proved: this.byTotal.proved, bound: this.byTotal.bound };
    this.space.add(constraint, true);
    this.search = undefined;
  }

  retract(): void {
    if (this.firm === undefined) return;
    this.byTotal.proved = this.firm.proved;
    this.byTotal.bound = this.firm.bound;
    this.byCaps.reset();
    this.firm = undefined;
    this.search = undefined;
    this.space.retract();
  }

  /** Either may be far the slower: one proves too much, the other lets holes grow that need not. So they alternate. */
  private strategyInTurn(): Strategy {
    const { conflicts, byHole, candidates } = this.space;
    let turn = this.patience === 0 ? 1 : Math.floor(conflicts / this.patience);
    if (candidates >= this.nextChangeTurn && this.byChange.applies) {
      if (turn % ROUND < ROUND - 1) return this.byChange;
      turn = Math.floor(turn / ROUND);
    }
    const capsTurn = turn % 2 === 1;
    return capsTurn && byHole.length > 1 ? this.byCaps : this.byTotal;
  }
}
