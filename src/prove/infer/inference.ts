/** Strengthens the goals with lemmas until they are inductive on some finite instances. */

import type { Statement, System, Transition } from "../encode/system.js";
import { ON } from "../finite/circuit.js";
import type { Bits } from "../finite/instance.js";
import type { Samples } from "../finite/samples.js";
import { type Clause, formulaOf } from "../logic/clause.js";
import { FALSITY, type Term } from "../logic/terms.js";
import { symbolsIn } from "../logic/walk.js";
import { type BlockingLimits, blockingClause } from "./blocking.js";
import type { SampledInstance } from "./sampled.js";

/** Whatever a step of the proof may assume. A goal and a condition have their text, and a lemma has its clause. */
export interface Hypothesis {
  readonly kind: "goal" | "lemma" | "condition";
  readonly formula: Term;
  readonly text?: string;
  readonly clause?: Clause;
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
      const obstacle = this.discharge(obligations.find(isOpen(where)) as Obligation, where, claims);
      if (obstacle) return obstacle;
    }
  }

  private keyOf({ claim, transition }: Obligation): string {
    return `${claim?.formula.id} ${this.system.transitions.indexOf(transition)}`;
  }

  /** Finds its support, or learns from one counterexample. */
  private discharge(
    obligation: Obligation,
    where: SampledInstance,
    needed: readonly (Hypothesis | undefined)[],
  ): Obstacle | undefined {
    this.poll();
    const { claim, transition } = obligation;
    const solver = where.solverOf(transition);
    const wireOf = ({ formula }: Hypothesis) => where.instance.now.formula(formula);
    const broken = claim ? solver.step.next.formula(claim.formula) ^ 1 : ON;
    const ask = (assumed: readonly Hypothesis[]) =>
      solver.solve([broken, ...assumed.map(wireOf)], MAX_CONFLICTS, where.anySample());
    const rank = (it: Hypothesis) =>
      it === claim ? -1 : needed.includes(it) ? 0 : it.kind === "condition" ? 1000 : it.cost;
    let support = this.pool
      .filter(({ kind }) => kind === "condition" || !transition.isInitial)
      .sort((a, b) => rank(a) - rank(b));
    const answer = ask(support);
    if (answer.kind === "broken") return this.learn({ ...obligation, where, state: answer.before }, answer.after);
    // A query that is too hard here is left to Z3.
    support = answer.kind === "holds" ? support.filter((it) => answer.core.includes(wireOf(it))) : [];
    for (const spare of support.filter((it) => rank(it) > 0).reverse()) {
      const rest = support.filter((it) => it !== spare);
      const without = rest.length < support.length ? ask(rest) : undefined;
      if (without?.kind === "holds") support = rest.filter((it) => without.core.includes(wireOf(it)));
    }
    this.supports.get(where)?.set(this.keyOf(obligation), support);
    return undefined;
  }

  private learn(obstacle: Obstacle, after: Bits): Obstacle | undefined {
    const { claim, transition, where, state } = obstacle;
    if (++this.rounds > this.limits.rounds) return obstacle;
    const slice = new Set(
      [transition.guard, claim?.formula ?? FALSITY, transition.after(claim?.formula ?? FALSITY)].flatMap((it) => [
        ...symbolsIn(it),
      ]),
    );
    const tables = [where, ...this.instances.filter((it) => it !== where)].flatMap((it) => it.tables);
    const clause = transition.isInitial
      ? undefined
      : blockingClause(state, where.grounding, tables, slice, this.limits);
    if (process.env.DBG)
      process._rawDebug(
        process.uptime().toFixed(1),
        where.samples.count,
        transition.name,
        claim?.text ?? claim?.formula.id,
        "=>",
        clause && `${formulaOf(clause).id} ${clause.cost} ${(globalThis as any).show(clause)}`,
      );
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
    this.pool = this.pool.filter((it) => it.kind !== "lemma" || !refuted.includes(it));
    for (const supports of this.supports.values())
      for (const [key, support] of supports) if (!support.every((it) => this.pool.includes(it))) supports.delete(key);
    return refuted;
  }
}
