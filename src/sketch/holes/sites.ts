/** Resolves a spec with a `hole` node in the place of each hole. */
import { InputError, locate } from "../../tla/diagnostic.js";
import { type Definition, type Expr, type ExprOf, reachableNodes } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Interceptor, Scope } from "../../tla/semantics/scope.js";
import type { Spec } from "../../tla/semantics/spec.js";
import { type Span, textOf } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { named } from "../../tla/syntax/build.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { closestName } from "../../tla/syntax/spelling.js";
import type { HoleRequest } from "../holes-file/holes-file.js";
import { resolveFilled } from "./place.js";

/** Where a hole stands in one resolution of the spec. */
export interface Site {
  readonly node: ExprOf<"hole">;
  readonly scope: Scope;
  /** The name with its arguments, or for a hole with a place, a stand-in. */
  readonly written: ast.Expr;
  /** The CONSTANT declaration that the name refers to. */
  readonly declaration?: Span;
  /** All that the hole may read, if it is declared with arguments. */
  readonly allowed?: readonly Expr[];
}

export interface CutSpec {
  readonly spec: Spec;
  /** By hole. */
  readonly sites: readonly Site[];
  /** The constants that stand for holes. */
  readonly constants: readonly Definition[];
}

/** By cfg and hole: the scope that the hole stands in, and the locals that it passes to its filling. */
type ArgumentsOf = (
  scopes: readonly (readonly Scope[])[],
  variables: number,
) => readonly (readonly (readonly Expr[])[])[];

/**
 * One spec for each cfg. A hole's arguments are the locals that its grammar reads, which shows only in its scope. So
 * `argumentsOf` is the last step of resolution, and nothing sees the specs, or caches a fact about them, before it.
 */
export function cutSpecs(
  modules: Modules,
  configs: readonly Config[],
  holes: readonly HoleRequest[],
  argumentsOf?: ArgumentsOf,
): CutSpec[] {
  const specs = configs.map((config) => cutSpec(modules, config, holes));
  const args =
    argumentsOf?.(
      specs.map(({ sites }) => sites.map(({ scope }) => scope)),
      specs[0].spec.variables.length,
    ) ?? [];
  for (const [i, byHole] of args.entries())
    for (const [hole, own] of byHole.entries()) specs[i].sites[hole].args.push(...own);
  return specs;
}

/** `args` is the array of the node. */
type OpenSite = Site & { readonly args: Expr[] };

function cutSpec(modules: Modules, config: Config, holes: readonly HoleRequest[]) {
  const found: OpenSite[][] = holes.map(() => []);
  const holeAt = (index: number, site: Omit<Site, "node">): Expr => {
    const args: Expr[] = [];
    const node: Site["node"] = { kind: "hole", index, args, span: site.written.span };
    found[index].push({ ...site, node, args });
    return node;
  };
  const places = holes.flatMap(({ name, place }, index) =>
    place ? [{ ...place, index, standIn: { ...named(name), span: place.node.span } }] : [],
  );
  const declared = new Map(holes.flatMap(({ name, place }, index) => (place ? [] : [[name, index]])));
  const atConstant: Interceptor = (written, scope, proceed) => {
    const index = written.kind === "name" ? declared.get(written.name) : undefined;
    const call = proceed();
    if (written.kind !== "name" || index === undefined) return call;
    const entry = scope.find(written.name);
    const isConstant = call.kind === "call" && call.definition.body.kind === "unassigned" && entry?.declared;
    // An INSTANCE without WITH passes the constant on, by a name that stands nowhere in the text.
    const passedOn = written.args.length === 0 && textOf(written.span) !== written.name;
    if (!isConstant || call.definition.name !== written.name || passedOn) return call;
    const allowed = call.args.length > 0 ? call.args : undefined;
    return holeAt(index, { scope, written, declaration: entry.span, allowed });
  };
  const atPlace = ({ index, standIn }: (typeof places)[number], scope: Scope) =>
    holeAt(index, { scope, written: standIn });
  const spec = resolveFilled(modules, config, places, atPlace, atConstant);
  const constants = holes.flatMap((hole) => (hole.place ? [] : [constantOf(hole, spec)]));
  return { spec, constants, sites: holes.map((hole, i) => onlySite(hole, found[i], spec)) };
}

function constantOf({ name, span }: HoleRequest, { constants, config }: Spec): Definition {
  const constant = constants.find((it) => it.name === name);
  if (constant === undefined) {
    const similar = closestName(
      name,
      constants.map((it) => it.name),
    );
    const hint = similar ? `Did you mean ${similar}?` : `Declare it and use it in an action, or give it an "at".`;
    throw new InputError("unknown-hole", `The spec declares no CONSTANT ${name}.`, span, hint);
  }
  const assignment = config.assignments.find((it) => it.name.name === name);
  if (assignment === undefined) return constant;
  const hint = "Remove it from the cfg, or from the holes.";
  throw new InputError("assigned-hole", `${name} is a hole, but the cfg gives it a value.`, assignment.name.span, hint);
}

function onlySite({ name, span, place }: HoleRequest, sites: readonly OpenSite[], spec: Spec): OpenSite {
  const otherwise = place ? "" : " If it is no hole, give it a value in the cfg.";
  const [first] = sites;
  if (first === undefined) {
    const where = (!place && spec.constants.find((it) => it.name === name)?.span) || span;
    throw new InputError("unused-hole", `The hole ${name} is never used.`, where, `Use it in an action.${otherwise}`);
  }
  const second = sites.find(({ written }) => written !== first.written);
  if (second) {
    const message = `The hole ${name} is used twice: here, and at line ${locate(first.written.span).line}.`;
    throw new InputError("repeated-hole", message, second.written.span, `Declare a hole for each place.${otherwise}`);
  }
  if (sites.length === 1) return first;
  // A module is resolved once for each instance of it, and those that the cfg does not use do not count.
  const reached = reachableNodes(formulasOf(spec));
  const used = sites.filter(({ node }) => reached.has(node));
  if (used.length <= 1) return used[0] ?? first;
  const message = `The hole ${name} is used twice, through two instances of its module.`;
  throw new InputError("repeated-hole", message, first.written.span, "Give each instance a module of its own.");
}

/** What the cfg names. A model cannot be built yet, as the holes have no arguments. */
function formulasOf({ config, scope, assumptions }: Spec): Expr[] {
  const { specification, init, next, view, symmetry, alias } = config;
  const lists = [config.invariants, config.properties, config.constraints, config.actionConstraints];
  const named = [specification, init, next, view, symmetry, alias, ...lists.flat(), ...config.postconditions];
  const bodies = named.flatMap((name) => {
    const meaning = name && scope.lookup(name.name);
    return meaning?.kind === "definition" ? [meaning.definition.body] : [];
  });
  return [...bodies, ...assumptions.map(({ body }) => body)];
}
