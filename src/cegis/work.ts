/**
 * Measures what a search has done without a clock, so that bounds on it give the same answer on every machine. The
 * weights make a unit very roughly a millisecond.
 */
import type { Verdict } from "../check/verifier.js";

const PER_CHECK = 4;
const PER_STATE = 0.01;
/** A check that comes to a verdict has seldom visited more states than this one by one. */
const MAX_STATES = 200_000;
const PER_PROPOSAL = 1;
const PER_LEARNER_POLL = 0.25;
const PER_TRACED_STATE = 0.1;

export class Work {
  done = 0;

  addCheck({ status, distinctStates }: Verdict): void {
    this.done += PER_CHECK + PER_STATE * Math.min(distinctStates, status === "undecided" ? Infinity : MAX_STATES);
  }

  addProposal(): void {
    this.done += PER_PROPOSAL;
  }

  addLearnerPoll(): void {
    this.done += PER_LEARNER_POLL;
  }

  addTracedState(): void {
    this.done += PER_TRACED_STATE;
  }
}
