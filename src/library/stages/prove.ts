/** `prove`: load, check the cfg, prove, report, write. */

import { EmbeddedVerifier } from "../../check/embedded.js";
import { narrowed, questionsOf } from "../../check/narrow.js";
import { asWritten } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import type { Violated } from "../../prove/larger.js";
import { sortName } from "../../prove/logic/sorts.js";
import { type Outcome, printerFor, proveModel } from "../../prove/prove.js";
import { Certificate } from "../../prove/text/certificate.js";
import { factsOfState } from "../../prove/text/state.js";
import type { ProofAnswer } from "../../results/proof.js";
import type { Failed } from "../../results/results.js";
import { distinct, InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { buildModel } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { constantsText } from "../../tla/syntax/config/config.js";
import { editedConfig } from "../../tla/syntax/config/edit.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import { closestName } from "../../tla/syntax/spelling.js";
import type { ProofOptions } from "../options.js";
import { checkAnswerOf } from "./conclude.js";
import type { Job } from "./context.js";
import { loadModel } from "./inputs.js";
import { writeFolder, writeTrace } from "./outputs.js";
import { pollerOf, verificationOf } from "./verifiers.js";
import { reportedViolation } from "./violation.js";

/** The cfg's own instance is searched this far first, as a bug that it shows needs no proof. */
const FIRST_STATES = 10_000;

export const proveJob: Job<"prove"> = async (options, context) => {
  const { model, leftOut } = goalsOf(loadModel(options), options);
  const verifier = new EmbeddedVerifier(model);
  const verdict = await verifier.verify(asWritten(model), {
    bound: { states: FIRST_STATES },
    poll: pollerOf(verifier, context),
  });
  if (verdict.status === "error") return checkAnswerOf(verdict, verifier, context.usage()) as Failed;
  const checking = (own: Model, states: number) =>
    context.poll({ kind: "check", checker: "embedded", config: constantsText(own.spec.config).join(", "), states });
  const outcome =
    verdict.status === "violated"
      ? ({ kind: "violation", model, verdict } as const)
      : await proveModel(model, { poll: () => context.poll({ kind: "proof", states: 0 }), checking });
  const scope = {
    invariants: [...new Set(model.invariants.map(({ name }) => name))],
    leftOut,
    verifiedBy: verdict.status === "ok" ? [verificationOf(verifier, verdict)] : [],
    warnings: distinct([...configWarnings(model), ...verdict.warnings]),
    written: [],
    stats: context.usage(),
  };
  const answer = { ...scope, ...findingsOf(outcome) } as ProofAnswer;
  context.emit({ kind: "answer", answer });
  const { out, traceFile } = options;
  const written = await context.guard(async () => [
    ...(out === undefined ? [] : await write(out, outcome, answer, model)),
    ...(traceFile && answer.status === "violated" ? [writeTrace(traceFile, answer.trace)] : []),
  ]);
  return { ...answer, written, stats: context.usage() };
};

/** The model with the invariants to prove as its only claims. Those of the option need not be in the cfg. */
function goalsOf(all: Model, { invariants: asked }: ProofOptions): { model: Model; leftOut: string[] } {
  const { config, modules } = all.spec;
  const isInvariant = (name?: string) =>
    [...all.initialProperties, ...all.actionProperties, ...all.temporalProperties].every((it) => it.name !== name);
  const named = questionsOf(all).filter(({ kind }) => kind !== "deadlock");
  const kept = named.filter(({ name }) => isInvariant(name) && (asked?.includes(name as string) ?? true));
  const added = (asked ?? []).filter((name) => !kept.some((it) => it.name === name));
  const missing = added.find((name) => all.spec.scope.lookup(name)?.kind !== "definition");
  if (missing !== undefined) {
    const similar = closestName(missing, all.spec.scope.names());
    throw new InputError(
      "bad-option",
      `The spec defines no invariant ${missing}.`,
      undefined,
      similar && `Did you mean ${similar}?`,
    );
  }
  if (kept.length + added.length === 0 || all.behaviours === undefined) {
    const hint =
      "Name one with INVARIANT in the cfg, or with --invariant. Liveness and action properties are not proved.";
    throw new InputError("nothing-to-prove", "There is no invariant to prove.", config.source.file, hint);
  }
  const text = editedConfig(
    narrowed(all, kept).spec.config,
    [],
    added.map((name) => `INVARIANT ${name}`),
  );
  const leftOut = named
    .filter((it) => !kept.includes(it) && !added.includes(it.name as string))
    .map(({ name }) => name as string);
  return { model: buildModel(resolveSpec(modules, parseConfig(text))), leftOut };
}

type Found = Outcome | ({ readonly kind: "violation" } & Violated);

function findingsOf(outcome: Found) {
  if (outcome.kind === "violation") {
    const { model, verdict } = outcome;
    const { config } = model.spec;
    const text = config.source.text.replace(/[ \t]+$/gm, "").replace(/\n{3,}/g, "\n\n");
    return {
      status: "violated",
      constants: constantsText(config),
      config: text,
      violation: reportedViolation(verdict.violation, verdict.trace, model),
      trace: reportedTrace(verdict.trace, model),
    };
  }
  if (outcome.kind === "impasse") {
    const { reason, claim, transition, instance, state } = outcome.impasse;
    const lemma = claim?.text ?? (claim?.clause && printerFor(outcome.problem).clause(claim.clause));
    return {
      status: "unknown",
      reason,
      ...(lemma && { lemma }),
      ...(transition && { action: transition.name }),
      ...(instance && state && { state: factsOfState(instance, state) }),
    };
  }
  const { system, hypotheses, steps } = outcome.proof;
  const textsOf = (kind: string) => hypotheses.flatMap((it) => (it.kind === kind ? (it.text as string) : []));
  const conditions = [...textsOf("condition"), ...system.fixed, ...outcome.problem.kept];
  return {
    status: conditions.length > 0 ? "proved-if" : "proved",
    sets: system.vocabulary.sorts.map(sortName),
    lemmas: textsOf("lemma"),
    premises: [...new Set(system.premises.map(({ text }) => text))],
    ...(conditions.length > 0 && { conditions }),
    queries: steps.filter(({ query }) => query).length,
  };
}

/** A certificate, or the instance that fails. */
async function write(folder: string, outcome: Found, answer: ProofAnswer, written: Model): Promise<string[]> {
  if (outcome.kind === "violation")
    return writeFolder(folder, [{ model: outcome.model, candidate: asWritten(outcome.model) }]);
  if (outcome.kind === "impasse" || !("lemmas" in answer)) return [];
  const { proof, problem, numbers } = outcome;
  const certificate = new Certificate(proof, problem, written, (integers) => printerFor(problem, integers));
  const model = certificate.lemmaModel(numbers);
  const finite = answer.sets.flatMap((it) => [`IsFiniteSet(${it})`, `${it} # {}`]);
  const disjoint = answer.sets.flatMap((a, i) => answer.sets.slice(0, i).map((b) => `${b} \\cap ${a} = {}`));
  const assumed = [
    ...finite,
    ...disjoint,
    ...answer.premises,
    ...(answer.conditions ?? []).filter((it) => !problem.kept.includes(it)),
  ];
  return writeFolder(
    folder,
    [{ model, candidate: asWritten(model) }],
    [certificate.tlaps(assumed), ...certificate.queries()],
  );
}
