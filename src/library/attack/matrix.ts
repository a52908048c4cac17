/** For each claim and each kind of fault, the least limit that breaks it. */

import { join } from "node:path";
import { evidenceOf, type Judgement, judgeClaims } from "../../check/claims.js";
import { narrowed, type Question, questionsOf } from "../../check/narrow.js";
import { asWritten, type Verifier } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import { reportedTrace } from "../../faults/steps.js";
import type { AttackAnswer, FaultKind, FaultLimit, MatrixCell, OpenCell } from "../../results/attack.js";
import type { Failed } from "../../results/results.js";
import { diagnostic } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { pollerOf, verificationOf, verifierFor } from "../stages/verifiers.js";
import type { AttackRun, Result } from "./run.js";
import { hunting, passWithForesight } from "./shortcuts.js";

/** Replay has the most states, so a time limit costs the fewest cells if it comes last. */
const ORDER: readonly FaultKind[] = ["drop", "reorder", "replay"];

/** Gets the cells so far, and the faults that the answer speaks of. */
type OnPartial = (answer: AttackAnswer, faults: readonly FaultKind[]) => void;

export async function attackMatrix(
  model: Model,
  attacker: Attacker,
  run: AttackRun,
  onPartial: OnPartial,
): Promise<Result> {
  const matrix = new Matrix(model, attacker, run, onPartial);
  for (const fault of ORDER.filter((it) => attacker.faults.includes(it))) await matrix.fill(fault);
  return matrix.result();
}

/** What one attacker has shown. */
interface Round extends Pick<Result, "findings"> {
  readonly broken: readonly MatrixCell[];
  readonly undecided: readonly OpenCell[];
  readonly standing: readonly Question[];
  readonly verification: AttackAnswer["verifiedBy"][number];
  /** The first verdict, and those of the searches that were complete. */
  readonly answers: readonly (AttackAnswer | Failed)[];
}

class Matrix {
  private readonly questions: readonly Question[];
  private readonly rounds: Round[] = [];
  /** By finished fault: the claims that no limit breaks. */
  private readonly survivors = new Map<FaultKind, readonly Question[]>();

  constructor(
    private readonly model: Model,
    private readonly attacker: Attacker,
    private readonly run: AttackRun,
    private readonly onPartial: OnPartial,
  ) {
    this.questions = questionsOf(model);
  }

  /** Every limit is tried in turn, as a reorder of fewer messages can break what one of more does not. */
  async fill(fault: FaultKind): Promise<void> {
    let standing = this.questions;
    for (let limit = 1; limit <= this.attacker.limit && standing.length > 0; limit++) {
      const model = narrowed(this.model, standing);
      const ofAllLimits = fault === "replay" && limit === 2 ? await this.withForesight(model) : undefined;
      const round = ofAllLimits ?? (await this.judge(model, { fault, limit }));
      this.rounds.push(round);
      standing = round.standing;
      if (ofAllLimits) break;
      this.report(this.rounds);
    }
    this.survivors.set(fault, standing);
    this.report(this.rounds);
  }

  result(): Result {
    return { answer: this.answerOf(this.rounds), findings: this.rounds.flatMap(({ findings }) => findings) };
  }

  /** Its status is that of the first attack. Without one, a cell that has no verdict makes it an error. */
  private answerOf(rounds: readonly Round[]): AttackAnswer | Failed {
    const { questions, attacker } = this;
    const answers = rounds.flatMap((round) => round.answers);
    const main = ["violated", "error", "ok"].flatMap((status) => answers.filter((it) => it.status === status))[0];
    if (main.status === "error") return main;
    const unbroken = [...this.survivors].flatMap(([fault, claims]) => claims.map((claim) => ({ ...claim, fault })));
    const cells = [...rounds.flatMap(({ broken }) => broken), ...unbroken];
    const row = (cell: MatrixCell) => questions.findIndex(({ kind, name }) => kind === cell.kind && name === cell.name);
    const column = ({ fault }: MatrixCell) => attacker.faults.indexOf(fault);
    const undecided = rounds.flatMap((round) => round.undecided);
    const causes = undecided.map(
      ({ fault, limit, cause }) =>
        cause ?? diagnostic("no-verdict", `Some claims have no verdict under ${fault} with limit ${limit}.`),
    );
    const verifiedBy = rounds.map(({ verification }) => verification);
    return {
      ...main,
      matrix: cells.toSorted((a, b) => row(a) - row(b) || column(a) - column(b)),
      ...(undecided.length > 0 && { undecided }),
      distinctStates: Math.max(...verifiedBy.map(({ distinctStates }) => distinctStates)),
      verifiedBy,
      warnings: [...answers.flatMap((it) => (it.status === "error" ? [] : it.warnings)), ...causes],
    };
  }

  /** "No attack" is said only of the faults that are finished. */
  private report(rounds: readonly Round[]): void {
    const answer = this.answerOf(rounds);
    const faults = this.attacker.faults.filter((fault) => answer.status === "violated" || this.survivors.has(fault));
    const unfinished = this.attacker.faults.filter((fault) => !this.survivors.has(fault));
    if (answer.status !== "error" && faults.length > 0)
      this.onPartial({ ...answer, ...(unfinished.length > 0 && { unfinished }) }, faults);
  }

  /** What is written out, or given to TLC, must be the attacker of each limit. */
  private async withForesight(model: Model): Promise<Round | undefined> {
    const { run, attacker } = this;
    const { checker, distinctStates } = this.rounds[this.rounds.length - 1].verification;
    if (run.options.out !== undefined || run.options.confirm || checker === "tlc") return undefined;
    const pass = await passWithForesight(model, { ...attacker, faults: ["replay"] }, distinctStates, run);
    if (pass === undefined) return undefined;
    const { verifier, verdict } = pass;
    return {
      ...{ broken: [], undecided: [], findings: [], standing: questionsOf(model) },
      verification: { ...verificationOf(verifier, verdict), fault: "replay", limit: attacker.limit },
      answers: [run.answerOf(verdict, verifier)],
    };
  }

  private async judge(users: Model, attack: FaultLimit): Promise<Round> {
    const { run } = this;
    const { options, context } = run;
    const { fault, limit } = attack;
    const model = run.attacked(users, { ...this.attacker, faults: [fault], limit });
    if (options.out !== undefined) await run.stage(model, join(options.out, `${fault}-${limit}`));
    const verifierOf = async (fewer: Model) => hunting(await verifierFor(fewer, options, context));
    const verifier = await verifierOf(model);
    const judgement = await judgeClaims(verifier, asWritten(model), {
      verifierOf,
      poll: pollerOf(verifier, context),
      onPartial: (sofar) => this.report([...this.rounds, { ...this.roundOf(sofar, verifier, attack), undecided: [] }]),
    });
    return this.roundOf(judgement, verifier, attack);
  }

  private roundOf(judgement: Judgement, verifier: Verifier, attack: FaultLimit): Round {
    const { first, rulings, passes, distinctStates } = judgement;
    const { model, name: checker } = verifier;
    const claim = ({ kind, name }: Question) => ({ kind, ...(name !== undefined && { name }) });
    const verdicts = new Set([first, ...passes.map(({ verdict }) => verdict)]);
    return {
      broken: rulings.flatMap((it) =>
        it.status === "violated" ? { ...claim(it), ...attack, trace: reportedTrace(it.trace, model) } : [],
      ),
      undecided: rulings.flatMap((it) => (it.status === "unknown" ? { ...claim(it), ...attack, cause: it.cause } : [])),
      standing: rulings.filter(({ status }) => status === "ok").map(claim),
      verification: { ...verificationOf(verifier, { ...first, distinctStates }), ...attack },
      answers: [...verdicts].map((verdict) => this.run.answerOf(verdict, verifier)),
      findings: evidenceOf(judgement, model).map((it) => ({ ...it, candidate: asWritten(model), checker, attack })),
    };
  }
}
