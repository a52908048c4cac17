/** `repair`: load, check, search, report, write, confirm. */

import { asWritten } from "../../check/verifier.js";
import type { Certified, Problem, RepairProgress } from "../../repair/problem.js";
import { RepairSearch } from "../../repair/search.js";
import { counted } from "../../report/text.js";
import type { RepairAnswer } from "../../results/repair.js";
import type { Verification } from "../../results/results.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import { strengthAdvice } from "../attack/advice.js";
import { underAttack } from "../attack/input.js";
import type { RepairOptions } from "../options.js";
import { searchStats } from "../search-stats.js";
import { deadlockAdvice, fairnessAdvice, refuseSketch } from "../stages/advice.js";
import { confirm, type Finding } from "../stages/confirm.js";
import type { Job, JobContext } from "../stages/context.js";
import { holesBeside, loadSpec, sourceOf } from "../stages/inputs.js";
import { rewriteInputs, writeFolder } from "../stages/outputs.js";
import { Overtime } from "../stages/overtime.js";
import { predicateOf } from "../stages/predicates.js";
import { preflight, requireFiles } from "../stages/preflight.js";
import { passesAsWritten } from "../stages/recheck.js";
import { configNameOf, verificationOf, verifierFor } from "../stages/verifiers.js";
import { answerOf, editedFiles, figuresOf } from "./answer.js";
import { countStates, diagnose } from "./diagnosis.js";

type Context = JobContext<RepairAnswer>;

/** After this share of the timeout, a candidate that has passed is verified instead of being bettered. */
const LATE = 0.6;

export const repairJob: Job<"repair"> = async (options, context) => {
  const overtime = new Overtime(options, context);
  const { problem, models } = await problemOf(options, context, (progress) => {
    context.poll(figuresOf(progress, configNameOf(models[progress.instance])));
    if (search.repairs.length > 0) overtime.begin();
    overtime.poll();
  });
  const search: RepairSearch = new RepairSearch(problem);
  const stats = () => searchStats(context.usage(), figuresOf(search.progress, ""));
  if (options.write) requireFiles(problem.editable.map(({ span }) => span.source));
  await preflight(models, options);

  const { findings, failure } = await diagnose(problem, models, context);
  const warnings = configWarnings(models[0]);
  if (failure === undefined) {
    const verifiedBy = findings.map(({ verifier, verdict }) => verificationOf(verifier, verdict));
    warnings.push(...findings[0].verdict.warnings);
    const answer = { status: "already-correct", verifiedBy, warnings, written: [], stats: stats() } as const;
    return { ...(await conclude(answer, [{ checks: findings }], options, context)), stats: stats() };
  }

  warnings.push(...deadlockAdvice(failure.verdict, failure.model));
  let statesBefore: number | undefined;
  await overtime.endingEarly(async () => {
    await search.run(failure);
    if (search.repairs.length === 0) return;
    overtime.begin();
    statesBefore = await countStates(models[0], search.repairs[0].states, () => problem.poll(search.progress));
  });
  if (search.repairs.length === 0) {
    const { verdict, model } = failure;
    warnings.push(...fairnessAdvice(verdict, model), ...strengthAdvice(model), ...undecidedWarnings(search.progress));
  }
  const answer = answerOf(search, problem, { failure, statesBefore, warnings, stats: stats() }, options);
  const save = () => rewriteInputs(...editedFiles(problem, search.repairs[0]), options.lib);
  return answer.status === "repaired"
    ? { ...(await conclude(answer, search.repairs, options, context, save)), stats: stats() }
    : answer;
};

function undecidedWarnings({ postponed }: RepairProgress): Diagnostic[] {
  const message = `The checker reached its limit on ${counted(postponed, "edit")} that may pass, with very many or endless states.`;
  const hint = "Bound the states with a CONSTRAINT or smaller constants.";
  return postponed === 0 ? [] : [diagnostic("undecided-edits", message, undefined, hint)];
}

async function problemOf(options: RepairOptions, context: Context, poll: (progress: RepairProgress) => void) {
  const spec = loadSpec(options);
  refuseSketch(resolveSpec(spec.modules, spec.config), holesBeside(options.spec));
  const { modules, generated, adapt } = await underAttack(spec, options, context);
  const extra = options.skipExtraChecks ? [] : (options.extraChecks ?? []);
  if (options.distributed && extra.length === 0) {
    const message = "Only the extra checks of a repair go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const configs = [spec.config, ...extra.map((input, i) => parseConfig(sourceOf(input, `Extra${i + 1}.cfg`)))].map(
    adapt,
  );
  const isUsers = (name: string) => !generated.includes(name) && !modules.shipped.has(name);
  const problem: Problem = {
    modules,
    editable: [...modules.byName].flatMap(([name, module]) => (isUsers(name) ? module : [])),
    configs,
    actions: options.actions,
    solutions: options.solutions ?? 1,
    reduction: options.reduction ?? "interpretation",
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

/** Shows the answer, writes the first spec, and has TLC confirm each. `rewrite` changes the input files. */
async function conclude(
  answer: RepairAnswer,
  specs: readonly Pick<Certified, "checks">[],
  options: RepairOptions,
  context: Context,
  rewrite: () => string[] = () => [],
): Promise<RepairAnswer> {
  const { out, write } = options;
  context.emit({ kind: "answer", answer });
  const findings = specs.map(({ checks }) =>
    checks.map(
      ({ verifier: { model, name }, verdict }): Finding => ({
        model,
        checker: name,
        candidate: asWritten(model),
        verdict,
      }),
    ),
  );
  const written = await context.guard(async () => {
    return [...(out === undefined ? [] : await writeFolder(out, findings[0])), ...(write ? rewrite() : [])];
  });
  const confirmations: Verification[][] = [];
  for (const own of findings) confirmations.push(options.confirm ? await confirm(own, options, context) : []);
  const listed = answer.status === "repaired" ? answer.solutions : undefined;
  const solutions = listed?.map((it, i) => ({ ...it, verifiedBy: [...it.verifiedBy, ...confirmations[i]] }));
  return {
    ...answer,
    verifiedBy: [...answer.verifiedBy, ...confirmations[0]],
    ...(solutions && { solutions }),
    written,
  };
}
