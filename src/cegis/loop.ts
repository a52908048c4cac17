/** Counterexample-guided synthesis: guess the least completion that no constraint rules out, check it, learn. */
import type { Trace, Verdict, Verifier } from "../check/verifier.js";
import type { Term } from "../sketch/grammar/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { NEVER } from "./constraint.js";
import type { Accepted, CegisOptions, Exhausted, SearchEvent, SearchOutcome } from "./events.js";
import { CegisState } from "./state.js";
import { idleIn } from "./verifier-driver.js";

/**
 * Yields the completions that are right, each with a state graph of its own, best first, and between them a sign of
 * each step. The caller may leave off at any event and go on later. `verifiers` has one for each of the models.
 *
 * A constraint rejects only completions that share the fault of the candidate that it came from, so running out of
 * candidates proves that no more are right. A limit is thrown.
 */
export async function* completions(
  sketch: Sketch,
  verifiers: readonly Verifier[],
  options: CegisOptions,
): AsyncGenerator<SearchEvent, Exhausted> {
  const cegis = new CegisState(sketch, verifiers, options);
  const { preference, work } = cegis;
  const listed = new Set<string | undefined>();
  const accept = (completion: Accepted): SearchEvent => {
    listed.add(completion.verdicts[0].coverage?.fingerprint);
    return { kind: "accepted", completion, work: work.done };
  };
  const isListed = ([main]: Accepted["verdicts"]) => options.several && listed.has(main.coverage?.fingerprint);

  for (; listed.size === 0 || options.several || options.awayFrom; yield { kind: "working", work: work.done }) {
    const guess = cegis.guess();
    if (guess.kind === "exhausted") break;
    if (guess.kind === "settled" && !isListed(guess.completion.verdicts)) yield accept(guess.completion);
    if (guess.kind !== "candidate") continue;

    const main = await cegis.checkMain(guess);
    const lost = main.status === "ok" ? (main.witnesses?.indexOf(undefined) ?? -1) : -1;
    if (lost >= 0) {
      const refutation = cegis.learnFromLoss(guess, main, lost);
      if (refutation) yield { kind: "refuted", refutation, work: work.done };
      continue;
    }
    const odds = main.status === "ok" ? cegis.learnFromRuns(guess, main) : undefined;
    if (odds) {
      yield { kind: "refuted", refutation: odds, work: work.done };
      continue;
    }
    if (main.status === "ok" && isListed([main])) {
      cegis.avoidGraph(guess);
      continue;
    }
    if (main.status === "ok" && !preference.isOver && !preference.isBetter(idleIn([main]))) {
      cegis.avoidIdleness(guess, idleIn([main]));
      continue;
    }

    const verdicts = await cegis.checkRest(guess, main);
    if (verdicts.some(({ status }) => status !== "ok")) {
      const refutation = cegis.learnFromFailure(guess, verdicts);
      if (refutation?.constraint === NEVER) return { status: "unrealizable", regardless: refutation };
      if (refutation) yield { kind: "refuted", refutation, work: work.done };
      else yield { ...postponed(guess.terms, verdicts), work: work.done };
      continue;
    }
    const completion = await cegis.completionOf(guess, verdicts);
    if (completion === undefined) continue;
    if (completion.idle.length > 0 && !preference.isOver) {
      preference.hold(completion);
      yield { kind: "held", completion, work: work.done };
      cegis.avoidIdleness(guess, completion.idle);
    } else {
      cegis.renew();
      yield accept(completion);
      if (options.awayFrom) cegis.require(options.awayFrom(completion));
      else if (options.several) cegis.avoidGraph(guess);
    }
  }
  return { status: "unrealizable", vacuous: cegis.vacuous };
}

/** The last verdict is undecided. */
export function postponed(terms: readonly Term[], verdicts: readonly Verdict[]) {
  const instance = verdicts.length - 1;
  return { kind: "postponed", terms, instance, trace: (verdicts[instance] as { trace: Trace }).trace } as const;
}

/** The best completion. */
export async function search(
  sketch: Sketch,
  verifiers: readonly Verifier[],
  options: CegisOptions,
): Promise<SearchOutcome> {
  const events = completions(sketch, verifiers, options);
  for (;;) {
    const { done, value } = await events.next();
    if (done) return value;
    if (value.kind === "accepted") return value.completion;
  }
}
