/** The search for repairs: its strategies take turns, each within a fixed amount of work. */
import { buildModel } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { keeping, LEAST_COST, MAX_COST } from "./catalogue.js";
import { certify } from "./certify.js";
import { costOf } from "./change.js";
import { protectedIn } from "./off-limits.js";
import { pairs } from "./pairs.js";
import { omissionsOf, type Place, placesOf } from "./places.js";
import type { Certified, Passing, Problem, Refutation, RepairProgress } from "./problem.js";
import { isDoubtful } from "./ranking.js";
import { Reading } from "./reading.js";
import { sketches } from "./sketches.js";
import { type Strategy, Workshop } from "./workshop.js";

/** Once a candidate has passed, a better one is looked for with this much more work, among edits that cost this much more. */
const MARGIN = { work: 3000, cost: 2, solutions: 3 };
/** The margin is longer while edits of up to this cost are still untried. */
const NEAR_COST = 4;
/** What it counts as work that a candidate fails an extra check. */
const SETBACK = 100;
/** With extra checks, which take long themselves, the search does this many times the work. */
const PATIENCE = 4;

interface Turn {
  readonly strategy: Strategy;
  /** In units of work, of very roughly a millisecond each. */
  readonly allowance: number;
  /** The strategy tries edits in the order of their cost, so it can end when they cost far more than the best. */
  readonly isByCost?: boolean;
  /** A doubtful candidate waits for what the next turn finds. */
  readonly isPicky?: boolean;
}

/** Whether it is about the constants or an initial state alone. */
export function takesNoStep({ verdict }: Refutation): boolean {
  const { steps, loop } = verdict.trace;
  const isOfState = verdict.status === "violated" && ["invariant", "property"].includes(verdict.violation.kind);
  return steps.length === 0 || (steps.length === 1 && loop === undefined && isOfState);
}

export class RepairSearch {
  private readonly places: Place[];
  readonly progress: RepairProgress;
  /** Best first, each with a state graph of its own. They stand if a limit ends the search. */
  readonly repairs: Certified[] = [];
  /** It is there once the search has begun. */
  workshop?: Workshop;
  private readonly reading: Reading;
  /** The cost of the single edits that are being tried. */
  private level = LEAST_COST;
  private doubts = (_: Passing) => false;

  /** Refuses the name of an action that the spec does not have. */
  constructor(private readonly problem: Problem) {
    const { modules, configs, editable, actions } = problem;
    this.reading = new Reading(modules, configs[0]);
    const extra = configs.slice(1).map((config) => buildModel(resolveSpec(modules, config)));
    const fixed = protectedIn([this.reading.model, ...extra], problem.reach(this.reading.model));
    this.places = placesOf(this.reading, { modules: editable, fixed, actions });
    const counts = { size: 0, singles: 0, pairs: 0, sketches: 0, modelChecked: 0, refused: 0, postponed: 0 };
    this.progress = { places: this.places.length, ...counts, instance: 0, states: 0 };
  }

  /** `original` is how the spec fails as it stands. */
  async run(original: Refutation): Promise<void> {
    if (takesNoStep(original) || this.places.length === 0) return;
    const { verdict } = original;
    if (verdict.status === "error" && verdict.diagnostic.code === "unassigned-variable") {
      this.progress.places = this.places.push(...omissionsOf(this.reading, this.places));
    }
    const workshop = new Workshop(this.problem, this.progress, this.reading, this.places, original);
    this.workshop = workshop;
    this.doubts = (candidate) => isDoubtful(candidate, original.instance === 0 ? verdict.distinctStates : 0);
    const [one, two, synthesis] = [this.singles(workshop), pairs(workshop), sketches(workshop)];
    const turns: Turn[] = [
      { strategy: one, allowance: 7000, isByCost: true, isPicky: true },
      { strategy: two, allowance: 9000 },
      { strategy: workshop.leftovers(), allowance: 1000 },
      { strategy: two, allowance: 4000 },
      { strategy: synthesis, allowance: 4000 },
      { strategy: one, allowance: 7000, isByCost: true },
      { strategy: two, allowance: 6000 },
      { strategy: workshop.leftovers(), allowance: 3000 },
      { strategy: synthesis, allowance: workshop.isSmall ? 0 : 6000 },
      { strategy: workshop.lastChecks(), allowance: 25_000 },
    ];
    for (const turn of turns) if (this.repairs.length === 0) await this.turn(workshop, turn);
  }

  private async *singles(workshop: Workshop): Strategy {
    // A new variable is apt to be forgotten in many actions at once.
    const omitted = this.places.filter(({ kind }) => kind === "omitted");
    if (omitted.length > 1) await workshop.check(omitted.map(keeping));
    const suspects = workshop.suspects.filter(({ isInAll }) => isInAll);
    const delays = new Map(suspects.map(({ place, handicap }) => [place, Math.floor(handicap)]));
    for (; this.level <= MAX_COST; this.level++) {
      yield;
      yield* workshop.sweep([], [...delays.keys()], this.level, (place) => delays.get(place) ?? 0);
    }
  }

  private async turn(workshop: Workshop, { strategy, allowance, isByCost, isPicky }: Turn): Promise<void> {
    const { problem, repairs } = this;
    const { passing } = workshop;
    const patience = problem.configs.length > 1 ? PATIENCE : 1;
    const inherited = new Set(passing);
    const end = workshop.work + allowance * patience;
    let due: number | undefined;
    let done = false;
    while (repairs.length < problem.solutions) {
      problem.poll(this.progress);
      if (passing.length + repairs.length === 0) due = undefined;
      if (passing.some((it) => !inherited.has(it) && !this.doubts(it))) {
        due ??= workshop.work + MARGIN.work * patience * Math.min(problem.solutions, MARGIN.solutions);
      }
      const isLate = problem.isLate() && passing.length + repairs.length > 0;
      const grace = isByCost && due !== undefined && this.level <= NEAR_COST ? MARGIN.work : 0;
      const isOver = done || workshop.work >= (due ?? end) + grace || (isByCost && this.isPast(workshop));
      if (!isOver && !isLate) done = (await strategy.next()).done === true;
      else if (passing.length === 0 || (isPicky && !isLate && repairs.length === 0 && this.doubts(workshop.ranking[0])))
        return;
      else await this.promote(workshop);
    }
  }

  private isPast(workshop: Workshop): boolean {
    const { passing } = workshop;
    const kinds = new Set([...this.repairs, ...passing].map(({ fingerprint }) => fingerprint));
    if (passing.length === 0 || kinds.size < this.problem.solutions) return false;
    const [best] = workshop.ranking;
    return !this.doubts(best) && this.level > costOf(best.changes) + MARGIN.cost;
  }

  /** Verifies the text of the best candidate. */
  private async promote(workshop: Workshop): Promise<void> {
    const { passing, pool, trials } = workshop;
    const [best] = workshop.ranking;
    passing.splice(passing.indexOf(best), 1);
    if (this.repairs.some(({ fingerprint }) => fingerprint === best.fingerprint)) return;
    const result = pool.admits(best.changes) ? await certify(best, this.problem, this.progress) : undefined;
    if (result && "checks" in result) {
      this.repairs.push(result);
      return;
    }
    if (result) {
      workshop.spent += SETBACK;
      if (result.verdict.status === "undecided") this.progress.postponed++;
      else trials.learn(result);
    }
    for await (const _ of workshop.withdraw(best)) this.problem.poll(this.progress);
  }
}
