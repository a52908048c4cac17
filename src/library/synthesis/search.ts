/** Runs the search of a sketch with its checkers, and reports its progress. */
import { availableParallelism } from "node:os";
import type { Exhausted, Refutation, SearchProgress } from "../../cegis/events.js";
import { completions } from "../../cegis/loop.js";
import { Shortlist } from "../../cegis/shortlist.js";
import type { Verifier } from "../../check/verifier.js";
import type { Reduction } from "../../enumerate/reduction.js";
import type { SearchStats } from "../../results/results.js";
import type { Sketch } from "../../sketch/sketch.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { SynthesisOptions } from "../options.js";
import { NO_SEARCH, searchStats } from "../search-stats.js";
import type { JobContext } from "../stages/context.js";
import { Overtime } from "../stages/overtime.js";
import { predicateOf } from "../stages/predicates.js";
import { configNameOf, verifierFor } from "../stages/verifiers.js";
import { withChecksAhead } from "./ahead.js";
import { addToSample } from "./counterexamples.js";

/** Only the extra checks are distributed: the main instance is checked once for every candidate. */
export async function verifiersOf(
  { models }: Sketch,
  options: SynthesisOptions,
  context: JobContext,
): Promise<readonly Verifier[]> {
  if (options.distributed && models.length === 1) {
    const message = "Only a sketch's extra checks go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const local = { ...options, distributed: undefined };
  const verifiers = await Promise.all(models.map((model, i) => verifierFor(model, i === 0 ? local : options, context)));
  // A search that goes on after a pass must have made the same checks in this thread, whatever the workers.
  const goesOn = (options.solutions ?? 1) > 1 || options.explain;
  return goesOn ? verifiers : withChecksAhead(verifiers, options.workers ?? availableParallelism());
}

export class SketchSearch {
  /** Its `reach` has the predicates of holes.json too. */
  readonly options: SynthesisOptions;
  readonly reduction: Reduction;
  readonly reach: readonly Expr[];
  readonly shortlist: Shortlist;
  readonly overtime: Overtime;
  /** With `explain`, all of them. */
  readonly refutations: Refutation[] = [];
  /** With `keepCounterexamples`, some of them. */
  readonly sample: Refutation[] = [];
  /** Set if the search ran out of candidates. */
  exhausted?: Exhausted;
  work = 0;
  private readonly configs: readonly string[];
  private last = NO_SEARCH;

  constructor(
    readonly sketch: Sketch,
    readonly verifiers: readonly Verifier[],
    options: SynthesisOptions,
    private readonly context: JobContext,
  ) {
    const predicates = [...new Set([...(options.reach ?? []), ...sketch.reach])];
    this.options = { ...options, reach: predicates };
    this.reduction = options.reduction ?? "interpretation";
    this.reach = predicates.map((text) => predicateOf(text, sketch.models[0]));
    this.shortlist = new Shortlist(options.solutions ?? 1);
    this.overtime = new Overtime(options, context);
    this.configs = sketch.models.map(configNameOf);
  }

  get stats(): SearchStats {
    return searchStats(this.context.usage(), this.last);
  }

  readonly poll = ({ instance = 0, ...figures }: Partial<SearchProgress> = {}): void => {
    this.last = { ...this.last, ...figures, holes: this.sketch.holes.length, config: this.configs[instance] };
    this.context.poll(this.last);
    this.overtime.poll();
  };

  /** `onFound` is called when there is a new best list, and the search goes on. */
  async run(onFound: () => void): Promise<void> {
    const { sketch, verifiers, reduction, reach, shortlist, options, poll } = this;
    poll();
    const events = completions(sketch, verifiers, { reduction, reach, several: (options.solutions ?? 1) > 1, poll });
    await this.overtime.endingEarly(async () => {
      while (!shortlist.isFull && !shortlist.isOutOfPatience) {
        const { done, value: event } = await events.next();
        if (done) {
          this.exhausted = event;
          return;
        }
        this.work = event.work;
        if (event.kind === "refuted" && options.explain) this.refutations.push(event.refutation);
        if (event.kind === "refuted" && options.keepCounterexamples) addToSample(this.sample, event.refutation);
        if (!shortlist.see(event) || shortlist.isFull) continue;
        this.overtime.begin();
        onFound();
      }
    });
  }
}
