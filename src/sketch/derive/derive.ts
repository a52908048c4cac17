/** Gives each hole that has no grammar one that is derived from the spec. See docs/guide/sketches.md. */

import { cached } from "../../tla/cached.js";
import { InputError } from "../../tla/diagnostic.js";
import { buildModel } from "../../tla/model/model.js";
import type { RoleOptions } from "../../tla/roles/annotations.js";
import { Roles } from "../../tla/roles/roles.js";
import { bitsOf } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import { localsOf } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { ModelTypes } from "../../tla/types/model-types.js";
import {
  INTEGER,
  isStringAtom,
  mapType,
  NOTHING,
  sequenceType,
  setType,
  type Type,
  typeOf,
  union,
} from "../../tla/types/type.js";
import type { Rules } from "../grammar/rules.js";
import { Placement } from "../holes/placement.js";
import type { CutSpec, Site } from "../holes/sites.js";
import type { HoleRequest, RuledRequest } from "../holes-file/holes-file.js";
import { Conditions } from "./conditions.js";
import { Locality } from "./locality.js";
import { shapesOnlyRead, withShapes } from "./shapes.js";
import { pruned, Table } from "./table.js";
import { Updates } from "./updates.js";
import { Vocabularies, type Vocabulary } from "./vocabulary.js";

/** What arithmetic adds to an update of a label such as a program counter, and to one that nothing may bound. */
const LABEL_COUNTING = 3;
const UNBOUNDED_COUNTING = 2;

/** `cut` must be a resolution of its own, since what is learnt here about its holes holds only while they read nothing. */
export function withDerivedRules(requests: readonly HoleRequest[], cut: CutSpec, given: RoleOptions = {}) {
  const { spec, sites, constants } = cut;
  const model = buildModel(spec, { holes: constants });
  const placement = new Placement(
    model,
    requests.map(({ name }) => name),
    sites,
  );
  const guards = placement.conditions();
  const types = new ModelTypes(model);
  types.fill(requests.flatMap(({ type }, hole) => (type ? [[hole, types.ofNotation(type.notation)] as const] : [])));
  const shapes = shapesOnlyRead(model, types);
  const typeAt = (hole: number) => withShapes(types.place(hole), shapes);
  for (const [hole, site] of sites.entries())
    if (!guards.has(hole)) types.fill([[hole, guessType(typeAt(hole), site, types)]]);
  const removed = new Set<ast.Expr>([
    ...requests.flatMap(({ place }) => (place?.kind === "guard" || place?.kind === "value" ? [place.node] : [])),
    ...sites.map(({ written }) => written),
  ]);
  const roles = new Roles(model, types, given);
  const vocabularies = new Vocabularies(roles, removed);
  const { words } = vocabularies;
  const guardKeys = new Map<Vocabulary, number>();

  // A candidate that counts without end is the slowest kind to check. Only a guard or a constraint can stop it.
  const isBounded = guards.size === 0 || model.constraints.length > 0;
  const countingWeight = (updated?: Variable) =>
    updated === undefined ? 0 : words.labels.has(updated) ? LABEL_COUNTING : isBounded ? 0 : UNBOUNDED_COUNTING;

  const ruled = requests.map((request, hole): RuledRequest => {
    if (request.rules) return { ...request, rules: request.rules };
    const locality = new Locality(model, types, sites[hole]);
    const vocabulary = vocabularies.at({ ...sites[hole], updates: placement.updatedBy(hole) }, locality);
    if (!guardKeys.has(vocabulary)) guardKeys.set(vocabulary, hole);
    const table = new Table((name) => vocabulary.isTaken(name));
    const conditions = new Conditions(table, vocabulary, countingWeight(locality.updated));
    if (guards.has(hole)) conditions.guard();
    else new Updates(table, vocabulary, conditions).start(typeAt(hole), locality.updated);
    const list = table.list();
    if (list.length === 0) throw nothingFits(request);
    // Guards with one vocabulary have one grammar, and so share its enumeration.
    const key = guards.has(hole) ? `guard ${guardKeys.get(vocabulary)}` : `update ${hole}`;
    const updated = bitsOf(locality.updated ? [locality.updated] : []);
    const horizonOf = cached((expr: ast.Expr) => vocabulary.horizonOf(expr, updated));
    const within = (horizon: number) => pruned(list, (it) => horizonOf(it) <= horizon);
    const beyond = (expr: ast.Expr) => vocabulary.beyond(expr, updated);
    const rules: Rules = { key, derived: { vocabulary, horizonOf, beyond, within }, list: () => list };
    return { ...request, rules };
  });
  return { requests: ruled, roles };
}

function nothingFits({ name, span }: HoleRequest): InputError {
  const message = `Nothing that the hole ${name} may read has the type that its place needs.`;
  return new InputError("empty-grammar", message, span, "Give it more arguments, or a grammar in holes.json.");
}

/** What is unknown, or only ever a Nil, is taken to hold the action's parameters, or else integers. */
export function guessType(known: Type, { scope }: Site, types: ModelTypes): Type {
  const locals = localsOf(scope)
    .map((local) => types.locals.get(local) ?? NOTHING)
    .filter((type) => type !== NOTHING);
  const modelValues = locals.flatMap(({ atoms }) => atoms).filter((atom) => !isStringAtom(atom));
  const guess = union(locals[0] ?? INTEGER, typeOf({ atoms: modelValues }));
  const complete = (type: Type): Type => {
    const { element, item, map, atoms } = type;
    if (element) return union(type, setType(complete(element)));
    if (item) return union(type, sequenceType(complete(item)));
    if (map) return union(type, mapType(map.key, complete(map.value)));
    const isNil = atoms.length === 1 && !isStringAtom(atoms[0]) && type === typeOf({ atoms });
    return type === NOTHING || (isNil && locals.length > 0) ? union(type, guess) : type;
  };
  return complete(known);
}
