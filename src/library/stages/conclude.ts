/** The last stages of every job: make an answer of a verdict, show it, write it, and have TLC confirm it. */

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ToolError } from "../../check/tlc/errors.js";
import { missingOverride } from "../../check/tlc/overrides.js";
import { asWritten, type Verdict, type Verifier } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import { counted } from "../../report/text.js";
import type { FaultLimit } from "../../results/attack.js";
import type { CheckAnswer, Evidence, Failed, ItfTrace, Usage, Verification } from "../../results/results.js";
import { LimitError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import type { Source } from "../../tla/source.js";
import type { CheckOptions, RunOptions, SearchOptions } from "../options.js";
import type { JobContext } from "./context.js";
import { type FilledModel, rewriteInputs, writeFolder, writeTrace } from "./outputs.js";
import { configNameOf, pollerOf, verificationOf, verifierFor } from "./verifiers.js";
import { failedClaim, reportedViolation } from "./violation.js";

export function checkAnswerOf(verdict: Verdict, verifier: Verifier, stats: Usage): CheckAnswer | Failed {
  if (verdict.status === "undecided") throw new LimitError("states", "The checker gave up before it had a verdict.");
  const { distinctStates, warnings, extent } = verdict;
  const evidence = {
    distinctStates,
    ...(extent && { extent }),
    warnings,
    verifiedBy: [verificationOf(verifier, verdict)],
    written: [],
    stats,
  };
  if (verdict.status === "ok") return { status: "ok", ...evidence };
  const trace = reportedTrace(verdict.trace, verifier.model);
  if (verdict.status === "error")
    return {
      status: "error",
      cause: "input",
      diagnostics: [verdict.diagnostic],
      trace,
      ...failedClaim(verdict.trace, verifier.model),
    };
  return {
    status: "violated",
    violation: reportedViolation(verdict.violation, verdict.trace, verifier.model),
    trace,
    ...evidence,
  };
}

type Answer = Evidence & { readonly trace?: ItfTrace; readonly solutions?: readonly Pick<Evidence, "verifiedBy">[] };

/** How a job's files come to be. Each gives the paths that it wrote. */
export interface Writing {
  outputs(): Promise<string[]>;
  /** Changes the user's files. It comes last, so that they stay as they are if TLC objects. */
  inputs?(): string[];
}

/** `findings` are by solution. */
export async function conclude<Own extends Answer>(
  answer: Own | Failed,
  findings: readonly (readonly Finding[])[],
  options: CheckOptions,
  context: JobContext<Own>,
  writing: Writing,
): Promise<Own | Failed> {
  const [{ traceFile }, { trace }] = [options, answer];
  if (!("diagnostics" in answer)) context.emit({ kind: "answer", answer });
  const written = await context.guard(async () => [
    ...(await writing.outputs()),
    ...(traceFile && trace ? [writeTrace(traceFile, trace)] : []),
  ]);
  if ("diagnostics" in answer) return answer;
  const [first] = options.out === undefined ? [] : findings.flat();
  const missing = first && missingOverride(first.model);
  const confirmations: Verification[][] = [];
  for (const own of findings) confirmations.push(options.confirm ? await confirm(own, options, context) : []);
  written.push(...(await context.guard(() => writing.inputs?.() ?? [])));
  const confirmed = <Part extends Pick<Evidence, "verifiedBy">>(part: Part, i: number) => ({
    ...part,
    verifiedBy: [...part.verifiedBy, ...confirmations[i]],
  });
  const solutions = answer.solutions && { solutions: answer.solutions.map(confirmed) };
  return {
    ...confirmed(answer, 0),
    ...solutions,
    ...(missing && { warnings: [...answer.warnings, missing] }),
    written,
  };
}

/** The options `out` and `write` of a search. `edited` has the counterpart of each of the user's `originals`. */
export function writingOf(
  instances: readonly FilledModel[],
  [originals, edited]: readonly [readonly Source[], readonly Source[]],
  { out, write, lib }: SearchOptions,
): Writing {
  return {
    outputs: async () => (out === undefined ? [] : writeFolder(out, instances)),
    inputs: () => (write && originals.length > 0 ? rewriteInputs(originals, edited, lib) : []),
  };
}

/** What a checker has said of one instance. */
export interface Finding extends FilledModel {
  readonly checker: Verifier["name"];
  readonly verdict: Verdict;
  /** The attacker that was added to the model, in a matrix. */
  readonly attack?: FaultLimit;
}

/** Of a spec without holes. */
export function findingOf({ model, name }: Verifier, verdict: Verdict): Finding {
  return { model, candidate: asWritten(model), checker: name, verdict };
}

/** Returns TLC's verifications of the findings that are not its own. Throws a ToolError if it disagrees with one. */
export async function confirm(findings: readonly Finding[], options: RunOptions, context: JobContext) {
  const confirmations: Verification[] = [];
  for (const { model, candidate, checker, verdict, attack } of findings) {
    if (checker === "tlc") continue;
    // Which of several failures comes first is settled only with one worker.
    const workers = verdict.status === "ok" ? options.workers : 1;
    const tlc = await verifierFor(model, { ...options, verifier: "tlc", distributed: undefined, workers }, context);
    const second = await tlc.verify(candidate, { poll: pollerOf(tlc, context) });
    if (!agree(verdict, second, model)) {
      const folder = await context.guard(() => keep({ model, candidate }));
      const verdicts = `it finds ${describe(second)}, and the embedded checker ${describe(verdict)}`;
      const hint = `Do not trust the answer. The files are kept in ${folder}; please report this with them.`;
      throw new ToolError("tlc-disagrees", `TLC DISAGREES on ${configNameOf(model)}: ${verdicts}.`, hint);
    }
    confirmations.push({ ...verificationOf(tlc, second), ...attack });
  }
  return confirmations;
}

function agree(first: Verdict, second: Verdict, model: Model): boolean {
  if (first.status !== second.status) return false;
  if (first.status !== "ok" || first.distinctStates === second.distinctStates) return true;
  // A predicate to reach can make one checker count all states where the other counts them under SYMMETRY.
  return dropsSymmetry(first) !== dropsSymmetry(second) || !hasOneCount(model);
}

function dropsSymmetry({ warnings }: Verdict): boolean {
  return warnings.some(({ code }) => code === "symmetry-dropped");
}

/** Under a VIEW the count can depend on the order of the search, and with random values or TLCGet on the run. */
function hasOneCount({ behaviours, view, constraints, actionConstraints }: Model): boolean {
  if (view) return false;
  const bounds = [...constraints, ...actionConstraints].map(({ expr }) => expr);
  return !behaviours || ![behaviours.init, behaviours.next, ...bounds].some((expr) => has(factsOf(expr), IMPURE));
}

async function keep(instance: FilledModel): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "scythe-disagreement-"));
  await writeFolder(folder, [instance]);
  return folder;
}

function describe(verdict: Verdict): string {
  const states = counted(verdict.distinctStates, "distinct state");
  if (verdict.status === "error") return `an error (${verdict.diagnostic.message})`;
  if (verdict.status !== "violated") return `no violation in ${states}`;
  const { kind, name } = verdict.violation;
  return `a violation (${name === undefined ? kind : `${kind} ${name}`})`;
}
