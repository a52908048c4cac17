/**
 * Measures what a search has done without a clock, so that bounds on it give the same answer on every machine. The
 * weights make a unit very roughly a millisecond.
 */
import type { Verdict } from "../check/verifier.js";

const PER_CHECK = 4;
const PER_STATE = 0.01;
/** A check that comes to a verdict has seldom visited more states than this one by one. */
const MAX_STATES = 200_000;
const PER_MODEL = 30;
const PER_PROPOSAL = 1;
const PER_LEARNER_POLL = 0.25;
const PER_TRACED_STATE = 0.1;
/** In the open graph: to try an action instance, to store a word of a step, to walk a step, and to decide a situation. */
const PER_INSTANCE = 0.0002;
const PER_STEP_WORD = 0.0007;
const PER_WALKED_STEP = 0.00006;
const PER_SITUATION = 0.0005;
/** In the learner of guards: one simple operation on a word or a truth value. */
const PER_OPERATION = 0.000004;

export class Work {
  done = 0;

  addCheck({ status, distinctStates }: Verdict): void {
    this.done += PER_CHECK + PER_STATE * Math.min(distinctStates, status === "undecided" ? Infinity : MAX_STATES);
  }

  addModel(): void {
    this.done += PER_MODEL;
  }

  addProposal(): void {
    this.done += PER_PROPOSAL;
  }

  addLearnerPoll(): void {
    this.done += PER_LEARNER_POLL;
  }

  addOpenState(instances: number, words: number): void {
    this.done += PER_INSTANCE * instances + PER_STEP_WORD * words;
  }

  addWalk(steps: number, situations: number): void {
    this.done += PER_WALKED_STEP * steps + PER_SITUATION * situations;
  }

  addOperations(count: number): void {
    this.done += PER_OPERATION * count;
  }

  addTracedState(): void {
    this.done += PER_TRACED_STATE;
  }
}
