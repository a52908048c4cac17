/** A grammar whose names are resolved in every model, and which has no types yet. */
import { InputError } from "../../tla/diagnostic.js";
import { factsOf, join, stateIndices } from "../../tla/semantics/facts.js";
import { type Expr, type Local, reference } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import { FALSE } from "../../tla/values/value.js";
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
  readonly instances: readonly DraftInstance[];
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
  for (const hole of holes) checkArguments(cut.sites[hole], productions.values(), cut);
}

function checkArguments(
  { allowed, written }: Site,
  productions: Iterable<ResolvedProduction>,
  { spec }: CutSpec,
): void {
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
