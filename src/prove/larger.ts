/** Looks for a violation on other instances, with the real checker. Nothing else may say that a spec is violated. */

import { EmbeddedVerifier } from "../check/embedded.js";
import { assignedValue } from "../check/symmetry/proof.js";
import { asWritten, type Verdict } from "../check/verifier.js";
import { InputError, LimitError } from "../tla/diagnostic.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Config } from "../tla/syntax/config/config.js";
import { sectionsOf, withConstants } from "../tla/syntax/config/edit.js";
import { atomsWithin, isStringAtom, literalType } from "../tla/types/type.js";
import { inspect } from "../tla/values/inspect.js";
import { isInteger, numberOf } from "../tla/values/scalars.js";
import { FAILED } from "../tla/values/value.js";
import type { Size } from "./finite/instance.js";
import { tuplesOf } from "./finite/instance.js";
import type { Sort } from "./logic/sorts.js";
import type { Posed } from "./problem.js";

export interface Violated {
  readonly model: Model;
  readonly verdict: Verdict & { readonly status: "violated" };
}

/** The text of the new value of some constants. */
type Changes = ReadonlyMap<string, string>;

const MAX_MEMBERS = 8;
/** The states to search in an instance like one where a sample broke the goal, and in any other. Random walks go on from there. */
const STATES = { suspected: 400_000, other: 15_000 };
/** What a number `n` becomes, step by step. */
const RAISED = [
  (n: number) => n + 1,
  (n: number) => n + 2,
  (n: number) => 2 * n + 3,
  (n: number) => 4 * n + 8,
  (n: number) => 16 * n + 32,
];

/** One set or number grows at a time, by odd and even steps, and then all at once. Last, the constraints go. */
export async function violationBeyond(
  written: Model,
  problem: Posed,
  sorts: readonly Sort[],
  suspect: Size | undefined,
  poll: (model: Model, states: number) => void,
): Promise<Violated | undefined> {
  const { config, modules } = written.spec;
  const sets = sorts.flatMap((it) => (it.kind === "constant" ? it : []));
  const resized = (sort: (typeof sets)[number], size: number): Changes =>
    resizedSet(problem, sort.name, sort.members, size);
  const raised = (step: number) =>
    numbersOf(problem).map(([name, raise]): Changes => new Map([[name, raise(RAISED[step])]]));
  const together = (all: readonly Changes[]): Changes => new Map(all.flatMap((it) => [...it]));
  const suspected = suspect && together(sets.map((it) => resized(it, suspect.members.get(it) as number)));
  const steps = RAISED.flatMap((_, step) => {
    const grown = sets
      .filter(({ members }) => members.length + step < MAX_MEMBERS)
      .map((it) => resized(it, it.members.length + step + 1));
    return [
      ...grown,
      ...raised(step),
      together(raised(step)),
      ...(step < 2 ? [together([...grown, ...raised(step)])] : []),
    ];
  });
  const smaller = sets.flatMap((it) =>
    [1, 2].filter((size) => size < it.members.length).map((size) => resized(it, size)),
  );
  const trials: (readonly [Config, number])[] = [
    ...(suspected
      ? [suspected, together([suspected, ...raised(1)])].map((it) => [changed(config, it), STATES.suspected] as const)
      : []),
    ...[...smaller, ...steps].filter(({ size }) => size > 0).map((it) => [changed(config, it), STATES.other] as const),
    [changed(config, together(raised(2)), true), STATES.other],
  ];
  const tried = new Set<string>();
  for (const [own, states] of trials) {
    if (tried.has(own.source.text)) continue;
    tried.add(own.source.text);
    try {
      const model = buildModel(resolveSpec(modules, own));
      const options = { bound: { states, values: 50 * states }, poll: (count: number) => poll(model, count) };
      const verify = (effort?: number) => new EmbeddedVerifier(model).verify(asWritten(model), { ...options, effort });
      const hunted = await verify(Infinity);
      if (hunted.status !== "violated" || hunted.violation.kind === "assumption") continue;
      const shortest = await verify();
      return { model, verdict: shortest.status === "violated" ? shortest : hunted };
    } catch (error) {
      if (!(error instanceof InputError || (error instanceof LimitError && error.limit === "set-size"))) throw error;
    }
  }
  return undefined;
}

/** A list of quorums of its members becomes the list of the new majorities. Other constants keep the members that they name. */
function resizedSet({ given, instance }: Posed, name: string, old: readonly string[], size: number): Changes {
  const texts = old.map((it) => (isStringAtom(it) ? JSON.stringify(it.slice(1)) : it));
  const stem = old[0].replace(/^"|\d+$/g, "").replace(/\W/g, "") || "m";
  const members = texts.slice(0, size);
  const isTaken = (it: string) =>
    instance.spec.scope.find(it) !== undefined || instance.spec.config.source.text.includes(it);
  for (let n = 1; members.length < size; n++)
    if (!isTaken(`${stem}${n}`)) members.push(isStringAtom(old[0]) ? `"${stem}${n}"` : `${stem}${n}`);
  const majorities = tuplesOf(members.map((it) => [[], [it]]))
    .map((it) => it.flat())
    .filter(({ length }) => length === (size >> 1) + 1);
  const others = given.filter(
    ({ definition, value }) =>
      definition.name !== name && atomsWithin(literalType(value)).some((it) => old.includes(it)),
  );
  const lists = others.filter(({ value }) => literalType(value).element?.element);
  const lost = old.slice(size);
  if (
    size === old.length ||
    others.some((it) => !lists.includes(it) && atomsWithin(literalType(it.value)).some((atom) => lost.includes(atom)))
  )
    return new Map();
  return new Map([
    [name, setText(members)],
    ...lists.map(({ definition }) => [definition.name, setText(majorities.map(setText))] as const),
  ]);
}

const setText = (items: readonly (string | number)[]) => `{${items.join(", ")}}`;

/** The constants that are numbers or sets of numbers, each with its text once its greatest number is raised. */
function numbersOf({ instance }: Posed): [string, (raise: (n: number) => number) => string][] {
  return instance.spec.config.assignments.flatMap((assignment): ReturnType<typeof numbersOf> => {
    const value = assignedValue(assignment, instance);
    const seen = value === FAILED ? undefined : inspect(value);
    const { name } = assignment.name;
    if (seen?.kind === "integer") return [[name, (raise) => `${raise(seen.value)}`]];
    if (seen?.kind !== "set" || seen.items.length === 0 || !seen.items.every(isInteger)) return [];
    const numbers = seen.items.map(numberOf);
    const most = Math.max(...numbers);
    return [
      [
        name,
        (raise) =>
          setText([
            ...numbers,
            ...Array.from({ length: Math.min(raise(most) - most, MAX_MEMBERS) }, (_, i) => most + i + 1),
          ]),
      ],
    ];
  });
}

/** SYMMETRY goes, as the permutations of eight nodes cost more than they save in so short a search. */
function changed(config: Config, changes: Changes, isUnconstrained = false): Config {
  const constraints = isUnconstrained
    ? [...config.constraints, ...config.actionConstraints].map(({ span }) => span)
    : [];
  return withConstants(config, changes, [...constraints, ...sectionsOf(config, { SYMMETRY: 1 })]);
}
