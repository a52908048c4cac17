/** What the options of an attacker mean, with their defaults. */

import type { Attacker } from "../../faults/attacked-spec.js";
import { boundOf } from "../../faults/capacity.js";
import { appliesTo, type Channel, titleOf } from "../../faults/channels.js";
import { type Place, placesOf } from "../../faults/places.js";
import type { Survey } from "../../faults/survey.js";
import { FAULT_KINDS } from "../../results/attack.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { AttackerOptions } from "../options.js";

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

export function placesIn(model: Model, { channels = [] }: AttackerOptions): Place[] {
  if (model.behaviours !== undefined) return channels.flatMap((text) => placesOf(text, model));
  const { file } = model.spec.config.source;
  const hint = "Add SPECIFICATION, or INIT and NEXT.";
  throw new InputError("no-specification", `${file} names no behaviours to attack.`, file, hint);
}

/** Whether the lengths that the channels get to are needed: for a capacity that is not given, and matters. */
export function needsLengths({ faults = [], capacity }: AttackerOptions): boolean {
  return capacity === undefined && (faults.length === 0 || faults.some((fault) => fault !== "drop"));
}

/** Without `faults`, it has each kind that applies to some channel. */
export function attackerOf(channels: readonly Channel[], options: AttackerOptions, sample?: Survey): Attacker {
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
