/** What a library call takes. Callers in JavaScript and users of the command line can give anything, so each is a schema. */
import * as z from "zod/mini";
import { REDUCTIONS } from "../enumerate/reduction.js";
import { FAULT_KINDS } from "../results/attack.js";
import type { ProgressEvent } from "../results/results.js";
import { type Diagnostic, diagnostic } from "../tla/diagnostic.js";

/** A path, or text. `file` names the text in messages, and relative paths in it start from that name's folder. */
export type Input = string | { readonly text: string; readonly file?: string };

export const PREFERENCES = ["intended", "smallest"] as const;
export const VERIFIERS = ["embedded", "tlc"] as const;

// The message of each schema completes "The option ... must be".
const text = (what: string) => z.string(what).check(z.minLength(1, what));
const oneOf = <const Names extends readonly [string, ...string[]]>(names: Names) =>
  z.enum(names, `one of ${names.join(", ")}`);
const listOf = <Item extends z.ZodMiniType>(item: Item) => z.readonly(z.array(item, "a list"));
const upTo = (most: number, what = `a whole number from 1 to ${most}`) =>
  z.int(what).check(z.minimum(1, what), z.maximum(most, what));
const path = text("a path");
const flag = z.boolean("true or false");
const positive = z.custom<number>((value) => typeof value === "number" && value > 0, "a number above 0");
const input: z.ZodMiniType<Input> = z.union(
  [path, z.object({ text: z.string(), file: z.optional(path) })],
  "a path or an object { text, file }",
);

const INPUTS = {
  /** Default: the spec's file with `.cfg`. */
  config: input,
  /** Modules that come before any in a folder. */
  modules: listOf(input),
  /** More folders of modules. */
  lib: listOf(path),
  /** Values in the place of the cfg's, each as `NAME=EXPR`. */
  constants: listOf(z.string("NAME=EXPR").check(z.regex(/^\s*\w+\s*=\s*\S/, "NAME=EXPR"))),
  /** Options for the PlusCal translator, such as `-wf -termination`. */
  pcal: z.string("a string"),
  /** Let the spec run commands, with `IOExec` and its kin. */
  allowExec: flag,
  /** In seconds. */
  timeout: positive,
  /** The most resident memory of the process, in megabytes. Default: 80% of what the machine or its cgroup has. */
  maxMemory: positive,
};

const RUN = {
  ...INPUTS,
  /** A folder to write the resulting modules and cfg to, for stock TLC. */
  out: path,
  /** Whether deadlock is a violation. Default: as the cfg says. */
  deadlock: flag,
  /** Default: the number of cores. */
  workers: upTo(1024),
  /** Default: `embedded`. */
  verifier: oneOf(VERIFIERS),
  /** Have TLC check the answer too. */
  confirm: flag,
  tlcJar: path,
  /** Send the check, or a sketch's extra checks, to distributed TLC. */
  distributed: z.object({ port: z.optional(upTo(65535, "given a port from 1 to 65535, or none")) }, "an object"),
};

const REACH = {
  /** State predicates, as TLA+ text, that some reachable state must satisfy. */
  reach: listOf(text("a predicate")),
};

/** Which faults happen, and where. */
const ATTACKER = {
  /** TLA+ text: a part of the state that is a sequence or set of messages, or a function of them. */
  channels: listOf(text("an expression")),
  faults: listOf(oneOf(FAULT_KINDS)),
  /** The messages that each attacker may drop, copy or hold, and how often each fault of processes may happen. */
  limit: upTo(100),
  /** The attacker adds to a channel only while it is shorter than this. Default: room for its messages. */
  capacity: upTo(1000),
  /** Reorder starts at the first message, and only the whole system is fair. */
  asTofu: flag,
  /** A predicate on the message `m`, as TLA+ text. The faults of channels touch only those that satisfy it. */
  only: text("a predicate"),
  /** The variables that a restart loses. */
  volatile: listOf(text("a name")),
};

/** Corrections of the roles that are inferred from the spec. */
const ROLES = {
  /** The constant sets whose members are processes. */
  nodes: listOf(text("a name")),
  /** Variables that are kept only for the properties. */
  ghost: listOf(text("a name")),
  /** Constants that only make the model finite. */
  bound: listOf(text("a name")),
  /** Variables that any process may read. */
  shared: listOf(text("a name")),
  /** Actions of the environment. */
  keep: listOf(text("a name")),
};

const SEARCH = {
  ...ROLES,
  /** Default: `smallest` if every hole has a grammar of the user's, and else `intended`. */
  prefer: oneOf(PREFERENCES),
  ...RUN,
  ...REACH,
  ...ATTACKER,
  /** Default: `interpretation`. */
  reduction: oneOf(REDUCTIONS),
  /** The cfgs of more instances that an answer must pass. */
  extraChecks: listOf(input),
  skipExtraChecks: flag,
  /** Change the input files themselves. */
  write: flag,
  /** The most answers to list, each with a state graph of its own. Default: 1. */
  solutions: upTo(1000),
  /** Go on until an answer is proved for all instances. */
  prove: flag,
  /** Keep some of the counterexamples that drove the search in the answer. */
  keepCounterexamples: flag,
};

/** `holes` defaults to `holes.json` beside a spec that is given as a path. `traceFile` gets the result's trace, if it has one. */
const CALLS = {
  check: { ...RUN, ...REACH, traceFile: path, graphFile: path, all: flag },
  simulate: {
    ...INPUTS,
    deadlock: RUN.deadlock,
    workers: RUN.workers,
    traceFile: path,
    runs: upTo(Number.MAX_SAFE_INTEGER, "a whole number above 0"),
    depth: upTo(1_000_000),
    seed: z.int("a whole number"),
  },
  findAttack: { ...RUN, ...ATTACKER, ...ROLES, traceFile: path },
  synthesize: { ...SEARCH, holes: input, explain: flag },
  repair: { ...SEARCH, actions: listOf(text("a name")) },
  prove: { ...INPUTS, out: path, traceFile: path, invariants: listOf(text("a name")) },
  deriveGrammars: { ...INPUTS, ...ROLES, holes: input, write: flag, full: flag },
  translate: { pcal: INPUTS.pcal, timeout: positive, maxMemory: positive, write: flag },
};

type Optional<Shape> = { readonly [Name in keyof Shape]?: z.output<Shape[Name]> };
type OptionsOf<Shape> = { readonly spec: Input } & Optional<Shape>;

export type RunOptions = OptionsOf<typeof RUN>;
export type ReachOptions = Optional<typeof REACH>;
export type AttackerOptions = Optional<typeof ATTACKER>;
/** What `synthesize` and `repair` share. */
export type SearchOptions = OptionsOf<typeof SEARCH>;
export type CheckOptions = OptionsOf<typeof CALLS.check>;
export type SimulationOptions = OptionsOf<typeof CALLS.simulate>;
export type AttackOptions = OptionsOf<typeof CALLS.findAttack>;
export type SynthesisOptions = OptionsOf<typeof CALLS.synthesize>;
export type RepairOptions = OptionsOf<typeof CALLS.repair>;
export type ProofOptions = OptionsOf<typeof CALLS.prove>;
export type GrammarOptions = OptionsOf<typeof CALLS.deriveGrammars>;
export type TranslationOptions = OptionsOf<typeof CALLS.translate>;

export interface Controls<Answer> {
  /** Ends the run with the status `limit`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: ProgressEvent<Answer>) => void;
}

const CONTROLS = {
  signal: z.instanceof(AbortSignal, { error: "an AbortSignal" }),
  onProgress: z.custom((value) => typeof value === "function", "a function"),
};

/** What is wrong with the options of a call. */
export function optionErrors(call: keyof typeof CALLS, options: unknown): Diagnostic[] {
  const error = (message: string) => diagnostic("bad-option", message);
  if (Object(options).spec === undefined) return [error("The options must be an object that has a spec.")];
  const { error: failure } = z.partial(z.strictObject({ spec: input, ...CALLS[call], ...CONTROLS })).safeParse(options);
  return (failure?.issues ?? []).flatMap((issue) => {
    if (issue.code === "unrecognized_keys") return issue.keys.map((name) => error(`There is no option ${name}.`));
    const [name, item] = issue.path;
    return error(
      `The option ${String(name)} must be ${typeof item === "number" ? "a list, each item " : ""}${issue.message}.`,
    );
  });
}
