/** What the options of an attacker mean, with their defaults, and with the channels and processes that they leave to be inferred. */

import type { Attacker } from "../../faults/attacked-spec.js";
import type { Baseline } from "../../faults/baseline.js";
import { baselineOf } from "../../faults/baseline.js";
import { boundOf } from "../../faults/capacity.js";
import type { Channel } from "../../faults/channels.js";
import { appliesTo, channelsAt, titleOf } from "../../faults/channels.js";
import type { Processes } from "../../faults/nodes/processes.js";
import { processesOf, variablesOf } from "../../faults/nodes/processes.js";
import type { ChannelPath } from "../../faults/paths.js";
import { pathsOf } from "../../faults/paths.js";
import { listOf } from "../../report/text.js";
import type { FaultKind } from "../../results/attack.js";
import { FAULT_KINDS, isChannelFault } from "../../results/attack.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { RoleOptions } from "../../tla/roles/annotations.js";
import { readsIn } from "../../tla/roles/flows.js";
import { Roles } from "../../tla/roles/roles.js";
import { bitsOf, hasBit } from "../../tla/semantics/facts.js";
import { ModelTypes } from "../../tla/types/model-types.js";
import type { AttackerOptions } from "../options.js";
import { requireBehaviours } from "../stages/inputs.js";

type Options = AttackerOptions & RoleOptions;

export interface Targets {
  readonly paths: readonly ChannelPath[];
  /** If node faults are to be tried. */
  readonly processes?: Processes;
}

export function namesAttack({ channels = [], faults = [] }: AttackerOptions): boolean {
  return channels.length + faults.length > 0;
}

/** Refuses an option that would have no effect. Without `isWanted`, there is no attacker. */
export function refuseIdleOptions(options: AttackerOptions, isWanted: boolean): void {
  const { channels = [], faults = [], limit, capacity, asTofu, only, volatile } = options;
  const ofChannels = isWanted && (faults.length === 0 || faults.some(isChannelFault));
  const restarts = faults.includes("restart") || (isWanted && !namesAttack(options));
  const rules = [
    ["limit", limit, isWanted, "--fault or --channel"],
    ["capacity", capacity, ofChannels, "a fault of channels"],
    [
      "as-tofu",
      asTofu,
      ofChannels && faults.every(isChannelFault) && namesAttack(options),
      "--channel, and no node fault",
    ],
    ["only", only, ofChannels, "a fault of channels"],
    ["volatile", volatile, restarts, "--fault restart"],
    ["channel", channels.length, ofChannels || faults.includes("partition"), "a fault of channels, or a partition"],
  ] as const;
  const [name, , , need] = rules.find(([, given, isUsed]) => given && !isUsed) ?? [];
  if (name) throw new InputError("bad-option", `The option --${name} needs ${need}.`);
}

export function pathsIn(model: Model, channels: readonly string[]): ChannelPath[] {
  return channels.flatMap((text) => pathsOf(text, model));
}

export function targetsOf(
  model: Model,
  options: Options,
  poll: (states: number) => void,
): Targets & { channels: readonly string[] } {
  requireBehaviours(model, "attack");
  const { channels: named = [], faults = [] } = options;
  const needsProcesses = !namesAttack(options) || !faults.every(isChannelFault);
  const needy = faults.find((it) => isChannelFault(it) || it === "partition");
  const infers = named.length === 0 && (faults.length === 0 || needy !== undefined);
  if (!needsProcesses && !infers) return { channels: named, paths: pathsIn(model, named) };

  const roles = new Roles(model, new ModelTypes(model), options);
  const [initial] = baselineOf(model, [], { budget: 0, poll }).states;
  const processes = needsProcesses
    ? processesOf(
        roles,
        initial,
        pathsIn(model, named).map(({ variable }) => variable),
        options.volatile,
      )
    : undefined;
  const likely =
    processes?.channels ?? model.variables.filter((it) => hasBit(roles.channels, it)).map(({ name }) => name);
  const reads = roles.flows.flatMap(({ guards, updates }) => [
    ...guards.map(readsIn),
    ...updates.map(({ variable, sources }) => sources & ~bitsOf([variable])),
  ]);
  const isReceived = (name: string) =>
    model.variables.some((it) => it.name === name && reads.some((bits) => hasBit(bits, it)));
  const channels = infers ? likely.filter((name) => isReceived(name) && isChannel(name, model, poll)) : named;
  if (needy && channels.length === 0) {
    const hint = "Name each with --channel, such as --channel queue, or --channel net.up net.down.";
    throw new InputError("bad-option", `The fault ${needy} needs channels, and none was found.`, undefined, hint);
  }
  return { channels, paths: pathsIn(model, channels), processes };
}

function isChannel(name: string, model: Model, poll: (states: number) => void): boolean {
  const paths = pathsOf(name, model);
  try {
    return channelsAt(paths, baselineOf(model, paths, { budget: 0, poll }), model, false).length > 0;
  } catch (error) {
    if (error instanceof InputError && error.diagnostic.code === "bad-channel") return false;
    throw error;
  }
}

/** Whether the lengths that the channels get to are needed: for a capacity that is not given, and matters. */
export function needsLengths({ faults = [], capacity }: AttackerOptions): boolean {
  return capacity === undefined && (faults.length === 0 || faults.includes("replay") || faults.includes("reorder"));
}

/** Without `faults`, it has each kind that applies to some channel, and those of the processes if there are any. */
export function attackerOf(
  channels: readonly Channel[],
  { processes }: Pick<Targets, "processes">,
  options: AttackerOptions,
  sample?: Baseline,
): Attacker {
  const { faults: named = [], capacity, asTofu = false, only } = options;
  const applies = (fault: FaultKind) =>
    isChannelFault(fault)
      ? channels.some((channel) => appliesTo(fault, channel))
      : processes !== undefined &&
        (fault === "crash" || (fault === "restart" ? variablesOf(processes) : channels).length > 0);
  const impossible = named.find((fault) => !applies(fault));
  if (impossible === "restart")
    throw new InputError("no-processes", "No variable belongs to a process, so a restart has nothing to lose.");
  if (impossible) {
    const message = `The channel ${titleOf(channels[0])} is a ${channels[0].kind}, so it has no order to change.`;
    throw new InputError("bad-channel", message, channels[0].span, "Attack it with --fault drop replay.");
  }
  const faults = FAULT_KINDS.filter((fault) => (named.length === 0 ? applies(fault) : named.includes(fault)));
  // With one message, a reorder can only move the head behind what is in the channel already.
  const limit = options.limit ?? (named.length === 0 || faults.includes("reorder") ? 2 : 1);
  const bounded = (channel: Channel) =>
    sample && needsLengths(options) ? { ...channel, bound: boundOf(channel, limit, sample) } : channel;
  const nodes = processes && {
    processes,
    limit: options.limit ?? (named.length === 0 ? limit : 1),
    volatile: volatileOf(processes, options),
  };
  return { channels: channels.map(bounded), faults, limit, capacity, asTofu, only, nodes };
}

/** By default a restart loses everything. */
function volatileOf(processes: Processes, { volatile, faults }: AttackerOptions): string[] {
  const owned = variablesOf(processes);
  const { buried } = processes;
  if (buried && faults?.includes("restart") && (volatile?.includes(buried.name) ?? true)) {
    const message = `A restart cannot lose a process's part of ${buried.name}, as the process is not its first index.`;
    throw new InputError(
      "unsupported",
      message,
      buried.span,
      `Write ${buried.name}[n][…], or mark it \\* @shared if it is never lost.`,
    );
  }
  const stray = volatile?.find((name) => !owned.includes(name));
  if (stray === undefined) return owned.filter((name) => volatile?.includes(name) ?? true);
  const hint = `Those of the processes are ${listOf(owned, "and")}.`;
  throw new InputError(
    "bad-option",
    `The option --volatile names ${stray}, which is no variable of a process.`,
    undefined,
    hint,
  );
}
