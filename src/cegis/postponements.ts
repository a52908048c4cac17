/**
 * Shares the work between candidates that were put off and those after them. A round ends when the search has gone on
 * for long enough since it first put one off. The next round tries them all again, with a larger budget.
 */
import type { Constraint } from "./constraint.js";

const EFFORT_GROWTH = 4;
const POSTPONED_PER_ROUND = 4;
/** Proposals after the first postponement of a round, at effort 1. */
const PROPOSALS_PER_ROUND = 50;

export class Postponements {
  /** The budget of a check, as a multiple of the basic one. */
  effort = 1;
  /** What keeps away the candidates that this round has put off. */
  assumptions: Constraint[] = [];
  /** How many of them have no verdict. The others are unwanted, and have runs too large to learn from exactly. */
  undecided = 0;
  private proposals = 0;
  /** How many of them came before the last success. */
  private excused = 0;

  get count(): number {
    return this.assumptions.length;
  }

  add(assumption: Constraint): void {
    this.assumptions.push(assumption);
  }

  /** Counts a proposal, and says whether the round should end instead. */
  isDue(): boolean {
    if (this.count === 0) return false;
    const tooMany = this.count - this.excused >= POSTPONED_PER_ROUND * this.effort;
    return tooMany || ++this.proposals > PROPOSALS_PER_ROUND * this.effort;
  }

  /** A round that brings completions may go on. */
  renew(): void {
    this.excused = this.count;
    this.proposals = 0;
  }

  nextRound(): void {
    this.effort *= EFFORT_GROWTH;
    this.assumptions = [];
    this.undecided = 0;
    this.renew();
  }
}
