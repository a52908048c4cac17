/** `findAttack`: load, check with no attacker, add one, verify, report, confirm. */

import { EmbeddedVerifier } from "../../check/embedded.js";
import { questionsOf } from "../../check/narrow.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import { capacityOf } from "../../faults/capacity.js";
import { channelsAt, titleOf } from "../../faults/channels.js";
import { type Survey, survey } from "../../faults/survey.js";
import type { AttackAnswer } from "../../results/attack.js";
import { type Diagnostic, distinct, InputError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { fairnessAdvice, refuseSketch } from "../stages/advice.js";
import { confirm } from "../stages/confirm.js";
import type { Job } from "../stages/context.js";
import { holesBeside, loadSpec } from "../stages/inputs.js";
import { writeTrace } from "../stages/outputs.js";
import { preflight } from "../stages/preflight.js";
import { pollerOf } from "../stages/verifiers.js";
import { emptyChannel, floodAdvice, watchingGrowth } from "./advice.js";
import { attackMatrix } from "./matrix.js";
import { attackerOf, CHANNEL_HINT, namesChannels, needsLengths, placesIn } from "./options.js";
import { AttackRun, type Result } from "./run.js";

/** Where lengths are not needed, this many states are looked at to tell what kind of channel each is. */
const SHAPE_BUDGET = 20_000;

export const findAttackJob: Job<"findAttack"> = async (options, context) => {
  if (!namesChannels(options)) throw new InputError("bad-option", "No channel is named.", undefined, CHANNEL_HINT);
  const { modules, config } = loadSpec(options);
  const spec = resolveSpec(modules, config);
  refuseSketch(spec, holesBeside(options.spec));
  const model = buildModel(spec);
  await preflight([model], options);

  const run = new AttackRun(options, context);
  const { answer: found, findings } = await attack(model, run);
  const answer = found.status === "error" ? found : withWarnings(found, configWarnings(model));
  if (answer.status !== "error") context.emit({ kind: "answer", answer });
  const [{ traceFile }, { trace }] = [options, answer];
  if (traceFile !== undefined && trace) run.written.push(await context.guard(() => writeTrace(traceFile, trace)));
  if (answer.status === "error") return answer;
  const verifiedBy = [...answer.verifiedBy];
  for (const finding of options.confirm ? findings : []) {
    const confirmations = await confirm([finding], options, context);
    verifiedBy.push(...confirmations.map((it) => ({ ...it, ...finding.attack })));
  }
  return { ...answer, verifiedBy, written: run.written, stats: context.usage() };
};

async function attack(model: Model, run: AttackRun): Promise<Result> {
  const { options, context } = run;
  const places = placesIn(model, options);
  const poll = pollerOf(new EmbeddedVerifier(model), context);
  const channelsIn = (sample: Survey) => channelsAt(places, sample, model, needsLengths(options));
  const sampled = (budget: number) => survey(model, places, { budget, poll });
  // What the initial states show to be no channel is refused before any search.
  const absent = { ...attackerOf(channelsIn(sampled(0)), { ...options, faults: [] }), channels: [], faults: [] };
  const isMatrix = (options.faults ?? []).length === 0;
  if (isMatrix) requireClaims(model);

  const alone = await run.check(options.asTofu ? run.attacked(model, absent) : model);
  if (alone.answer.status !== "ok") {
    const [{ verdict, model: checked }] = alone.findings;
    if (alone.answer.status === "error") return alone;
    return { ...alone, answer: withWarnings(alone.answer, fairnessAdvice(verdict, checked)) };
  }
  const sample = sampled(needsLengths(options) ? Number.POSITIVE_INFINITY : SHAPE_BUDGET);
  const attacker = attackerOf(channelsIn(sample), options, sample);
  if (attacker.faults.includes("replay") && model.constraints.length === 0)
    run.context = watchingGrowth(context, alone.answer.distinctStates);
  const idle = needsLengths(options) || alone.answer.distinctStates <= SHAPE_BUDGET ? attacker.channels : [];
  // The searches of a matrix do not all watch the premises of properties.
  const vacuous = isMatrix ? alone.answer.warnings.filter(({ code }) => code === "premise-never-true") : [];
  const described = (answer: AttackAnswer, faults = attacker.faults) =>
    withWarnings(
      { ...answer, attacker: describe({ ...attacker, faults }, options.channels ?? []), stats: context.usage() },
      [...vacuous, ...idle.flatMap(emptyChannel), ...(attacker.asTofu ? [] : floodAdvice(answer))],
    );
  const { answer, findings } = await (isMatrix
    ? attackMatrix(model, attacker, run, (...sofar) =>
        context.emit({ kind: "provisional", answer: described(...sofar) }),
      )
    : attackOnce(model, attacker, run));
  return { answer: answer.status === "error" ? answer : described(answer), findings };
}

async function attackOnce(model: Model, attacker: Attacker, run: AttackRun): Promise<Result> {
  const attacked = run.attacked(model, attacker);
  if (run.options.out !== undefined) await run.stage(attacked, run.options.out);
  return run.check(attacked);
}

function requireClaims(model: Model): void {
  if (questionsOf(model).length > 0) return;
  const { file } = model.spec.config.source;
  const hint = "Add an INVARIANT or PROPERTY. To attack the spec's Asserts alone, name a --fault.";
  throw new InputError("no-claims", `${file} claims nothing that an attack could break.`, file, hint);
}

function describe(attacker: Attacker, named: readonly string[]): AttackAnswer["attacker"] {
  const { channels, faults, limit, asTofu } = attacker;
  const adds = faults.some((fault) => fault !== "drop");
  const targets = channels.map((it) => ({
    name: titleOf(it),
    kind: it.kind,
    ...(adds && { capacity: capacityOf(it, attacker) }),
  }));
  return { channels: named, faults, limit, asTofu, targets };
}

function withWarnings(answer: AttackAnswer, more: readonly Diagnostic[]): AttackAnswer {
  return { ...answer, warnings: distinct([...more, ...answer.warnings]) };
}
