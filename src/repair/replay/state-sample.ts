/** Explores a spec past its first violation, for more ways in which it fails and for what it does right. */
import { dynamicsOf, sameState } from "../../check/dynamics/dynamics.js";
import type { State } from "../../check/verifier.js";
import { cached } from "../../tla/cached.js";
import { Random } from "../../tla/values/random.js";
import { TRUE, type Value } from "../../tla/values/value.js";
import type { CandidateEdit } from "../change.js";
import type { RepairPlace } from "../places.js";
import type { Move } from "./move.js";
import { isFailure, type MutantSchema, type Occurrence, type PlaceEvaluation } from "./mutant-schema.js";
import { TraceReplay } from "./trace-replay.js";

/**
 * These keep a sample at a few hundred units of work. No verdict depends on them: a smaller sample only localizes less well.
 */
const MAX = { states: 1200, actionsEvaluated: 40_000, initialStates: 300, tracesOfEachKind: 24 };
/** Of one place. Every change that survives its replays is evaluated on them all. */
export const MAX_EVALUATIONS = 400;
/** The second half of a sample goes deep, each time from one of this many newest states. */
const NEWEST = 8;

interface Visit {
  readonly state: State;
  readonly from?: Visit;
  readonly move?: Move;
}

/** A state is _good_ if a path leads to it on which nothing goes wrong. Only good states are explored. */
export class StateSample {
  /** Ways to go wrong, each by another set of actions. */
  readonly failures: TraceReplay[] = [];
  /** Paths to good states. */
  readonly successes: TraceReplay[] = [];
  /** For each place, a uniform choice of its evaluations in good states. */
  readonly evaluations = new Map<RepairPlace, PlaceEvaluation[]>();
  readonly initial: readonly State[];
  /** The number of good states, or Infinity if they were not all explored. */
  goodStates = Infinity;
  private readonly hasAllInitial: boolean;
  private readonly random = new Random(1);
  private readonly timesEvaluated = new Map<RepairPlace, number>();
  private readonly known = new Set<string>();
  private readonly kindsOfFailure = new Set<string>();
  private readonly visits: Visit[] = [];

  /** It samples the spec with the changes that are applied to `schema`. Call `explore` once. */
  constructor(
    private readonly schema: MutantSchema,
    private readonly poll: () => void,
  ) {
    const { next } = schema.model.evaluator;
    this.hasAllInitial = !dynamicsOf(schema.model).initialStates(() => {
      this.meet({ state: Array.from(next) });
      return this.visits.length >= MAX.initialStates;
    });
    this.initial = this.states;
  }

  get states(): State[] {
    return this.visits.map(({ state }) => state);
  }

  /** `first` is the checker's counterexample, which may go deeper than the sample would by itself. */
  explore(first: TraceReplay | undefined): void {
    let from: Visit | undefined;
    for (const [i, state] of (first?.states.slice(0, -1) ?? []).entries()) {
      from = { state, from, move: first?.moves[i - 1] };
      this.meet(from);
    }
    const explored = this.schema.observing(
      (occurrence, args) => this.record(occurrence, args),
      () => this.exploreAll(),
    );
    for (let i = 0; i < MAX.tracesOfEachKind && explored > 0; i++) {
      this.successes.push(this.traceTo(this.visits[this.random.below(explored)], "step"));
    }
  }

  /** Returns the number of states explored. */
  private exploreAll(): number {
    const { visits, random } = this;
    const { counts } = this.schema;
    const start = counts.actions;
    const shareSpent = (states: number) =>
      Math.max(states / MAX.states, (counts.actions - start) / MAX.actionsEvaluated);
    let explored = 0;
    for (; explored < visits.length && shareSpent(explored) < 1; explored++) {
      // Breadth first for short counterexamples, and then among the newest states, for depth.
      const newest = visits.length - 1 - random.below(Math.min(visits.length - explored, NEWEST));
      if (shareSpent(explored) > 0.5) [visits[explored], visits[newest]] = [visits[newest], visits[explored]];
      this.expand(visits[explored]);
      this.poll();
    }
    if (this.hasAllInitial && explored === visits.length) this.goodStates = explored;
    return explored;
  }

  private meet(visit: Visit): void {
    const key = visit.state.join();
    if (!this.known.has(key)) this.visits.push(visit);
    this.known.add(key);
  }

  private expand(from: Visit): void {
    const { schema } = this;
    const { next } = schema.model.evaluator;
    let moved = false;
    const found = (move: Move) => {
      moved = true;
      if (sameState(next, from.state)) return false;
      const visit = { state: Array.from(next), from, move };
      const verdict = schema.judge();
      if (verdict === "violates") this.addFailure(visit, "step");
      if (verdict === "stays") this.meet(visit);
      return false;
    };
    try {
      schema.steps(from.state, found);
      if (!moved && schema.model.checkDeadlock) this.addFailure(from, "state");
    } catch (error) {
      if (!isFailure(error)) throw error;
      this.addFailure(from, "state");
    }
  }

  private addFailure(last: Visit, ending: "step" | "state"): void {
    if (this.failures.length >= MAX.tracesOfEachKind) return;
    const trace = this.traceTo(last, ending);
    const actions = trace.moves.map(({ node }) => node.expr.span.start);
    const kind = `${ending} ${actions.at(-1)} ${[...new Set(actions)].sort()}`;
    if (!this.kindsOfFailure.has(kind)) this.failures.push(trace);
    this.kindsOfFailure.add(kind);
  }

  /** Reservoir sampling. */
  private record(occurrence: Occurrence, args: PlaceEvaluation["args"]): void {
    const { place } = occurrence;
    const count = this.timesEvaluated.get(place) ?? 0;
    this.timesEvaluated.set(place, count + 1);
    const slot = count < MAX_EVALUATIONS ? count : this.random.below(count + 1);
    if (slot >= MAX_EVALUATIONS) return;
    const { current, next } = this.schema.model.evaluator;
    const kept = this.evaluations.get(place) ?? [];
    kept[slot] = { occurrence, args, current: current.slice(), next: next.slice() };
    this.evaluations.set(place, kept);
  }

  private traceTo(last: Visit, ending: "step" | "state"): TraceReplay {
    const path = [last];
    for (let at = last.from; at; at = at.from) path.unshift(at);
    const moves = path.flatMap(({ move }) => move ?? []);
    return new TraceReplay(
      this.schema,
      path.map(({ state }) => state),
      moves,
      ending,
    );
  }
}

/** What a change does to the values of its place in the state sample. It orders the search, and proves nothing. */
export interface Effect {
  /** One for each sampled evaluation of the place. */
  readonly values: readonly Value[];
  /** The share of them that are the same as without the change. */
  readonly kept: number;
  /** The place is a guard, and holds only where the old one does. */
  readonly restricts: boolean;
}

export function effectsIn(schema: MutantSchema, { evaluations }: StateSample): (change: CandidateEdit) => Effect {
  const valuesAt = (place: RepairPlace, changes: readonly CandidateEdit[]) => {
    schema.apply(changes);
    return (evaluations.get(place) ?? []).map((evaluation) => schema.valueAt(evaluation));
  };
  const originals = cached((place: RepairPlace) => valuesAt(place, []));
  return cached((change: CandidateEdit) => {
    const { place } = change;
    const [before, values] = [originals(place), valuesAt(place, [change])];
    const kept = values.filter((value, i) => value === before[i]).length / Math.max(values.length, 1);
    const isGuard = place.kind === "gap" || place.kind === "guard";
    return { values, kept, restricts: isGuard && values.length > 0 && implies(values, before) };
  });
}

/** Whether the guard was true somewhere in the sample, and the new one is true nowhere. */
export function disables({ restricts, values, kept }: Effect): boolean {
  return restricts && kept < 1 && !values.includes(TRUE);
}

/** Of two guards in one place: whether the first is true only where the second is. */
export function isStricter(effect: Effect, other: Effect): boolean {
  return effect.restricts && other.restricts && implies(effect.values, other.values);
}

/** Observational equivalence of two changes in one place. */
export function isEquivalent(a: Effect, b: Effect): boolean {
  return a.values.length > 0 && a.values.every((value, i) => value === b.values[i]);
}

function implies(a: readonly Value[], b: readonly Value[]): boolean {
  return a.every((value, i) => value !== TRUE || b[i] === TRUE);
}
