/** A grammar whose names are resolved in every model, and which has no types yet. */

import { InputError } from "../../tla/diagnostic.js";
import { stateIndices } from "../../tla/semantics/facts.js";
import { type Expr, type Local, reference } from "../../tla/semantics/ir.js";
import { localsOf, type Scope } from "../../tla/semantics/scope.js";
import { FALSE } from "../../tla/values/value.js";
import { strayRead, writtenArguments } from "../holes/arguments.js";
import type { Placement } from "../holes/placement.js";
import type { CutSpec, Site } from "../holes/sites.js";
import type { RuledRequest } from "../holes-file/holes-file.js";
import { type ResolvedProduction, resolveProductions } from "./resolve.js";
import type { Rules } from "./rules.js";
import { specialise, type Variant, type VariantProduction } from "./specialise.js";

export interface Draft {
  /** The holes that share it. */
  readonly holes: readonly number[];
  readonly variants: readonly Variant[];
  readonly variables: readonly number[];
  /** By model. */
  readonly instances: DraftInstance[];
}

export interface DraftInstance {
  readonly scope: Scope;
  /** The locals around the hole that the grammar reads, in the same order in every model. */
  readonly inputs: readonly Local[];
  /** What the hole passes for the inputs: FALSE for one that only another model reads. */
  readonly args: readonly Expr[];
  readonly productions: ReadonlyMap<VariantProduction, ResolvedProduction>;
}

/** `scopes` are by model and hole, and `width` is the number of state variables. */
export function draftGrammars(
  requests: readonly RuledRequest[],
  scopes: readonly (readonly Scope[])[],
  width: number,
): Draft[] {
  const groups: { rules: Rules; holes: number[] }[] = [];
  const sameScope = (a: number, b: number) => scopes.every((byHole) => byHole[a] === byHole[b]);
  requests.forEach(({ rules }, hole) => {
    const group = groups.find((it) => it.rules.key === rules.key && sameScope(it.holes[0], hole));
    if (group) group.holes.push(hole);
    else groups.push({ rules, holes: [hole] });
  });
  const names = requests.map(({ name }) => name);
  return groups.map(({ rules, holes }) => ({
    holes,
    ...draft(
      rules,
      scopes.map((byHole) => byHole[holes[0]]),
      names,
      width,
    ),
  }));
}

function draft(rules: Rules, scopes: readonly Scope[], names: readonly string[], width: number): Omit<Draft, "holes"> {
  const variants = specialise(rules.list(), scopes[0]);
  const resolved = scopes.map((scope) => resolveProductions(variants, scope, names));
  // An override in one cfg can make an operator read what it does not in another.
  const read = resolved.map((productions) => new Map([...productions.values()].flatMap(inputsOf).map(byPlace)));
  const all = [...new Map(read.flatMap((locals) => [...locals]))];
  const instances = scopes.map((scope, i): DraftInstance => {
    const inputs = all.map(([place, local]) => read[i].get(place) ?? local);
    const args = all.map(
      ([place, { span }], at): Expr =>
        read[i].has(place) ? reference(inputs[at]) : { kind: "literal", value: FALSE, span },
    );
    return { scope, inputs, args, productions: resolved[i] };
  });
  const reads = resolved.flatMap((it) => [...it.values()]).reduce((bits, { facts }) => bits | facts.reads, 0n);
  return { variants, variables: stateIndices(reads, width), instances };
}

/** The draft in one more model, whose productions are resolved only if they are evaluated. */
export function instanceIn(
  { variants, instances: [main] }: Draft,
  scope: Scope,
  names: readonly string[],
): DraftInstance {
  const locals = new Map(localsOf(scope).map(byPlace));
  const inputs = main.inputs.map((input) => locals.get(byPlace(input)[0]) ?? input);
  let productions: DraftInstance["productions"] | undefined;
  return {
    scope,
    inputs,
    args: inputs.map((input, i) => (input === main.inputs[i] ? main.args[i] : reference(input))),
    get productions() {
      productions ??= resolveProductions(variants, scope, names);
      return productions;
    },
  };
}

function inputsOf({ facts, bound }: ResolvedProduction): Local[] {
  return [...facts.locals].filter((local) => !bound.includes(local));
}

function byPlace(local: Local): [string, Local] {
  return [`${local.name} ${local.span.start} ${local.span.source.file}`, local];
}

/** Refuses a production that reads what a hole may not. */
export function checkReads({ holes, instances }: Draft, at: number, cut: CutSpec, placement: Placement): void {
  const { inputs, productions } = instances[at];
  for (const input of inputs) {
    const fault = placement.faultOf(input);
    const reader = fault && [...productions.values()].find(({ facts }) => facts.locals.has(input));
    if (!reader) continue;
    const message = `This production reads ${input.name}, which ${fault}.`;
    throw new InputError("bad-production", message, reader.expr.span, "A hole reads only the current state.");
  }
  for (const hole of holes) checkArguments(cut.sites[hole], productions, placement);
}

function checkArguments(site: Site, productions: DraftInstance["productions"], placement: Placement): void {
  const args = writtenArguments(site);
  const name = "name" in site.written && site.written.name;
  const unfit = site.allowed?.find((arg) => arg.kind !== "local" && !placement.args.isStateFunction(arg));
  if (unfit) {
    const message = `This argument of the hole ${name} is primed, or has a hole in it.`;
    throw new InputError("bad-hole", message, unfit.span, "A hole reads only the current state.");
  }
  for (const [{ template, slots }, { expr }] of args.length > 0 ? productions : []) {
    const extra = strayRead(template, args, site.scope, (node) => slots.some((slot) => slot.node === node));
    if (extra === undefined) continue;
    const message = `This production reads ${extra}, which is not an argument of the hole ${name}.`;
    const hint = `Add ${extra} to the hole's arguments, or remove the production.`;
    throw new InputError("bad-production", message, expr.span, hint);
  }
}
