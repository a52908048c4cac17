/** Turns lemmas that are inductive on finite instances into a proof, if Z3 agrees. */

import { cached } from "../tla/cached.js";
import type { System, Transition } from "./encode/system.js";
import { type Hypothesis, type Inference, type Obligation, obligationsOf } from "./infer/inference.js";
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
  /** `conditions` are all that may be used, the strongest first. */
  constructor(
    private readonly system: System,
    private readonly prover: Prover,
    private readonly printer: FormulaPrinter,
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

  /** With what it rested on in the finite instances; else with all lemmas, and the conditions that it cannot do without. */
  private discharged(
    obligation: Obligation,
    support: readonly Stated[],
    all: readonly Stated[],
  ): Discharged | undefined {
    const { prover, conditions } = this;
    const direct = prover.discharge(obligation, support);
    if (direct) return direct;
    const lemmas = [...new Set([...support, ...all])];
    const attempt = (offered: readonly Stated[]) => {
      const step = prover.discharge(obligation, offered);
      return step && prover.narrowed(step);
    };
    let spare = conditions.filter((it) => !lemmas.includes(it));
    let step = attempt([...lemmas, ...spare]);
    for (const condition of spare) {
      const others = spare.filter((it) => it !== condition);
      const without = step?.hypotheses.includes(condition) ? attempt([...lemmas, ...others]) : step;
      if (without) [step, spare] = [without, others];
    }
    return step;
  }
}
