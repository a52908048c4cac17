/** Has Z3 confirm, for all instances, that some lemmas are inductive. With the encoder and the axioms, this is all that a proof trusts. */

import type { System } from "../encode/system.js";
import type { Hypothesis, Obligation } from "../infer/inference.js";
import { FALSITY, not, type Term } from "../logic/terms.js";
import type { Breadth } from "./instantiation.js";
import { Instantiator } from "./instantiation.js";
import { Lifter } from "./lifting.js";
import { type Assertion, scriptOf } from "./smtlib.js";
import type { Z3 } from "./z3.js";

export interface Discharged extends Obligation {
  readonly hypotheses: readonly Hypothesis[];
  /** Which of them Z3 says it used. That is only a hint: a query with fewer must be refuted itself. */
  readonly core?: readonly boolean[];
  /** The query as it is meant. There is none if the transition does not touch the claim. */
  readonly query?: string;
  /** The weaker one that Z3 was given, if it was not that. */
  readonly instantiated?: string;
}

/** The instantiations to try, the smallest first. The query as it is comes last. */
const BREADTHS: readonly Breadth[] = [
  { rounds: 1, sparing: ["int", "subsets"], groundsNumbers: true },
  { rounds: 1, sparing: ["int", "subsets"] },
  { rounds: 1, sparing: ["int"] },
  { rounds: 1, sparing: ["int", "subsets"], groundsNumbers: true, keepsPairs: true },
  { rounds: 1, sparing: [] },
  { rounds: 1, sparing: ["int"], bringsSets: true },
  { rounds: 2, sparing: ["int", "subsets"], bringsSets: true },
];

/** For each form of a query, and then for the three fullest that are still open. In Z3's own measure of work, so that a verdict does not depend on the machine. */
const LIMITS = { first: 600_000, second: 4_000_000 };

export class Prover {
  private readonly known = new Map<string, Discharged | undefined>();

  constructor(
    private readonly system: System,
    private readonly z3: Z3,
    private readonly poll: () => void,
  ) {}

  /** Its `hypotheses` are among those offered. */
  discharge(obligation: Obligation, offered: readonly Hypothesis[]): Discharged | undefined {
    const { claim, transition } = obligation;
    const hypotheses = offered.filter(({ kind }) => kind === "condition" || !transition.isInitial);
    const goal = claim ? transition.after(claim.formula) : FALSITY;
    if (claim && goal === claim.formula && !transition.isInitial) return { ...obligation, hypotheses: [claim] };
    const key = [transition.guard, goal, ...hypotheses.map(({ formula }) => formula)].map(({ id }) => id).join();
    if (!this.known.has(key)) this.known.set(key, this.refute(obligation, goal, hypotheses));
    const result = this.known.get(key);
    return result && { ...result, claim, transition, hypotheses };
  }

  /** With no more hypotheses than Z3 says it used, if those do. */
  narrowed(step: Discharged): Discharged {
    const fewer = step.hypotheses.filter((_, i) => step.core?.[i] ?? true);
    return (fewer.length < step.hypotheses.length && this.discharge(step, fewer)) || step;
  }

  private refute(obligation: Obligation, goal: Term, hypotheses: readonly Hypothesis[]): Discharged | undefined {
    const { system } = this;
    const { claim, transition } = obligation;
    const lifter = new Lifter(system.vocabulary);
    const stated: Assertion[] = [
      ...hypotheses.map(({ text = "", formula }) => ({ comment: text, formula })),
      {
        comment: claim ? `The guard of ${transition.name}` : `${transition.name} has no value`,
        formula: transition.guard,
      },
      { comment: claim ? `Afterwards, this is false: ${claim.text}` : "Nothing more is assumed", formula: not(goal) },
    ].map((it) => ({ ...it, formula: lifter.lifted(it.formula) }));
    const premises = system.premises.map(({ text, formula }) => ({ comment: text, formula: lifter.lifted(formula) }));
    const axioms = [...system.vocabulary.axioms(), ...lifter.axioms].map((formula) => ({
      comment: "An axiom",
      formula,
    }));
    const all = [...stated, ...premises, ...axioms];
    const [own, background] = [stated, [...premises, ...axioms]].map((some) => some.map(({ formula }) => formula));
    const query = scriptOf(all);
    const run = (script: string, limit: number) => {
      this.poll();
      const [reply, ...rest] = this.z3(
        `(set-option :produce-unsat-cores true)(set-option :rlimit ${limit})\n${script}(get-unsat-core)`,
      ).split("\n");
      const core = rest.join(" ").match(/\w+/g);
      const step = {
        ...obligation,
        hypotheses,
        core: hypotheses.map((_, i) => core?.includes(`a${i}`) ?? true),
        query,
        ...(script !== query && { instantiated: script }),
      };
      return { reply, step: reply === "unsat" ? step : undefined };
    };
    const replies = new Map<string, string>();
    for (const breadth of [...BREADTHS, undefined]) {
      const instantiator = breadth && new Instantiator(system.vocabulary, breadth);
      const formulas = instantiator?.weakened(own, background) ?? [];
      const script = instantiator?.hasWeakened
        ? scriptOf(all.map(({ comment }, i) => ({ comment, formula: formulas[i] })))
        : query;
      if (replies.has(script)) continue;
      const { reply, step } = run(script, LIMITS.first);
      if (step || (reply === "sat" && script === query)) return step;
      replies.set(script, reply);
    }
    const open = [...replies].flatMap(([script, reply]) => (reply === "unknown" ? script : []));
    for (const script of open.sort((a, b) => b.length - a.length).slice(0, 3)) {
      const { step } = run(script, LIMITS.second);
      if (step) return step;
    }
    return undefined;
  }
}
