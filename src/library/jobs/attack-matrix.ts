/** For each claim and each kind of fault, the least limit that breaks it. */
import { join } from "node:path";
import { type Judgement, judgeClaims } from "../../check/claims.js";
import { narrowed, type Question, questionsOf } from "../../check/narrow.js";
import { asWritten, type Verifier } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import type { FaultKind } from "../../faults/kinds.js";
import type { AttackAnswer, MatrixCell, OpenCell } from "../../report/attack-results.js";
import { itfTrace } from "../../report/itf.js";
import type { Failed, Verification } from "../../report/results.js";
import { diagnostic } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { AttackRun, Result } from "./attack-run.js";
import type { Finding } from "./confirm.js";
import { pollerOf, verificationOf, verifierFor } from "./verifiers.js";

/** Each limit is tried on the claims that the smaller ones left standing. */
export async function attackMatrix(model: Model, attacker: Attacker, run: AttackRun): Promise<Result> {
  const matrix = new Matrix(run);
  for (const fault of attacker.faults) {
    let standing = questionsOf(model);
    for (let limit = 1; limit <= attacker.limit && standing.length > 0; limit++) {
      const attacked = run.attacked(narrowed(model, standing), { ...attacker, faults: [fault], limit });
      standing = await matrix.judge(attacked, fault, limit);
    }
    matrix.cells.push(...standing.map((question) => ({ ...question, fault })));
  }
  return matrix.result(questionsOf(model));
}

/**
 * For speed: looks for a lasso long before all states are known, as in synthesis. Each broken property would otherwise
 * cost a whole search. Any other violation is found again the plain way, which gives a shortest trace.
 */
function hunting(verifier: Verifier): Verifier {
  const { name, model } = verifier;
  if (name !== "embedded" || model.temporalProperties.length === 0) return verifier;
  const verify: Verifier["verify"] = async (candidate, options) => {
    if (options.reach?.length) return verifier.verify(candidate, options);
    const verdict = await verifier.verify(candidate, { ...options, effort: Number.POSITIVE_INFINITY });
    return verdict.status === "ok" || verdict.trace.loop ? verdict : verifier.verify(candidate, options);
  };
  return { name, model, verify };
}

class Matrix {
  readonly cells: MatrixCell[] = [];
  private readonly undecided: OpenCell[] = [];
  private readonly findings: Finding[] = [];
  private readonly verifiedBy: Verification[] = [];
  /** Of each attacked spec: the first verdict, and those of the searches that were complete. */
  private readonly answers: (AttackAnswer | Failed)[] = [];

  constructor(private readonly run: AttackRun) {}

  /** Returns the claims that hold. */
  async judge(model: Model, fault: FaultKind, limit: number): Promise<Question[]> {
    const { options, context } = this.run;
    if (options.out !== undefined) await this.run.stage(model, join(options.out, `${fault}-${limit}`));
    const verifierOf = async (fewer: Model) => hunting(await verifierFor(fewer, options, context));
    const verifier = await verifierOf(model);
    const judgement = await judgeClaims(verifier, asWritten(model), { verifierOf, poll: pollerOf(verifier, context) });
    this.keepEvidence(judgement, verifier);
    return judgement.rulings.flatMap((ruling) => {
      const { kind, name } = ruling;
      const question = { kind, ...(name !== undefined && { name }) };
      if (ruling.status === "ok") return question;
      if (ruling.status === "unknown") this.undecided.push({ ...question, fault, limit, cause: ruling.cause });
      else this.cells.push({ ...question, fault, limit, trace: itfTrace(ruling.trace, model) });
      return [];
    });
  }

  private keepEvidence({ first, rulings, passes, distinctStates }: Judgement, verifier: Verifier): void {
    const { model, name: checker } = verifier;
    const candidate = asWritten(model);
    for (const ruling of rulings) {
      if (ruling.status !== "violated") continue;
      const verdict = { ...first, status: ruling.status, violation: ruling.violation, trace: ruling.trace };
      this.findings.push({ model: narrowed(model, [ruling]), candidate, checker, verdict });
    }
    for (const { questions, verdict } of passes)
      this.findings.push({ model: narrowed(model, questions), candidate, checker, verdict });
    const verdicts = new Set([first, ...passes.map(({ verdict }) => verdict)]);
    this.answers.push(...[...verdicts].map((verdict) => this.run.answerOf(verdict, verifier)));
    this.verifiedBy.push(verificationOf(verifier, { ...first, distinctStates }));
  }

  /** Its status is that of the first attack. Without one, a cell that has no verdict makes it an error. */
  result(questions: readonly Question[]): Result {
    const { answers, findings, verifiedBy, undecided } = this;
    const main = ["violated", "error", "ok"].flatMap((status) => answers.filter((it) => it.status === status))[0];
    if (main.status === "error") return { answer: main, findings };
    const row = (cell: MatrixCell) => questions.findIndex(({ kind, name }) => kind === cell.kind && name === cell.name);
    const causes = undecided.map(
      ({ fault, limit, cause }) =>
        cause ?? diagnostic("no-verdict", `Some claims have no verdict under ${fault} with limit ${limit}.`),
    );
    const answer = {
      ...main,
      matrix: this.cells.toSorted((a, b) => row(a) - row(b)),
      ...(undecided.length > 0 && { undecided }),
      distinctStates: Math.max(...verifiedBy.map(({ distinctStates }) => distinctStates)),
      verifiedBy,
      warnings: [...answers.flatMap((it) => (it.status === "error" ? [] : it.warnings)), ...causes],
    };
    return { answer, findings };
  }
}
