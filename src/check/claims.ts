/**
 * A verdict on every invariant and property of a model, and on deadlock: for each, the one that it gets when it is
 * checked alone. A search ends at a violation, so the next one goes without that claim, until one is complete.
 */
import { cached } from "../tla/cached.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { holdsOn } from "../tla/model/lasso.js";
import type { Model } from "../tla/model/model.js";
import { factsOf, has, IMPURE } from "../tla/semantics/facts.js";
import { connective, type Expr } from "../tla/semantics/ir.js";
import { EvaluationError } from "../tla/values/error.js";
import { EmbeddedVerifier } from "./embedded.js";
import { falseConjunct } from "./explicit/traces.js";
import { narrowed, type Question, questionsOf } from "./narrow.js";
import { soundSymmetry } from "./symmetry/choose.js";
import type { Candidate, Trace, Verdict, Verifier, VerifyOptions, Violation } from "./verifier.js";

/** Searches of fewer states than this, together, are cheap enough to repeat, and give each verdict as soon as it is met. */
const PATIENCE = 20_000;
/** Setting a search up for a claim counts as so many states, or many claims would be compiled again for each violation. */
const STATES_PER_CLAIM = 100;

export type Ruling = Question &
  (
    | { readonly status: "ok" }
    | { readonly status: "violated"; readonly violation: Violation; readonly trace: Trace }
    /** `cause` is the expression without a value, or the false Assert or assumption, that ends the search first. */
    | { readonly status: "unknown"; readonly cause?: Diagnostic }
  );

export interface Judgement {
  /** Of the model as it is. After an error, nothing more is checked. */
  readonly first: Verdict;
  /** In the order of `questionsOf`. */
  readonly rulings: readonly Ruling[];
  /** The searches that were complete, each with the claims that it has shown to hold. */
  readonly passes: readonly { readonly questions: readonly Question[]; readonly verdict: Verdict }[];
  /** For each predicate of `reach`: a witness, `false` if no state satisfies it, or nothing if that is not known. */
  readonly reached: readonly (Trace | false | undefined)[];
  /** Of the largest search. */
  readonly distinctStates: number;
}

export interface ClaimOptions extends Pick<VerifyOptions, "reach" | "poll"> {
  /** Makes the checker of a copy of the model with fewer claims. Default: the embedded one. */
  readonly verifierOf?: (model: Model) => Verifier | Promise<Verifier>;
  /** Gets what is known before each search but the first, for a caller that may be stopped by a limit. */
  readonly onPartial?: (sofar: Judgement) => void;
  /** After searches of this many states, invariants are looked out for together. */
  readonly patience?: number;
}

/** A limit is thrown, as by `verify`. */
export async function judgeClaims(
  verifier: Verifier,
  candidate: Candidate,
  options: ClaimOptions = {},
): Promise<Judgement> {
  const { reach, poll } = options;
  const first = await verifier.verify(candidate, { reach, poll });
  const judge = new Judge(verifier, candidate, options, first);
  const { evaluator } = verifier.model;
  const { print } = evaluator;
  // The later searches would only print the same again.
  evaluator.print = undefined;
  try {
    await judge.finish();
  } finally {
    evaluator.print = print;
  }
  return judge.judgement();
}

/** Models that have the verdicts between them: each violated claim alone, and those that hold together. */
export function evidenceOf({ first, rulings, passes }: Judgement, model: Model): { model: Model; verdict: Verdict }[] {
  const refuted = rulings.flatMap((ruling) => {
    if (ruling.status !== "violated") return [];
    const { status, violation, trace } = ruling;
    return { model: narrowed(model, [ruling]), verdict: { ...first, status, violation, trace } };
  });
  const later = passes.filter(({ verdict }) => verdict !== first);
  const upheld = later.map(({ questions, verdict }) => ({ model: narrowed(model, questions), verdict }));
  const isCovered = first.status === "violated" && refuted.some(({ verdict }) => verdict.trace === first.trace);
  return [...(isCovered ? [] : [{ model, verdict: first }]), ...refuted, ...upheld];
}

/** An invariant that a search does not stop at. A state that satisfies `broken` violates it. */
interface Watched {
  readonly question: Question;
  readonly broken: Expr;
}

const negationOf = cached((expr: Expr) => connective("not", [expr], expr.span));

class Judge {
  private readonly model: Model;
  private readonly questions: readonly Question[];
  /** The invariants that may be evaluated at any time, as they have no effect. */
  private readonly invariants = new Map<Question, Expr>();
  private readonly rulings = new Map<Question, Ruling>();
  private readonly passes: Judgement["passes"][number][] = [];
  private readonly reached: Judgement["reached"][number][];
  private largest = 0;
  private spent = 0;

  constructor(
    private readonly verifier: Verifier,
    private readonly candidate: Candidate,
    private readonly options: ClaimOptions,
    private readonly first: Verdict,
  ) {
    this.model = verifier.model;
    this.questions = questionsOf(this.model);
    const byName = new Map(this.model.invariants.map(({ name, expr }) => [name, expr] as const).reverse());
    for (const question of this.questions) {
      const expr = question.kind === "invariant" ? byName.get(question.name as string) : undefined;
      if (expr !== undefined && !has(factsOf(expr), IMPURE)) this.invariants.set(question, expr);
    }
    this.reached = (options.reach ?? []).map(() => undefined);
  }

  judgement(): Judgement {
    const rulings = this.questions.map((it): Ruling => this.rulings.get(it) ?? { ...it, status: "unknown" });
    const { first, passes, reached, largest } = this;
    return { first, rulings, passes: [...passes], reached: [...reached], distinctStates: largest };
  }

  async finish(): Promise<void> {
    const { first, questions } = this;
    this.record(first, questions, [], [...this.reached.keys()]);
    if (first.status === "error" || (first.status === "violated" && first.violation.kind === "assumption")) {
      for (const question of questions) this.giveUp(question, first);
    }
    await this.settle(questions);
  }

  private async settle(group: readonly Question[]): Promise<void> {
    let seeking = true;
    for (let open = this.openAmong(group); open.length > 0; open = this.openAmong(open)) {
      this.options.onPartial?.(this.judgement());
      const sought = seeking ? [...this.reached.keys()].filter((i) => this.reached[i] === undefined) : [];
      const verdict = await this.search(open, sought);
      if (this.openAmong(open).length < open.length) continue;
      // The search has failed, and any of the claims, a predicate to reach or the behaviours may be the cause.
      if (open.length > 1) {
        await this.settle(open.slice(0, open.length >> 1));
        await this.settle(open.slice(open.length >> 1));
      } else if (sought.length > 0) seeking = false;
      else this.giveUp(open[0], verdict);
    }
  }

  private openAmong(group: readonly Question[]): Question[] {
    return group.filter((question) => !this.rulings.has(question));
  }

  private async search(open: readonly Question[], sought: readonly number[]): Promise<Verdict> {
    const { verifierOf = (model) => new EmbeddedVerifier(model), reach = [], poll } = this.options;
    const watched = this.watchedAmong(open);
    const isWatched = new Set(watched.map(({ question }) => question));
    const stoppers = open.filter((question) => !isWatched.has(question));
    const verifier = await verifierOf(narrowed(this.model, stoppers));
    const predicates = [...watched.map(({ broken }) => broken), ...sought.map((i) => reach[i])];
    // What TLCSet stored belongs to the search before.
    this.model.evaluator.registers.clear();
    const verdict = await verifier.verify(this.candidate, { reach: predicates, poll });
    this.record(verdict, open, watched, sought);
    return verdict;
  }

  /**
   * The last claim is never watched, so that the search ends when all are violated. Nor is any under a CONSTRAINT,
   * as invariants are also checked on the states outside it, nor one that would cost the search its SYMMETRY.
   */
  private watchedAmong(open: readonly Question[]): Watched[] {
    const { model, candidate, options } = this;
    const isConstrained = model.constraints.length + model.actionConstraints.length > 0;
    if (!this.verifier.capabilities.earlyWitnesses || isConstrained || this.spent < (options.patience ?? PATIENCE))
      return [];
    const claimless = narrowed(model, []);
    return open.slice(0, -1).flatMap((question) => {
      const expr = this.invariants.get(question);
      if (expr === undefined) return [];
      if (model.symmetry && !soundSymmetry(claimless, candidate.fillings, [expr])) return [];
      return { question, broken: negationOf(expr) };
    });
  }

  private record(verdict: Verdict, asked: readonly Question[], watched: readonly Watched[], sought: readonly number[]) {
    const { witnesses = [], distinctStates } = verdict;
    const violation = verdict.status === "violated" ? verdict.violation : undefined;
    const isComplete = verdict.status === "ok" || violation?.kind === "postcondition";
    this.spent += distinctStates + STATES_PER_CLAIM * asked.length;
    this.largest = Math.max(this.largest, distinctStates);
    for (const [i, it] of watched.entries()) this.refuteIf(witnesses[i], it.question);
    // TLC looks for witnesses only after a pass.
    const unmet = isComplete && verdict.witnesses ? false : undefined;
    for (const [i, index] of sought.entries()) this.reached[index] = witnesses[watched.length + i] ?? unmet;
    if (isComplete) {
      const questions = this.openAmong(asked);
      for (const question of questions) this.rulings.set(question, { ...question, status: "ok" });
      this.passes.push({ questions, verdict });
    } else if (verdict.status === "violated") {
      const question = blamed(verdict.violation, asked);
      if (question === undefined) return;
      const { violation, trace } = verdict;
      this.rulings.set(question, { ...question, status: "violated", violation, trace });
      // No earlier state violates another invariant, so one that is false here too would get the same trace alone.
      if (violation.kind === "invariant" && this.verifier.capabilities.earlyWitnesses)
        for (const other of this.openAmong(asked)) this.refuteIf(trace, other);
    }
  }

  /** Rules against an invariant if it is false in the last state of a trace. */
  private refuteIf(trace: Trace | undefined, question: Question): void {
    const expr = this.invariants.get(question);
    if (trace === undefined || expr === undefined) return;
    const { evaluator } = this.model;
    const { state } = trace.steps[trace.steps.length - 1];
    try {
      if (holdsOn(expr, state, state, evaluator)) return;
    } catch (error) {
      // The failure is met again, and reported, by a search for this invariant.
      if (error instanceof EvaluationError) return;
      throw error;
    }
    const violation: Violation = { ...question, detail: falseConjunct(expr, evaluator) };
    this.rulings.set(question, { ...question, status: "violated", violation, trace });
  }

  private giveUp(question: Question, verdict: Verdict): void {
    const detail = verdict.status === "violated" ? verdict.violation.detail : undefined;
    const cause = verdict.status === "error" ? verdict.diagnostic : detail;
    this.rulings.set(question, { ...question, status: "unknown", cause });
  }
}

/** A PROPERTY `[]P` is violated as an invariant, and TLC does not always name a property. */
function blamed({ kind, name }: Violation, asked: readonly Question[]): Question | undefined {
  if (kind !== "invariant" && kind !== "property" && kind !== "deadlock") return undefined;
  const named = asked.filter((question) => name === undefined || question.name === name);
  const alike = named.filter((question) => question.kind === kind);
  return [alike, named].find((suspects) => suspects.length === 1)?.[0];
}
