/** The options that commands share, and what they mean to the library. */

import type { Argv, InferredOptionTypes, Options } from "yargs";
import { REDUCTIONS } from "../enumerate/reduction.js";
import { type AttackerOptions, type RunOptions, type SearchOptions, VERIFIERS } from "../library/options.js";
import { FAULT_KINDS } from "../results/attack.js";

/** The arguments that a command's builder declares. */
export type ArgumentsOf<Builder> = Builder extends (yargs: Argv) => Argv<infer Arguments> ? Arguments : never;

export const PATH = { type: "string", requiresArg: true } as const;
export const LIST = { ...PATH, array: true } as const;
export const NUMBER = { type: "number", requiresArg: true } as const;

export const SPEC = { type: "string", demandOption: true, describe: "The TLA+ module" } as const;
export const CONFIG = { ...PATH, describe: "The TLC cfg", defaultDescription: "the spec's name with .cfg" } as const;

export const RUN_OPTIONS = {
  json: { type: "boolean", default: false, describe: "Print one JSON object, and nothing else, on stdout" },
  report: { ...PATH, describe: "Write the result to this file, as one HTML page" },
  out: { ...PATH, describe: "Write the modules and cfg to this folder, for stock TLC" },
  lib: { ...LIST, describe: "More folders of modules" },
  timeout: { ...NUMBER, describe: "Stop after this many seconds" },
  "max-memory": { ...NUMBER, describe: "Stop at this many MB of memory", defaultDescription: "80% of the machine's" },
  workers: { ...NUMBER, describe: "The most threads to check with", defaultDescription: "the number of cores" },
  verifier: { ...PATH, choices: VERIFIERS, describe: "Who checks", defaultDescription: "embedded" },
  confirm: { type: "boolean", describe: "Print the answer, then have TLC check it too" },
  "tlc-jar": { ...PATH, describe: "The tla2tools.jar to run" },
  distributed: { type: "string", describe: "Send the check, or the extra checks, to distributed TLC [on this port]" },
} as const satisfies Record<string, Options>;

export const SEARCH_OPTIONS = {
  reduction: {
    ...PATH,
    choices: REDUCTIONS,
    describe: "How far equivalent expressions are merged",
    defaultDescription: "interpretation",
  },
  "extra-check": { ...LIST, nargs: 1, describe: "The cfg of one more instance that a completion must pass" },
  "extra-checks": { type: "boolean", default: true, describe: "--no-extra-checks skips all extra checks" },
} as const satisfies Record<string, Options>;

export const ATTACKER_OPTIONS = {
  channel: { ...LIST, describe: "The channels to attack: parts of the state, or functions of them" },
  fault: { ...LIST, choices: FAULT_KINDS, describe: "What the attacker does" },
  limit: { ...NUMBER, describe: "The messages that each attacker may drop, copy or hold" },
  capacity: {
    ...NUMBER,
    describe: "The length up to which the attacker adds",
    defaultDescription: "room for its messages",
  },
  "as-tofu": { type: "boolean", describe: "Reorder from the first message, and make only the whole system fair" },
} as const satisfies Record<string, Options>;

/** What `synth` and `repair` share. */
export const ANSWER_OPTIONS = {
  config: CONFIG,
  write: { type: "boolean", describe: "Change the input files themselves" },
  solutions: { ...NUMBER, describe: "List up to this many answers that behave differently" },
  reach: { ...LIST, describe: "State predicates that must stay reachable" },
  ...SEARCH_OPTIONS,
  ...ATTACKER_OPTIONS,
  ...RUN_OPTIONS,
} as const satisfies Record<string, Options>;

export function attackerOptionsOf(argv: InferredOptionTypes<typeof ATTACKER_OPTIONS>): AttackerOptions {
  const { channel: channels, fault: faults, limit, capacity } = argv;
  return { channels, faults, limit, capacity, asTofu: argv["as-tofu"] };
}

export function searchOptionsOf(argv: InferredOptionTypes<typeof ANSWER_OPTIONS>): Omit<SearchOptions, "spec"> {
  const { config, write, solutions, reach, reduction } = argv;
  const extra = { extraChecks: argv["extra-check"], skipExtraChecks: !argv["extra-checks"] };
  const own = { config, write, solutions, reach, reduction, keepCounterexamples: argv.report !== undefined };
  return { ...runOptionsOf(argv), ...attackerOptionsOf(argv), ...extra, ...own };
}

export function runOptionsOf(argv: InferredOptionTypes<typeof RUN_OPTIONS>): Omit<RunOptions, "spec"> {
  const { out, lib, timeout, workers, verifier, confirm, distributed: port } = argv;
  const distributed = port === undefined ? undefined : port === "" ? {} : { port: Number(port) };
  const named = { maxMemory: argv["max-memory"], tlcJar: argv["tlc-jar"] };
  return { out, lib, timeout, workers, verifier, confirm, distributed, ...named };
}
