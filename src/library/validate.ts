/** Refuses options of the wrong shape, which callers in JavaScript and users of the CLI can give. */
import { REDUCTIONS } from "../enumerate/reduction.js";
import { type Diagnostic, diagnostic } from "../tla/diagnostic.js";
import { type CheckOptions, type Controls, type RunOptions, type SynthesisOptions, VERIFIERS } from "./options.js";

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

const RUN_RULES: Rules<RunOptions & Controls<never>> = {
  spec: INPUT,
  config: INPUT,
  modules: listOf(INPUT),
  lib: listOf(PATH),
  out: PATH,
  timeout: POSITIVE,
  maxMemory: POSITIVE,
  workers: ["a whole number from 1 to 1024", (value) => isWhole(value, 1024)],
  verifier: oneOf(VERIFIERS),
  confirm: FLAG,
  tlcJar: PATH,
  distributed: [
    "given a port from 1 to 65535, or none",
    (value) => typeof value === "object" && isWhole(fieldsOf(value).port ?? 1, 65535),
  ],
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  onProgress: ["a function", (value) => typeof value === "function"],
};

export const CHECK_RULES: Rules<CheckOptions> = {
  ...RUN_RULES,
  reach: listOf(["a predicate", isText]),
  traceFile: PATH,
};

export const SYNTHESIS_RULES: Rules<SynthesisOptions> = {
  ...RUN_RULES,
  holes: INPUT,
  reduction: oneOf(REDUCTIONS),
  extraChecks: listOf(INPUT),
  skipExtraChecks: FLAG,
  write: FLAG,
};

export function faultsOf(options: unknown, rules: Readonly<Record<string, Rule>>): Diagnostic[] {
  const fault = (message: string) => [diagnostic("bad-option", message)];
  if (fieldsOf(options).spec === undefined) return fault("The options must be an object that has a spec.");
  return Object.entries(fieldsOf(options)).flatMap(([name, value]) => {
    if (!Object.hasOwn(rules, name)) return fault(`There is no option ${name}.`);
    const [expected, accepts] = rules[name];
    return value === undefined || accepts(value) ? [] : fault(`The option ${name} must be ${expected}.`);
  });
}
