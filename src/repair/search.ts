/** The search for repairs: its strategies take turns, each within a fixed amount of work. */

import { ResolvedText } from "../sketch/holes/next-places.js";
import { plainNameOf } from "../sketch/holes/place.js";
import { buildModel } from "../tla/model/model.js";
import { Roles } from "../tla/roles/roles.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { ModelTypes } from "../tla/types/model-types.js";
import { restructured } from "./atomicity.js";
import { Candidates, type Strategy } from "./candidates.js";
import { cluedEdits } from "./clues.js";
import { RepairContext } from "./context.js";
import { type Dilemma, dilemmaOf } from "./dilemma.js";
import { keeping, LEAST_COST, MAX_COST } from "./mutations/edit-space.js";
import { isFaultOfModel, permitted } from "./mutations/permissions.js";
import { protectedIn } from "./mutations/protected.js";
import { pairs } from "./pairs.js";
import { omissionsOf, placesOf, type RepairPlace } from "./places.js";
import { preconditions } from "./preconditions.js";
import {
  type Certified,
  type EditRefutation,
  type Passing,
  type Problem,
  type RepairProgress,
  takesNoStep,
} from "./problem.js";
import { Selection } from "./selection.js";
import { enumeratedUpdates, learnedGuards } from "./sketches.js";
import { contradictions, FIELD_COST, newFields, siblings } from "./together.js";

/** Once there is a leader, each strategy that may better it gets this much more work. */
const MARGIN = 3000;
/** The cost from which a learned guard may be one that the single edits have not come to. */
const LEAST_LEARNED = 4;
/** Two edits are tried beside a leader only if that costs, or loses, as much as this. */
const LEAST_PAIR = 8;
/** With extra checks, which take long themselves, the search does this many times the work. */
const EXTRA_CHECK_FACTOR = 4;

interface Turn {
  readonly strategy: Strategy;
  /** In units of `WORK`. The allowances bound the time of a search that finds nothing, and no verdict rests on them. */
  readonly allowance: number;
  /** With a leader, the strategy goes on only while this cost may beat it. Without it, it is for when there is none. */
  readonly cost?: () => number;
  readonly margin?: number;
}

export class RepairSearch {
  private readonly places: RepairPlace[];
  readonly progress: RepairProgress;
  /** Best first, each with a state graph of its own. They stand if a limit ends the search. */
  readonly repairs: Certified[] = [];
  /** Set once the search has begun. */
  candidates?: Candidates;
  /** Set if there is no repair. */
  dilemma?: Dilemma;
  readonly roles: Roles;
  private readonly resolved: ResolvedText;
  /** The cost of the single edits that are being tried. */
  private level = LEAST_COST - 1;

  /** Refuses the name of an action that the spec does not have. */
  constructor(private readonly problem: Problem) {
    const { modules, configs, editable, actions } = problem;
    this.resolved = new ResolvedText(modules, configs[0]);
    const extra = configs.slice(1).map((config) => buildModel(resolveSpec(modules, config)));
    const fixed = protectedIn([this.resolved.model, ...extra], problem.reach(this.resolved.model));
    this.places = placesOf(this.resolved, { modules: editable, fixed, actions });
    this.roles = new Roles(this.resolved.model, new ModelTypes(this.resolved.model), problem.roles);
    const counts = { size: 0, singles: 0, pairs: 0, sketches: 0, modelChecked: 0, refused: 0, postponed: 0 };
    this.progress = { places: this.places.length, ...counts, instance: 0, states: 0 };
  }

  /** `original` is how the spec fails as it stands. */
  async run(original: EditRefutation): Promise<void> {
    if (takesNoStep(original)) return;
    const repair = await restructured(this.problem, this.progress);
    await this.edit(original, repair !== undefined);
    const [first] = this.repairs;
    if (repair === undefined || (first?.beyond.length === 0 && first.states > repair.states)) return;
    this.repairs.unshift(repair);
    if (this.problem.solutions > 1 || !this.problem.wantsAlternatives) this.repairs.splice(this.problem.solutions);
  }

  /** Looks for edits of expressions. With a repair of another kind in hand, it leaves out the long shots. */
  private async edit(original: EditRefutation, hasRival: boolean): Promise<void> {
    const { problem, progress, resolved, roles } = this;
    const { verdict } = original;
    const isOmission = verdict.status === "error" && verdict.diagnostic.code === "unassigned-variable";
    const all = [...this.places, ...(isOmission ? omissionsOf(resolved, this.places) : [])];
    const places = permitted(all, roles, !isFaultOfModel(original, roles));
    progress.places = places.length;
    if (places.length === 0) return;
    const context = new RepairContext(problem, progress, resolved, roles, places, original);
    const candidates = new Candidates(context);
    this.candidates = candidates;
    const selection = new Selection(candidates, this.repairs);
    const [one, two] = [this.singles(candidates), pairs(candidates)];
    const guards = learnedGuards(candidates, Horizon.observed);
    const single: Turn = {
      strategy: one,
      allowance: 10_000,
      cost: () => (this.level > LEAST_COST + 1 ? this.level - 1 : 0),
      margin: 6000,
    };
    const first: Turn[] = [
      { strategy: preconditions(candidates), allowance: MARGIN },
      { strategy: cluedEdits(candidates), allowance: 3000 },
      single,
      { strategy: guards, allowance: 9000, cost: () => LEAST_LEARNED, margin: 7000 },
      { strategy: siblings(candidates), allowance: 1000, cost: () => LEAST_COST + 1, margin: 500 },
      { strategy: newFields(candidates), allowance: 1000, cost: () => 2 * FIELD_COST, margin: 500 },
      { strategy: two, allowance: 8000, cost: () => LEAST_PAIR, margin: 2000 },
    ];
    const further: Turn[] = [
      { strategy: learnedGuards(candidates, Horizon.remote), allowance: 4000 },
      { strategy: two, allowance: 8000 },
      { strategy: one, allowance: 6000 },
      { strategy: candidates.leftovers(), allowance: 2000 },
      { strategy: guards, allowance: 4000 },
      { strategy: enumeratedUpdates(candidates), allowance: context.isSmall ? 2000 : 5000 },
      { strategy: candidates.lastChecks(), allowance: 25_000 },
    ];
    for (const turn of first) {
      await this.take(turn, candidates);
      await this.take({ strategy: contradictions(candidates), allowance: MARGIN }, candidates);
    }
    const overfit = await selection.vet();
    if (overfit) {
      // The strategies go on from where that candidate had stopped them. The learner now hears of the neighbours too.
      const again = [candidates.reconsidered(), learnedGuards(candidates, Horizon.observed, true)];
      const turns = again.map((strategy) => ({ strategy, allowance: 5000, cost: () => LEAST_LEARNED, margin: 5000 }));
      for (const turn of [turns[0], { ...single, margin: MARGIN }, turns[1]]) await this.take(turn, candidates);
    }
    for (const turn of hasRival ? [] : further) {
      if (candidates.leader) await selection.takeFirst();
      if (this.repairs.length === 0) await this.take(turn, candidates);
    }
    await selection.takeFirst();
    if (this.repairs.length === 0) this.dilemma = dilemmaOf(context);
    else if (problem.solutions > 1) {
      candidates.slack = Infinity;
      const strategies = [candidates.reconsidered(), one, guards, two];
      await selection.takeOthers();
      for (const strategy of strategies) {
        if (this.repairs.length < problem.solutions) await this.take({ strategy, allowance: MARGIN }, candidates);
        await selection.takeOthers();
      }
    } else if (problem.wantsAlternatives) await selection.takeOthers();
  }

  /** Single edits by rising cost, in the places that every failure evaluates. */
  private async *singles(candidates: Candidates): Strategy {
    // A new variable is apt to be forgotten in many actions at once.
    const omitted = candidates.context.places.filter(({ kind }) => kind === "omitted");
    if (omitted.length > 1) await candidates.check(omitted.map(keeping));
    const suspects = candidates.context.suspects.filter(({ isInAll }) => isInAll);
    // The updates that an action may lack are few, and so can be tried sooner.
    const delays = new Map(
      suspects.map(({ place, isLikely }) => [
        place,
        place.variable !== undefined && plainNameOf(place.original) === place.variable ? -1 : Number(!isLikely),
      ]),
    );
    for (; this.level <= MAX_COST; this.level++) {
      yield;
      yield* candidates.sweep([], [...delays.keys()], this.level, (place) => delays.get(place) ?? 0);
    }
  }

  /** Runs a strategy until its work is spent, or it cannot better the leader. */
  private async take({ strategy, allowance, cost, margin = MARGIN }: Turn, candidates: Candidates): Promise<void> {
    const factor = this.problem.configs.length > 1 ? EXTRA_CHECK_FACTOR : 1;
    let end = candidates.work + allowance * factor;
    let last: Passing | undefined;
    while (candidates.work < end && !candidates.mustStop()) {
      const { leader, ranking } = candidates;
      if (leader && last === undefined) end = candidates.work + margin * factor;
      last = leader;
      if (leader && cost && cost() > ranking.costToBeat(leader)) break;
      this.problem.poll(this.progress);
      if ((await strategy.next()).done) break;
    }
  }
}
