/**
 * Stops TLC on a candidate whose states may never end. To put a candidate off, the search needs a path that others
 * share with it, and TLC prints none when it is stopped. So at the budget the embedded checker takes a look, while TLC
 * goes on: it gives such a path or a counterexample, or else shows that TLC will finish.
 */
import type { Model } from "../../tla/model/model.js";
import { EmbeddedVerifier } from "../embedded.js";
import type { Candidate, Verdict, VerifyOptions } from "../verifier.js";

/** At effort 1. There is a time as well, since TLC 1.7.4 tells its count only once a minute. */
const BUDGET = { states: 250_000, milliseconds: 60_000 };

export class Budget {
  private readonly started = performance.now();
  private look?: Promise<Verdict>;
  private mustStop = false;

  constructor(
    private readonly model: Model,
    private readonly candidate: Candidate,
    private readonly options: VerifyOptions,
  ) {}

  isSpent(states: number): boolean {
    const { effort = 1, poll } = this.options;
    const used = Math.max(states / BUDGET.states, (performance.now() - this.started) / BUDGET.milliseconds);
    if (used > effort && this.look === undefined) {
      this.look = new EmbeddedVerifier(this.model).verify(this.candidate, { effort, poll });
      this.look
        .then(
          ({ status }) => status !== "ok",
          () => true,
        )
        .then((mustStop) => {
          this.mustStop = mustStop;
        });
    }
    return this.mustStop;
  }

  /** Why TLC was stopped, if it was. It is never a pass. */
  async verdict(): Promise<Verdict | undefined> {
    return this.mustStop ? this.look : undefined;
  }
}
