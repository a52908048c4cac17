/** What the ways of looking for an attack share. */

import { narrowed, questionsOf } from "../../check/narrow.js";
import { asWritten, type Verdict, type Verifier } from "../../check/verifier.js";
import { type Attacker, attackedSpec } from "../../faults/attacked-spec.js";
import { isAttacked } from "../../faults/marks.js";
import { reportedTrace } from "../../faults/steps.js";
import type { AttackAnswer, FaultLimit } from "../../results/attack.js";
import type { Failed } from "../../results/results.js";
import { type Diagnostic, LimitError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { AttackOptions } from "../options.js";
import type { Finding } from "../stages/confirm.js";
import type { JobContext } from "../stages/context.js";
import { writeFolder } from "../stages/outputs.js";
import { pollerOf, verificationOf, verifierFor } from "../stages/verifiers.js";

export interface Result {
  readonly answer: AttackAnswer | Failed;
  /** What TLC must agree with. */
  readonly findings: readonly (Finding & { readonly attack?: FaultLimit })[];
}

export class AttackRun {
  readonly written: string[] = [];

  constructor(
    readonly options: AttackOptions,
    public context: JobContext<AttackAnswer>,
  ) {}

  /** A postcondition is about the states that were counted, which an attacker is bound to change. */
  attacked(model: Model, attacker: Attacker): Model {
    const { modules, adapt } = attackedSpec([model], attacker);
    return buildModel(resolveSpec(modules, adapt(narrowed(model, questionsOf(model)).spec.config)));
  }

  /** Comes before the check, which may be one that only TLC on a larger machine can finish. */
  async stage(model: Model, folder: string): Promise<void> {
    this.written.push(
      ...(await this.context.guard(() => writeFolder(folder, [{ model, candidate: asWritten(model) }]))),
    );
  }

  async check(model: Model): Promise<Result> {
    const verifier = await verifierFor(model, this.options, this.context);
    const candidate = asWritten(model);
    const verdict = await verifier.verify(candidate, { poll: pollerOf(verifier, this.context) });
    const findings = [{ model, candidate, checker: verifier.name, verdict }];
    return { answer: this.answerOf(verdict, verifier), findings };
  }

  answerOf(verdict: Verdict, verifier: Verifier): AttackAnswer | Failed {
    const { model } = verifier;
    if (verdict.status === "undecided") throw new LimitError("states", "The checker gave up before it had a verdict.");
    const trace = verdict.status === "ok" ? undefined : reportedTrace(verdict.trace, model);
    if (verdict.status === "error")
      return { status: "error", cause: "input", diagnostics: [verdict.diagnostic], trace };
    const { root } = model.spec.modules;
    // An attacker need not use each of its actions.
    const isOurs = ({ code, file }: Diagnostic) =>
      code === "action-never-taken" && isAttacked(root) && file === root.span.source.file;
    const evidence = {
      distinctStates: verdict.distinctStates,
      warnings: verdict.warnings.filter((warning) => !isOurs(warning)),
      verifiedBy: [verificationOf(verifier, verdict)],
      written: [],
      stats: this.context.usage(),
    };
    return verdict.status === "ok"
      ? { status: "ok", ...evidence }
      : { status: "violated", violation: verdict.violation, trace, ...evidence };
  }
}
