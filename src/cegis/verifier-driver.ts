import type { IdleHole, Verdict, Verifier, VerifyOptions } from "../check/verifier.js";
import type { Term } from "../sketch/grammar/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import type { Work } from "./work.js";

type Questions = Omit<VerifyOptions, "poll">;

export class VerifierDriver {
  /** Candidates so far, which of the sketch's models is being checked, and its distinct states so far. */
  readonly progress = { modelChecked: 0, instance: 0, states: 0 };

  constructor(
    private readonly sketch: Sketch,
    private readonly verifiers: readonly Verifier[],
    private readonly work: Work,
    private readonly poll: () => void,
  ) {}

  /** A verdict of "ok" has the coverage that is asked for, whichever checker gave it. */
  async check(terms: readonly Term[], instance: number, questions: Questions): Promise<Verdict> {
    const verifier = this.verifiers[instance];
    const candidate = this.sketch.candidate(terms, instance);
    const poll = (states: number) => {
      Object.assign(this.progress, { instance, states });
      this.poll();
    };
    if (instance === 0) this.progress.modelChecked++;
    const verdict = await verifier.verify(candidate, { ...questions, poll });
    this.work.addCheck(verdict);
    poll(verdict.distinctStates);
    return verdict;
  }

  /** Adds the verdicts of the extra checks to that of the main instance, up to the first that does not pass. */
  async checkRest(terms: readonly Term[], main: Verdict, effort: number): Promise<Verdict[]> {
    const verdicts = [main];
    while (verdicts.length < this.verifiers.length && verdicts[verdicts.length - 1].status === "ok") {
      const coverage = idleIn(verdicts).length > 0 ? "actions" : undefined;
      verdicts.push(await this.check(terms, verdicts.length, { effort, coverage }));
    }
    return verdicts;
  }
}

/** The holes that are idle on every instance. */
export function idleIn(verdicts: readonly Verdict[]): IdleHole[] {
  const [main, ...rest] = verdicts.map(({ coverage }) => coverage?.idle ?? []);
  return main.filter(({ hole }) => rest.every((idle) => idle.some((other) => other.hole === hole)));
}
