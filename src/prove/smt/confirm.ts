/** Has Z3 confirm, for all instances, that some lemmas are inductive. With the encoder and the axioms, this is all that a proof trusts. */

import { createRequire } from "node:module";
import type { System } from "../encode/system.js";
import type { Hypothesis, Obligation } from "../infer/inference.js";
import { FALSITY, not, type Term } from "../logic/terms.js";
import { instantiated } from "./instantiation.js";
import { Lifter } from "./lifting.js";
import { type Assertion, scriptOf } from "./smtlib.js";
import type { Z3 } from "./z3.js";

export interface Discharged extends Obligation {
  readonly hypotheses: readonly Hypothesis[];
  /** The query as it is meant. There is none if the transition does not touch the claim. */
  readonly query?: string;
  /** The weaker one that Z3 was given, if it was not that. */
  readonly instantiated?: string;
}

/** The ways to put a query, in order. `limit` is in Z3's own measure of work, so a verdict does not depend on the machine. */
const ATTEMPTS = [
  { rounds: 0, limit: 300_000 },
  { rounds: 1, limit: 4_000_000 },
  { rounds: 2, limit: 4_000_000 },
  { rounds: 0, limit: 4_000_000 },
];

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
    return (
      result && {
        ...result,
        ...obligation,
        hypotheses: result.hypotheses.map(
          (it) => hypotheses.find(({ formula }) => formula === it.formula) as Hypothesis,
        ),
      }
    );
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
    const query = scriptOf([...stated, ...premises, ...axioms]);
    for (const { rounds, limit } of ATTEMPTS) {
      this.poll();
      const script = rounds === 0 ? query : scriptOf(weakened(stated, [...premises, ...axioms], rounds));
      const t0 = Date.now();
      const [reply, ...rest] = this.z3(
        `(set-option :produce-unsat-cores true)(set-option :rlimit ${limit})\n${script}(get-unsat-core)`,
      ).split("\n");
      if (process.env.DBG && (reply !== "unsat" || Date.now() - t0 > 200)) {
        process._rawDebug(
          "z3",
          transition.name,
          claim?.text?.slice(0, 60),
          hypotheses.length,
          rounds,
          script.length,
          reply,
          Date.now() - t0,
        );
        createRequire(import.meta.url)("fs").writeFileSync(`/tmp/q${rounds}.smt2`, script);
      }
      if (reply === "sat" && rounds === 0) return undefined;
      if (reply !== "unsat") continue;
      // The core is only a hint: a query with fewer hypotheses must be refuted itself.
      const core = rest.join(" ").match(/\w+/g);
      const fewer = hypotheses.filter((it, i) => it === claim || it.kind === "goal" || core?.includes(`a${i}`));
      const shorter = fewer.length < hypotheses.length ? this.discharge(obligation, fewer) : undefined;
      return shorter ?? { ...obligation, hypotheses, query, ...(rounds > 0 && { instantiated: script }) };
    }
    return undefined;
  }
}

function weakened(stated: readonly Assertion[], background: readonly Assertion[], rounds: number): Assertion[] {
  const { formulas, axioms } = instantiated(
    stated.map(({ formula }) => formula),
    background.map(({ formula }) => formula),
    rounds,
  );
  return [...stated, ...background].map(({ comment }, i) => ({ comment, formula: [...formulas, ...axioms][i] }));
}
