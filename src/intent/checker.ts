/** Checks whole completions for the search by intent: on the sketch's own models, and on the neighbours of the main one. */

import { ALWAYS, type Atom, type Constraint, not } from "../cegis/constraint.js";
import type { Accepted, CegisOptions, SearchEvent } from "../cegis/events.js";
import { Generalizer } from "../cegis/generalize/generalizer.js";
import { postponed } from "../cegis/loop.js";
import { refutationByRuns } from "../cegis/state.js";
import { vacuityOfCompletion } from "../cegis/vacuous.js";
import { idleIn, VerifierDriver } from "../cegis/verifier-driver.js";
import type { Work } from "../cegis/work.js";
import { EmbeddedVerifier } from "../check/embedded.js";
import type { Verdict, Verifier } from "../check/verifier.js";
import type { Term } from "../sketch/grammar/grammar.js";
import type { Sketch } from "../sketch/sketch.js";
import { InputError, LimitError } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import { type Neighbour, neighbourBound, neighboursOf } from "./neighbours.js";

const PROBE_STATES = 5000;

export interface Rejection {
  readonly status: "rejected";
  /** Every completion that gives all these atoms these truths is wrong too. Nothing, if that is not known. */
  readonly implicant?: readonly { readonly atom: Atom; readonly holds: boolean }[];
  readonly event?: SearchEvent;
}

export interface NeighbourVerdict {
  readonly neighbour: Neighbour;
  readonly model: Model;
  readonly verdict: Verdict;
  /** If it fails there: what every completion that passes meets. */
  readonly constraint?: Constraint;
  readonly implicant?: Rejection["implicant"];
}

export class CompletionChecker {
  readonly driver: VerifierDriver;
  /** With the models of the neighbours that were checked. */
  private extended: Sketch;
  private readonly generalizers: Generalizer[] = [];
  /** Those that have refuted a candidate come first. One that is outside the spec's assumptions is dropped. */
  private neighbours: readonly Neighbour[];
  private readonly instances = new Map<Neighbour, { instance: number; verifier: Verifier }>();

  constructor(
    private readonly sketch: Sketch,
    verifiers: readonly Verifier[],
    private readonly options: Omit<CegisOptions, "poll"> & { readonly neighbours: boolean },
    private readonly work: Work,
    private readonly poll: () => void,
  ) {
    this.extended = sketch;
    this.driver = new VerifierDriver(sketch, verifiers, work, poll);
    this.neighbours = options.neighbours ? neighboursOf(sketch.models[0], sketch.roles) : [];
  }

  modelOf(instance: number): Model {
    return this.extended.models[instance];
  }

  generalizerOf(instance: number): Generalizer {
    this.generalizers[instance] ??= new Generalizer(this.extended, instance, () => true);
    return this.generalizers[instance];
  }

  /** What the loop of counterexample-guided synthesis asks of a candidate, for one that does not come from there. */
  async check(terms: readonly Term[], effort = 1): Promise<Accepted | Rejection> {
    const { sketch, driver, options } = this;
    const coverage = options.several ? "graph" : "actions";
    const main = await driver.check(terms, 0, { effort, reach: options.reach, coverage });
    if (main.status === "ok" && main.witnesses?.includes(undefined)) return { status: "rejected" };
    const verdicts = await driver.checkRest(terms, main, effort);
    if (verdicts.some(({ status }) => status !== "ok")) return this.rejectionOf(terms, verdicts);
    const generalizer = this.generalizerOf(0);
    const odds = refutationByRuns(sketch, generalizer, terms, main);
    if (odds) return { status: "rejected", implicant: generalizer.implicantOf(odds.constraint, false) };
    const completion = { status: "solved", terms, least: false, verdicts, idle: idleIn(verdicts) } as const;
    const isVacuous = (await vacuityOfCompletion(sketch, terms, verdicts, this.poll)) !== undefined;
    return isVacuous || (await options.isRight?.(completion)) === false ? { status: "rejected" } : completion;
  }

  /** A short search for a violation of liveness. */
  async probe(terms: readonly Term[]): Promise<Rejection | undefined> {
    const [model] = this.sketch.models;
    if (model.temporalProperties.length === 0) return undefined;
    const options = { effort: 1, bound: { states: PROBE_STATES }, poll: this.poll };
    const verdict = await new EmbeddedVerifier(model).verify(this.sketch.candidate(terms, 0), options);
    this.work.addCheck(verdict);
    return verdict.status === "violated" ? this.rejectionOf(terms, [verdict]) : undefined;
  }

  /** The last verdict is no pass. */
  private rejectionOf(terms: readonly Term[], verdicts: readonly Verdict[]): Rejection {
    const instance = verdicts.length - 1;
    const verdict = verdicts[instance] as Exclude<Verdict, { status: "ok" }>;
    const generalizer = this.generalizerOf(instance);
    const condition = generalizer.sharing(verdict, this.sketch.candidate(terms, instance));
    const refutation = { terms, instance, verdict, constraint: not(condition) };
    const event =
      verdict.status === "undecided" ? postponed(terms, verdicts) : ({ kind: "refuted", refutation } as const);
    return {
      status: "rejected",
      implicant: generalizer.implicantOf(condition),
      event: { ...event, work: this.work.done },
    };
  }

  /** Adds verdicts on the neighbours that `known` lacks, up to the first failure on one that `isHeeded`, and gives that. */
  async checkNeighbours(
    { terms, verdicts: [main] }: Accepted,
    known: NeighbourVerdict[],
    isHeeded: (neighbour: Neighbour) => boolean = () => true,
    isWanted: (neighbour: Neighbour) => boolean = () => true,
  ): Promise<NeighbourVerdict | undefined> {
    for (const neighbour of this.neighbours.filter(isWanted)) {
      const earlier = known.find((it) => it.neighbour === neighbour);
      const result = earlier ?? (await this.checkNeighbour(terms, neighbour, main.distinctStates));
      if (result === undefined) this.neighbours = this.neighbours.filter((it) => it !== neighbour);
      else if (earlier === undefined) known.push(result);
      if (result?.constraint === undefined || !isHeeded(neighbour)) continue;
      this.neighbours = [neighbour, ...this.neighbours.filter((it) => it !== neighbour)];
      return result;
    }
    return undefined;
  }

  /** Nothing, if the neighbour fails whatever fills the holes. */
  private async checkNeighbour(
    terms: readonly Term[],
    neighbour: Neighbour,
    states: number,
  ): Promise<NeighbourVerdict | undefined> {
    try {
      const { instance, verifier } = this.instances.get(neighbour) ?? this.addInstance(neighbour);
      const candidate = this.extended.candidate(terms, instance);
      const bound = neighbourBound(states);
      const verdict = await verifier.verify(candidate, { effort: 1, bound, poll: this.poll });
      const { model } = verifier;
      this.work.addCheck(verdict);
      if (verdict.status === "ok" || verdict.status === "undecided") return { neighbour, model, verdict };
      const generalizer = this.generalizerOf(instance);
      const condition = generalizer.sharing(verdict, candidate);
      if (condition === ALWAYS) return undefined;
      return { neighbour, model, verdict, constraint: not(condition), implicant: generalizer.implicantOf(condition) };
    } catch (error) {
      if (
        error instanceof InputError ||
        (error instanceof LimitError && ["set-size", "recursion"].includes(error.limit))
      )
        return undefined;
      throw error;
    }
  }

  private addInstance(neighbour: Neighbour) {
    this.extended = this.extended.withModel(neighbour.config);
    const instance = this.extended.models.length - 1;
    const added = { instance, verifier: new EmbeddedVerifier(this.modelOf(instance)) };
    this.instances.set(neighbour, added);
    this.work.addModel();
    return added;
  }
}
