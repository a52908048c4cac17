/** The search for the best answer that looks no further than one horizon. */

import { ALWAYS, all, not } from "../cegis/constraint.js";
import type { Accepted, CegisOptions, Exhausted, SearchEvent } from "../cegis/events.js";
import { completions } from "../cegis/loop.js";
import { dynamicsOf } from "../check/dynamics/dynamics.js";
import { searchFormulasOf } from "../check/explicit/plan.js";
import type { Verifier } from "../check/verifier.js";
import type { Grammar, Term } from "../sketch/grammar/grammar.js";
import { syntaxOf } from "../sketch/holes/filler.js";
import { factsOf, has, IMPURE } from "../tla/semantics/facts.js";
import { printExpression } from "../tla/syntax/print.js";
import { FALSE, TRUE } from "../tla/values/value.js";
import type { NeighbourVerdict } from "./checker.js";
import { GuardLearner, type LearnerContext } from "./guards/learner.js";
import { OpenGraph, TooManyRuns } from "./guards/open-graph.js";
import { Pool } from "./guards/pool.js";
import { Quantities } from "./guards/quantities.js";
import { Situations } from "./guards/situations.js";
import { Truth, walk } from "./guards/walk.js";
import { type Assessed, assess, failuresOf, isStunted, outdoes } from "./ranking.js";

/** The work that may pass without a better answer: if the best has no visible flaw, and if it has. */
const PATIENCE = { flawless: 600, flawed: 3000 };
/** While enumeration finds nothing, the guards are learned for the updates that it tries most, after each so much work. */
const LEARNING_INTERVAL = 2500;
/** The next completion must update otherwise in one of so many evaluations, which are taken from so many states. */
const DIFFERENCE = { evaluations: 40, states: 400 };

export interface HorizonContext extends LearnerContext {
  readonly verifiers: readonly Verifier[];
  readonly options: Omit<CegisOptions, "poll">;
  /** The best answer of the narrower searches. */
  narrower(): Assessed | undefined;
  /** Makes a `poll` for one more enumeration, whose figures add to those of the others. */
  pollerOf(): CegisOptions["poll"];
}

export class HorizonSearch {
  best?: Assessed;
  /** Those that were outdone. */
  readonly others: Assessed[] = [];
  /** Set if enumeration has shown that no completion of these grammars is right. */
  exhausted?: Exhausted;
  /** The guards that are learned. The other holes are enumerated. */
  private open: readonly number[];
  private pools?: Map<number, Pool>;
  private readonly learned = new Set<string>();
  private away = ALWAYS;

  /** `grammars` are by hole. Unless it `learns`, the guards are enumerated too. */
  constructor(
    private readonly context: HorizonContext,
    readonly horizon: number,
    private readonly grammars: readonly Grammar[],
    learns: boolean,
  ) {
    const { holes, models } = context.sketch;
    const isRepeatable = learns && searchFormulasOf(models[0]).every((expr) => !has(factsOf(expr), IMPURE));
    this.open = [...holes.keys()].filter((hole) => isRepeatable && holes[hole].kind === "pre" && holes[hole].derived);
  }

  get isLearnedWhole(): boolean {
    return this.open.length === this.grammars.length;
  }

  /** Yields what enumeration does, and nothing as a sign of any other step. `best` is up to date at each. */
  async *run(): AsyncGenerator<SearchEvent | undefined> {
    if (this.isLearnedWhole) {
      yield* this.learn([]);
      if (this.open.length > 0) return;
    }
    yield* this.enumerate();
  }

  private async *enumerate(): AsyncGenerator<SearchEvent | undefined> {
    const { sketch, verifiers, options, work } = this.context;
    const own = { ...options, grammars: this.grammars, awayFrom: () => this.away, poll: this.context.pollerOf() };
    const events = completions(sketch, verifiers, own);
    const tried = new Map<string, { terms: readonly Term[]; count: number }>();
    let [counted, lastGain, nextLearning] = [0, 0, LEARNING_INTERVAL];
    for (;;) {
      const { done, value: event } = await events.next();
      if (done) {
        if (this.best === undefined) this.exhausted = event;
        return;
      }
      work.done += event.work - counted;
      counted = event.work;
      const { best } = this;
      if ("completion" in event) yield* this.consider(event.completion);
      else yield event;
      if (event.kind === "refuted" && best === undefined && this.open.length > 0) {
        const { terms } = event.refutation;
        const key = this.updatesIn(terms);
        if (!this.learned.has(key)) tried.set(key, { terms, count: (tried.get(key)?.count ?? 0) + 1 });
      }
      if (this.best === undefined && counted > nextLearning && tried.size > 0) {
        const [[key, { terms }]] = [...tried].sort(([, a], [, b]) => b.count - a.count);
        tried.delete(key);
        yield* this.learn(terms);
        nextLearning = counted + LEARNING_INTERVAL;
      }
      if (this.best !== best) lastGain = work.done;
      if (this.best && work.done - lastGain > PATIENCE[isFlawless(this.best) ? "flawless" : "flawed"]) return;
    }
  }

  /** Takes in a completion that enumeration has found, and sets what the next must meet. */
  private async *consider(completion: Accepted): AsyncGenerator<SearchEvent | undefined> {
    const { sketch, checker, work, poll } = this.context;
    const { terms } = completion;
    const { fillings } = sketch.candidate(terms, 0);
    const none = new Situations(sketch, new Map(), () => sketch.models[0]);
    const graph = new OpenGraph(sketch.models[0], fillings, none, work);
    const seen = walk(graph, () => Truth.none, work, poll);
    const answer = assess(completion, sketch, graph, seen);
    const before = this.best;
    this.best ??= answer;
    yield;
    const learned = completion.idle.length === 0 && this.open.length > 0 ? yield* this.learn(terms, answer) : undefined;
    let failure: NeighbourVerdict | undefined;
    if (learned === undefined && (before === undefined || outdoes(answer, before))) {
      if (completion.idle.length === 0) failure = await checker.checkNeighbours(completion, answer.neighbours);
      this.offer(answer);
    }
    const stride = Math.max(1, Math.floor(seen.states.length / DIFFERENCE.states));
    const states = seen.states.filter((_, i) => i % stride === 0).map((it) => graph.store.stateAt(it));
    const isEnumerated = (hole: number) => learned === undefined || !this.open.includes(hole);
    dynamicsOf(sketch.models[0]).fill(fillings);
    const values = checker.generalizerOf(0).valuesIn(states, isEnumerated, DIFFERENCE.evaluations);
    const [allowed, refused] = [TRUE, FALSE].map((truth) => values.filter(({ value }) => value === truth));
    // A precision query: guards that only enable steps are to allow all that these do, and more.
    const more =
      answer.onlyEnables && completion.idle.length === 0 ? all([...allowed, not(all(refused))]) : not(all(values));
    this.away = failure?.constraint ?? more;
  }

  /** Learns the guards for the updates of `terms`. Its answers take the place of `replaced`, which has those updates. */
  private async *learn(
    terms: readonly Term[],
    replaced?: Assessed,
  ): AsyncGenerator<SearchEvent | undefined, Assessed | undefined> {
    const { context, horizon, open } = this;
    const key = this.updatesIn(terms);
    if (this.learned.has(key)) return undefined;
    this.learned.add(key);
    this.pools ??= new Map(
      open.map((hole) => [hole, new Pool(new Quantities(context.sketch, hole, horizon), context.work)]),
    );
    const rival = this.best === replaced ? undefined : this.best;
    try {
      const learner = new GuardLearner(context, this.pools, terms);
      for (
        const steps = learner.run((it) => [rival, context.narrower()].every((other) => !other || outdoes(it, other)));
        ;
      ) {
        const { done, value } = await steps.next();
        const answer = value && "features" in value ? value : undefined;
        const isWorthy = answer !== undefined && (replaced === undefined || !isStunted(answer, replaced));
        if (isWorthy && rival === undefined) this.best = answer;
        if (!done) yield answer ? undefined : (value as SearchEvent | undefined);
        else if (!isWorthy) return undefined;
        else {
          if (rival !== undefined) this.offer(answer);
          if (this.best === answer) this.others.push(...learner.answers.values());
          return answer;
        }
      }
    } catch (error) {
      if (!(error instanceof TooManyRuns)) throw error;
      this.open = [];
      return undefined;
    }
  }

  private offer(answer: Assessed): void {
    const { best } = this;
    if (best === answer) return;
    const isBetter = best === undefined || outdoes(answer, best);
    if (best) this.others.push(isBetter ? best : answer);
    if (isBetter) this.best = answer;
  }

  /** The text of the holes that are not learned. */
  private updatesIn(terms: readonly Term[]): string {
    const textOf = (term: Term) => printExpression(syntaxOf(term, () => false));
    return JSON.stringify(terms.map((term, hole) => (this.open.includes(hole) ? "" : textOf(term))));
  }
}

export function isFlawless(answer: Assessed): boolean {
  return answer.completion.idle.length + answer.flaws + failuresOf(answer).length === 0;
}
