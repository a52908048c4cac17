/**
 * Learns the guards of a sketch whose other holes are filled. It proposes those that seem to have the most merit, and takes
 * each violation as a nogood, until no proposal promises more than the best that has passed. See docs/internals/intent.md.
 */

import type { SearchEvent } from "../../cegis/events.js";
import type { Work } from "../../cegis/work.js";
import type { Term } from "../../sketch/grammar/grammar.js";
import { writtenTerm } from "../../sketch/grammar/productions.js";
import type { Sketch } from "../../sketch/sketch.js";
import { keyOf } from "../../tla/syntax/key.js";
import { TRUE } from "../../tla/values/value.js";
import type { CompletionChecker, NeighbourVerdict, Rejection } from "../checker.js";
import type { Neighbour } from "../neighbours.js";
import { type Assessed, assess, featuresOf, isStunted } from "../ranking.js";
import { Beam } from "./beam.js";
import { Examples } from "./examples.js";
import {
  ALWAYS_TRUE,
  costOfGuard,
  type Guard,
  literalOf,
  subguardsOf,
  syntaxOfGuard,
  syntaxOfLiteral,
} from "./formula.js";
import { Clues, priceOfGuards } from "./merit.js";
import { OpenGraph } from "./open-graph.js";
import { polarityOf } from "./polarity.js";
import type { Pool } from "./pool.js";
import { type Proposals, proposalsOf } from "./proposals.js";
import { decision, Situations } from "./situations.js";
import { type SafeGuards, Trials } from "./trials.js";

/** The stages of a search: how many predicates the guards get beyond one each, and whether some may be quantifiers. */
const STAGES = [
  { more: 0, withQuantifiers: false },
  { more: 1, withQuantifiers: false },
  { more: 1, withQuantifiers: true },
  { more: 2, withQuantifiers: false },
  { more: 3, withQuantifiers: true },
];
/** What ends a stage, and the search: rounds and work without a gain, once there was an answer and before. */
const PATIENCE = { rounds: { after: 3, before: 12 }, work: { after: 1500, before: 10_000 } };
/** After this many long walks that end in a violation, it is cheaper to propose anew than to go on with the rest. */
const MAX_LONG_FAILURES = 2;
/** Until there is an answer, the price counts this many times: what is simple is sooner found right or wrong. */
const THRIFT = 3;
/** What a special case must multiply the states by, at the least and at the most. */
const LEAST_GROWTH = 1.05;
const MAX_GROWTH = 2;
/** A neighbour that has refuted this many answers is given up. */
const MAX_OBJECTIONS = 40;

export interface LearnerContext {
  readonly sketch: Sketch;
  readonly checker: CompletionChecker;
  readonly work: Work;
  poll(): void;
}

/** Better answers, and between them a sign of each step. */
type Learning<Result = void> = AsyncGenerator<Assessed | SearchEvent | undefined, Result>;

export class GuardLearner {
  /** What has passed the whole check. */
  readonly answers = new Map<SafeGuards, Assessed>();
  private readonly situations: Situations;
  private readonly examples: Examples;
  private readonly clues: Clues;
  private readonly trials: Trials;
  private readonly loosest: readonly Guard[];
  private safe: SafeGuards[] = [];
  /** Those that were refused for a reason that gives no nogood. */
  private readonly refused: (readonly Guard[])[] = [];
  private best?: SafeGuards;
  /** Those of the most merit that have come through a first walk, whatever became of them. */
  private nearMisses: SafeGuards[] = [];
  /** What the protocol is seen to do with the loosest guards, before something goes wrong. */
  private potential: ReadonlySet<string> = new Set();
  /** The neighbours that have refuted an answer, with how often; and those that no fair answer passes. */
  private readonly objections = new Map<Neighbour, number>();
  private readonly excused = new Set<Neighbour>();

  /** `pools` has the open guards by hole, and `terms` fill the other holes. */
  constructor(
    private readonly context: LearnerContext,
    private readonly pools: ReadonlyMap<number, Pool>,
    private readonly terms: readonly Term[],
  ) {
    const { sketch, checker, work, poll } = context;
    const [model, open] = [sketch.models[0], [...pools.keys()]];
    const quantities = new Map([...pools].map(([hole, pool]) => [hole, pool.quantities]));
    const polarities = open.map((hole) => polarityOf(hole, model));
    this.situations = new Situations(sketch, quantities, (instance) => checker.modelOf(instance));
    this.clues = new Clues([...quantities.values()].flatMap(({ vocabulary }) => [...vocabulary.unused]));
    this.examples = new Examples(this.situations, open, pools, polarities);
    this.loosest = polarities.map((polarity) => literalOf(ALWAYS_TRUE, polarity === "false"));
    const { fillings } = sketch.candidate(this.termsOf(this.loosest), 0);
    this.trials = new Trials(
      new OpenGraph(model, fillings, this.situations, work),
      this.examples,
      this.clues,
      work,
      poll,
    );
  }

  /** An answer is checked on the neighbours only if it `isWanted`. */
  async *run(isWanted: (answer: Assessed) => boolean): Learning<Assessed | undefined> {
    const { trials, context } = this;
    this.potential = featuresOf(trials.graph, trials.walk(this.loosest, trials.quick), context.sketch);
    yield* this.examine([this.loosest]);
    /** The guards that the last neighbour refuted. */
    let overfit: { safe: SafeGuards; answer: Assessed; neighbour: Neighbour } | undefined;
    for (;;) {
      yield* this.converge();
      if (this.answers.size === 0 && this.examples.forget("case")) continue;
      const found = this.best && this.answers.get(this.best);
      if (overfit && (found === undefined || isStunted(found, overfit.answer, overfit.neighbour.isDoubtful))) {
        this.excused.add(overfit.neighbour);
        this.examples.forget(overfit.neighbour);
        this.best = overfit.safe;
      }
      const [safe, answer] = [this.best, this.best && this.answers.get(this.best)];
      if (!safe || !answer || !isWanted(answer)) return answer;
      const failure = await context.checker.checkNeighbours(answer.completion, answer.neighbours, this.isHeeded);
      if (failure === undefined)
        return { ...answer, excused: this.excused, isMaximal: () => trials.isMaximal(safe.guards) };
      overfit = { safe, answer, neighbour: failure.neighbour };
      this.object(failure, safe);
      this.best = undefined;
      yield* this.promote();
    }
  }

  /** Rounds of proposals, with ever more predicates in them. */
  private async *converge(): Learning {
    const { work } = this.context;
    let [stage, stale, lastGain] = [0, 0, work.done];
    while (
      !this.examples.isHopeless &&
      work.done - lastGain < PATIENCE.work[this.answers.size > 0 ? "after" : "before"]
    ) {
      const { best } = this;
      if (best?.guards === this.loosest && !this.examples.polarities.includes("both")) return;
      const { promising, doubtful } = this.propose(STAGES[stage]);
      yield* this.examine([...promising, ...doubtful]);
      [stale, lastGain] = this.best === best ? [stale + 1, lastGain] : [0, work.done];
      // A guard that has needed a quantifier may let a plain form of another be seen.
      if (this.best !== best && this.loosest.length > 1 && STAGES[stage].withQuantifiers) stage = 1;
      else if (promising.length === 0 || stale >= PATIENCE.rounds[this.best ? "after" : "before"])
        [stage, stale] = [stage + 1, 0];
      if (stage === STAGES.length) return;
    }
  }

  private propose({ more, withQuantifiers }: (typeof STAGES)[number]): Proposals {
    const { examples, best, loosest, context } = this;
    const standing = this.safe.filter(({ guards }) => !examples.refutes(guards));
    const widest = standing.toSorted((a, b) => Number(a.isIdle) - Number(b.isIdle) || b.steps - a.steps).slice(0, 2);
    const leaders = [...new Set([...(best ? [best] : []), ...widest])];
    const walks = leaders.map(({ guards, isPartial }) =>
      this.trials.walk(guards, isPartial ? this.trials.quick : undefined),
    );
    const beam = new Beam(
      examples.tabulate(walks, withQuantifiers),
      { longest: 1 + more, thrift: best ? 1 : THRIFT },
      this.clues,
      context.work,
    );
    beam.grow([loosest], loosest.length + more + Number(more > 0 && loosest.length > 1), context.poll);
    beam.grow(
      leaders.map(({ guards }) => guards),
      Math.min(more + 1, 2),
      context.poll,
    );
    // The other guards of a near miss may be right, so each of its guards is grown anew beside them.
    const seeds = loosest.length > 1 ? [...leaders.slice(0, 1), ...this.nearMisses].map(({ guards }) => guards) : [];
    beam.grow(
      seeds.flatMap((guards) => loosest.map((it, i) => guards.with(i, it))),
      1 + more,
      context.poll,
    );
    // Idle guards are no answer, but the first safe ones show what lies beyond the first violations.
    return proposalsOf(beam, examples.polarities, leaders.length === 0, best?.guards, [
      ...standing.map(({ guards }) => guards),
      ...this.refused,
    ]);
  }

  private async *examine(proposals: readonly (readonly Guard[])[]): Learning {
    const { examples, trials } = this;
    for (const guards of proposals) {
      if (examples.refutes(guards)) continue;
      const safe = trials.rate(guards, trials.quick);
      if (safe) this.safe.push(safe);
      if (safe && !safe.isIdle)
        this.nearMisses = [...this.nearMisses, safe].sort((a, b) => b.merit - a.merit).slice(0, 2);
      if (!safe && !examples.refutes(guards)) this.refused.push(guards);
      yield;
    }
    yield* this.promote();
  }

  /** Takes the safe guards that have more merit than the best through a long walk and the whole check, until one passes. */
  private async *promote(): Learning {
    for (let failures = 0; failures < MAX_LONG_FAILURES; ) {
      const better = this.safe
        .filter(({ merit, isIdle }) => !isIdle && merit > (this.best?.merit ?? -Infinity))
        .sort((a, b) => b.merit - a.merit);
      const safe = better.find(({ guards }) => !this.examples.refutes(guards));
      if (safe === undefined) return;
      if (this.gainsTooLittle(safe) || this.onlyInterleaves(safe)) {
        this.refuse(safe);
        continue;
      }
      if (!safe.isPartial) {
        yield await this.check(safe);
        continue;
      }
      // A long walk cannot see that liveness fails, which a short check mostly does.
      const rejection = await this.context.checker.probe(this.termsOf(safe.guards));
      if (rejection) {
        this.learn(rejection.implicant, safe);
        yield rejection.event;
        continue;
      }
      const rated = this.trials.rate(safe.guards);
      if (rated === undefined) failures++;
      this.safe = [...this.safe.filter((it) => it !== safe), ...(rated ? [rated] : [])];
      yield;
    }
    this.safe = this.safe.filter(({ isPartial }) => !isPartial);
  }

  /** Whether it has more literals than the best, and hardly more states. */
  private gainsTooLittle(safe: SafeGuards): boolean {
    const { best } = this;
    const lengthOf = ({ guards }: SafeGuards) =>
      guards.flatMap(subguardsOf).filter((it) => it.kind === "literal").length;
    if (best === undefined || safe.isPartial || (safe.clues & ~best.clues) !== 0) return false;
    return lengthOf(safe) > lengthOf(best) && safe.states >= best.states && safe.states < LEAST_GROWTH * best.states;
  }

  /** Whether it is the best with a special case added, which more than doubles the states and brings nothing new about. */
  private onlyInterleaves(safe: SafeGuards): boolean {
    const { best, trials } = this;
    const features = best && this.answers.get(best)?.features;
    if (!best || !features || (safe.clues & ~best.clues) !== 0) return false;
    const outgrowsWalks = best.isComplete && !safe.isComplete && !safe.isPartial;
    if (safe.states <= MAX_GROWTH * best.states && !outgrowsWalks) return false;
    const textsOf = (guard: Guard) =>
      subguardsOf(guard).flatMap((it) => (it.kind === "literal" ? keyOf(syntaxOfLiteral(it)) : []));
    const isKept = (guard: Guard, i: number) =>
      costOfGuard(guard) === 0 || textsOf(guard).every((it) => textsOf(safe.guards[i]).includes(it));
    const seen = best.guards.every(isKept) && trials.walk(safe.guards, trials.quick);
    return seen && [...featuresOf(trials.graph, seen, this.context.sketch)].every((it) => features.has(it));
  }

  /** The guards become the best, or are refuted. */
  private async check(safe: SafeGuards): Promise<Assessed | SearchEvent | undefined> {
    const { checker, sketch } = this.context;
    const { trials } = this;
    let answer = this.answers.get(safe);
    if (answer === undefined) {
      const result = await checker.check(this.termsOf(safe.guards));
      if (result.status === "rejected") {
        this.learn(result.implicant, safe);
        return result.event;
      }
      const seen = trials.walk(safe.guards);
      const assessed = assess(result, sketch, trials.graph, seen);
      const starves = [...this.potential].some((it) => !assessed.features.has(it));
      answer = { ...assessed, share: trials.shareOf(seen), starves };
      this.answers.set(safe, answer);
      trials.quick = Math.max(trials.quick, MAX_GROWTH * seen.states.length + 1);
    }
    const bounds = [...(sketch.roles?.bounds ?? [])];
    // A dearer answer that displaces another has most often found room under a bound.
    const isSuspect = this.best !== undefined && priceOfGuards(safe.guards) > priceOfGuards(this.best.guards);
    const isDue = (it: Neighbour) =>
      this.isHeeded(it) && (this.objections.has(it) || (isSuspect && bounds.some(({ name }) => name === it.raised)));
    const failure = await checker.checkNeighbours(answer.completion, answer.neighbours, isDue, isDue);
    if (failure) this.object(failure, safe);
    else this.best = safe;
    return failure ? undefined : answer;
  }

  private readonly isHeeded = (neighbour: Neighbour) =>
    !this.excused.has(neighbour) && (this.objections.get(neighbour) ?? 0) < MAX_OBJECTIONS;

  private object({ neighbour, implicant }: NeighbourVerdict, safe: SafeGuards): void {
    this.objections.set(neighbour, (this.objections.get(neighbour) ?? 0) + 1);
    this.learn(implicant, safe, neighbour);
  }

  private learn(implicant: Rejection["implicant"], safe: SafeGuards, neighbour?: Neighbour): void {
    const nogood = implicant
      ?.filter(({ atom }) => this.pools.has(atom.hole))
      .map(({ atom, holds }) => decision(this.situations.at(atom.hole, atom.at), (atom.value === TRUE) === holds));
    if (nogood && this.examples.makes(safe.guards, nogood)) this.examples.add(nogood, neighbour);
    else this.refuse(safe);
  }

  private refuse(safe: SafeGuards): void {
    this.safe = this.safe.filter((it) => it !== safe);
    this.refused.push(safe.guards);
  }

  private termsOf(guards: readonly Guard[]): Term[] {
    const terms = [...this.terms];
    for (const [i, hole] of [...this.pools.keys()].entries()) {
      const syntax = syntaxOfGuard(guards[i], (part) => this.examples.mayFail(i, part));
      terms[hole] = writtenTerm(syntax, Math.max(1, Math.floor(costOfGuard(guards[i]))));
    }
    return terms;
  }
}
