/** Strengthens the goals with lemmas until they are inductive on some finite instances. */

import type { Statement, System, Transition } from "../encode/system.js";
import { ON } from "../finite/circuit.js";
import type { Bits } from "../finite/instance.js";
import type { Samples } from "../finite/samples.js";
import { type Clause, formulaOf } from "../logic/clause.js";
import { FALSITY, type Term } from "../logic/terms.js";
import { symbolsIn } from "../logic/walk.js";
import type { Atom } from "./atoms.js";
import { type BlockingLimits, blockingClause } from "./blocking.js";
import type { SampledInstance } from "./sampled.js";

/** Whatever a step of the proof may assume. A goal and a condition have their text, and a lemma has its clause. */
export interface Hypothesis {
  readonly kind: "goal" | "lemma" | "condition";
  readonly formula: Term;
  readonly text?: string;
  readonly clause?: Clause & { readonly atoms?: readonly Atom[] };
  readonly cost: number;
}

/** That a transition keeps a claim true, or without one, that a failure cannot happen. */
export interface Obligation {
  readonly claim?: Hypothesis;
  readonly transition: Transition;
}

/** A state from which the obligation fails. */
export interface Obstacle extends Obligation {
  readonly where: SampledInstance;
  readonly state: Bits;
}

export interface InferenceLimits extends BlockingLimits {
  /** Counterexamples to induction. */
  readonly rounds: number;
}

const MAX_CONFLICTS = 20_000;

export function obligationsOf({ transitions }: System, claim?: Hypothesis): Obligation[] {
  return transitions
    .filter(({ kind }) => kind === (claim ? "step" : "failure"))
    .map((transition) => ({ claim, transition }));
}

export function hypothesis(kind: "goal" | "condition", { text, formula }: Statement): Hypothesis {
  return { kind, formula, text, cost: 0 };
}

export class Inference {
  private pool: Hypothesis[];
  /** For each instance that was asked for, what each obligation rests on there. */
  private readonly supports = new Map<SampledInstance, Map<string, readonly Hypothesis[]>>();
  /** Every lemma is true in the samples of all of them. */
  private readonly instances: SampledInstance[] = [];
  /** By atom: how many lemmas that had it were refuted. */
  private readonly setbacks = new Map<Atom, number>();
  private rounds = 0;

  constructor(
    private readonly system: System,
    readonly goals: readonly Hypothesis[],
    conditions: readonly Hypothesis[],
    private readonly limits: InferenceLimits,
    private readonly poll: () => void,
  ) {
    this.pool = [...goals, ...conditions];
  }

  /** The goals, and all that they rest on. */
  get needed(): Hypothesis[] {
    const needed = new Set([undefined, ...this.goals]);
    for (const claim of needed)
      if (claim?.kind !== "condition")
        for (const it of obligationsOf(this.system, claim).flatMap((own) => this.supportOf(own))) needed.add(it);
    return [...needed].filter((it) => it !== undefined);
  }

  supportOf(obligation: Obligation): Hypothesis[] {
    const key = this.keyOf(obligation);
    return [...new Set([...this.supports.values()].flatMap((it) => it.get(key) ?? []))];
  }

  /** One more instance to be true in. */
  add(instance: SampledInstance): void {
    this.instances.push(instance);
    this.dropRefuted(instance.samples);
  }

  /** Goes on until the needed lemmas are inductive on these instances too. */
  strengthen(wanted: readonly SampledInstance[]): Obstacle | undefined {
    for (const it of wanted) if (!this.supports.has(it)) this.supports.set(it, new Map());
    for (;;) {
      const claims = [...this.needed.filter(({ kind }) => kind !== "condition"), undefined];
      const obligations = claims.flatMap((it) => obligationsOf(this.system, it));
      const isOpen = (where: SampledInstance) => (it: Obligation) => !this.supports.get(where)?.has(this.keyOf(it));
      const where = [...this.supports.keys()].find((it) => obligations.some(isOpen(it)));
      if (where === undefined) return undefined;
      const obstacle = this.discharge(obligations.find(isOpen(where)) as Obligation, where);
      if (obstacle) return obstacle;
    }
  }

  /** Drops each lemma, the dearest first, that the others can do without. */
  minimise(): void {
    for (const spare of this.needed.filter(({ kind }) => kind === "lemma").sort((a, b) => b.cost - a.cost)) {
      const { needed } = this;
      this.dispense(
        spare,
        this.pool.filter((it) => it.kind === "condition" || needed.includes(it)),
      );
    }
  }

  /** Has all that rests on a lemma rest on some of the `others`, if it can. */
  private dispense(spare: Hypothesis, others: readonly Hypothesis[]): boolean {
    const needed = this.needed.filter((it) => it !== spare);
    const obligations = [undefined, ...needed.filter(({ kind }) => kind !== "condition")].flatMap((it) =>
      obligationsOf(this.system, it),
    );
    const rest = others.filter((it) => it !== spare);
    const changes: (() => void)[] = [];
    const isSpare = [...this.supports].every(([where, supports]) =>
      obligations.every((it) => {
        if (!supports.get(this.keyOf(it))?.includes(spare)) return true;
        const answer = this.supportAmong(it, where, rest, needed);
        if (answer.kind === "holds") changes.push(() => supports.set(this.keyOf(it), answer.support));
        return answer.kind === "holds";
      }),
    );
    if (isSpare) for (const change of changes) change();
    return isSpare;
  }

  private keyOf({ claim, transition }: Obligation): string {
    return `${claim?.formula.id} ${this.system.transitions.indexOf(transition)}`;
  }

  private ask({ claim, transition }: Obligation, where: SampledInstance, assumed: readonly Hypothesis[]) {
    this.poll();
    const solver = where.solverOf(transition);
    const wires = assumed.map(({ formula }) => where.instance.now.formula(formula));
    const broken = claim ? solver.step.next.formula(claim.formula) ^ 1 : ON;
    const answer = solver.solve([broken, ...wires], MAX_CONFLICTS, where.anySample());
    return answer.kind === "holds"
      ? { kind: answer.kind, support: assumed.filter((_, i) => answer.core.includes(wires[i])) }
      : answer;
  }

  /** A support with as few lemmas beside the `needed` as it can have, or a counterexample. */
  private supportAmong(
    obligation: Obligation,
    where: SampledInstance,
    offered: readonly Hypothesis[],
    needed: readonly Hypothesis[],
  ) {
    const { claim, transition } = obligation;
    const rank = (it: Hypothesis) =>
      it === claim ? -1 : it.kind === "condition" ? 1000 : needed.includes(it) ? 0 : it.cost;
    const assumed = offered
      .filter(({ kind }) => kind === "condition" || !transition.isInitial)
      .sort((a, b) => rank(a) - rank(b));
    const answer = this.ask(obligation, where, assumed);
    if (answer.kind !== "holds") return answer;
    let { support } = answer;
    for (const spare of support.filter((it) => rank(it) > 0).reverse()) {
      const rest = assumed.filter((it) => it !== spare && (rank(it) <= 0 || support.includes(it)));
      const without = support.includes(spare) ? this.ask(obligation, where, rest) : undefined;
      if (without?.kind === "holds") support = without.support;
    }
    return { ...answer, support };
  }

  /** Finds its support, or learns from one counterexample. */
  private discharge(obligation: Obligation, where: SampledInstance): Obstacle | undefined {
    const { claim } = obligation;
    const answer = this.supportAmong(obligation, where, this.pool, this.needed);
    if (answer.kind !== "broken") {
      // A query that is too hard here is left to Z3.
      this.supports.get(where)?.set(this.keyOf(obligation), answer.kind === "holds" ? answer.support : []);
      return undefined;
    }
    // A lemma that was learned early may have been overtaken by better ones, and then is not worth a search.
    if (claim?.kind === "lemma" && this.dispense(claim, this.pool)) {
      this.drop([claim]);
      return undefined;
    }
    return this.learn({ ...obligation, where, state: answer.before }, answer.after);
  }

  private learn(obstacle: Obstacle, after: Bits): Obstacle | undefined {
    const { claim, transition, where, state } = obstacle;
    if (++this.rounds > this.limits.rounds) return obstacle;
    const slice = new Set(
      [transition.guard, claim?.formula ?? FALSITY, transition.after(claim?.formula ?? FALSITY)].flatMap((it) => [
        ...symbolsIn(it),
      ]),
    );
    // An atom costs more if it reads what the step has nothing to do with, and once lemmas with it have come to nothing.
    const priceOf = (atom: Atom) => {
      const isAside = [...symbolsIn(atom.formula)].some((it) => it.role === "state" && !slice.has(it));
      return 2 * (atom.weight + +isAside) + (atom.isProjection ? 2 * (this.setbacks.get(atom) ?? 0) : 0);
    };
    const tables = [where, ...this.instances.filter((it) => it !== where)].flatMap((it) => it.tables);
    const clause = transition.isInitial
      ? undefined
      : blockingClause(state, where.grounding, tables, priceOf, this.limits);
    if (clause) {
      this.pool.push({ kind: "lemma", formula: formulaOf(clause), clause, cost: clause.cost });
      return undefined;
    }
    if (claim?.kind !== "lemma") return obstacle;
    // Every invariant that can be written holds in this state, so an inductive one holds after it too.
    const refuted = this.dropRefuted(where.assume(transition.isInitial ? [after] : [state, after]));
    return refuted.some(({ kind }) => kind === "goal") ? obstacle : undefined;
  }

  private dropRefuted(samples: Samples): Hypothesis[] {
    const counterexamples = samples.counterexamples(
      this.pool.map(({ formula }) => samples.instance.now.formula(formula)),
    );
    const refuted = this.pool.filter((_, i) => counterexamples[i]);
    for (const { clause } of refuted)
      for (const atom of new Set(clause?.atoms)) this.setbacks.set(atom, 1 + (this.setbacks.get(atom) ?? 0));
    this.drop(refuted.filter(({ kind }) => kind === "lemma"));
    return refuted;
  }

  private drop(lemmas: readonly Hypothesis[]): void {
    this.pool = this.pool.filter((it) => !lemmas.includes(it));
    for (const supports of this.supports.values())
      for (const [key, support] of supports) if (support.some((it) => lemmas.includes(it))) supports.delete(key);
  }
}
