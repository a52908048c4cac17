/** What is learnt from the failing spec once, and is then shared by all strategies of the search. */

import type { ResolvedText } from "../sketch/holes/next-places.js";
import { cached } from "../tla/cached.js";
import type { Roles } from "../tla/roles/roles.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import type { Variable } from "../tla/semantics/ir.js";
import type { Span } from "../tla/source.js";
import type { CandidateEdit } from "./change.js";
import { cluesFor } from "./clues.js";
import { localize, type Suspect } from "./localization.js";
import { EditSpace } from "./mutations/edit-space.js";
import { isFaultOfModel } from "./mutations/permissions.js";
import type { RepairPlace } from "./places.js";
import type { EditRefutation, Problem, RepairProgress } from "./problem.js";
import { GoodRuns } from "./replay/good-runs.js";
import { type Effect, effectsIn, StateSample } from "./replay/state-sample.js";
import { CounterexampleCache, type TraceReplay } from "./replay/trace-replay.js";
import { placesInCases, placesInServices } from "./side-effects.js";

export class RepairContext {
  readonly cache: CounterexampleCache;
  /** Of the failing spec, on the main instance. */
  readonly sample: StateSample;
  /** Ways in which the spec fails as it stands. The checker's comes first. */
  readonly failures: readonly TraceReplay[];
  readonly goodRuns: GoodRuns;
  /** The variables that start with any of several values, and that no action changes. */
  readonly inputs: readonly string[];
  /** The nearest horizon that new text may not have. */
  readonly beyondReach: number;
  readonly suspects: readonly Suspect[];
  /** See `side-effects.ts`. */
  readonly withSideEffects: ReadonlySet<RepairPlace>;
  readonly editSpace: EditSpace;
  readonly effectOf: (change: CandidateEdit) => Effect;

  /** `original` is the checker's verdict on the spec as it stands. */
  constructor(
    readonly problem: Problem,
    readonly progress: RepairProgress,
    readonly resolved: ResolvedText,
    readonly roles: Roles,
    readonly places: readonly RepairPlace[],
    readonly original: EditRefutation,
  ) {
    this.cache = new CounterexampleCache(problem, places);
    const first = this.cache.learn(original);
    const schema = this.cache.schemaOf(0);
    this.sample = new StateSample(schema, this.poll);
    this.sample.explore(original.instance === 0 ? first : undefined);
    this.cache.counterexamples.push(...this.sample.failures);
    this.failures = [...this.cache.counterexamples];
    this.suspects = localize(this.failures, this.sample.successes);
    this.withSideEffects = new Set([...placesInCases(places, schema, this.sample), ...placesInServices(places, roles)]);
    this.editSpace = new EditSpace(resolved, roles);
    const { initial } = this.sample;
    const isInput = ({ name, index }: Variable) =>
      initial.some((state) => state[index] !== initial[0][index]) &&
      roles.flows.every(({ updates }) => updates.every(({ variable }) => variable.name !== name));
    this.inputs = schema.model.variables.filter(isInput).map(({ name }) => name);
    this.beyondReach = isFaultOfModel(original, roles) ? Horizon.forbidden : Horizon.all;
    this.goodRuns = new GoodRuns(schema, initial, this.isEnvironment, this.poll);
    this.effectOf = effectsIn(schema, this.sample);
  }

  /** The places that every failure evaluates and that may get new text, most suspect first. */
  get openPlaces(): RepairPlace[] {
    return this.suspects.flatMap(({ place, isInAll }) => (isInAll && !place.onlyKeeps ? place : []));
  }

  /** The sample has every state of the spec, so an edit that gives very many states is far from what was meant. */
  get isSmall(): boolean {
    return this.sample.goodStates < Infinity && this.sample.failures.length === 0;
  }

  readonly clues = cached((change: CandidateEdit): number => cluesFor(change, this));

  readonly isEnvironment = (action: Span): boolean => [...this.roles.environment].some(({ span }) => span === action);

  /** Reports progress, and throws if the search must stop. */
  readonly poll = (figures: Partial<RepairProgress> = {}): void =>
    this.problem.poll(Object.assign(this.progress, figures));
}
