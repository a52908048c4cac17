/** Looks for the completion that was meant. Searches with ever wider horizons take turns, the narrowest first. */

import type { Accepted, CegisOptions, Exhausted, SearchEvent, SearchProgress } from "../cegis/events.js";
import { totalSize } from "../cegis/shortlist.js";
import { requireReplayable } from "../cegis/state.js";
import { Work } from "../cegis/work.js";
import type { Verifier } from "../check/verifier.js";
import type { Grammar } from "../sketch/grammar/grammar.js";
import { restricted } from "../sketch/grammar/productions.js";
import type { Sketch } from "../sketch/sketch.js";
import { cached } from "../tla/cached.js";
import { LimitError } from "../tla/diagnostic.js";
import { HORIZONS, Horizon } from "../tla/roles/viewpoint.js";
import { CompletionChecker } from "./checker.js";
import { isStrictSubset } from "./coverage.js";
import { HorizonSearch } from "./horizon-search.js";
import { type Assessed, failuresOf, isStunted, outdoes } from "./ranking.js";

/** The work that each search gets before the next wider one begins; and before enumeration joins the learners of guards. */
const HEAD_START = { enumeration: 1500, learner: 10_000, last: 6000 };
/**
 * The work that a search may have once there is an answer: that of the answer itself, a wider one, the narrowest, and
 * any other. The last two get twice what the answer took on top.
 */
const ALLOWANCE = { own: 15_000, wider: 3000, narrowest: 5000, narrower: 1500 };

export interface IntentOptions extends CegisOptions {
  /** Check answers on other instances too. */
  readonly neighbours: boolean;
  /** The refutations are to explain why there is no completion. */
  readonly explains: boolean;
}

/** The grammars of the holes within a horizon. */
interface Narrowing {
  readonly horizon: number;
  readonly grammars: readonly Grammar[];
}

interface Turn {
  readonly search: HorizonSearch;
  readonly steps: AsyncGenerator<SearchEvent | undefined>;
  readonly delay: number;
  spent: number;
  isOver: boolean;
}

export class IntentSearch {
  readonly work = new Work();
  readonly checker: CompletionChecker;
  private readonly turns: readonly Turn[];
  /** The most that a search had spent when the first answer came. */
  private firstWork = 0;
  /** The last figures of each enumeration. */
  private readonly figures: SearchProgress[] = [];

  constructor(
    sketch: Sketch,
    verifiers: readonly Verifier[],
    private readonly options: IntentOptions,
  ) {
    const { work, poll } = this;
    for (const model of sketch.models) requireReplayable(model, options.reach ?? []);
    this.checker = new CompletionChecker(sketch, verifiers, options, work, () => poll());
    const pollerOf = () => {
      const at = this.figures.length;
      this.figures.push(NO_PROGRESS);
      return (figures: SearchProgress) => {
        this.figures[at] = figures;
        poll(figures);
      };
    };
    const context = { sketch, verifiers, options, checker: this.checker, work, poll: () => poll(), pollerOf };
    const turnOf = ({ horizon, grammars }: Narrowing, i: number, learns: boolean): Turn => {
      const search = new HorizonSearch(
        { ...context, narrower: () => bestOf(this.turns.slice(0, i)) },
        horizon,
        grammars,
        learns,
      );
      const delay = !learns ? HEAD_START.last : i * HEAD_START[search.isLearnedWhole ? "learner" : "enumeration"];
      return { search, steps: search.run(), delay, spent: 0, isOver: false };
    };
    const horizons = horizonsOf(sketch);
    const turns = horizons.map((it, i) => turnOf(it, i, true));
    // Only enumeration can show that there is no answer.
    if (turns[0].search.isLearnedWhole) turns.push(turnOf(horizons[turns.length - 1], turns.length, false));
    this.turns = turns;
  }

  private readonly poll = (figures?: SearchProgress): void => {
    const { progress } = this.checker.driver;
    const sum = (key: keyof SearchProgress) => this.figures.reduce((total, it) => total + it[key], 0);
    const size = Math.max(0, ...this.figures.map((it) => it.size));
    const modelChecked = progress.modelChecked + sum("modelChecked");
    this.options.poll({
      ...(figures ?? progress),
      size,
      modelChecked,
      generated: sum("generated"),
      postponed: sum("postponed"),
    });
  };

  get best(): Assessed | undefined {
    return bestOf(this.turns);
  }

  /** Other answers that are as local as the best, do all that it does, and are not known to fail anywhere. The likeliest first. */
  get runnersUp(): Assessed[] {
    const best = this.best as Assessed;
    const all = this.turns.flatMap(({ search }) => [
      ...(search.best ? [search.best] : []),
      ...search.others.toReversed(),
    ]);
    const isGood = (it: Assessed) =>
      it.completion !== best.completion &&
      it.horizon <= best.horizon &&
      it.flaws <= best.flaws &&
      totalSize(it.completion) <= totalSize(best.completion) + 1 &&
      failuresOf(it).length === 0 &&
      !isStunted(it, best) &&
      !isStrictSubset(it.features, best.features);
    return all.filter(isGood);
  }

  /** Yields each better completion as `held`, and the last as `accepted`. It returns why there is none, if that is proved. */
  async *completions(): AsyncGenerator<SearchEvent, Exhausted | undefined> {
    const { work, turns } = this;
    const widest = turns[turns.length - 1];
    let shown: Accepted | undefined;
    for (let turn = this.nextTurn(); turn !== undefined; turn = this.nextTurn()) {
      const event = await this.step(turn, turn === widest);
      const { exhausted } = turn.search;
      const { completion } = this.best ?? {};
      // A learner of guards is not held to the grammar, so it may still find an answer.
      const isFinal = exhausted?.regardless || (turn === widest && !turns[0].search.isLearnedWhole);
      if (completion === undefined && exhausted && isFinal) return exhausted;
      if (completion !== shown && completion) yield { kind: "held", completion, work: work.done };
      shown = completion;
      // What a narrower search has refuted is no part of the proof that the widest may give.
      const isShown = event !== undefined && (event.kind !== "refuted" || turn === widest || !this.options.explains);
      yield isShown ? { ...event, work: work.done } : { kind: "working", work: work.done };
    }
    const { best } = this;
    if (best === undefined) return widest.search.exhausted;
    await this.checker.checkNeighbours(best.completion, best.neighbours, () => false);
    yield { kind: "accepted", completion: best.completion, work: work.done };
    return undefined;
  }

  /** The limits of one enumeration end the search only if it is the last resort. */
  private async step(turn: Turn, isWidest: boolean): Promise<SearchEvent | undefined> {
    const before = this.work.done;
    try {
      const { done, value } = await turn.steps.next();
      turn.isOver = done === true;
      return value;
    } catch (error) {
      if (!(error instanceof LimitError && error.limit === "search") || (isWidest && this.best === undefined))
        throw error;
      turn.isOver = true;
      return undefined;
    } finally {
      turn.spent += this.work.done - before;
      if (turn.search.best) this.firstWork ||= Math.max(...this.turns.map(({ spent }) => spent));
    }
  }

  private nextTurn(): Turn | undefined {
    const { best, turns } = this;
    const running = turns.filter(({ isOver }) => !isOver);
    if (best === undefined) return running.sort((a, b) => a.spent + a.delay - b.spent - b.delay)[0];
    const isDegenerate = best.completion.idle.length > 0;
    const mayGain = isDegenerate || best.flaws + best.unused + failuresOf(best).length > 0 || best.starves === true;
    return running.find(({ search, spent }, i) => {
      const { horizon } = search;
      if (search.best === best) return spent < ALLOWANCE.own + 2 * this.firstWork;
      if (horizon === best.horizon && !search.isLearnedWhole) return false;
      if (horizon > best.horizon) return mayGain && (isDegenerate || horizon < Horizon.all) && spent < ALLOWANCE.wider;
      return spent < ALLOWANCE[running[i] === turns[0] ? "narrowest" : "narrower"] + 2 * this.firstWork;
    });
  }
}

function bestOf(turns: readonly Turn[]): Assessed | undefined {
  const found = turns.flatMap(({ search }) => search.best ?? []).sort((a, b) => a.horizon - b.horizon);
  return found.length === 0 ? undefined : found.reduce((best, wider) => (outdoes(wider, best) ? wider : best));
}

const NO_PROGRESS: SearchProgress = { size: 0, generated: 0, modelChecked: 0, postponed: 0, instance: 0, states: 0 };

/** Each horizon within which every hole has some expression, and some hole more than before. */
function horizonsOf({ holes }: Sketch): Narrowing[] {
  let before = -1;
  return HORIZONS.flatMap((_, horizon) => {
    const rules = holes.map(({ derived }) => derived?.within(horizon));
    const size = rules.flatMap((it) => it ?? []).reduce((sum, { productions }) => sum + productions.length, 0);
    if (size === before || rules.some((it) => it?.length === 0)) return [];
    before = size;
    // Holes that share a grammar go on sharing one.
    const narrowed = cached((grammar: Grammar) => {
      const own = rules[holes.findIndex((it) => it.grammar === grammar)];
      return own ? restricted(grammar, own) : grammar;
    });
    return { horizon, grammars: holes.map(({ grammar }) => narrowed(grammar)) };
  });
}
