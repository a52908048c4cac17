/** Adds the attacker that the options name to a spec that is yet to be completed or repaired. */

import { search } from "../../cegis/loop.js";
import { EmbeddedVerifier } from "../../check/embedded.js";
import { type AttackedSpec, type Attacker, attackedSpec } from "../../faults/attacked-spec.js";
import { type Baseline, baselineOf } from "../../faults/baseline.js";
import { boundOf } from "../../faults/capacity.js";
import { appliesTo, type Channel, channelsAt, titleOf } from "../../faults/channels.js";
import { type ChannelPath, pathsOf } from "../../faults/paths.js";
import { FAULT_KINDS } from "../../results/attack.js";
import { readHolesFile } from "../../sketch/holes-file/holes-file.js";
import { loadSketch } from "../../sketch/load.js";
import { InputError } from "../../tla/diagnostic.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import type { AttackerOptions, SynthesisOptions } from "../options.js";
import type { JobContext } from "../stages/context.js";
import { extraChecksOf, holesFileOf } from "../stages/inputs.js";
import { configNameOf, pollerOf } from "../stages/verifiers.js";

/** What the options of an attacker mean, with their defaults. */
export const CHANNEL_HINT = "Name each with --channel, such as --channel queue, or --channel net.up net.down.";

/** Refuses an option that says how to attack, if none says where. */
export function namesChannels({ channels = [], faults = [], limit, capacity, asTofu }: AttackerOptions): boolean {
  if (channels.length > 0) return true;
  const given = { fault: faults.length > 0, limit, capacity, "as-tofu": asTofu };
  for (const [name] of Object.entries(given).filter(([, value]) => value)) {
    throw new InputError("bad-option", `The option --${name} needs channels to attack.`, undefined, CHANNEL_HINT);
  }
  return false;
}

export function pathsIn(model: Model, { channels = [] }: AttackerOptions): ChannelPath[] {
  if (model.behaviours !== undefined) return channels.flatMap((text) => pathsOf(text, model));
  const { file } = model.spec.config.source;
  const hint = "Add SPECIFICATION, or INIT and NEXT.";
  throw new InputError("no-specification", `${file} names no behaviours to attack.`, file, hint);
}

/** Whether the lengths that the channels get to are needed: for a capacity that is not given, and matters. */
export function needsLengths({ faults = [], capacity }: AttackerOptions): boolean {
  return capacity === undefined && (faults.length === 0 || faults.some((fault) => fault !== "drop"));
}

/** Without `faults`, it has each kind that applies to some channel. */
export function attackerOf(channels: readonly Channel[], options: AttackerOptions, sample?: Baseline): Attacker {
  const { faults: named = [], capacity, asTofu = false } = options;
  const possible = FAULT_KINDS.filter((fault) => channels.some((channel) => appliesTo(fault, channel)));
  if (named.some((fault) => !possible.includes(fault))) {
    const message = `The channel ${titleOf(channels[0])} is a set, so it has no order to change.`;
    throw new InputError("bad-channel", message, channels[0].span, "Attack it with --fault drop replay.");
  }
  const faults = possible.filter((fault) => named.length === 0 || named.includes(fault));
  // With one message, a reorder can only move the head behind what is in the channel already.
  const limit = options.limit ?? (named.length === 0 || faults.includes("reorder") ? 2 : 1);
  const bounded = (channel: Channel) =>
    sample && needsLengths(options) ? { ...channel, bound: boundOf(channel, limit, sample) } : channel;
  return { channels: channels.map(bounded), faults, limit, capacity, asTofu };
}

export type { AttackedSpec };

/** A spec that fails may have no end, so no more of its states than this are searched for the lengths of channels. */
const SURVEY_BUDGET = 200_000;

/** Without channels, the spec stays as it is. */
export async function underAttack(
  { modules, config }: { modules: Modules; config: Config },
  options: SynthesisOptions,
  context: JobContext,
): Promise<AttackedSpec> {
  if (!namesChannels(options)) return { modules, generated: [], adapt: (it) => it };
  const holes = holesFileOf(options);
  const listed = holes === undefined || options.skipExtraChecks ? [] : readHolesFile(holes).extraChecks;
  const configs = [config, ...listed.map((read) => parseConfig(read())), ...extraChecksOf(options)];
  const models = configs.map((it) => withOpenHoles(modules, it));
  const channelsIn = (model: Model, budget: number, fillings?: readonly Definition[]) => {
    const paths = pathsIn(model, options);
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
  const attacker = attackerOf(measured?.channels ?? atFirst, options, measured?.seen);
  return attackedSpec(models, { ...attacker, mayBeAbsent: true });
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
