/** Turns lemmas that are inductive on finite instances into a proof, if Z3 agrees. */

import { cached } from "../tla/cached.js";
import type { System, Transition } from "./encode/system.js";
import type { Instance } from "./finite/instance.js";
import { type Hypothesis, type Inference, type Obligation, obligationsOf } from "./infer/inference.js";
import type { Clause } from "./logic/clause.js";
import { formulaOf } from "./logic/clause.js";
import { BOOL } from "./logic/sorts.js";
import { and, applied, conjunctsIn, less, not, numeral, TRUTH } from "./logic/terms.js";
import type { Discharged, Prover } from "./smt/confirm.js";
import type { FormulaPrinter } from "./text/formulas.js";

export interface Proof {
  readonly system: System;
  /** The goals, and the lemmas and conditions that they rest on. */
  readonly hypotheses: readonly Hypothesis[];
  /** Each obligation of each goal and lemma, and each way in which an expression might have no value. */
  readonly steps: readonly Discharged[];
}

/** A lemma as it is read back from its text, and the ways in which that text might have no value. */
interface Stated extends Hypothesis {
  readonly failures?: readonly Transition[];
}

export class ProofBuilder {
  private bounds?: Stated[];

  /** `conditions` are all that may be used, the strongest first. */
  constructor(
    private readonly system: System,
    private readonly prover: Prover,
    private readonly printer: FormulaPrinter,
    private readonly instance: Instance,
    private readonly conditions: readonly Hypothesis[],
  ) {}

  private readonly stated = cached((found: Hypothesis): Stated => {
    if (found.clause === undefined) return found;
    const text = this.printer.clause(found.clause);
    return { ...found, text, ...this.system.predicate(text) };
  });

  /** The proof, or the first obligation that Z3 does not confirm. */
  confirm(inference: Inference): Proof | Obligation {
    const { system } = this;
    const found = inference.needed;
    const all = found.map(this.stated);
    const used = new Set<Stated | undefined>([...inference.goals, undefined]);
    const steps: Discharged[] = [];
    for (const claim of used) {
      if (claim?.kind === "condition") continue;
      const undefinedness = (claim?.failures ?? []).map((transition) => ({ transition }));
      for (const obligation of [...obligationsOf(system, claim), ...undefinedness]) {
        const original = claim && found[all.indexOf(claim)];
        const support =
          "claim" in obligation && (original || !claim)
            ? inference.supportOf({ ...obligation, claim: original }).map(this.stated)
            : [];
        const step = this.discharged(obligation, [...new Set([...(claim ? [claim] : []), ...support])], all);
        if (step === undefined) return obligation;
        steps.push(step);
        for (const it of step.hypotheses) used.add(it);
      }
    }
    return { system, hypotheses: [...used].filter((it) => it !== undefined), steps };
  }

  /** With what it rested on in the finite instances; else with all lemmas and the bounds; else with the conditions too. */
  private discharged(
    obligation: Obligation,
    support: readonly Stated[],
    all: readonly Stated[],
  ): Discharged | undefined {
    const { prover, conditions } = this;
    const direct = prover.discharge(obligation, support);
    if (direct) return direct;
    const lemmas = [...new Set([...support, ...all, ...this.lowerBounds()])];
    let step = prover.discharge(obligation, [...new Set([...lemmas, ...conditions])]);
    for (const condition of conditions) {
      if (all.includes(condition) || !step?.hypotheses.includes(condition)) continue;
      const others = [...new Set([...lemmas, ...step.hypotheses, ...conditions.slice(conditions.indexOf(condition))])];
      step =
        prover.discharge(
          obligation,
          others.filter((it) => it !== condition),
        ) ?? step;
    }
    return step;
  }

  /** A finite instance has no numbers below its least, so it never asks for such lemmas. These are the ones that are inductive together. */
  private lowerBounds(): Stated[] {
    if (this.bounds) return this.bounds;
    const { system, instance, prover } = this;
    const clauses = system.symbols.flatMap((symbol): Clause[] => {
      const [term, presence] = [applied(symbol, symbol.params), system.presenceOf(symbol)];
      const numbers = (symbol.role !== "state" ? [] : symbol.result === BOOL ? symbol.params : [term]).filter(
        ({ sort }) => sort.kind === "int",
      );
      const premises = conjunctsIn(and(presence, symbol.result === BOOL ? term : TRUTH));
      return numbers.map((it) => ({ premises, conclusions: [not(less(it, numeral(instance.domainOf(it.sort)[0])))] }));
    });
    const isInductive = (claim: Stated, among: readonly Stated[]) =>
      obligationsOf(system, claim).every((it) => prover.discharge(it, [...among, ...this.conditions]));
    let bounds = clauses
      .filter((it) => this.printer.isPrintable(formulaOf(it)))
      .map((clause) => this.stated({ kind: "lemma", formula: formulaOf(clause), clause, cost: 0 }));
    for (let count = -1; count !== bounds.length; ) {
      count = bounds.length;
      bounds = bounds.filter((it, _, among) => isInductive(it, among));
    }
    this.bounds = bounds;
    return bounds;
  }
}
