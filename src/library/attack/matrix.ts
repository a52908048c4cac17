/** Makes the checks of attacked specs into answers. */

import type { Question } from "../../check/narrow.js";
import type { Verdict, Verifier } from "../../check/verifier.js";
import { isAttacked } from "../../faults/marks.js";
import { type Round, standingIn } from "../../faults/matrix.js";
import { reportedTrace } from "../../faults/steps.js";
import type { AttackAnswer, FaultKind, MatrixCell, OpenCell } from "../../results/attack.js";
import type { Failed, Usage } from "../../results/results.js";
import { cached } from "../../tla/cached.js";
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import { checkAnswerOf } from "../stages/conclude.js";
import { verificationOf } from "../stages/verifiers.js";
import { reportedViolation } from "../stages/violation.js";

export function attackAnswerOf(verdict: Verdict, verifier: Verifier, stats: Usage): AttackAnswer | Failed {
  const { root } = verifier.model.spec.modules;
  // An attacker need not use each of its actions.
  const isOurs = ({ code, file }: Diagnostic) =>
    code === "action-never-taken" && isAttacked(root) && file === root.span.source.file;
  return checkAnswerOf({ ...verdict, warnings: verdict.warnings.filter((it) => !isOurs(it)) }, verifier, stats);
}

/** The answer is made again after each round, and its traces are dear. */
const resultsOf = cached(({ attack, verifier, judgement }: Round) => {
  const { first, rulings, passes, distinctStates } = judgement;
  const cell = ({ kind, name }: Question) => ({ kind, ...(name !== undefined && { name }), ...attack });
  const verdicts = new Set([first, ...passes.map(({ verdict }) => verdict)]);
  return {
    broken: rulings.flatMap((it): MatrixCell[] =>
      it.status === "violated"
        ? [
            {
              ...cell(it),
              violation: reportedViolation(it.violation, it.trace, verifier.model),
              trace: reportedTrace(it.trace, verifier.model),
            },
          ]
        : [],
    ),
    undecided: rulings.flatMap((it): OpenCell[] => (it.status === "unknown" ? [{ ...cell(it), cause: it.cause }] : [])),
    verification: { ...verificationOf(verifier, { ...first, distinctStates }), ...attack },
    answers: [...verdicts].map((verdict) => attackAnswerOf(verdict, verifier, { seconds: 0, peakMegabytes: 0 })),
  };
});

/** Its status is that of the first attack. Without one, a cell that has no verdict makes it an error. */
export function matrixAnswerOf(
  rounds: readonly Round[],
  questions: readonly Question[],
  faults: readonly FaultKind[],
): AttackAnswer | Failed {
  const results = rounds.map(resultsOf);
  const answers = results.flatMap((it) => it.answers);
  const [main] = ["violated", "error", "ok"].flatMap((status) => answers.filter((it) => it.status === status));
  if (main.status === "error") return main;
  const finished = rounds.filter(({ isLast }) => isLast);
  const unbroken = finished.flatMap(({ attack: { fault }, judgement }) =>
    standingIn(judgement).map((claim) => ({ ...claim, fault })),
  );
  const row = (cell: MatrixCell) => questions.findIndex(({ kind, name }) => kind === cell.kind && name === cell.name);
  const cells = [...results.flatMap(({ broken }) => broken), ...unbroken];
  const undecided = results.flatMap((it, i) => (rounds[i].isPartial ? [] : it.undecided));
  const latest = new Map(rounds.filter(({ isPartial }) => !isPartial).map((it) => [it.attack.fault, it]));
  const isOpen = ({ kind, name, fault }: MatrixCell) =>
    !cells.some((it) => it.kind === kind && it.name === name && it.fault === fault);
  const survived = [...latest.values()]
    .flatMap(({ attack, judgement }) => standingIn(judgement).map((claim) => ({ ...claim, ...attack })))
    .filter(isOpen);
  const causes = undecided.map(
    ({ fault, limit, cause }) =>
      cause ?? diagnostic("no-verdict", `Some claims have no verdict under ${fault} with limit ${limit}.`),
  );
  const unfinished = faults.filter((fault) => finished.every(({ attack }) => attack.fault !== fault));
  const verifiedBy = results.map(({ verification }) => verification);
  return {
    ...main,
    matrix: cells.toSorted((a, b) => row(a) - row(b) || faults.indexOf(a.fault) - faults.indexOf(b.fault)),
    ...(undecided.length > 0 && { undecided }),
    ...(unfinished.length > 0 && { unfinished }),
    ...(survived.length > 0 && { survived }),
    distinctStates: Math.max(...verifiedBy.map(({ distinctStates }) => distinctStates)),
    verifiedBy,
    warnings: [...answers.flatMap((it) => (it.status === "error" ? [] : it.warnings)), ...causes],
  };
}
