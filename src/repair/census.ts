/** Explores a failing spec past its first violation, for more ways in which it fails and for what it does right. */
import { dynamicsOf, sameState } from "../check/dynamics/dynamics.js";
import { goalsOf } from "../check/liveness/goals.js";
import type { State } from "../check/verifier.js";
import type { Fairness } from "../tla/model/temporal.js";
import { Random } from "../tla/values/random.js";
import { type Harness, isFailure, type Sample, type Site } from "./harness.js";
import type { Move } from "./move.js";
import type { Place } from "./places.js";
import type { Script } from "./replay.js";
import { type Loss, Traits } from "./traits.js";

const MAX_STATES = 1200;
/** Of actions. */
const MAX_EVALUATIONS = 40_000;
const MAX_INITIAL_STATES = 300;
/** The fairness conditions are looked at in this many states. */
const FAIRNESS_STATES = 40;
export const MAX_SAMPLES = 400;
/** Of each kind: those that go wrong, and those that do not. */
const MAX_SCRIPTS = 24;

interface Visit {
  readonly state: State;
  readonly from?: Visit;
  readonly move?: Move;
}

export class Census {
  /** Ways to go wrong, each by another set of actions. */
  readonly failures: Script[] = [];
  /** Paths on which nothing goes wrong. */
  readonly successes: Script[] = [];
  /** For each place, an even choice of its evaluations in states that nothing wrong leads to. */
  readonly samples = new Map<Place, Sample[]>();
  /** How many such states there are, or Infinity if they were not all explored. */
  size = Infinity;
  readonly traits = new Traits();
  /** Those whose action is enabled where the next-state action has no step of it. They make liveness hold for nothing. */
  private readonly unserved = new Set<Fairness>();
  private readonly hasAllInitial: boolean;
  private readonly random = new Random(1);
  private readonly evaluated = new Map<Place, number>();
  private readonly known = new Set<string>();
  private readonly shapes = new Set<string>();
  private readonly waiting: Visit[] = [];

  /** It is of the spec as it is worn. Take one census with each. */
  constructor(
    private readonly harness: Harness,
    private readonly poll: () => void,
  ) {
    const { next } = harness.model.evaluator;
    this.hasAllInitial = !dynamicsOf(harness.model).initialStates(
      () => this.meet({ state: Array.from(next) }) >= MAX_INITIAL_STATES,
    );
  }

  get states(): State[] {
    return this.waiting.map(({ state }) => state);
  }

  /** `first` is the counterexample that the checker found, which may be deeper than this goes by itself. */
  take(first: Script | undefined): void {
    const { harness, waiting, random } = this;
    let from: Visit | undefined;
    for (const [i, state] of (first?.states.slice(0, -1) ?? []).entries()) {
      from = { state, from, move: first?.moves[i - 1] };
      this.meet(from);
    }
    harness.listener = (site, args) => this.sample(site, args);
    const done = this.exploreWhile(() => true);
    if (this.hasAllInitial && done === waiting.length) this.size = done;
    harness.listener = undefined;
    for (let i = 0; i < MAX_SCRIPTS && done > 0; i++)
      this.successes.push(scriptTo(waiting[random.below(done)], "step"));
  }

  /** Goes on only until the spec has shown all that `other` did. It is a cheat if a disjunct is certain to be dead. */
  compareWith(other: Census): { loss: Loss; cheats: boolean } {
    const { harness, traits, waiting } = this;
    const isShort = () => Object.values(other.traits.lostIn(traits)).some((lost) => lost > 0);
    harness.listener = ({ place }) => place.kind === "gap" && traits.branches.add(place);
    const done = this.exploreWhile((count) => count < FAIRNESS_STATES || count % FAIRNESS_STATES !== 0 || isShort());
    harness.listener = undefined;
    const isComplete = this.hasAllInitial && done === waiting.length;
    const isDead = isComplete && [...other.traits.updates.keys()].some((node) => !traits.updates.has(node));
    const isUnfair = [...this.unserved].some((condition) => !other.unserved.has(condition));
    return { loss: other.traits.lostIn(traits, isComplete), cheats: isDead || isUnfair };
  }

  /** Returns the number of states explored. */
  private exploreWhile(goesOn: (done: number) => boolean): number {
    const { harness, waiting, random } = this;
    const start = harness.evaluations;
    const spent = (done: number) => Math.max(done / MAX_STATES, (harness.evaluations - start) / MAX_EVALUATIONS);
    let done = 0;
    for (; done < waiting.length && spent(done) < 1 && goesOn(done); done++) {
      // Breadth first for short counterexamples, and then among the newest states, for depth.
      const newest = waiting.length - 1 - random.below(Math.min(waiting.length - done, 8));
      if (spent(done) > 0.5) [waiting[done], waiting[newest]] = [waiting[newest], waiting[done]];
      this.explore(waiting[done], done < FAIRNESS_STATES);
      this.poll();
    }
    return done;
  }

  private meet(visit: Visit): number {
    const key = visit.state.join();
    if (!this.known.has(key)) this.waiting.push(visit);
    this.known.add(key);
    return this.known.size;
  }

  private explore(from: Visit, withFairness: boolean): void {
    const { harness } = this;
    const { next } = harness.model.evaluator;
    const successors: State[] = [];
    let moved = false;
    this.traits.addState(from.state);
    const found = (move: Move) => {
      moved = true;
      if (sameState(next, from.state)) return false;
      const visit = { state: Array.from(next), from, move };
      const verdict = harness.judge();
      successors.push(visit.state);
      this.traits.addStep(move, from.state, visit.state);
      if (verdict === "violates") this.fail(visit, "step");
      if (verdict === "stays") this.meet(visit);
      return false;
    };
    try {
      harness.steps(from.state, found);
      if (!moved && harness.model.checkDeadlock) this.fail(from, "state");
      for (const condition of withFairness ? goalsOf(harness.model).fairness : []) {
        const isTaken = (to: State) => harness.holds(condition.taken, from.state, to);
        if (harness.holds(condition.enabled, from.state, from.state) && !successors.some(isTaken))
          this.unserved.add(condition);
      }
    } catch (error) {
      if (!isFailure(error)) throw error;
      this.fail(from, "state");
    }
  }

  private fail(last: Visit, ending: "step" | "state"): void {
    if (this.failures.length >= MAX_SCRIPTS) return;
    const script = scriptTo(last, ending);
    const starts = script.moves.map(({ node }) => node.expr.span.start);
    const shape = `${ending} ${starts.at(-1)} ${[...new Set(starts)].sort()}`;
    if (!this.shapes.has(shape)) this.failures.push(script);
    this.shapes.add(shape);
  }

  private sample(site: Site, args: Sample["args"]): void {
    const { place } = site;
    if (place.kind === "gap") this.traits.branches.add(place);
    const count = this.evaluated.get(place) ?? 0;
    this.evaluated.set(place, count + 1);
    const slot = count < MAX_SAMPLES ? count : this.random.below(count + 1);
    if (slot >= MAX_SAMPLES) return;
    const { current, next } = this.harness.model.evaluator;
    const samples = this.samples.get(place) ?? [];
    samples[slot] = { site, args, current: current.slice(), next: next.slice() };
    this.samples.set(place, samples);
  }
}

function scriptTo(last: Visit, ending: "step" | "state"): Script {
  const visits = [last];
  for (let at = last.from; at; at = at.from) visits.unshift(at);
  return { states: visits.map(({ state }) => state), moves: visits.flatMap(({ move }) => move ?? []), ending };
}
