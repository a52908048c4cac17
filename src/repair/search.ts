/** The search for repairs: its strategies take turns, each within a fixed amount of work. */
import { buildModel } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { LEAST_COST, MAX_COST } from "./catalogue.js";
import { certify } from "./certify.js";
import { costOf } from "./change.js";
import { fixedDefinitions } from "./off-limits.js";
import { pairs } from "./pairs.js";
import { type Place, placesOf } from "./places.js";
import type { Certified, Passing, Problem, Refutation, RepairProgress } from "./problem.js";
import { ranked } from "./ranking.js";
import { Reading } from "./reading.js";
import { sketches } from "./sketches.js";
import { type Strategy, Workshop } from "./workshop.js";

/** Once a candidate has passed, a better one is looked for with this much more work, among edits that cost this much more. */
const MARGIN = { work: 4000, cost: 3 };
/** What it counts as work that a candidate fails an extra check. */
const SETBACK = 100;

/** Whether it is about the constants or an initial state alone. */
export function takesNoStep({ verdict }: Refutation): boolean {
  const { steps, loop } = verdict.trace;
  const isOfState = verdict.status === "violated" && ["invariant", "property"].includes(verdict.violation.kind);
  return steps.length === 0 || (steps.length === 1 && loop === undefined && isOfState);
}

export class RepairSearch {
  readonly places: readonly Place[];
  readonly progress: RepairProgress;
  /** Best first, each with a state graph of its own. They stand if a limit ends the search. */
  readonly repairs: Certified[] = [];
  /** It is there once the search has begun. */
  workshop?: Workshop;
  private readonly reading: Reading;
  /** The cost of the single edits that are being tried. */
  private level = LEAST_COST;

  /** Refuses the name of an action that the spec does not have. */
  constructor(private readonly problem: Problem) {
    const { modules, configs, editable, actions } = problem;
    this.reading = new Reading(modules, configs[0]);
    const extra = configs.slice(1).map((config) => buildModel(resolveSpec(modules, config)));
    const fixed = fixedDefinitions([this.reading.model, ...extra]);
    this.places = placesOf(this.reading, { modules: editable, fixed, actions });
    const counts = { size: 0, singles: 0, pairs: 0, sketches: 0, modelChecked: 0, refused: 0, postponed: 0 };
    this.progress = { places: this.places.length, ...counts, instance: 0, states: 0 };
  }

  /** `original` is how the spec fails as it stands. */
  async run(original: Refutation): Promise<void> {
    if (takesNoStep(original) || this.places.length === 0) return;
    const workshop = new Workshop(this.problem, this.progress, this.reading, this.places, original);
    this.workshop = workshop;
    const [one, two, synthesis] = [this.singles(workshop), pairs(workshop), sketches(workshop)];
    const turns: [Strategy, number][] = [
      [one, 7000],
      [two, 5000],
      [workshop.leftovers(), 1500],
      [synthesis, 4000],
      [one, 8000],
      [two, 8000],
      [workshop.leftovers(), 3000],
      [synthesis, 6000],
    ];
    for (const [strategy, allowance] of turns) {
      if (this.repairs.length === 0) await this.turn(workshop, strategy, allowance, strategy === one);
    }
  }

  private async *singles(workshop: Workshop): Strategy {
    const places = workshop.suspects.filter(({ isInAll }) => isInAll).map(({ place }) => place);
    for (; this.level <= MAX_COST; this.level++) {
      yield;
      yield* workshop.sweep([], places, this.level);
    }
  }

  private async turn(workshop: Workshop, strategy: Strategy, allowance: number, isByCost: boolean): Promise<void> {
    const { problem, repairs } = this;
    const { passing } = workshop;
    const end = workshop.work + allowance;
    let due = Infinity;
    for (let done = false; !done || passing.length > 0; ) {
      if (passing.length > 0) due = Math.min(due, workshop.work + MARGIN.work);
      else if (workshop.work >= Math.min(end, repairs.length > 0 ? due : Infinity)) return;
      if (
        passing.length > 0 &&
        (done || workshop.work >= due || problem.isLate() || (isByCost && this.isPast(passing)))
      ) {
        await this.promote(workshop);
      } else done = (await strategy.next()).done === true;
      if (repairs.length >= problem.solutions || (repairs.length > 0 && problem.isLate())) return;
      problem.poll(this.progress);
    }
  }

  private isPast(passing: readonly Passing[]): boolean {
    const kinds = new Set([...this.repairs, ...passing].map(({ fingerprint }) => fingerprint));
    return kinds.size >= this.problem.solutions && this.level > costOf(ranked(passing)[0].changes) + MARGIN.cost;
  }

  /** Verifies the text of the best candidate. */
  private async promote(workshop: Workshop): Promise<void> {
    const { passing, pool, trials } = workshop;
    const [best] = ranked(passing);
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
