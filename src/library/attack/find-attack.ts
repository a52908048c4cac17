/** `findAttack`: load, check with no attacker, add one, verify, report, confirm. */

import { join } from "node:path";
import { evidenceOf } from "../../check/claims.js";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { questionsOf } from "../../check/narrow.js";
import { asWritten } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import { attackedSpec } from "../../faults/attacked-spec.js";
import { type Baseline, baselineOf } from "../../faults/baseline.js";
import { capacityOf } from "../../faults/capacity.js";
import { channelsAt, titleOf } from "../../faults/channels.js";
import { attackedModel, matrixRounds } from "../../faults/matrix.js";
import { EXPOSED } from "../../faults/nodes/gadgets.js";
import { describeProcesses } from "../../faults/nodes/processes.js";
import type { AttackAnswer } from "../../results/attack.js";
import { isChannelFault } from "../../results/attack.js";
import type { Failed } from "../../results/results.js";
import { type Diagnostic, distinct, InputError, LimitError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { configWarnings } from "../../tla/model/warnings.js";
import { savedSource } from "../../tla/source.js";
import type { AttackOptions } from "../options.js";
import { fairnessAdvice } from "../stages/advice.js";
import { conclude, type Finding, findingOf } from "../stages/conclude.js";
import type { Job, JobContext } from "../stages/context.js";
import { loadModel, loadSpec } from "../stages/inputs.js";
import { writeFolder } from "../stages/outputs.js";
import { preflight } from "../stages/preflight.js";
import { pollerOf, verifierFor } from "../stages/verifiers.js";
import { emptyChannel, floodAdvice, onlyAdvice, watchingGrowth } from "./advice.js";
import { durabilityCheck } from "./durability.js";
import { attackAnswerOf, matrixAnswerOf } from "./matrix.js";
import { attackerOf, namesAttack, needsLengths, refuseIdleOptions, targetsOf } from "./targets.js";

/** Where lengths are not needed, this many states are looked at to tell what kind of channel each is. */
const SHAPE_BUDGET = 20_000;

/** With no channel or fault named, a search is given up at so many times the states of the spec alone, and at least so many. */
const SURVEY = { times: 20, states: 300_000 };

export const findAttackJob: Job<"findAttack"> = async (options, context) => {
  refuseIdleOptions(options, true);
  const model = loadWithExposed(options);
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

/** A property may use `Crashed` or `Minority` without defining it. With no fault, each is empty. */
function loadWithExposed(options: AttackOptions): Model {
  try {
    return loadModel(options);
  } catch (error) {
    const { code, message, file } = error instanceof InputError ? error.diagnostic : ({} as Partial<Diagnostic>);
    const name = Object.values(EXPOSED).find((it) => code === "unknown-name" && message?.startsWith(`${it} `));
    const root = name && loadSpec(options).modules.root;
    if (!root || root.span.source.file !== file) throw error;
    const { text } = savedSource(root.span.source);
    const start = (root.extends.at(-1) ?? root.name).span.end;
    const at = root.extends.length > 0 ? start : start + (/^\s*-+/.exec(text.slice(start))?.[0].length ?? 0);
    if (text.includes(` ${name} == {} `)) throw error;
    return loadWithExposed({
      ...options,
      spec: { file, text: `${text.slice(0, at)} ${name} == {} ${text.slice(at)}` },
    });
  }
}

export interface Checked {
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
  const poll = pollerOf(new EmbeddedVerifier(model), context);
  const targets = targetsOf(model, options, poll);
  const { paths } = targets;
  const isNamed = (options.channels ?? []).length > 0;
  const channelsIn = (sample: Baseline) => channelsAt(paths, sample, model, isNamed && needsLengths(options));
  const sampled = (budget: number) => baselineOf(model, paths, { budget, poll });
  // What the initial states show to be no channel is refused before any search.
  const absent = {
    ...attackerOf(channelsIn(sampled(0)), targets, { ...options, faults: [] }),
    channels: [],
    faults: [],
  };
  const isMatrix = (options.faults ?? []).length === 0;
  if (isMatrix) requireClaims(model);

  const alone = await check(options.asTofu ? attackedModel(model, absent) : model, options, context);
  if (alone.answer.status !== "ok") {
    const [{ verdict, model: checked }] = alone.findings;
    if (alone.answer.status === "error") return alone;
    return { ...alone, answer: withWarnings(alone.answer, fairnessAdvice(verdict, checked)) };
  }
  const sample = sampled(paths.length === 0 ? 0 : needsLengths(options) ? Number.POSITIVE_INFINITY : SHAPE_BUDGET);
  const isSurvey = !namesAttack(options);
  const chosen = attackerOf(channelsIn(sample), targets, options, sample);
  const { attacker, refusals } = isSurvey ? withoutRefused(chosen, model) : { attacker: chosen, refusals: [] };
  const ofNodes = attacker.faults.filter((it) => it === "crash" || it === "partition");
  const loose = ofNodes.length > 0 ? attackedSpec([model], { ...attacker, faults: ofNodes }).warnings : [];
  const unmatched = onlyAdvice(attacker, model, sample.complete);
  const mayGrow = attacker.faults.includes("replay") && model.constraints.length === 0 && !isSurvey;
  const watched = mayGrow ? watchingGrowth(context, alone.answer.distinctStates) : context;
  const idle =
    isNamed && (needsLengths(options) || alone.answer.distinctStates <= SHAPE_BUDGET) ? attacker.channels : [];
  // The searches of a matrix do not all watch the premises of properties.
  const vacuous = isMatrix ? alone.answer.warnings.filter(({ code }) => code === "premise-never-true") : [];
  const described = (answer: AttackAnswer, faults = attacker.faults) =>
    withWarnings(
      { ...answer, attacker: describe({ ...attacker, faults }, targets.channels, answer), stats: context.usage() },
      [
        ...refusals,
        ...loose,
        ...unmatched,
        ...vacuous,
        ...idle.flatMap(emptyChannel),
        ...(attacker.asTofu ? [] : floodAdvice(answer)),
      ],
    );
  const result = ({ answer, findings }: Checked) => ({
    answer: answer.status === "error" ? answer : described(answer),
    findings,
  });
  if (attacker.nodes && options.faults?.includes("restart") && options.volatile === undefined) {
    const onPartial = (answer: AttackAnswer) => context.emit({ kind: "provisional", answer: described(answer) });
    const host = { options, context: watched, stage, onPartial };
    return result(await durabilityCheck(model, { ...attacker, nodes: attacker.nodes }, host));
  }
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
    budget: isSurvey ? Math.max(SURVEY.states, SURVEY.times * alone.answer.distinctStates) : undefined,
    onPartial(sofar) {
      const answer = matrixAnswerOf(sofar, questions, attacker.faults);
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
  const answer = rounds.length > 0 ? matrixAnswerOf(rounds, questions, attacker.faults) : undefined;
  if (answer === undefined || (answer.status === "ok" && answer.unfinished))
    throw new LimitError(
      "states",
      "Some faults make too many states for a survey. Name one with --fault to search it to the end.",
    );
  return result({ answer, findings });
}

/** A survey goes on without a fault that cannot be added to the spec, and says why. */
function withoutRefused(attacker: Attacker, model: Model): { attacker: Attacker; refusals: Diagnostic[] } {
  const refusals: Diagnostic[] = [];
  const faults = attacker.faults.filter((fault) => {
    try {
      return isChannelFault(fault) || attackedModel(model, { ...attacker, faults: [fault] });
    } catch (error) {
      if (!(error instanceof InputError) || attacker.faults.length === refusals.length + 1) throw error;
      refusals.push({ ...error.diagnostic, message: `The fault ${fault} is left out. ${error.diagnostic.message}` });
      return false;
    }
  });
  return { attacker: { ...attacker, faults }, refusals };
}

function requireClaims(model: Model): void {
  if (questionsOf(model).length > 0) return;
  const { file } = model.spec.config.source;
  const hint = "Add an INVARIANT or PROPERTY. To attack the spec's Asserts alone, name a --fault.";
  throw new InputError("no-claims", `${file} claims nothing that an attack could break.`, file, hint);
}

function describe(
  attacker: Attacker,
  named: readonly string[],
  { durability }: AttackAnswer,
): AttackAnswer["attacker"] {
  const { channels, faults, limit, asTofu, only, nodes } = attacker;
  const adds = faults.includes("replay") || faults.includes("reorder");
  const targets = channels.map((it) => ({
    name: titleOf(it),
    kind: it.kind,
    ...(adds && { capacity: capacityOf(it, attacker) }),
  }));
  const ofNodes = nodes && {
    processes: describeProcesses(nodes.processes),
    unowned: nodes.processes.unowned,
    nodeLimit: nodes.limit,
    ...(faults.includes("restart") && !durability && { volatile: nodes.volatile }),
  };
  return { channels: named, faults, limit, asTofu, targets, ...(only !== undefined && { only }), ...ofNodes };
}

function withWarnings(answer: AttackAnswer, more: readonly Diagnostic[]): AttackAnswer {
  return { ...answer, warnings: distinct([...more, ...answer.warnings]) };
}
