/** Refuses options of the wrong shape, which callers in JavaScript and users of the CLI can give. */

import { REDUCTIONS } from "../enumerate/reduction.js";
import { FAULT_KINDS } from "../results/attack.js";
import { type Diagnostic, diagnostic } from "../tla/diagnostic.js";
import {
  type AttackerOptions,
  type AttackOptions,
  type CheckOptions,
  type Controls,
  type GrammarOptions,
  type RepairOptions,
  type RunOptions,
  type SearchOptions,
  type SynthesisOptions,
  VERIFIERS,
} from "./options.js";

// Written by hand because loading a schema library would add a third to the time of a small check.
type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];
export type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);
const isText = (value: unknown) => typeof value === "string" && value !== "";
const isWhole = (value: unknown, most: number) => Number.isInteger(value) && Number(value) > 0 && Number(value) <= most;
const oneOf = (names: readonly unknown[]): Rule => [`one of ${names.join(", ")}`, (value) => names.includes(value)];
const listOf = ([expected, accepts]: Rule): Rule => [
  `a list, each item ${expected}`,
  (value) => Array.isArray(value) && value.every(accepts),
];

const PATH: Rule = ["a path", isText];
const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
const POSITIVE: Rule = ["a number above 0", (value) => typeof value === "number" && value > 0];
const INPUT: Rule = [
  "a path or an object { text, file }",
  (value) => {
    const { text, file } = fieldsOf(value);
    return isText(value) || (typeof text === "string" && (file === undefined || isText(file)));
  },
];

const PREDICATES = listOf(["a predicate", isText]);
const upTo = (most: number): Rule => [`a whole number from 1 to ${most}`, (value) => isWhole(value, most)];

const INPUT_RULES: Rules<Omit<GrammarOptions, "holes" | "write"> & Controls<never>> = {
  spec: INPUT,
  config: INPUT,
  modules: listOf(INPUT),
  lib: listOf(PATH),
  timeout: POSITIVE,
  maxMemory: POSITIVE,
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  onProgress: ["a function", (value) => typeof value === "function"],
};

const RUN_RULES: Rules<RunOptions> = {
  ...INPUT_RULES,
  out: PATH,
  workers: upTo(1024),
  verifier: oneOf(VERIFIERS),
  confirm: FLAG,
  tlcJar: PATH,
  distributed: [
    "given a port from 1 to 65535, or none",
    (value) => typeof value === "object" && isWhole(fieldsOf(value).port ?? 1, 65535),
  ],
};

const ATTACKER_RULES: Rules<AttackerOptions> = {
  channels: listOf(["an expression", isText]),
  faults: listOf(oneOf(FAULT_KINDS)),
  limit: upTo(100),
  capacity: upTo(1000),
  asTofu: FLAG,
};

const SEARCH_RULES: Rules<SearchOptions> = {
  ...RUN_RULES,
  ...ATTACKER_RULES,
  reach: PREDICATES,
  reduction: oneOf(REDUCTIONS),
  extraChecks: listOf(INPUT),
  skipExtraChecks: FLAG,
  write: FLAG,
  solutions: upTo(1000),
  keepCounterexamples: FLAG,
};

export const CHECK_RULES: Rules<CheckOptions> = { ...RUN_RULES, reach: PREDICATES, traceFile: PATH, all: FLAG };
export const ATTACK_RULES: Rules<AttackOptions> = { ...RUN_RULES, ...ATTACKER_RULES, traceFile: PATH };
export const SYNTHESIS_RULES: Rules<SynthesisOptions> = { ...SEARCH_RULES, holes: INPUT, explain: FLAG };
export const REPAIR_RULES: Rules<RepairOptions> = { ...SEARCH_RULES, actions: listOf(["a name", isText]) };
export const GRAMMAR_RULES: Rules<GrammarOptions> = { ...INPUT_RULES, holes: INPUT, write: FLAG };

export function faultsOf(options: unknown, rules: Readonly<Record<string, Rule>>): Diagnostic[] {
  const fault = (message: string) => [diagnostic("bad-option", message)];
  if (fieldsOf(options).spec === undefined) return fault("The options must be an object that has a spec.");
  return Object.entries(fieldsOf(options)).flatMap(([name, value]) => {
    if (!Object.hasOwn(rules, name)) return fault(`There is no option ${name}.`);
    const [expected, accepts] = rules[name];
    return value === undefined || accepts(value) ? [] : fault(`The option ${name} must be ${expected}.`);
  });
}
