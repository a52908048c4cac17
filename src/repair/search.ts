/** The search for repairs: its strategies take turns, each within a fixed amount of work. */

import { ResolvedText } from "../sketch/holes/next-places.js";
import { buildModel } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { Candidates, type Strategy } from "./candidates.js";
import { costOf } from "./change.js";
import { RepairContext } from "./context.js";
import { keeping, LEAST_COST, MAX_COST } from "./mutations/edit-space.js";
import { protectedIn } from "./mutations/protected.js";
import { pairs } from "./pairs.js";
import { omissionsOf, placesOf, type RepairPlace } from "./places.js";
import type { Certified, EditRefutation, Problem, RepairProgress } from "./problem.js";
import { sketches } from "./sketches.js";

/**
 * Once a candidate has passed, a better one is looked for with this much more work for each solution that is wanted, up
 * to three, among edits that cost this much more. Up to `nearCost`, where a slip of one token is undone, the margin of
 * work is granted once more.
 */
const MARGIN = { work: 3000, solutions: 3, cost: 2, nearCost: 4 };
/** With extra checks, which take long themselves, the search does this many times the work. */
const EXTRA_CHECK_FACTOR = 4;

interface Turn {
  readonly strategy: Strategy;
  /** In units of `WORK`. The allowances bound the time of a search that finds nothing, and no verdict rests on them. */
  readonly allowance: number;
  /** The strategy tries edits in the order of their cost, so it can end when they cost far more than the best. */
  readonly isByCost?: boolean;
  /** A doubtful candidate waits for what the next turn finds. */
  readonly defersDoubtful?: boolean;
}

/** Whether the failure is about the constants or an initial state alone, which no edit of an action can mend. */
export function takesNoStep({ verdict }: EditRefutation): boolean {
  const { steps, loop } = verdict.trace;
  const isOfState = verdict.status === "violated" && ["invariant", "property"].includes(verdict.violation.kind);
  return steps.length === 0 || (steps.length === 1 && loop === undefined && isOfState);
}

export class RepairSearch {
  private readonly places: RepairPlace[];
  readonly progress: RepairProgress;
  /** Best first, each with a state graph of its own. They stand if a limit ends the search. */
  readonly repairs: Certified[] = [];
  /** Set once the search has begun. */
  candidates?: Candidates;
  private readonly resolved: ResolvedText;
  /** The cost of the single edits that are being tried. */
  private level = LEAST_COST;

  /** Refuses the name of an action that the spec does not have. */
  constructor(private readonly problem: Problem) {
    const { modules, configs, editable, actions } = problem;
    this.resolved = new ResolvedText(modules, configs[0]);
    const extra = configs.slice(1).map((config) => buildModel(resolveSpec(modules, config)));
    const fixed = protectedIn([this.resolved.model, ...extra], problem.reach(this.resolved.model));
    this.places = placesOf(this.resolved, { modules: editable, fixed, actions });
    const counts = { size: 0, singles: 0, pairs: 0, sketches: 0, modelChecked: 0, refused: 0, postponed: 0 };
    this.progress = { places: this.places.length, ...counts, instance: 0, states: 0 };
  }

  /** `original` is how the spec fails as it stands. */
  async run(original: EditRefutation): Promise<void> {
    if (takesNoStep(original) || this.places.length === 0) return;
    const { verdict } = original;
    if (verdict.status === "error" && verdict.diagnostic.code === "unassigned-variable") {
      this.progress.places = this.places.push(...omissionsOf(this.resolved, this.places));
    }
    const context = new RepairContext(this.problem, this.progress, this.resolved, this.places, original);
    const candidates = new Candidates(context);
    this.candidates = candidates;
    const [one, two, synthesis] = [this.singles(candidates), pairs(candidates), sketches(candidates)];
    const turns: Turn[] = [
      { strategy: one, allowance: 7000, isByCost: true, defersDoubtful: true },
      { strategy: two, allowance: 9000 },
      { strategy: candidates.leftovers(), allowance: 1000 },
      { strategy: two, allowance: 4000 },
      { strategy: synthesis, allowance: 4000 },
      { strategy: one, allowance: 7000, isByCost: true },
      { strategy: two, allowance: 6000 },
      { strategy: candidates.leftovers(), allowance: 3000 },
      { strategy: synthesis, allowance: context.isSmall ? 0 : 6000 },
      { strategy: candidates.lastChecks(), allowance: 25_000 },
    ];
    for (const turn of turns) if (this.repairs.length === 0) await this.take(turn, candidates);
  }

  /** Single edits by rising cost, in the places that every failure evaluates. */
  private async *singles(candidates: Candidates): Strategy {
    // A new variable is apt to be forgotten in many actions at once.
    const omitted = this.places.filter(({ kind }) => kind === "omitted");
    if (omitted.length > 1) await candidates.check(omitted.map(keeping));
    const suspects = candidates.context.suspects.filter(({ isInAll }) => isInAll);
    const delays = new Map(suspects.map(({ place, handicap }) => [place, Math.floor(handicap)]));
    for (; this.level <= MAX_COST; this.level++) {
      yield;
      yield* candidates.sweep([], [...delays.keys()], this.level, (place) => delays.get(place) ?? 0);
    }
  }

  /** Runs a strategy until its work is spent, and then certifies the best candidates until there are enough repairs. */
  private async take({ strategy, allowance, isByCost, defersDoubtful }: Turn, candidates: Candidates): Promise<void> {
    const { problem, repairs } = this;
    const { passing, ranking } = candidates;
    const factor = problem.configs.length > 1 ? EXTRA_CHECK_FACTOR : 1;
    const inherited = new Set(passing);
    const end = candidates.work + allowance * factor;
    /** The end of the margin, which takes the place of `end` once this turn has found a good candidate. */
    let due: number | undefined;
    let done = false;
    while (repairs.length < problem.solutions) {
      problem.poll(this.progress);
      const hasAny = passing.length + repairs.length > 0;
      if (!hasAny) due = undefined;
      if (passing.some((it) => !inherited.has(it) && !ranking.isDoubtful(it))) {
        due ??= candidates.work + MARGIN.work * factor * Math.min(problem.solutions, MARGIN.solutions);
      }
      const isLate = hasAny && problem.isLate();
      const grace = isByCost && due !== undefined && this.level <= MARGIN.nearCost ? MARGIN.work : 0;
      const isOver = done || candidates.work >= (due ?? end) + grace || (isByCost && this.isPastBest(candidates));
      if (!isOver && !isLate) {
        done = (await strategy.next()).done === true;
        continue;
      }
      const [best] = passing;
      if (!best || (defersDoubtful && !isLate && repairs.length === 0 && ranking.isDoubtful(best))) return;
      passing.shift();
      const isNew = !repairs.some(({ fingerprint }) => fingerprint === best.fingerprint);
      const repair = isNew ? await candidates.certify(best) : undefined;
      if (repair) repairs.push(repair);
    }
  }

  /** Whether there are enough candidates, and the single edits still to come cost far more than the best. */
  private isPastBest({ passing, ranking }: Candidates): boolean {
    const graphs = new Set([...this.repairs, ...passing].map(({ fingerprint }) => fingerprint));
    if (passing.length === 0 || graphs.size < this.problem.solutions) return false;
    return !ranking.isDoubtful(passing[0]) && this.level > costOf(passing[0].changes) + MARGIN.cost;
  }
}
