/** `repair`: load, check, search, report, write, confirm. */

import { asWritten } from "../../check/verifier.js";
import type { Certified, Problem, RepairProgress } from "../../repair/problem.js";
import { RepairSearch } from "../../repair/search.js";
import { counted } from "../../report/text.js";
import type { RepairAnswer } from "../../results/repair.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Source } from "../../tla/source.js";
import { strengthAdvice } from "../attack/advice.js";
import { underAttack } from "../attack/input.js";
import type { RepairOptions } from "../options.js";
import { searchStats } from "../resources.js";
import { deadlockAdvice, fairnessAdvice } from "../stages/advice.js";
import { conclude, findingOf, writingOf } from "../stages/conclude.js";
import { Deadline, type Job, type JobContext } from "../stages/context.js";
import { extraChecksOf, loadModel, predicateOf } from "../stages/inputs.js";
import { preflight, requireFiles } from "../stages/preflight.js";
import { proofOf, withRefutation } from "../stages/prove-answer.js";
import { passesAsWritten } from "../stages/recheck.js";
import { configNameOf, verificationOf, verifierFor } from "../stages/verifiers.js";
import { answerOf, editedFiles, figuresOf } from "./answer.js";
import { diagnose, statesWithoutClaims } from "./diagnosis.js";

type Context = JobContext<RepairAnswer>;

/** After this share of the timeout, a candidate that has passed is verified instead of being bettered. */
const LATE = 0.6;

export const repairJob: Job<"repair"> = async (options, context) => {
  const deadline = new Deadline(options, context);
  const { problem, models } = await problemOf(options, context, (progress) => {
    context.poll(figuresOf(progress, configNameOf(models[progress.instance])));
    if (search.repairs.length > 0) deadline.begin();
    deadline.poll();
  });
  const search: RepairSearch = new RepairSearch(problem);
  const stats = () => searchStats(context.usage(), figuresOf(search.progress, ""));
  const finish = async (
    answer: RepairAnswer,
    specs: readonly Pick<Certified, "checks">[],
    files: [Source[], Source[]],
  ) => {
    const findings = specs.map(({ checks }) => checks.map(({ verifier, verdict }) => findingOf(verifier, verdict)));
    return {
      ...(await conclude(answer, findings, options, context, writingOf(findings[0], files, options))),
      stats: stats(),
    };
  };
  if (options.write) requireFiles(problem.editable.map(({ span }) => span.source));
  await preflight(models, options);

  const { findings, failure } = await diagnose(problem, models, context);
  const warnings = configWarnings(models[0]);
  const { config } = models[0].spec;
  if (failure === undefined) {
    const verifiedBy = findings.map(({ verifier, verdict }) => verificationOf(verifier, verdict));
    warnings.push(...findings[0].verdict.warnings);
    const proof = options.prove ? await proofOf(asWritten(models[0]).sources(), config, options, context) : undefined;
    if (proof?.status === "violated") return repairJob(withRefutation(options, proof.config, config), context);
    const answer = {
      status: "already-correct",
      verifiedBy,
      warnings,
      written: [],
      stats: stats(),
      ...(proof && { proof }),
    } as const;
    return finish(answer, [{ checks: findings }], [[], []]);
  }

  warnings.push(...deadlockAdvice(failure.verdict, failure.model));
  let statesBefore: number | undefined;
  await deadline.endingEarly(async () => {
    await search.run(failure);
    if (search.repairs.length === 0) return;
    deadline.begin();
    statesBefore = await statesWithoutClaims(models[0], search.repairs[0].states, () => problem.poll(search.progress));
  });
  if (search.repairs.length === 0) {
    const { verdict, model } = failure;
    warnings.push(...fairnessAdvice(verdict, model), ...strengthAdvice(model), ...undecidedWarnings(search.progress));
  }
  const answer = answerOf(search, problem, { failure, statesBefore, warnings, stats: stats() }, options);
  if (answer.status !== "repaired") return answer;
  const [{ checks }] = search.repairs;
  if (options.prove) context.emit({ kind: "provisional", answer });
  const proof = options.prove
    ? await proofOf(asWritten(checks[0].verifier.model).sources(), config, options, context)
    : undefined;
  if (proof?.status === "violated") return repairJob(withRefutation(options, proof.config, config), context);
  return finish({ ...answer, ...(proof && { proof }) }, search.repairs, editedFiles(problem, search.repairs[0]));
};

function undecidedWarnings({ postponed }: RepairProgress): Diagnostic[] {
  const message = `The checker reached its limit on ${counted(postponed, "edit")} that may pass, with very many or endless states.`;
  const hint = "Bound the states with a CONSTRAINT or smaller constants.";
  return postponed === 0 ? [] : [diagnostic("undecided-edits", message, undefined, hint)];
}

async function problemOf(options: RepairOptions, context: Context, poll: (progress: RepairProgress) => void) {
  const { spec } = loadModel(options);
  const { modules, generated, adapt } = await underAttack(spec, options, context);
  const extra = extraChecksOf(options);
  if (options.distributed && extra.length === 0) {
    const message = "Only the extra checks of a repair go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const configs = [spec.config, ...extra].map(adapt);
  const isUsers = (name: string) => !generated.includes(name) && !modules.shipped.has(name);
  const problem: Problem = {
    modules,
    editable: [...modules.byName].flatMap(([name, module]) => (isUsers(name) ? module : [])),
    configs,
    actions: options.actions,
    solutions: options.solutions ?? 1,
    wantsAlternatives: options.solutions === undefined && extra.length === 0 && options.verifier !== "tlc",
    wantsSmallest: options.prefer === "smallest",
    reduction: options.reduction ?? "interpretation",
    roles: options,
    checksNeighbours: !options.skipExtraChecks,
    reach: (model) => (options.reach ?? []).map((text) => predicateOf(text, model)),
    verifierOf: (model, instance) =>
      verifierFor(model, instance === 0 ? { ...options, distributed: undefined } : options, context),
    isRight: (sources, own) => passesAsWritten(sources, own, options.reach, context),
    isLate: () => options.timeout !== undefined && context.usage().seconds > LATE * options.timeout,
    poll,
  };
  const models: Model[] = configs.map((config) => buildModel(resolveSpec(modules, config)));
  return { problem, models };
}
