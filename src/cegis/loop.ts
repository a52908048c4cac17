/** Counterexample-guided synthesis: guess the least completion that no constraint rules out, check it, learn. */
import type { Verdict, Verifier } from "../check/verifier.js";
import type { Reduction } from "../enumerate/reduction.js";
import type { Term } from "../sketch/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { type Diagnostic, LimitError } from "../tla/diagnostic.js";
import { NEVER, not } from "./constraint.js";
import { Generalizer } from "./generalizer.js";
import { Postponements } from "./postponements.js";
import { requireReplayable } from "./replayable.js";
import { Learner } from "./search/learner.js";

export interface SearchProgress {
  /** The bound on the total size of the expressions. */
  readonly size: number;
  /** Expressions built. */
  readonly generated: number;
  /** Candidates given to a verifier. */
  readonly modelChecked: number;
  /** Candidates whose check was put off at its budget, and is still undecided. */
  readonly postponed: number;
  /** Which of the sketch's models is being checked, and its distinct states so far. */
  readonly instance: number;
  readonly states: number;
}

export interface SearchOptions {
  readonly reduction: Reduction;
  /** Called many times a second. It stops the search by throwing. */
  poll(progress: SearchProgress): void;
}

export type SearchOutcome =
  | {
      readonly status: "solved";
      readonly terms: readonly Term[];
      /** No completion of a smaller total size is right. */
      readonly least: boolean;
      /** One for each verifier. */
      readonly verdicts: readonly Verdict[];
    }
  /** `regardless` is a failure that no hole has a part in, if that is the reason. */
  | { readonly status: "unrealizable"; readonly regardless?: { readonly verdict: Verdict; readonly instance: number } };

/**
 * `verifiers` has one for each of the sketch's models. A constraint rejects only completions that share the
 * counterexample it came from, so running out of candidates proves that none is right. A limit is thrown.
 */
export async function search(
  sketch: Sketch,
  verifiers: readonly Verifier[],
  options: SearchOptions,
): Promise<SearchOutcome> {
  sketch.models.forEach(requireReplayable);
  const progress = { size: 0, generated: 0, modelChecked: 0, postponed: 0, instance: 0, states: 0 };
  const poll = () => options.poll({ ...progress, size: learner.stats.size, generated: learner.stats.generated });
  const grammars = sketch.holes.map(({ grammar }) => grammar);
  const learner: Learner = new Learner(grammars, {
    reduction: options.reduction,
    interchangeable: sketch.interchangeable,
    isMarginal: (hole) => generalizers[0].isMarginal(hole),
    poll,
  });
  const generalizers = verifiers.map(
    (_, instance) => new Generalizer(sketch, instance, (atom) => learner.offers(atom)),
  );
  const postponements = new Postponements();
  /** A candidate that outgrew the integers. That refutes nothing, and no effort will decide it. */
  let overflow: Diagnostic | undefined;

  /** Checks the instances in order, up to the first that does not pass. */
  const check = async (terms: readonly Term[]): Promise<Verdict[]> => {
    const verdicts: Verdict[] = [];
    progress.modelChecked++;
    for (const [instance, verifier] of verifiers.entries()) {
      const report = (states: number) => {
        Object.assign(progress, { instance, states });
        poll();
      };
      verdicts.push(
        await verifier.verify(sketch.candidate(terms, instance), { effort: postponements.effort, poll: report }),
      );
      report(verdicts[instance].distinctStates);
      if (verdicts[instance].status !== "ok") break;
    }
    return verdicts;
  };

  for (;;) {
    progress.postponed = postponements.count;
    poll();
    const proposal = postponements.isDue() ? undefined : learner.next();
    if (proposal?.kind === "working") continue;
    if (proposal?.kind !== "candidate") {
      if (postponements.count === 0 && overflow)
        throw new LimitError("search", `No completion is right within the checker's integers. ${overflow.message}`);
      if (postponements.count === 0) return { status: "unrealizable" };
      learner.retract();
      postponements.nextRound();
      continue;
    }
    const { terms } = proposal;
    const verdicts = await check(terms);
    const instance = verdicts.length - 1;
    const verdict = verdicts[instance];
    if (verdict.status === "ok")
      return { status: "solved", terms, least: proposal.least && postponements.count === 0 && !overflow, verdicts };
    const constraint = not(generalizers[instance].sharing(verdict, sketch.candidate(terms, instance)));
    if (verdict.status === "undecided") {
      learner.assume(constraint);
      postponements.add();
    } else if (constraint === NEVER) {
      return { status: "unrealizable", regardless: { verdict, instance } };
    } else {
      if (verdict.status === "error" && verdict.diagnostic.code === "integer-overflow") overflow = verdict.diagnostic;
      learner.require(constraint);
    }
  }
}
