/** Adds the attacker that the options name to a spec that is yet to be completed or repaired. */

import { search } from "../../cegis/loop.js";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { type AttackedSpec, attackedSpec } from "../../faults/attacked-spec.js";
import { baselineOf } from "../../faults/baseline.js";
import { type Channel, channelsAt, titleOf } from "../../faults/channels.js";
import { readHolesFile } from "../../sketch/holes-file/holes-file.js";
import { loadSketch } from "../../sketch/load.js";
import { diagnostic, InputError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import { nodesOf } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import type { SynthesisOptions } from "../options.js";
import type { JobContext } from "../stages/context.js";
import { extraChecksOf, holesFileOf } from "../stages/inputs.js";
import { configNameOf, pollerOf } from "../stages/verifiers.js";
import { attackerOf, namesAttack, needsLengths, pathsIn, refuseIdleOptions, targetsOf } from "./targets.js";

export type { AttackedSpec };

/** A spec that fails may have no end, so no more of its states than this are searched for the lengths of channels. */
const SURVEY_BUDGET = 200_000;

/** Without channels or faults, the spec stays as it is. */
export async function underAttack(
  { modules, config }: { modules: Modules; config: Config },
  options: SynthesisOptions,
  context: JobContext,
): Promise<AttackedSpec> {
  refuseIdleOptions(options, namesAttack(options));
  if (!namesAttack(options)) return { modules, generated: [], copied: [], warnings: [], adapt: (it) => it };
  const holes = holesFileOf(options);
  const listed = holes === undefined || options.skipExtraChecks ? [] : readHolesFile(holes).extraChecks;
  const configs = [config, ...listed.map((read) => parseConfig(read())), ...extraChecksOf(options)];
  const models = configs.map((it) => withOpenHoles(modules, it));
  const targets = targetsOf(models[0], options, pollerOf(new EmbeddedVerifier(models[0]), context));
  const channelsIn = (model: Model, budget: number, fillings?: readonly Definition[]) => {
    const paths = pathsIn(model, targets.channels);
    const within = budget === 0 ? [] : model.invariants.map(({ expr }) => expr);
    const seen = baselineOf(model, paths, {
      budget,
      fillings,
      within,
      poll: pollerOf(new EmbeddedVerifier(model), context),
    });
    if (budget === 0 || seen.complete)
      return { seen, channels: channelsAt(paths, seen, model, budget > 0 && models.length === 1) };
    const message = `The spec has over ${budget} states, so it is not known how long its channels get.`;
    throw new InputError("bad-option", message, undefined, "Say with --capacity how long the attacker may make them.");
  };
  const [atFirst, ...others] = models.map((model) => channelsIn(model, 0).channels);
  requireSame(atFirst, others, models);
  const sample = needsLengths(options) ? await sampleOf(models[0], holes, options, context) : undefined;
  const measured = sample && channelsIn(sample.model, SURVEY_BUDGET, sample.fillings);
  const attacker = attackerOf(measured?.channels ?? atFirst, targets, options, measured?.seen);
  const attacked = attackedSpec(models, { ...attacker, mayBeAbsent: true });
  for (const warning of attacked.warnings) context.emit({ kind: "warning", warning });
  guardCopies(attacked.copied, holes, context);
  return attacked;
}

/** A hole or an edit in an action whose text the attacked spec repeats would have no effect there. */
function guardCopies(copied: readonly Definition[], holes: Source | undefined, context: JobContext): void {
  const hint =
    "Make the process and the message parameters of the action, as in \\E n \\in Node, m \\in msgs : Receive(n, m).";
  for (const { name, span, body } of new Map(copied.map((it) => [it.name, it])).values()) {
    const hasHole = nodesOf(body).some((it) => it.kind === "call" && isOpen(it.definition));
    const reason = `Node faults must be written into ${name}, as its process or message is chosen inside it`;
    if (hasHole || holes?.text.includes(JSON.stringify(name)))
      throw new InputError("unsupported", `${reason}, so it cannot have a hole.`, span, hint);
    context.emit({
      kind: "warning",
      warning: diagnostic("action-kept", `${reason}, so it is kept as it is.`, span, hint),
    });
  }
}

/** Its actions cannot be evaluated if it has holes. */
function withOpenHoles(modules: Modules, config: Config): Model {
  const spec = resolveSpec(modules, config);
  return buildModel(spec, { holes: spec.constants.filter(isOpen) });
}

function isOpen({ body }: Definition): boolean {
  return body.kind === "unassigned";
}

/** A spec to measure the channels of: the one that is written, or the least completion that passes with no attacker. */
async function sampleOf(model: Model, holes: Source | undefined, options: SynthesisOptions, context: JobContext) {
  const { modules, config, constants } = model.spec;
  if (!constants.some(isOpen)) return { model, fillings: [] };
  const sketch = loadSketch({ modules, config, holes, skipExtraChecks: true });
  const verifier = new EmbeddedVerifier(sketch.models[0]);
  const report = pollerOf(verifier, context);
  const outcome = await search(sketch, [verifier], {
    reduction: options.reduction ?? "interpretation",
    poll: ({ states }) => report(states),
  });
  // Then there is none under attack either, whatever the capacity.
  if (outcome.status !== "solved") return undefined;
  return { model: sketch.models[0], fillings: sketch.candidate(outcome.terms, 0).fillings };
}

/** One module serves all instances. */
function requireSame(main: readonly Channel[], others: readonly Channel[][], [, ...extra]: readonly Model[]): void {
  const listOf = (channels: readonly Channel[]) => channels.map((it) => `${titleOf(it)} (a ${it.kind})`).join(", ");
  for (const [i, channels] of others.entries()) {
    if (listOf(channels) === listOf(main)) continue;
    const message = `The channels are ${listOf(main)}, but on ${configNameOf(extra[i])} they are ${listOf(channels)}.`;
    throw new InputError("bad-channel", message, main[0].span, "Name the whole function of them, or skip that check.");
  }
}
