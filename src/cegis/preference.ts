/**
 * Holds back completions that leave a hole idle, for as long as it is worth looking for one that does not. The search
 * first goes by exact conditions, which lose no better completion, and then by guesses, which get there sooner.
 */
import type { IdleHole } from "../check/verifier.js";
import { ALWAYS, all, type Constraint, not } from "./constraint.js";
import type { Run } from "./generalize/run.js";
import type { Work } from "./work.js";

/** The stages in order, each with its work: a base, and a share of what the search had done before the first. */
const STAGES = [
  { guesses: false, base: 600, share: 0.1 },
  { guesses: true, base: 1500, share: 1 },
  { guesses: false, base: 500, share: 0.25 },
];

export class Preference<Held extends { readonly idle: readonly IdleHole[] }> {
  /** The completion with the fewest idle holes so far. */
  held?: Held;
  /** What the learner is to assume in this stage. */
  assumptions: Constraint[] = [];
  private stage: number;
  private workBefore = 0;
  private stageStart = 0;

  constructor(
    private readonly work: Work,
    acceptIdle = false,
  ) {
    this.stage = acceptIdle ? STAGES.length : 0;
  }

  /** Once it is over, idle holes are accepted. */
  get isOver(): boolean {
    return this.stage === STAGES.length;
  }

  get isStageSpent(): boolean {
    if (this.held === undefined || this.isOver) return false;
    const { base, share } = STAGES[this.stage];
    return this.work.done - this.stageStart > base + share * this.workBefore;
  }

  isBetter(idle: readonly IdleHole[]): boolean {
    return this.held === undefined || idle.length < this.held.idle.length;
  }

  hold(completion: Held): void {
    if (this.held === undefined) this.workBefore = this.stageStart = this.work.done;
    this.held = completion;
  }

  /** A wanted completion was found, so the stage starts afresh. */
  renew(): void {
    this.stageStart = this.work.done;
  }

  nextStage(): void {
    this.stage++;
    this.assumptions = [];
    this.renew();
  }

  /** A constraint that the candidate of the run does not meet. */
  awayFrom(run: Run, idle: readonly IdleHole[]): Constraint {
    const guesses = STAGES[this.stage].guesses ? idle.map((hole) => run.idleInSample(hole)) : [];
    const possible = guesses.filter((guess) => guess !== ALWAYS);
    const constraint = possible.length > 0 ? all(possible.map(not)) : not(run.stillIdle(idle).condition);
    this.assumptions.push(constraint);
    return constraint;
  }
}
