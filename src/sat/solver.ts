/** A clause-learning SAT solver with assumptions, which a theory can extend. */
import { ActivityOrder } from "./activity.js";
import { ClauseStore } from "./clause-store.js";
import type { Clause, Literal } from "./literal.js";
import { DECISION, THEORY, Trail } from "./trail.js";

/** Knowledge about some variables that is not written as clauses. */
export interface Theory {
  /** Assigns, with the reason THEORY, all that the trail implies. On a conflict, returns a valid clause that is false. */
  propagate(trail: Trail): Clause | undefined;
  /** False literals, assigned before `literal`, that make a valid clause with it. */
  explain(literal: Literal): Clause;
  /** The trail has been cut to this length. */
  backtrack(length: number): void;
  /** The literal to try first, if the variable is the theory's. */
  prefer(variable: number): Literal | undefined;
}

export type Satisfiability =
  | { readonly kind: "satisfiable" }
  /** `core` has assumptions that cannot all hold. */
  | { readonly kind: "unsatisfiable"; readonly core: readonly Literal[] };

const FIRST_RESTART = 100;
const RESTART_GROWTH = 1.2;
const FIRST_FORGETTING = 2000;
const FORGETTING_STEP = 300;

export class Solver {
  conflicts = 0;
  private readonly trail = new Trail();
  private readonly store = new ClauseStore(this.trail);
  private readonly order = new ActivityOrder();
  /** By variable. */
  private readonly decidable: boolean[] = [];
  private readonly lastLiteral: Literal[] = [];
  private readonly marked: boolean[] = [];
  private forgetAt = FIRST_FORGETTING;
  private refuted = false;

  constructor(private readonly theory?: Theory) {}

  get bytes(): number {
    return this.store.bytes;
  }

  /**
   * The positive literal of a new variable. A model may leave an `auxiliary` one unassigned: the caller vouches that
   * a value fits it whenever propagation finds no conflict.
   */
  addVariable(role: "essential" | "auxiliary"): Literal {
    this.backtrack(0);
    const variable = this.trail.addVariable();
    this.store.addVariable();
    this.order.addVariable();
    this.decidable.push(role === "essential");
    this.lastLiteral.push(2 * variable + 1);
    this.marked.push(false);
    if (role === "essential") this.order.insert(variable);
    return 2 * variable;
  }

  addClause(clause: Clause): void {
    this.backtrack(0);
    const { values } = this.trail;
    const open: Literal[] = [];
    // Marking the literals so far as true finds repeats and tautologies in one sweep.
    let satisfied = false;
    for (const literal of clause) {
      if (values[literal] === 1 || values[literal ^ 1] === 2) satisfied = true;
      if (values[literal] !== 0 || satisfied) continue;
      values[literal] = 2;
      open.push(literal);
    }
    for (const literal of open) values[literal] = 0;
    if (satisfied) return;
    if (open.length === 0) this.refuted = true;
    else if (open.length === 1) this.trail.assign(open[0], DECISION);
    else this.store.add(open, 0);
  }

  /** In the model just found. */
  holds(literal: Literal): boolean {
    return this.trail.values[literal] > 0;
  }

  /** Nothing, if there is no answer after `maxConflicts`. What was learnt is kept for the next call. */
  solve(assumptions: readonly Literal[], maxConflicts: number): Satisfiability | undefined {
    const { trail } = this;
    const stopAt = this.conflicts + maxConflicts;
    let interval = FIRST_RESTART;
    let restartAt = this.conflicts + interval;
    this.restart();
    while (!this.refuted) {
      const conflict = this.propagate();
      if (conflict !== undefined) {
        this.conflicts++;
        if (trail.starts.length === 0) this.refuted = true;
        else this.learn(conflict);
      } else if (this.conflicts > stopAt) {
        return undefined;
      } else if (this.conflicts >= restartAt) {
        interval *= RESTART_GROWTH;
        restartAt = this.conflicts + interval;
        this.restart();
      } else {
        const level = trail.starts.length;
        const literal = level < assumptions.length ? assumptions[level] : this.choose();
        if (literal === undefined) return { kind: "satisfiable" };
        if (trail.values[literal] < 0) return { kind: "unsatisfiable", core: this.coreAgainst(literal) };
        trail.starts.push(trail.literals.length);
        if (trail.values[literal] === 0) trail.assign(literal, DECISION);
      }
    }
    return { kind: "unsatisfiable", core: [] };
  }

  private restart(): void {
    this.backtrack(0);
    if (this.store.forgettable < this.forgetAt) return;
    this.store.forget();
    this.forgetAt += FORGETTING_STEP;
  }

  private propagate(): Clause | undefined {
    for (;;) {
      const conflict = this.store.propagate();
      if (conflict !== undefined) return conflict;
      const length = this.trail.literals.length;
      const clash = this.theory?.propagate(this.trail);
      if (clash !== undefined || this.trail.literals.length === length) return clash;
    }
  }

  private choose(): Literal | undefined {
    for (let variable = this.order.pop(); variable !== undefined; variable = this.order.pop()) {
      if (this.trail.values[2 * variable] === 0) return this.theory?.prefer(variable) ?? this.lastLiteral[variable];
    }
    return undefined;
  }

  /** The clause that implied a true literal, with or without that literal. */
  private reasonFor(literal: Literal): Clause {
    const reason = this.trail.reasons[literal >> 1];
    return reason === THEORY ? (this.theory as Theory).explain(literal) : this.store.literals(reason);
  }

  /** Resolves back to the first unique implication point, learns that clause and asserts it. */
  private learn(conflict: Clause): void {
    const { marked } = this;
    const { literals, levels, starts } = this.trail;
    const earlier: Literal[] = [];
    let position = literals.length;
    let pending = 0;
    let pivot = -1;
    for (let clause = conflict; ; clause = this.reasonFor(pivot)) {
      for (const literal of clause) {
        const variable = literal >> 1;
        if (literal === pivot || marked[variable] || levels[variable] === 0) continue;
        marked[variable] = true;
        this.decidable[variable] = true;
        this.order.bump(variable);
        if (levels[variable] === starts.length) pending++;
        else earlier.push(literal);
      }
      do pivot = literals[--position];
      while (!marked[pivot >> 1]);
      marked[pivot >> 1] = false;
      if (--pending === 0) break;
    }
    const kept = earlier.filter((literal) => !this.redundant(literal)).sort((a, b) => levels[b >> 1] - levels[a >> 1]);
    for (const literal of earlier) marked[literal >> 1] = false;
    const glue = 1 + new Set(kept.map((literal) => levels[literal >> 1])).size;
    this.backtrack(kept.length === 0 ? 0 : levels[kept[0] >> 1]);
    this.trail.assign(pivot ^ 1, kept.length === 0 ? DECISION : this.store.add([pivot ^ 1, ...kept], glue));
    this.order.decay();
  }

  /** A literal of the clause being learnt is false because others of it are. */
  private redundant(literal: Literal): boolean {
    const { levels, reasons } = this.trail;
    if (reasons[literal >> 1] === DECISION) return false;
    return this.reasonFor(literal ^ 1).every((other) => this.marked[other >> 1] || levels[other >> 1] === 0);
  }

  /** An assumption that is false, and those that made it so. */
  private coreAgainst(assumption: Literal): Literal[] {
    const { literals, levels, reasons, starts } = this.trail;
    const core = [assumption];
    const involved = new Set([assumption >> 1]);
    for (let position = literals.length - 1; position >= (starts[0] ?? literals.length); position--) {
      const literal = literals[position];
      if (!involved.has(literal >> 1)) continue;
      if (reasons[literal >> 1] === DECISION) core.push(literal);
      else for (const other of this.reasonFor(literal)) if (levels[other >> 1] > 0) involved.add(other >> 1);
    }
    return core;
  }

  private backtrack(level: number): void {
    const { literals, values, starts } = this.trail;
    if (starts.length <= level) return;
    const length = starts[level];
    starts.length = level;
    while (literals.length > length) {
      const literal = literals.pop() as Literal;
      values[literal] = 0;
      values[literal ^ 1] = 0;
      this.lastLiteral[literal >> 1] = literal;
      if (this.decidable[literal >> 1]) this.order.insert(literal >> 1);
    }
    this.store.backtrack();
    this.theory?.backtrack(length);
  }
}
