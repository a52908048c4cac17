/** Finds a few refutations that no completion escapes together, among all those that proved a sketch unrealizable. */
import type { Sketch } from "../../sketch/sketch.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { CegisOptions, Refutation } from "../events.js";
import { Learner } from "../learner/learner.js";
import { Work } from "../work.js";

/** The work of one attempt to do without some refutations, and of all: a base, and a share of what the proof took. */
const ATTEMPT = { base: 300, share: 0.5 };
const TOTAL = { base: 5000, share: 4 };

export interface Core {
  /** In the order in which they were found. */
  readonly refutations: readonly Refutation[];
  /** Without any one of them, some completion escapes the rest. */
  readonly minimal: boolean;
}

export interface CoreOptions extends Pick<CegisOptions, "reduction"> {
  /** What the search had done when it ended. */
  readonly work: number;
  poll(): void;
}

/**
 * Leaves out ever smaller groups, the longest traces first, wherever a new learner still runs out of candidates. Each
 * result stands on its own, so the caller may stop at any; the last is the best.
 */
export function* shrinkingCores(
  sketch: Sketch,
  refutations: readonly Refutation[],
  options: CoreOptions,
): Generator<Core> {
  const work = new Work();
  const total = TOTAL.base + TOTAL.share * options.work;
  const lengthOf = ({ verdict }: Refutation) => ("trace" in verdict ? verdict.trace.steps.length : Infinity);
  let kept = [...refutations].sort((a, b) => lengthOf(b) - lengthOf(a) || 0);
  const core = (minimal: boolean) => ({ refutations: refutations.filter((it) => kept.includes(it)), minimal });
  let minimal = true;
  for (let size = kept.length; size > 1; ) {
    size = Math.ceil(Math.min(size, kept.length) / 2);
    for (let at = 0; at < kept.length; ) {
      if (work.done > total) return;
      const rest = [...kept.slice(0, at), ...kept.slice(at + size)];
      const escapes = rest.length === 0 ? "some" : escapeFrom(rest, sketch, work, options);
      if (escapes === "unknown" && size === 1) minimal = false;
      if (escapes !== "none") {
        at += size;
        continue;
      }
      kept = rest;
      yield core(false);
    }
  }
  yield core(minimal);
}

function escapeFrom(refutations: readonly Refutation[], sketch: Sketch, work: Work, options: CoreOptions) {
  const until = work.done + ATTEMPT.base + ATTEMPT.share * options.work;
  const poll = () => {
    options.poll();
    work.addLearnerPoll();
    if (work.done > until) throw new LimitError("search", "The attempt has had its share of the work.");
  };
  const grammars = sketch.holes.map(({ grammar }) => grammar);
  try {
    const learner = new Learner(grammars, {
      reduction: options.reduction,
      interchangeable: sketch.interchangeable,
      poll,
    });
    for (const { constraint } of refutations) learner.require(constraint);
    for (;;) {
      work.addProposal();
      const { kind } = learner.next();
      if (kind !== "working") return kind === "exhausted" ? "none" : "some";
    }
  } catch (error) {
    if (error instanceof LimitError && error.limit === "search") return "unknown";
    throw error;
  }
}
