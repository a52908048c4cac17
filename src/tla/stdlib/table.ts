/** The one table of operators. Name resolution, the evaluator, types, symmetry proofs and grammars all read it. */

import * as community from "./community.js";
import { type ModuleTable, type Operator, operatorFrom } from "./operator.js";
import * as standard from "./standard.js";

export interface StandardModule {
  readonly extends: readonly string[];
  readonly operators: Readonly<Record<string, Operator>>;
  readonly variables?: readonly string[];
  /** A proof library, which is not at hand: it may define names that we do not know. */
  readonly forProofs?: boolean;
  /** The CommunityModule that a proof library is about, and passes on. */
  readonly subject?: string;
}

function moduleOf({ extends: bases = [], variables, operators }: ModuleTable, module?: string): StandardModule {
  const described = Object.entries(operators).map(([name, entry]) => [name, operatorFrom(name, entry, module)]);
  return { extends: bases, variables, operators: Object.fromEntries(described) };
}

function modulesOf(tables: Readonly<Record<string, ModuleTable>>): ReadonlyMap<string, StandardModule> {
  return new Map(Object.entries(tables).map(([name, table]) => [name, moduleOf(table, name)]));
}

const { Language, ...modules } = standard;

/** The modules that need no file. */
export const STANDARD_MODULES = modulesOf(modules);

/** Modules that are read from files. These operators replace the definitions of the same names and parameters there. */
export const OVERRIDES = modulesOf(community);

/** What a `builtin` node of the IR calls an operator of a CommunityModule, as two of those modules may share a name. */
export function qualified(module: string, name: string): string {
  return `${module}!${name}`;
}

/** Every operator, by the name that it has in a `builtin` node of the IR. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ...[moduleOf(Language), ...STANDARD_MODULES.values()].flatMap(({ operators }) => Object.entries(operators)),
  ...[...OVERRIDES].flatMap(([module, { operators }]) =>
    Object.values(operators).map((it) => [qualified(module, it.name), it] as const),
  ),
]);

/** The operator of a `builtin` node of the IR. */
export function operatorOf(name: string): Operator {
  const operator = OPERATORS.get(name);
  if (operator === undefined) throw new Error(`${name} is not in the table of operators`);
  return operator;
}

/** The libraries of the proof system, by the standard modules that they pass on. */
export function proofLibrary(name: string): StandardModule | undefined {
  const subject = /^(Functions?|Folds?|FiniteSetsExt|SequencesExt|Graph|Quorum)Theorems$/.exec(name)?.[1];
  const passedOn = (...modules: string[]) => ({
    extends: modules,
    operators: {},
    forProofs: true,
    subject: subject?.replace(/^(Function|Fold|Graph)$/, "$1s"),
  });
  if (name === "TLAPS") return passedOn();
  if (/^(Naturals|WellFounded)Induction$/.test(name)) return passedOn("Integers");
  if (name === "FiniteSetTheorems") return passedOn("Integers", "FiniteSets", "Sequences");
  if (/^Sequence(s|Op)?Theorems$/.test(name)) return passedOn("Integers", "Sequences");
  if (/^Bags?Theorems$/.test(name)) return passedOn("Integers", "Bags", "FiniteSets");
  return subject === undefined ? undefined : passedOn("Integers", "FiniteSets");
}
