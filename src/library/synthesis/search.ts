/** Runs the search of a sketch with its checkers, and reports its progress. */

import { availableParallelism } from "node:os";
import type { Accepted, Exhausted, Refutation, SearchEvent, SearchProgress } from "../../cegis/events.js";
import { completions } from "../../cegis/loop.js";
import { Shortlist } from "../../cegis/shortlist.js";
import type { Verdict, Verifier } from "../../check/verifier.js";
import type { Reduction } from "../../enumerate/reduction.js";
import { smallestCompletions } from "../../enumerate/smallest.js";
import { differenceBetween } from "../../intent/difference.js";
import { IntentSearch } from "../../intent/search.js";
import type { DistinguishingRun } from "../../results/intent.js";
import type { SearchStats } from "../../results/results.js";
import { hasChoices } from "../../sketch/choice-order.js";
import type { Sketch } from "../../sketch/sketch.js";
import { InputError, LimitError } from "../../tla/diagnostic.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { SynthesisOptions } from "../options.js";
import { defaultMemoryLimit, NO_SEARCH, searchStats } from "../resources.js";
import { Deadline, type JobContext } from "../stages/context.js";
import { predicateOf } from "../stages/inputs.js";
import { passesAsWritten, recheck } from "../stages/recheck.js";
import { configNameOf, verifierFor } from "../stages/verifiers.js";
import { withChecksAhead } from "./ahead.js";
import { completionOf } from "./answer.js";
import { addToSample } from "./counterexamples.js";
import { distinguishingRun } from "./intent.js";
import { StallWatch } from "./stall.js";

/** Only the extra checks are distributed: the main instance is checked once for every candidate. */
export async function verifiersOf(
  sketch: Sketch,
  options: SynthesisOptions,
  context: JobContext,
): Promise<readonly Verifier[]> {
  const { models } = sketch;
  if (options.distributed && models.length === 1) {
    const message = "Only a sketch's extra checks go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const local = { ...options, distributed: undefined };
  const verifiers = await Promise.all(models.map((model, i) => verifierFor(model, i === 0 ? local : options, context)));
  // A search that goes on after a pass must have made the same checks in this thread, whatever the workers.
  const goesOn = (options.solutions ?? 1) > 1 || options.explain || prefersIntended(sketch, options);
  return goesOn ? verifiers : withChecksAhead(verifiers, options.workers ?? availableParallelism());
}

export function prefersIntended({ holes }: Sketch, { prefer }: SynthesisOptions): boolean {
  return prefer === undefined ? holes.some(({ derived }) => derived) : prefer === "intended";
}

/** Each check of a text takes a thread of its own, and about a quarter of a second. */
const MAX_BY_TEXT = 32;
const MAX_ALTERNATIVES = 2;
/** The share of the memory limit that the expressions of one enumeration may take. */
const SEARCH_SHARE = 0.125;

export class SketchSearch {
  /** Its `reach` has the predicates of holes.json too. */
  readonly options: SynthesisOptions;
  readonly reduction: Reduction;
  readonly reach: readonly Expr[];
  readonly shortlist: Shortlist;
  readonly deadline: Deadline;
  /** With `explain`, all of them. */
  readonly refutations: Refutation[] = [];
  /** With `keepCounterexamples`, some of them. */
  readonly sample: Refutation[] = [];
  /** Set if the search ran out of candidates. */
  exhausted?: Exhausted;
  /** Set if the search is for the intended answer. */
  intent?: IntentSearch;
  /** Set by `review`: that no guards allow more than the best, and how the other answers differ from it. */
  isMaximal = false;
  readonly differences = new Map<Accepted, DistinguishingRun>();
  work = 0;
  private readonly configs: readonly string[];
  private last = NO_SEARCH;
  /** A completion has failed once it was written in. */
  private isReordered = false;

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
    this.shortlist = new Shortlist(options.solutions ?? 1, prefersIntended(sketch, options));
    this.deadline = new Deadline(options, context);
    this.configs = sketch.models.map(configNameOf);
  }

  get stats(): SearchStats {
    return searchStats(this.context.usage(), this.last);
  }

  readonly poll = ({ instance = 0, ...figures }: Partial<SearchProgress> = {}): void => {
    this.last = { ...this.last, ...figures, holes: this.sketch.holes.length, config: this.configs[instance] };
    this.context.poll(this.last);
    this.deadline.poll();
  };

  /** `onFound` is called when there is a new best list, and the search goes on. */
  async run(onFound: () => void): Promise<void> {
    const { sketch, shortlist, options } = this;
    this.poll();
    const stall = new StallWatch(sketch, options, this.context);
    const events = this.events();
    const search = async () => {
      while (!shortlist.isFull && !shortlist.isOutOfPatience) {
        const { done, value: event } = await events.next();
        if (done) {
          if (!this.isReordered && !sketch.mayReorder()) this.exhausted = event;
          else if (shortlist.best.length === 0) await this.searchByText(event);
          return;
        }
        this.work = event.work;
        if (event.kind === "refuted" && options.explain) this.refutations.push(event.refutation);
        if (event.kind === "refuted" && options.keepCounterexamples) addToSample(this.sample, event.refutation);
        if (shortlist.best.length === 0) stall.see(event);
        if (!shortlist.see(event)) continue;
        this.deadline.begin();
        if (!shortlist.isFull) onFound();
      }
    };
    try {
      await this.deadline.endingEarly(search);
    } catch (error) {
      if (error instanceof LimitError && error.limit === "search") stall.tell();
      throw error;
    }
  }

  /** Where more are wanted than the search by intent has come across, the rest come by size. */
  private async *events(): AsyncGenerator<SearchEvent, Exhausted> {
    const { sketch, verifiers, reduction, reach, options, poll } = this;
    const isRight = (completion: Accepted) => this.isRightAsWritten(completion);
    const maxBytes = SEARCH_SHARE * (options.maxMemory ?? defaultMemoryLimit()) * 2 ** 20;
    const common = { reduction, reach, several: (options.solutions ?? 1) > 1, maxBytes, isRight, poll };
    if (!prefersIntended(sketch, options)) return yield* completions(sketch, verifiers, common);
    const own = { neighbours: !options.skipExtraChecks, explains: options.explain === true };
    this.intent = new IntentSearch(sketch, verifiers, { ...common, ...own });
    const exhausted = yield* this.intent.completions();
    if (exhausted) return exhausted;
    const { runnersUp, work } = this.intent;
    for (const { completion } of runnersUp) yield { kind: "accepted", completion, work: work.done };
    const rest = completions(sketch, verifiers, common);
    for (;;) {
      const { done, value } = await rest.next();
      if (done) return value;
      yield { ...value, work: work.done + value.work };
    }
  }

  /** What is said of an answer beside the answer itself. It is left out where time runs out. */
  async review(): Promise<void> {
    const { sketch, intent, shortlist, options } = this;
    const [first, ...listed] = shortlist.best;
    const others = options.solutions === undefined ? (intent?.runnersUp.map((it) => it.completion) ?? []) : listed;
    const sideOf = ({ terms }: Accepted) => ({
      model: sketch.models[0],
      fillings: sketch.candidate(terms, 0).fillings,
    });
    const work = () => {
      this.isMaximal = intent?.best?.completion === first && intent.best.isMaximal?.() === true;
      for (const other of options.solutions === undefined ? others.slice(0, MAX_ALTERNATIVES) : others) {
        const difference = differenceBetween([first, other].map(sideOf), () => this.poll());
        if (difference) this.differences.set(other, distinguishingRun(difference));
      }
    };
    if (this.deadline.limit === undefined) await this.deadline.endingEarly(work);
  }

  private async isRightAsWritten(completion: Accepted): Promise<boolean> {
    const { sketch, options, context } = this;
    if (!sketch.models.some((model, i) => hasChoices(model, sketch.candidate(completion.terms, i).fillings)))
      return true;
    const configs = sketch.models.map(({ spec }) => spec.config);
    const isRight = await passesAsWritten(completionOf(completion, sketch).sources, configs, options.reach, context);
    this.isReordered ||= !isRight;
    return isRight;
  }

  /** What the search has refuted may be right under the order of its own text. Only a check of each completion can tell. */
  private async searchByText(exhausted: Exhausted): Promise<void> {
    const { sketch, options, context } = this;
    const grammars = sketch.holes.map(({ grammar }) => grammar);
    // Only the embedded checker runs in a new thread, and no other may be said to have passed what it passes.
    const count = this.verifiers.every(({ capabilities }) => capabilities.inProcess) ? MAX_BY_TEXT : 0;
    const updates = sketch.holes.reduce((bits, hole) => bits | hole.updates, 0n);
    let { completions: all, isComplete } = smallestCompletions(grammars, count);
    for (const terms of all) {
      const sources = sketch.candidate(terms, 0).sources();
      const verdicts: Verdict[] = [];
      for (const [i, { spec }] of sketch.models.entries()) {
        this.poll({ instance: i });
        const result = await recheck(
          { sources, config: spec.config, reach: i === 0 ? options.reach : [], effort: 1, updates },
          context,
        );
        isComplete &&= result.status !== "undecided";
        if (result.status !== "ok") break;
        verdicts.push({ ...result, warnings: [], needShield: sketch.mayNeedShield(terms, 0) });
      }
      if (verdicts.length < sketch.models.length) continue;
      const completion = { status: "solved", terms, least: false, verdicts, idle: [] } as const;
      this.shortlist.see({ kind: "accepted", completion, work: this.work });
      return;
    }
    this.exhausted = exhausted;
    if (isComplete) return;
    throw new LimitError(
      "search",
      "No completion was found, but one may be right that changes the order in which names first appear, and so what a " +
        "CHOOSE picks. List the strings in a definition above the actions, and the model values in one order in all cfgs.",
    );
  }
}
