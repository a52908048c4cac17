/** The steps of the loop, and what they keep between them: the learner, and which of its constraints are tentative. */

import type { IdleHole, Verdict, Verifier } from "../check/verifier.js";
import type { Term } from "../sketch/grammar/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { type Diagnostic, InputError, LimitError } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import { factsOf, has, UNREPEATABLE } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/semantics/ir.js";
import { type Constraint, not } from "./constraint.js";
import type { Accepted, CegisOptions, Refutation } from "./events.js";
import { Generalizer } from "./generalize/generalizer.js";
import { type Generalization, Run } from "./generalize/run.js";
import { Learner, type Proposal } from "./learner/learner.js";
import { Postponements } from "./postponements.js";
import { Preference } from "./preference.js";
import { totalSize } from "./shortlist.js";
import { vacuityOfCompletion } from "./vacuous.js";
import { idleIn, VerifierDriver } from "./verifier-driver.js";
import { Work } from "./work.js";

type Guess = Extract<Proposal, { kind: "candidate" }>;

/** A grammar with arithmetic has endless ways out of a constraint, so the search gives up after this many. */
const MAX_ESCAPES = 100;

export class CegisState {
  readonly work = new Work();
  readonly preference: Preference<Accepted>;
  private readonly postponements = new Postponements();
  private readonly learner: Learner;
  private readonly generalizers: readonly Generalizer[];
  private readonly driver: VerifierDriver;
  /** A candidate that outgrew the integers. That refutes nothing, and no effort will decide it. */
  private overflow?: Diagnostic;
  /** What was wrong with the first candidate that passed vacuously. */
  vacuous?: string;
  /** How many vacuous passes have left a constraint. */
  private escapes = 0;
  /** The least total size of the right completions so far, and whether it is proved that none is smaller. */
  private smallest = Infinity;
  private isSmallestProved = false;
  /** A listed graph is ruled out with all the right completions that have it, so the learner's `least` overlooks them. */
  private hidesCompletions = false;

  constructor(
    private readonly sketch: Sketch,
    verifiers: readonly Verifier[],
    private readonly options: CegisOptions,
  ) {
    for (const model of sketch.models) requireReplayable(model, options.reach ?? []);
    const grammars = options.grammars ?? sketch.holes.map(({ grammar }) => grammar);
    this.learner = new Learner(grammars, {
      reduction: options.reduction,
      interchangeable: sketch.interchangeable,
      maxBytes: options.maxBytes,
      isMarginal: (hole) => this.generalizers[0].isMarginal(hole),
      updatedBy: (hole) => this.generalizers[0].updatedBy(hole),
      poll: () => {
        this.work.addLearnerPoll();
        this.poll();
      },
    });
    this.generalizers = verifiers.map((_, i) => new Generalizer(sketch, i, (atom) => this.learner.offers(atom)));
    this.driver = new VerifierDriver(sketch, verifiers, this.work, this.poll);
    this.preference = new Preference(this.work, options.acceptIdle);
  }

  private readonly poll = (): void => {
    const { size, generated } = this.learner.stats;
    this.options.poll({ ...this.driver.progress, postponed: this.postponements.undecided, size, generated });
  };

  /** "exhausted" is a proof. "settled" gives up looking for a better completion than the one that was held. */
  guess(): Proposal | { readonly kind: "settled"; readonly completion: Accepted } {
    const { postponements, preference } = this;
    this.poll();
    if (preference.isStageSpent) return this.nextStage();
    this.work.addProposal();
    const proposal = postponements.isDue() ? undefined : this.learner.next();
    if (proposal !== undefined && proposal.kind !== "exhausted") return proposal;
    if (postponements.count > 0) {
      postponements.nextRound();
      this.retract();
      return { kind: "working" };
    }
    if (preference.held !== undefined && !preference.isOver) return this.nextStage();
    if (this.escapes > 0) throw this.onlyEscapes();
    if (this.overflow === undefined) return { kind: "exhausted" };
    const subject = this.smallest === Infinity ? "No completion" : "No other completion";
    throw new LimitError("search", `${subject} is right within the checker's integers. ${this.overflow.message}`);
  }

  private nextStage(): ReturnType<CegisState["guess"]> {
    const { preference } = this;
    preference.nextStage();
    this.retract();
    return preference.isOver && preference.held
      ? { kind: "settled", completion: preference.held }
      : { kind: "working" };
  }

  /** The learner can only drop all that is tentative, so it is told again what still holds. */
  private retract(): void {
    this.learner.retract();
    for (const constraint of [...this.postponements.assumptions, ...this.preference.assumptions]) {
      this.learner.assume(constraint);
    }
  }

  /** A completion was accepted, so the current stage and round start their budgets of work again. */
  renew(): void {
    this.preference.renew();
    this.postponements.renew();
  }

  checkMain({ terms }: Guess): Promise<Verdict> {
    const { reach, several } = this.options;
    const coverage = several ? "graph" : "actions";
    return this.driver.check(terms, 0, { effort: this.postponements.effort, reach, coverage });
  }

  checkRest({ terms }: Guess, main: Verdict): Promise<Verdict[]> {
    return this.driver.checkRest(terms, main, this.postponements.effort);
  }

  /** Nothing, if the candidate passes in a way that does not count. It is then passed over. */
  async completionOf(guess: Guess, verdicts: readonly Verdict[]): Promise<Accepted | undefined> {
    const { terms, least } = guess;
    const completion = { status: "solved", terms, least: false, verdicts, idle: idleIn(verdicts) } as const;
    if (await this.isVacuous(guess, verdicts)) return undefined;
    if ((await this.options.isRight?.(completion)) === false) {
      this.avoidGraph(guess);
      return undefined;
    }
    const size = totalSize({ terms });
    this.smallest = Math.min(this.smallest, size);
    this.isSmallestProved ||= least && !this.hidesCompletions && this.overflow === undefined;
    return { ...completion, least: this.isSmallestProved && size === this.smallest };
  }

  private async isVacuous(guess: Guess, verdicts: readonly Verdict[]): Promise<boolean> {
    const found = await vacuityOfCompletion(this.sketch, guess.terms, verdicts, this.poll);
    if (found === undefined) return false;
    const { instance, objection } = found;
    this.vacuous ??= `${this.textOf(guess)} ${objection}`;
    this.avoid(this.runOf(guess, instance).sameFairness());
    if (verdicts[instance].vacuity?.cutOff === undefined && this.sketch.models[instance].view === undefined)
      return true;
    this.hidesCompletions = true;
    if (++this.escapes === MAX_ESCAPES) throw this.onlyEscapes();
    return true;
  }

  private textOf({ terms }: Guess): string {
    const { expressions } = this.sketch.complete(terms, []);
    return this.sketch.holes.map(({ name }, i) => `${name} == ${expressions[i]}`).join(", ");
  }

  /** It is no proof: completions that differ from these only outside the constraints, or behind the VIEW, were passed over with them. */
  private onlyEscapes(): LimitError {
    const subject = this.smallest === Infinity ? "Each completion" : "Each further completion";
    return new LimitError("search", `${subject} that passed did so vacuously: ${this.vacuous}.`);
  }

  /** The last verdict is no pass. Nothing is returned if it is undecided. */
  learnFromFailure({ terms }: Guess, verdicts: readonly Verdict[]): Refutation | undefined {
    const instance = verdicts.length - 1;
    const verdict = verdicts[instance] as Exclude<Verdict, { status: "ok" }>;
    const condition = this.generalizers[instance].sharing(verdict, this.sketch.candidate(terms, instance));
    if (verdict.status === "error" && verdict.diagnostic.code === "integer-overflow")
      this.overflow = verdict.diagnostic;
    if (verdict.status === "undecided") this.postponements.undecided++;
    const constraint = this.avoid({ condition, exact: verdict.status !== "undecided" });
    return constraint && { terms, instance, verdict, constraint };
  }

  /** The candidate passes, and misses a predicate. Nothing is returned if its run is too large to learn from for now. */
  learnFromLoss(guess: Guess, verdict: Verdict, lost: number): Refutation | undefined {
    const { reach = [] } = this.options;
    const constraint = this.avoid(this.runOf(guess).stillMisses(reach[lost]));
    return constraint && { terms: guess.terms, instance: 0, verdict, lost, constraint };
  }

  /** The candidate passes the main instance. Nothing is returned if it agrees with the runs that the user has stated. */
  learnFromRuns({ terms }: Guess, verdict: Verdict): Refutation | undefined {
    const refutation = refutationByRuns(this.sketch, this.generalizers[0], terms, verdict);
    if (refutation) this.learner.require(refutation.constraint);
    return refutation;
  }

  /** For a constraint of the caller's, which may rule out right completions. */
  require(constraint: Constraint): void {
    this.hidesCompletions = true;
    this.learner.require(constraint);
  }

  avoidGraph(guess: Guess): void {
    this.hidesCompletions = true;
    this.avoid(this.runOf(guess).sameGraph());
  }

  avoidIdleness(guess: Guess, idle: readonly IdleHole[]): void {
    this.learner.assume(this.preference.awayFrom(this.runOf(guess), idle));
  }

  /** For good if the generalization is exact, and then the constraint is returned. Otherwise the candidate is put off. */
  private avoid({ condition, exact }: Generalization): Constraint | undefined {
    const constraint = not(condition);
    if (exact) {
      this.learner.require(constraint);
      return constraint;
    }
    this.learner.assume(constraint);
    this.postponements.add(constraint);
    return undefined;
  }

  private runOf({ terms }: Guess, instance = 0): Run {
    const { sketch, work, poll } = this;
    const context = { model: sketch.models[instance], generalizer: this.generalizers[instance], work, poll };
    return new Run(context, sketch.candidate(terms, instance), this.postponements.effort);
  }
}

export function refutationByRuns(sketch: Sketch, generalizer: Generalizer, terms: readonly Term[], verdict: Verdict) {
  for (const run of sketch.runs) {
    const condition = generalizer.oddsWith(run, sketch.candidate(terms, 0));
    if (condition) return { terms, instance: 0, verdict, run, constraint: not(condition) } satisfies Refutation;
  }
  return undefined;
}

/** `reach` are the predicates to reach. */
export function requireReplayable(model: Model, reach: readonly Expr[]): void {
  const [postcondition] = model.postconditions;
  if (postcondition !== undefined) {
    const hint = "Give the sketch a cfg without it, and check the completed spec.";
    throw new InputError("unsupported", "Synthesis does not support POSTCONDITION.", postcondition.expr.span, hint);
  }
  const { behaviours, invariants, actionProperties, temporalProperties } = model;
  const claims = [...invariants, ...actionProperties, ...temporalProperties].map(({ expr }) => expr);
  const formulas = [...(behaviours ? [behaviours.init, behaviours.next, ...behaviours.fairness] : []), ...claims];
  const unsteady = [...formulas, ...reach].find((expr) => has(factsOf(expr), UNREPEATABLE));
  if (unsteady !== undefined) {
    const message = "Synthesis does not support TLCGet, TLCSet, Trace or random operators in this formula.";
    throw new InputError("unsupported", message, unsteady.span, "They may stand in constants and in a CONSTRAINT.");
  }
}
