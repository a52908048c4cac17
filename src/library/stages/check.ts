/** `check`: load, verify, report, confirm. */

import { evidenceOf, type Judgement, judgeClaims } from "../../check/claims.js";
import { asWritten, type Candidate, type Verdict, type Verifier } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import type { CheckAnswer, ClaimVerdict, Failed, Usage } from "../../results/results.js";
import { distinct, LimitError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { CheckOptions } from "../options.js";
import { claimAdvice, fairnessAdvice } from "./advice.js";
import { checkAnswerOf, conclude, type Finding, findingOf } from "./conclude.js";
import type { Job, JobContext } from "./context.js";
import { GRAPH, graphOf } from "./graph.js";
import { loadModel, predicateOf } from "./inputs.js";
import { requireReplaceable, writeFolder, writeOutput } from "./outputs.js";
import { preflight } from "./preflight.js";
import { pollerOf, verifierFor } from "./verifiers.js";
import { reportedViolation } from "./violation.js";

export const checkJob: Job<"check"> = async (options, context) => {
  const { out, graphFile, reach: predicates = [] } = options;
  const model = loadModel(options);
  const candidate = asWritten(model);
  const verifier = await verifierFor(model, options, context);
  const reach = predicates.map((text) => predicateOf(text, model));
  await preflight([model], options);
  if (graphFile !== undefined) requireReplaceable(graphFile, GRAPH);

  // Written before the check, which may be one that only TLC on a larger machine can finish.
  const written = out === undefined ? [] : await context.guard(() => writeFolder(out, [{ model, candidate }]));

  model.evaluator.print = (text) => context.emit({ kind: "print", text });
  const run = { verifier, candidate, reach, options, context };
  const { answer, findings } = await (options.all ? checkAll(run) : checkFirst(run));
  model.evaluator.print = undefined;
  const [trace] = findings.flatMap(({ verdict }) => ("trace" in verdict ? verdict.trace : []));
  const graph = graphFile === undefined ? undefined : graphOf(model, trace);
  const outputs = async () => [...written, ...(graph && graphFile ? [writeOutput(graphFile, graph.text, GRAPH)] : [])];
  const noted =
    graph && answer.status !== "error" ? { ...answer, warnings: [...answer.warnings, ...graph.warnings] } : answer;
  const result = await conclude(noted, [findings], options, context, { outputs });
  return result.status === "error" ? result : { ...result, stats: context.usage() };
};

interface Run {
  readonly verifier: Verifier;
  readonly candidate: Candidate;
  readonly reach: readonly Expr[];
  readonly options: CheckOptions;
  readonly context: JobContext<CheckAnswer>;
}

interface Checked {
  readonly answer: CheckAnswer | Failed;
  /** What TLC must agree with. */
  readonly findings: readonly Finding[];
}

async function checkFirst({ verifier, candidate, reach, options, context }: Run): Promise<Checked> {
  const verdict = await verifier.verify(candidate, { reach, poll: pollerOf(verifier, context) });
  return {
    answer: answerOf(verdict, verifier, options.reach ?? [], context.usage()),
    findings: [findingOf(verifier, verdict)],
  };
}

async function checkAll({ verifier, candidate, reach, options, context }: Run): Promise<Checked> {
  const { model, name: checker } = verifier;
  const predicates = options.reach ?? [];
  const report = (judgement: Judgement): CheckAnswer | Failed => {
    const answer = answerOf(overall(judgement), verifier, predicates, context.usage());
    if (answer.status === "error") return answer;
    const warnings = [...answer.warnings, ...claimAdvice(judgement, predicates, model)];

    return { ...answer, claims: claimsOf(judgement, model), warnings: distinct(warnings) };
  };
  // The guard keeps the thread alive at a limit, so that the violations found before it can be reported.
  const verifierOf = async (fewer: Model): Promise<Verifier> => {
    const later = await verifierFor(fewer, options, context);
    return { ...later, verify: (...args) => context.guard(() => later.verify(...args)) };
  };
  let sofar: Judgement | undefined;
  const onPartial = (partial: Judgement) => {
    sofar = partial;
  };
  const poller = pollerOf(verifier, context);
  // How deep a later search is says nothing of the claims that it goes without.
  const poll = (states: number) => poller(states);
  const judgement = await judgeClaims(verifier, candidate, { reach, poll, verifierOf, onPartial }).catch((error) => {
    const answer = sofar && error instanceof LimitError ? report(sofar) : undefined;
    if (answer && answer.status !== "error") context.emit({ kind: "answer", answer });
    throw error;
  });
  const findings = evidenceOf(judgement, model).map((finding) => ({ ...finding, candidate, checker }));
  return { answer: report(judgement), findings };
}

/** The first verdict, with what the later searches add to it. */
function overall({ first, passes, reached, distinctStates }: Judgement): Verdict {
  const warnings = [first, ...passes.map(({ verdict }) => verdict)].flatMap((verdict) => verdict.warnings);
  return { ...first, distinctStates, warnings, witnesses: reached.map((trace) => trace || undefined) };
}

function claimsOf({ rulings }: Judgement, model: Model): ClaimVerdict[] {
  return rulings.flatMap((ruling) => {
    const { kind, name, status } = ruling;
    const trace = ruling.status === "violated" && {
      violation: reportedViolation(ruling.violation, ruling.trace, model),
      trace: reportedTrace(ruling.trace, model),
    };
    return status === "unknown" ? [] : { kind, ...(name !== undefined && { name }), holds: status === "ok", ...trace };
  });
}

function answerOf(verdict: Verdict, verifier: Verifier, reach: readonly string[], stats: Usage): CheckAnswer | Failed {
  const { model } = verifier;
  const plain = checkAnswerOf(verdict, verifier, stats);
  if (plain.status === "error") return plain;
  const witnesses = witnessesOf(verdict, reach, model);
  const warnings = [...configWarnings(model), ...verdict.warnings, ...fairnessAdvice(verdict, model)];
  const answer = { ...plain, ...(witnesses.length > 0 && { witnesses }), warnings };
  if (answer.status === "violated") return answer;
  const missed = witnesses.find(({ trace }) => trace === undefined);
  if (missed) return { ...answer, status: "violated", violation: { kind: "reach", name: missed.predicate } };
  return { ...answer, ...(witnesses.length > 0 && { trace: witnesses[0].trace }) };
}

function witnessesOf({ witnesses }: Verdict, predicates: readonly string[], model: Model) {
  return predicates.map((predicate, i) => {
    const path = witnesses?.[i];
    return { predicate, ...(path && { trace: reportedTrace(path, model) }) };
  });
}
