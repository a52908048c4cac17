/** The options that commands share, and what they mean to the library. */

import { availableParallelism } from "node:os";
import type { Options } from "yargs";
import { REDUCTIONS } from "../enumerate/reduction.js";
import { PREFERENCES, VERIFIERS } from "../library/options.js";
import { FAULT_KINDS } from "../results/attack.js";

export const PATH = { type: "string", requiresArg: true } as const;
export const LIST = { ...PATH, array: true } as const;
export const NUMBER = { type: "number", requiresArg: true } as const;

function workersOf(text: string): number {
  return text === "auto" ? availableParallelism() : Number(text);
}

export const SPEC = { type: "string", demandOption: true, describe: "The TLA+ module" } as const;
export const CONFIG = { ...PATH, describe: "The TLC cfg", defaultDescription: "the spec's name with .cfg" } as const;

export const INPUT_OPTIONS = {
  json: { type: "boolean", default: false, describe: "Print one JSON object, and nothing else, on stdout" },
  report: { ...PATH, describe: "Write the result to this file, as one HTML page" },
  "fail-on-warning": { type: "boolean", describe: "Exit with status 1 if there is a warning" },
  annotate: {
    type: "boolean",
    describe: "Also print errors, violations and warnings as annotations of GitHub Actions",
  },
  lib: { ...LIST, describe: "More folders of modules" },
  const: { ...LIST, nargs: 1, describe: "NAME=EXPR, in the place of the cfg's value. May be repeated" },
  pcal: { type: "string", nargs: 1, describe: "Options for the PlusCal translator, such as '-wf -termination'" },
  "allow-exec": { type: "boolean", describe: "Let the spec run commands, with IOExec" },
  timeout: { ...NUMBER, describe: "Stop after this many seconds" },
  "max-memory": { ...NUMBER, describe: "Stop at this many MB of memory", defaultDescription: "80% of the machine's" },
} as const satisfies Record<string, Options>;

export const RUN_OPTIONS = {
  ...INPUT_OPTIONS,
  out: { ...PATH, describe: "Write the modules and cfg to this folder, for stock TLC" },
  deadlock: {
    type: "boolean",
    describe: "--no-deadlock allows deadlock, and --deadlock forbids it",
    defaultDescription: "as the cfg says",
  },
  workers: {
    ...PATH,
    coerce: workersOf,
    describe: "The most threads to check with",
    defaultDescription: "auto, the number of cores",
  },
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
  channel: {
    ...LIST,
    describe: "The channels to attack: parts of the state, or functions of them",
    defaultDescription: "inferred",
  },
  fault: { ...LIST, choices: FAULT_KINDS, describe: "What the attacker does" },
  limit: { ...NUMBER, describe: "How often each fault may happen" },
  only: { ...PATH, describe: "Attack only the messages m that satisfy this, such as 'm.type = \"Ack\"'" },
  volatile: { ...LIST, describe: "The variables that a restart loses" },
  capacity: {
    ...NUMBER,
    describe: "The length up to which the attacker adds",
    defaultDescription: "room for its messages",
  },
  "as-tofu": { type: "boolean", describe: "Reorder from the first message, and make only the whole system fair" },
} as const satisfies Record<string, Options>;

export const ROLE_OPTIONS = {
  nodes: { ...LIST, describe: "The constant sets whose members are processes" },
  ghost: { ...LIST, describe: "Variables that only the properties may read" },
  bound: { ...LIST, describe: "Constants that only make the model finite" },
  shared: { ...LIST, describe: "Variables that any process may read" },
  keep: { ...LIST, describe: "Actions of the environment" },
} as const satisfies Record<string, Options>;

/** What `synth` and `repair` share. */
export const ANSWER_OPTIONS = {
  config: CONFIG,
  write: { type: "boolean", describe: "Change the input files themselves" },
  solutions: { ...NUMBER, describe: "List up to this many answers that behave differently" },
  prove: { type: "boolean", describe: "Go on until an answer is proved for all instances" },
  reach: { ...LIST, describe: "State predicates that must stay reachable" },
  prefer: {
    ...PATH,
    choices: PREFERENCES,
    describe: "Which of the answers that pass",
    defaultDescription: "intended; smallest if you wrote every grammar",
  },
  ...ROLE_OPTIONS,
  ...SEARCH_OPTIONS,
  ...ATTACKER_OPTIONS,
  ...RUN_OPTIONS,
} as const satisfies Record<string, Options>;

/** The options whose names in the library are not theirs in camel case. */
const RENAMED: Readonly<Record<string, string>> = {
  trace: "traceFile",
  graph: "graphFile",
  channel: "channels",
  fault: "faults",
  action: "actions",
  const: "constants",
  invariant: "invariants",
  extraCheck: "extraChecks",
};

/** What only the command line has, beside its options with dashes, which yargs also gives in camel case. */
const OWN = new Set([
  "_",
  "$0",
  "json",
  "report",
  "dir",
  "filter",
  "extraChecks",
  "distributed",
  "failOnWarning",
  "annotate",
  "watch",
  "more",
]);

/** The options of the library's call. They are checked there, as those of any caller are. */
export function callOptionsOf(argv: Readonly<Record<string, unknown>> & { spec: string }): { spec: string } {
  const passed = Object.entries(argv).filter(([name]) => !OWN.has(name) && !name.includes("-"));
  const { spec, distributed: port, extraChecks, report } = argv;
  return {
    ...Object.fromEntries(passed.map(([name, value]) => [RENAMED[name] ?? name, value])),
    ...(port !== undefined && { distributed: port === "" ? {} : { port: Number(port) } }),
    ...(extraChecks !== undefined && { skipExtraChecks: !extraChecks, keepCounterexamples: report !== undefined }),
    spec,
  };
}
