/** A grammar whose names are resolved in every model, and which has no types yet. */
import { InputError } from "../../tla/diagnostic.js";
import { factsOf, join, stateIndices } from "../../tla/semantics/facts.js";
import { type Expr, type Local, reference } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import { FALSE } from "../../tla/values/value.js";
import type { Placement } from "../holes/placement.js";
import type { CutSpec, Site } from "../holes/sites.js";
import type { RuledRequest } from "../holes-file/holes-file.js";
import { type Resolved, resolveProductions } from "./resolve.js";
import type { Rules } from "./rules.js";
import { type Alternative, specialise, type Variant } from "./specialise.js";

export interface Draft {
  /** The holes that share it. */
  readonly holes: readonly number[];
  readonly variants: readonly Variant[];
  readonly variables: readonly number[];
  /** By model. */
  readonly instances: readonly DraftInstance[];
}

export interface DraftInstance {
  readonly scope: Scope;
  /** The locals around the hole that the grammar reads, in the same order in every model. */
  readonly inputs: readonly Local[];
  readonly productions: ReadonlyMap<Alternative, Resolved>;
}

/** Also gives every hole its arguments. */
export function draftGrammars(requests: readonly RuledRequest[], specs: readonly CutSpec[]): Draft[] {
  const groups: { rules: Rules; holes: number[] }[] = [];
  const sameScope = (a: number, b: number) => specs.every(({ sites }) => sites[a].scope === sites[b].scope);
  requests.forEach(({ rules }, hole) => {
    const group = groups.find((it) => it.rules.key === rules.key && sameScope(it.holes[0], hole));
    if (group) group.holes.push(hole);
    else groups.push({ rules, holes: [hole] });
  });
  const names = requests.map(({ name }) => name);
  return groups.map(({ rules, holes }) => draft(rules, holes, specs, names));
}

function draft(rules: Rules, holes: readonly number[], specs: readonly CutSpec[], names: readonly string[]): Draft {
  const scopes = specs.map(({ sites }) => sites[holes[0]].scope);
  const variants = specialise(rules.list(), scopes[0]);
  const resolved = scopes.map((scope) => resolveProductions(variants, scope, names));
  // An override in one cfg can make an operator read what it does not in another.
  const read = resolved.map((productions) => new Map([...productions.values()].flatMap(inputsOf).map(byPlace)));
  const all = [...new Map(read.flatMap((locals) => [...locals]))];
  const instances = specs.map((cut, i): DraftInstance => {
    const inputs = all.map(([place, local]) => read[i].get(place) ?? local);
    const args = all.map(
      ([place, { span }], at): Expr =>
        read[i].has(place) ? reference(inputs[at]) : { kind: "literal", value: FALSE, span },
    );
    for (const hole of holes) cut.sites[hole].node.args = args;
    return { scope: scopes[i], inputs, productions: resolved[i] };
  });
  const reads = resolved.flatMap((it) => [...it.values()]).reduce((bits, { facts }) => bits | facts.reads, 0n);
  return { holes, variants, variables: stateIndices(reads, specs[0].spec.variables.length), instances };
}

function inputsOf({ facts, bound }: Resolved): Local[] {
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
  for (const hole of holes) checkArguments(cut.sites[hole], productions.values(), cut);
}

function checkArguments({ allowed, written }: Site, productions: Iterable<Resolved>, { spec }: CutSpec): void {
  if (allowed === undefined || written.kind !== "name") return;
  const { reads, locals } = join(allowed.map(factsOf));
  for (const production of productions) {
    const [extra] = [
      ...stateIndices(production.facts.reads & ~reads, spec.variables.length).map((index) => spec.variables[index]),
      ...inputsOf(production).filter((local) => !locals.has(local)),
    ];
    if (extra === undefined) continue;
    const message = `This production reads ${extra.name}, which is not an argument of the hole ${written.name}.`;
    const hint = `Add ${extra.name} to the hole's arguments, or remove the production.`;
    throw new InputError("bad-production", message, production.expr.span, hint);
  }
}
