/**
 * Takes the changes that strategies propose through ever dearer tests: replay, comparison with candidates that were
 * checked, a short model check, and longer ones. What a test cannot decide waits here for a later turn.
 */

import { CandidateChecker, type CandidateResult, isOwnLimit } from "./candidate-checker.js";
import { type CandidateEdit, costOf } from "./change.js";
import type { RepairContext } from "./context.js";
import { LEAST_COST } from "./mutations/edit-space.js";
import type { RepairPlace } from "./places.js";
import { type Certified, type Passing, WORK } from "./problem.js";
import { Ranking } from "./ranking.js";
import { disables, type Effect, isEquivalent, isStricter, MAX_EVALUATIONS } from "./replay/state-sample.js";

/** Each step of a strategy is short, so that the search can turn to another. */
export type Strategy = AsyncGenerator<void, void>;

/** The states of a candidate's first check, of its second and of its last. An edit can give a spec endless states. */
const ALLOWANCE = { first: 15_000, second: 150_000, last: 2_000_000 };
/** So many second checks may stay undecided before all further ones are left for later. */
const MAX_EARLY_RETRIES = 3;
/** The changes that are replayed in one step, and the most that are sorted before they are checked. */
const STEP = 50;
const BATCH = 300;
/** The sample shows little of a change that allows new steps, so this many equivalent ones are checked all the same. */
const MAX_EQUIVALENT = 3;
/** A guard that holds nowhere in the sample may only be seldom true, so this many are checked in each place. */
const MAX_DISABLING = 4;

/** A candidate that was checked and not refuted, with the effect of its last change. */
interface Checked {
  readonly changes: readonly CandidateEdit[];
  readonly effect: Effect;
  readonly result: CandidateResult | "deferred";
}

export class Candidates {
  readonly checker: CandidateChecker;
  readonly ranking: Ranking;
  /** Those that pass the main instance, best first. */
  readonly passing: Passing[] = [];
  /** Those that pass, but in a way that is no repair. */
  readonly refused: (readonly CandidateEdit[])[] = [];
  /** Work that neither the cache nor the checker counts. */
  otherWork = 0;
  /** Set once a neighbour has refuted a candidate, so that others like it never take the lead. */
  isOverfit?: (candidate: Passing) => Promise<boolean>;
  /** How far below the leader's merit a candidate may be, and still be checked. */
  slack = 0.05;
  /** Those that the sample shows to be no better than one that was checked. */
  private dominated: (readonly CandidateEdit[])[] = [];
  private readonly undecided: Record<"first" | "second", (readonly CandidateEdit[])[]> = { first: [], second: [] };
  private readonly checked = new Map<RepairPlace, Checked[]>();
  /** Twice the states of the largest candidate that passed, which shows how large a right spec is. */
  private allowance = ALLOWANCE.first;
  private earlyRetries = MAX_EARLY_RETRIES;

  constructor(readonly context: RepairContext) {
    this.checker = new CandidateChecker(context);
    this.ranking = new Ranking(context);
  }

  get work(): number {
    return this.context.cache.work + this.checker.work + this.otherWork;
  }

  mustStop(): boolean {
    return this.passing.length > 0 && !this.ranking.guts(this.passing[0]) && this.context.problem.isLate();
  }

  /** New text reads no ghost and no bound, unless the fault is the model's own, and changes no input. */
  mayWrite(change: CandidateEdit): boolean {
    const { editSpace, beyondReach, inputs } = this.context;
    if (change.place.kind === "kept" && inputs.includes(change.place.variable as string)) return false;
    return editSpace.horizonOf(change) < beyondReach;
  }

  /** The best that has passed, unless there is doubt about it. */
  get leader(): Passing | undefined {
    const [best] = this.passing;
    return best && !this.ranking.isDoubtful(best) ? best : undefined;
  }

  /** Checks changes that no counterexample refutes, unless the good runs show that they cannot be the best. */
  async consider(changes: readonly CandidateEdit[]): Promise<CandidateResult | "deferred"> {
    const known = this.passing.find(
      (it) => it.changes.length === changes.length && it.changes.every((own, i) => own === changes[i]),
    );
    if (known) return known;
    if (!this.isPromising(changes)) {
      this.dominated.push(changes);
      return "deferred";
    }
    const result = await this.check(changes);
    if (result !== "undecided" || this.earlyRetries === 0) return result;
    const again = await this.retry(this.undecided.first.length - 1);
    if (again === "undecided") this.earlyRetries--;
    return again;
  }

  /** Tries each change in some places whose cost and `delay` add up to `level`, together with the changes of `base`. */
  async *sweep(
    base: readonly CandidateEdit[],
    places: readonly RepairPlace[],
    level: number,
    delay = (_: RepairPlace) => 0,
  ): Strategy {
    const { progress, editSpace, cache } = this.context;
    progress.size = Math.max(progress.size, costOf(base) + level);
    const admitted: CandidateEdit[] = [];
    for (const place of places) {
      for (const change of editSpace.changes(place, level - delay(place))) {
        const count = ++progress[base.length === 0 ? "singles" : "pairs"];
        if (this.mayWrite(change) && cache.admits([...base, change])) admitted.push(change);
        if (admitted.length >= BATCH) yield* this.examine(base, admitted.splice(0));
        if (count % STEP === 0) yield;
      }
    }
    yield* this.examine(base, admitted);
  }

  /** Those that were put aside for a leader that has since lost its place. */
  async *reconsidered(): Strategy {
    const aside = this.dominated.splice(0).sort((a, b) => costOf(a) - costOf(b));
    for (const changes of aside) {
      if (this.context.cache.admits(changes)) await this.consider(changes);
      yield;
    }
  }

  /** Checks the dominated candidates after all, and gives the undecided ones their second check. */
  async *leftovers(): Strategy {
    while (this.dominated.length + this.undecided.first.length > 0) {
      for (const changes of this.dominated.splice(0, STEP)) {
        if (this.context.cache.admits(changes)) await this.check(changes);
        yield;
      }
      if (this.undecided.first.length > 0) await this.retry(0);
      yield;
    }
  }

  /** Gives undecided candidates a long check, smallest first, as the spec may simply be large. */
  async *lastChecks(): Strategy {
    const { cache, progress, isSmall } = this.context;
    for (const changes of [...this.undecided.second, ...this.undecided.first].sort((a, b) => costOf(a) - costOf(b))) {
      if (this.leader) return;
      const isOpen = cache.admits(changes);
      if (!isOpen || !isSmall) progress.postponed--;
      if (isOpen && !isSmall) await this.check(changes, "last");
      yield;
    }
  }

  async check(changes: readonly CandidateEdit[], attempt: keyof typeof ALLOWANCE = "first"): Promise<CandidateResult> {
    const allowance = Math.max(ALLOWANCE[attempt], (attempt === "first" ? 1 : 4) * this.allowance);
    const result =
      (await this.checker.check(changes, allowance, () => this.mustStop()).catch(this.postponing)) ?? "refuted";
    if (result === "refuted") return result;
    if (result === "undecided") {
      if (attempt !== "last") this.undecided[attempt].push(changes);
      this.context.progress.postponed++;
      return result;
    }
    if (result !== "refused") this.allowance = Math.max(this.allowance, 2 * result.states);
    if (result === "refused") this.context.progress.refused = this.refused.push(changes);
    else {
      if (await this.isOverfit?.(result)) this.ranking.overfit.add(changes);
      this.passing.push(result);
      this.ranking.sort(this.passing);
    }
    return result;
  }

  /** Verifies a passing candidate from its text. If that fails, the candidates that it dominated get their turn. */
  async certify(candidate: Passing): Promise<Certified | undefined> {
    const { cache, progress, poll } = this.context;
    const { changes } = candidate;
    const result = cache.admits(changes) ? await this.checker.certify(candidate).catch(this.postponing) : undefined;
    if (result === "refused") progress.refused = this.refused.push(changes);
    else if (result && "checks" in result) return result;
    else if (result?.verdict.status === "undecided") progress.postponed++;
    else if (result) this.checker.learn(result);
    if (result) this.otherWork += WORK.certification;

    const { place } = changes[changes.length - 1];
    this.checked.set(place, this.checked.get(place)?.filter((it) => it.result !== candidate) ?? []);
    const again = this.dominated.filter((it) => it.at(-1)?.place === place);
    this.dominated = this.dominated.filter((it) => it.at(-1)?.place !== place);
    for (const other of again) for await (const _ of this.examine(other.slice(0, -1), other.slice(-1))) poll();
    return undefined;
  }

  /** A candidate that runs into a limit of its own is dropped, and counted as undecided. */
  private readonly postponing = (error: unknown): undefined => {
    if (!isOwnLimit(error)) throw error;
    this.context.progress.postponed++;
  };

  private isPromising(changes: readonly CandidateEdit[]): boolean {
    const { leader, ranking } = this;
    const { goodRuns } = this.context;
    const floor = leader ? ranking.meritOf(leader.changes, leader.following) - this.slack : -Infinity;
    if (ranking.meritOf(changes) < floor) return false;
    const following = goodRuns.follow(changes);
    if (ranking.meritOf(changes, following) < floor) return false;
    if (following.missing.length === 0) return true;
    const outcome = { changes, following, ...goodRuns.compare(changes) };
    return !(leader ? ranking.isDoubtful(outcome) : ranking.guts(outcome));
  }

  private async retry(at: number): Promise<CandidateResult> {
    const [changes] = this.undecided.first.splice(at, 1);
    this.context.progress.postponed--;
    return this.context.cache.admits(changes) ? this.check(changes, "second") : "refuted";
  }

  /** Checks the changes that keep most of their place's values first, as they dominate the others. */
  private async *examine(base: readonly CandidateEdit[], admitted: readonly CandidateEdit[]): Strategy {
    const { effectOf, cache } = this.context;
    for (const change of admitted.toSorted((a, b) => effectOf(b).kept - effectOf(a).kept)) {
      const changes = [...base, change];
      const effect = effectOf(change);
      const inPlace = this.checked.get(change.place) ?? [];
      const isRival = ({ changes: other }: Checked) =>
        other.at(-2) === base.at(-1) && this.ranking.meritOf(other) >= this.ranking.meritOf(changes);
      const rivals = inPlace.filter(isRival);
      if (change.cost > LEAST_COST && this.isDominated(effect, rivals)) {
        this.dominated.push(changes);
      } else if (cache.admits(changes)) {
        const result = await this.consider(changes);
        if (result !== "refuted") this.checked.set(change.place, [...inPlace, { changes, effect, result }]);
      }
      yield;
    }
  }

  /** A guard is dominated by a weaker one that passes, or that is refused for taking away too much already. */
  private isDominated(effect: Effect, rivals: readonly Checked[]): boolean {
    const { sample } = this.context;
    if (disables(effect)) {
      const isExhaustive = sample.goodStates < Infinity && effect.values.length < MAX_EVALUATIONS;
      return isExhaustive || rivals.filter((it) => disables(it.effect)).length >= MAX_DISABLING;
    }
    const settles = ({ result }: Checked) => result !== "undecided";
    if (rivals.some((it) => settles(it) && isStricter(effect, it.effect))) return true;
    return rivals.filter((it) => isEquivalent(effect, it.effect)).length >= (effect.restricts ? 1 : MAX_EQUIVALENT);
  }
}
