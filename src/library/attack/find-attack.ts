/** `findAttack`: load, check with no attacker, add one, verify, report, confirm. */

import { join } from "node:path";
import { evidenceOf } from "../../check/claims.js";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { questionsOf } from "../../check/narrow.js";
import { asWritten } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import { type Baseline, baselineOf } from "../../faults/baseline.js";
import { capacityOf } from "../../faults/capacity.js";
import { channelsAt, titleOf } from "../../faults/channels.js";
import { attackedModel, matrixRounds } from "../../faults/matrix.js";
import type { AttackAnswer } from "../../results/attack.js";
import type { Failed } from "../../results/results.js";
import { type Diagnostic, distinct, InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import type { AttackOptions } from "../options.js";
import { fairnessAdvice } from "../stages/advice.js";
import { conclude, type Finding, findingOf } from "../stages/conclude.js";
import type { Job, JobContext } from "../stages/context.js";
import { loadModel } from "../stages/inputs.js";
import { writeFolder } from "../stages/outputs.js";
import { preflight } from "../stages/preflight.js";
import { pollerOf, verifierFor } from "../stages/verifiers.js";
import { emptyChannel, floodAdvice, watchingGrowth } from "./advice.js";
import { attackerOf, CHANNEL_HINT, namesChannels, needsLengths, pathsIn } from "./input.js";
import { attackAnswerOf, matrixAnswerOf } from "./matrix.js";

/** Where lengths are not needed, this many states are looked at to tell what kind of channel each is. */
const SHAPE_BUDGET = 20_000;

export const findAttackJob: Job<"findAttack"> = async (options, context) => {
  if (!namesChannels(options)) throw new InputError("bad-option", "No channel is named.", undefined, CHANNEL_HINT);
  const model = loadModel(options);
  await preflight([model], options);
  const written: string[] = [];
  // Written before the check, which may be one that only TLC on a larger machine can finish.
  const stage = async (attacked: Model, name = "") => {
    const { out } = options;
    if (out === undefined) return;
    written.push(
      ...(await context.guard(() =>
        writeFolder(join(out, name), [{ model: attacked, candidate: asWritten(attacked) }]),
      )),
    );
  };
  const { answer: found, findings } = await attack(model, options, context, stage);
  const answer = found.status === "error" ? found : withWarnings(found, configWarnings(model));
  const result = await conclude(answer, [findings], options, context, { outputs: async () => written });
  return result.status === "error" ? result : { ...result, stats: context.usage() };
};

interface Checked {
  readonly answer: AttackAnswer | Failed;
  /** What TLC must agree with. */
  readonly findings: readonly Finding[];
}

async function check(model: Model, options: AttackOptions, context: JobContext): Promise<Checked> {
  const verifier = await verifierFor(model, options, context);
  const verdict = await verifier.verify(asWritten(model), { poll: pollerOf(verifier, context) });
  return { answer: attackAnswerOf(verdict, verifier, context.usage()), findings: [findingOf(verifier, verdict)] };
}

async function attack(
  model: Model,
  options: AttackOptions,
  context: JobContext<AttackAnswer>,
  stage: (attacked: Model, name?: string) => Promise<void>,
): Promise<Checked> {
  const paths = pathsIn(model, options);
  const poll = pollerOf(new EmbeddedVerifier(model), context);
  const channelsIn = (sample: Baseline) => channelsAt(paths, sample, model, needsLengths(options));
  const sampled = (budget: number) => baselineOf(model, paths, { budget, poll });
  // What the initial states show to be no channel is refused before any search.
  const absent = { ...attackerOf(channelsIn(sampled(0)), { ...options, faults: [] }), channels: [], faults: [] };
  const isMatrix = (options.faults ?? []).length === 0;
  if (isMatrix) requireClaims(model);

  const alone = await check(options.asTofu ? attackedModel(model, absent) : model, options, context);
  if (alone.answer.status !== "ok") {
    const [{ verdict, model: checked }] = alone.findings;
    if (alone.answer.status === "error") return alone;
    return { ...alone, answer: withWarnings(alone.answer, fairnessAdvice(verdict, checked)) };
  }
  const sample = sampled(needsLengths(options) ? Number.POSITIVE_INFINITY : SHAPE_BUDGET);
  const attacker = attackerOf(channelsIn(sample), options, sample);
  const mayGrow = attacker.faults.includes("replay") && model.constraints.length === 0;
  const watched = mayGrow ? watchingGrowth(context, alone.answer.distinctStates) : context;
  const idle = needsLengths(options) || alone.answer.distinctStates <= SHAPE_BUDGET ? attacker.channels : [];
  // The searches of a matrix do not all watch the premises of properties.
  const vacuous = isMatrix ? alone.answer.warnings.filter(({ code }) => code === "premise-never-true") : [];
  const described = (answer: AttackAnswer, faults = attacker.faults) =>
    withWarnings(
      { ...answer, attacker: describe({ ...attacker, faults }, options.channels ?? []), stats: context.usage() },
      [...vacuous, ...idle.flatMap(emptyChannel), ...(attacker.asTofu ? [] : floodAdvice(answer))],
    );
  const result = ({ answer, findings }: Checked) => ({
    answer: answer.status === "error" ? answer : described(answer),
    findings,
  });
  if (!isMatrix) {
    const attacked = attackedModel(model, attacker);
    await stage(attacked);
    return result(await check(attacked, options, watched));
  }

  const questions = questionsOf(model);
  const rounds = await matrixRounds(model, attacker, {
    verifierOf: (attacked) => verifierFor(attacked, options, watched),
    pollerOf: (verifier) => pollerOf(verifier, watched),
    stage: (attacked, { fault, limit }) => stage(attacked, `${fault}-${limit}`),
    needsEachLimit: options.out !== undefined || options.confirm === true,
    onPartial(sofar, isUnderWay) {
      const answer = matrixAnswerOf(sofar, questions, attacker.faults, isUnderWay);
      if (answer.status === "error") return;
      // "No attack" is said only of the faults that are finished.
      const faults = attacker.faults.filter(
        (fault) => answer.status === "violated" || !answer.unfinished?.includes(fault),
      );
      if (faults.length > 0) context.emit({ kind: "provisional", answer: described(answer, faults) });
    },
  });
  const findings = rounds.flatMap(({ attack, verifier: { model: attacked, name: checker }, judgement }) =>
    evidenceOf(judgement, attacked).map((it) => ({ ...it, candidate: asWritten(attacked), checker, attack })),
  );
  return result({ answer: matrixAnswerOf(rounds, questions, attacker.faults), findings });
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
