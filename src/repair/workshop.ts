/** What the strategies share: they propose changes, and this replays them, checks them and keeps those that pass. */
import { buildModel } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { Catalogue, LEAST_COST } from "./catalogue.js";
import { Census, MAX_SAMPLES } from "./census.js";
import { type Change, costOf } from "./change.js";
import { blocks, type Effect, effectsIn, isTwin, isWithin } from "./effect.js";
import { adoptionsIn } from "./orphans.js";
import type { Place } from "./places.js";
import { type Case, Pool } from "./pool.js";
import type { Passing, Problem, Refutation, RepairProgress, Suspect } from "./problem.js";
import { ranked } from "./ranking.js";
import type { Reading } from "./reading.js";
import { suspectsOf } from "./suspects.js";
import { type Result, Trials } from "./trials.js";

/** Each step of a strategy is short, so that the search can turn to another. */
export type Strategy = AsyncGenerator<void, void>;

/** The work of a first check, of a second and of a last. An edit can give a spec endless states. */
const ALLOWANCE = { first: 500, second: 5000, last: 30_000 };
/** So many second checks may stay undecided before they are left for last. */
const PATIENCE = 2;
/** The changes that are replayed in one step, and the most that are sorted before they are checked. */
const STEP = 50;
const BATCH = 300;
/** The samples show little of a change that allows new steps, so this many twins of it are checked all the same. */
const TWINS = 3;
/** A guard that holds on no sample may only be seldom true, so this many are checked in each place. */
const RARE = 4;

interface Judged {
  readonly changes: readonly Change[];
  readonly effect: Effect;
  readonly result: Result;
}

export class Workshop {
  readonly pool: Pool;
  readonly trials: Trials;
  readonly catalogue: Catalogue;
  readonly effectOf: (change: Change) => Effect;
  /** Ways in which the spec fails as it stands. The checker's comes first. */
  readonly failures: readonly Case[];
  readonly suspects: readonly Suspect[];
  /** Each of those ends in a deadlock or by stuttering. */
  readonly onlyStops: boolean;
  readonly soundStates: number;
  readonly passing: Passing[] = [];
  /** Candidates that pass, but lose an action or a state to reach. */
  readonly refused: (readonly Change[])[] = [];
  /** Work that was done elsewhere. */
  spent = 0;
  /** Candidates that seem no better than one that was checked, and those that a check did not decide. */
  private shadowed: (readonly Change[])[] = [];
  private readonly undecided: (readonly Change[])[] = [];
  private readonly stubborn: (readonly Change[])[] = [];
  private readonly judged = new Map<Place, Judged[]>();
  private order: readonly Passing[] = [];
  readonly adopts: (change: Change) => boolean;
  private allowance = ALLOWANCE.first;
  private patience = PATIENCE;
  /** The census has met every state of the spec, so an edit with very many states is far from it. */
  readonly isSmall: boolean;

  constructor(
    readonly problem: Problem,
    readonly progress: RepairProgress,
    reading: Reading,
    places: readonly Place[],
    original: Refutation,
  ) {
    const pool = new Pool(problem, places);
    const first = pool.learn(original);
    const player = pool.player(0);
    const census = new Census(player.harness, () => problem.poll(progress));
    census.take(original.instance === 0 ? first?.script : undefined);
    pool.cases.push(...census.failures.map((script) => ({ player, script })));
    this.pool = pool;
    this.soundStates = census.size;
    this.isSmall = census.size < Infinity && census.failures.length === 0;
    this.failures = [...pool.cases];
    const { verdict } = original;
    const stutters = verdict.trace.loop !== undefined && verdict.trace.loop.back === undefined;
    const stops = stutters || (verdict.status === "violated" && verdict.violation.kind === "deadlock");
    this.onlyStops = stops && census.failures.every(({ ending }) => ending !== "step");
    const successes = census.successes.map((script) => ({ player, script }));
    this.suspects = suspectsOf(pool, this.failures, successes);
    this.adopts = adoptionsIn(reading, places);
    this.catalogue = new Catalogue(reading);
    this.effectOf = effectsIn(player.harness, census.samples);
    this.trials = new Trials(
      problem,
      pool,
      census,
      progress,
      buildModel(resolveSpec(problem.modules, problem.configs[0])),
    );
  }

  get work(): number {
    return this.pool.work + this.trials.work + this.spent;
  }

  /** Best first. The search asks at every step, so it is sorted only when `passing` has changed. */
  get ranking(): readonly Passing[] {
    const { passing, order } = this;
    if (order.length !== passing.length || !order.includes(passing[passing.length - 1]))
      this.order = ranked(passing, this);
    return this.order;
  }

  mustStop(): boolean {
    return this.passing.length > 0 && this.problem.isLate();
  }

  /** Tries each change of one level in some places, together with those of `base`. A level is a cost and a delay. */
  async *sweep(base: readonly Change[], places: readonly Place[], level: number, delay = (_: Place) => 0): Strategy {
    const { progress } = this;
    progress.size = Math.max(progress.size, costOf(base) + level);
    const postponed = this.undecided.length;
    const admitted: Change[] = [];
    for (const place of places) {
      for (const change of this.catalogue.changes(place, level - delay(place))) {
        const count = ++progress[base.length === 0 ? "singles" : "pairs"];
        if (this.pool.admits([...base, change])) admitted.push(change);
        if (admitted.length >= BATCH) yield* this.examine(base, admitted.splice(0));
        if (count % STEP === 0) yield;
      }
    }
    yield* this.examine(base, admitted);
    while (this.patience > 0 && this.undecided.length > postponed) {
      if ((await this.retry(postponed)) === "undecided") this.patience--;
      yield;
    }
  }

  /** Checks what was passed over. */
  async *leftovers(): Strategy {
    while (this.shadowed.length + this.undecided.length > 0) {
      for (const changes of this.shadowed.splice(0, STEP)) {
        if (this.pool.admits(changes)) await this.check(changes);
        yield;
      }
      if (this.undecided.length > 0) await this.retry(0);
      yield;
    }
  }

  /** Checks the smallest of the edits that two checks have left undecided, for a spec that is simply large. */
  async *lastChecks(): Strategy {
    for (const changes of [...this.stubborn, ...this.undecided].sort((a, b) => costOf(a) - costOf(b))) {
      if (this.passing.length > 0) return;
      const isOpen = this.pool.admits(changes);
      if (!isOpen || !this.isSmall) this.progress.postponed--;
      if (isOpen && !this.isSmall) await this.check(changes, "last");
      yield;
    }
  }

  /** Takes back a candidate that has failed an extra check, and tries those that it stood for. */
  async *withdraw(candidate: Passing): Strategy {
    const { place } = candidate.changes[candidate.changes.length - 1];
    this.judged.set(place, this.judged.get(place)?.filter(({ result }) => result !== candidate) ?? []);
    const again = this.shadowed.filter((changes) => changes.at(-1)?.place === place);
    this.shadowed = this.shadowed.filter((changes) => changes.at(-1)?.place !== place);
    for (const changes of again) yield* this.examine(changes.slice(0, -1), changes.slice(-1));
  }

  async check(changes: readonly Change[], attempt: keyof typeof ALLOWANCE = "first"): Promise<Result> {
    const allowance = Math.max(ALLOWANCE[attempt], (attempt === "first" ? 1 : 4) * this.allowance);
    const start = this.trials.work;
    const result = await this.trials.check(changes, allowance, () => this.mustStop());
    if (result === "undecided" && attempt !== "last")
      (attempt === "first" ? this.undecided : this.stubborn).push(changes);
    if (result === "undecided") this.progress.postponed++;
    if (result === "refused") this.refused.push(changes);
    if (typeof result !== "string") this.passing.push(result);
    // A spec that is right shows how large the others that are right will be.
    const isWhole = result !== "undecided" && result !== "refuted";
    if (isWhole) this.allowance = Math.max(this.allowance, 2 * (this.trials.work - start));
    return result;
  }

  private async retry(at: number): Promise<Result> {
    const [changes] = this.undecided.splice(at, 1);
    this.progress.postponed--;
    return this.pool.admits(changes) ? this.check(changes, "second") : "refuted";
  }

  /** Checks the changes that keep most of their place's values first, as they make the others needless. */
  private async *examine(base: readonly Change[], admitted: readonly Change[]): Strategy {
    const { effectOf } = this;
    for (const change of admitted.toSorted((a, b) => effectOf(b).kept - effectOf(a).kept)) {
      const changes = [...base, change];
      const effect = effectOf(change);
      const peers = this.judged.get(change.place) ?? [];
      const rivals = peers.filter((peer) => peer.changes.at(-2) === base.at(-1));
      if (change.cost > LEAST_COST && this.isShadowed(effect, rivals)) {
        this.shadowed.push(changes);
      } else if (this.pool.admits(changes)) {
        const result = await this.check(changes);
        if (result !== "refuted") this.judged.set(change.place, [...peers, { changes, effect, result }]);
      }
      yield;
    }
  }

  private isShadowed(effect: Effect, peers: readonly Judged[]): boolean {
    if (blocks(effect)) {
      const isSampled = this.soundStates === Infinity || effect.values.length >= MAX_SAMPLES;
      return !isSampled || peers.filter((peer) => blocks(peer.effect)).length >= RARE;
    }
    const outdoes = ({ result }: Judged) =>
      result === "refused" || (result !== "undecided" && this.problem.solutions === 1);
    if (peers.some((peer) => outdoes(peer) && isWithin(effect, peer.effect))) return true;
    return peers.filter((peer) => isTwin(effect, peer.effect)).length >= (effect.restricts ? 1 : TWINS);
  }
}
