/** `check`: load, verify, report, confirm. */

import { asWritten, type Verdict, type Verifier } from "../../check/verifier.js";
import { itfTrace } from "../../report/itf.js";
import type { CheckAnswer, Failed, Usage } from "../../report/results.js";
import { formatJson } from "../../report/text.js";
import { LimitError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { fairnessAdvice, refuseSketch } from "./advice.js";
import { confirm } from "./confirm.js";
import type { Job } from "./context.js";
import { filesOf, holesBeside, loadSpec } from "./inputs.js";
import { stagedFor, writeOutputs } from "./outputs.js";
import { predicateOf } from "./predicates.js";
import { preflight } from "./preflight.js";
import { pollerOf, verificationOf, verifierFor } from "./verifiers.js";

export const checkJob: Job<"check"> = async (options, context) => {
  const { out, traceFile, reach: predicates = [] } = options;
  const { modules, config } = loadSpec(options);
  const spec = resolveSpec(modules, config);
  refuseSketch(spec, holesBeside(options.spec));
  const model = buildModel(spec);
  const candidate = asWritten(model);
  const verifier = await verifierFor(model, options, context);
  const reach = predicates.map((text) => predicateOf(text, model));
  await preflight([model], options);

  // Written before the check, which may be one that only TLC on a larger machine can finish.
  const inputs = filesOf([model]);
  const stage = async (folder: string) => writeOutputs(await stagedFor(folder, [{ model, candidate }]), inputs);
  const written = out === undefined ? [] : await context.guard(() => stage(out));

  model.evaluator.print = (text) => context.emit({ kind: "print", text });
  const verdict = await verifier.verify(candidate, { reach, poll: pollerOf(verifier, context) });
  model.evaluator.print = undefined;
  const answer = answerOf(verdict, verifier, predicates, context.usage());
  if (answer.status !== "error") context.emit({ kind: "answer", answer });

  if (traceFile !== undefined && answer.trace !== undefined) {
    const file = { file: traceFile, text: `${formatJson(answer.trace)}\n` };
    written.push(...(await context.guard(() => writeOutputs([file], inputs))));
  }
  if (answer.status === "error") return answer;
  const finding = { model, candidate, checker: verifier.name, verdict };
  const confirmations = options.confirm ? await confirm([finding], options, context) : [];
  return { ...answer, verifiedBy: [...answer.verifiedBy, ...confirmations], written, stats: context.usage() };
};

function answerOf(verdict: Verdict, verifier: Verifier, reach: readonly string[], stats: Usage): CheckAnswer | Failed {
  const { model } = verifier;
  if (verdict.status === "undecided") throw new LimitError("states", "The checker gave up before it had a verdict.");
  if (verdict.status === "error") {
    return {
      status: "error",
      cause: "input",
      diagnostics: [verdict.diagnostic],
      trace: itfTrace(verdict.trace, model),
    };
  }
  const witnesses = witnessesOf(verdict, reach, model);
  const evidence = {
    ...(witnesses.length > 0 && { witnesses }),
    distinctStates: verdict.distinctStates,
    warnings: [...configWarnings(model), ...verdict.warnings, ...fairnessAdvice(verdict, model)],
    verifiedBy: [verificationOf(verifier, verdict)],
    written: [],
    stats,
  };
  if (verdict.status === "violated") {
    return { status: "violated", violation: verdict.violation, trace: itfTrace(verdict.trace, model), ...evidence };
  }
  const missed = witnesses.find(({ trace }) => trace === undefined);
  if (missed) return { status: "violated", violation: { kind: "reach", name: missed.predicate }, ...evidence };
  return { status: "ok", ...(witnesses.length > 0 && { trace: witnesses[0].trace }), ...evidence };
}

function witnessesOf({ witnesses }: Verdict, predicates: readonly string[], model: Model) {
  return predicates.map((predicate, i) => {
    const path = witnesses?.[i];
    return { predicate, ...(path && { trace: itfTrace(path, model) }) };
  });
}
