/** Gives each hole that has no grammar one that is derived from the spec. See docs/guide/sketches.md. */

import { InputError } from "../../tla/diagnostic.js";
import { expressionsOf } from "../../tla/model/formulas.js";
import { buildModel } from "../../tla/model/model.js";
import type { Variable } from "../../tla/semantics/ir.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { freshName } from "../../tla/syntax/binders.js";
import { ModelSorts } from "../../tla/types/sorts/model-sorts.js";
import type { Rules } from "../grammar/rules.js";
import { Placement } from "../holes/placement.js";
import type { CutSpec, Site } from "../holes/sites.js";
import type { HoleRequest, RuledRequest } from "../holes-file/holes-file.js";
import { Admission } from "./admission.js";
import { Conditions } from "./conditions.js";
import { fragmentsOf } from "./fragments.js";
import { guessSort } from "./guess.js";
import { Locality } from "./locality.js";
import { Table } from "./table.js";
import { Updates } from "./updates.js";
import { Vocabulary } from "./vocabulary.js";
import { wordsOf } from "./words.js";

/** What arithmetic adds to an update of a label such as a program counter, and to one that nothing may bound. */
const LABEL_COUNTING = 3;
const UNBOUNDED_COUNTING = 2;
const BOUND_NAMES = [..."xyzuwk"];

/** `cut` must be a resolution of its own, since what is learnt here about its holes holds only while they read nothing. */
export function deriveGrammars(requests: readonly HoleRequest[], cut: CutSpec): RuledRequest[] {
  const { spec, sites, constants } = cut;
  const model = buildModel(spec, { holes: constants });
  const placement = new Placement(
    model,
    requests.map(({ name }) => name),
    sites,
  );
  const guards = placement.conditions();
  const sorts = new ModelSorts(model);
  for (const [hole, { type }] of requests.entries()) if (type) sorts.fill(hole, sorts.ofType(type.type));
  for (const [hole, site] of sites.entries())
    if (!guards.has(hole)) sorts.fill(hole, guessSort(sorts.place(hole), site, sorts));

  const removed = new Set<ast.Expr>([
    ...requests.flatMap(({ place }) => (place?.kind === "guard" || place?.kind === "value" ? [place.node] : [])),
    ...sites.map(({ written }) => written),
  ]);
  const setting = { model, sorts, placement, nodes: [...reachableNodes(expressionsOf(model, ["next"]))] };
  const words = wordsOf(model, sorts);
  const { init, invariants } = spec.config;
  const ignored = new Set([init?.name ?? "Init", ...invariants.map(({ name }) => name)]);
  const fragments = fragmentsOf(spec.modules, sorts, removed, ignored);
  const known: { site: Site; vocabulary: Vocabulary }[] = [];
  const vocabularyAt = (site: Site, locality: Locality): Vocabulary => {
    const { scope } = site;
    const same = known.find((it) => it.site.scope === scope && !it.site.allowed && !site.allowed && !model.view);
    if (same) return same.vocabulary;
    const isTaken = (name: string) => words.written.has(name) || scope.find(name) !== undefined;
    const bound = BOUND_NAMES.find((name) => !isTaken(name)) ?? freshName(BOUND_NAMES[0], isTaken);
    const admission = new Admission(site, setting, locality);
    const vocabulary = new Vocabulary({ admission, sorts, fragments, ignored, bound }, scope, locality, words);
    known.push({ site, vocabulary });
    return vocabulary;
  };

  // A candidate that counts without end is the slowest kind to check. Only a guard or a constraint can stop it.
  const isBounded = guards.size === 0 || model.constraints.length > 0;
  const countingWeight = (updated?: Variable) =>
    updated === undefined ? 0 : words.labels.has(updated) ? LABEL_COUNTING : isBounded ? 0 : UNBOUNDED_COUNTING;

  return requests.map((request, hole) => {
    if (request.rules) return { ...request, rules: request.rules };
    const locality = new Locality(model, sorts, sites[hole]);
    const vocabulary = vocabularyAt(sites[hole], locality);
    const table = new Table((name) => vocabulary.isTaken(name));
    const conditions = new Conditions(table, vocabulary, countingWeight(locality.updated));
    if (guards.has(hole)) conditions.guard();
    else new Updates(table, vocabulary, conditions).start(sorts.place(hole), locality.updated);
    const list = table.list();
    if (list.length === 0) throw nothingFits(request);
    // Guards with one vocabulary have one grammar, and so share its enumeration.
    const key = guards.has(hole) ? `guard ${known.findIndex((it) => it.vocabulary === vocabulary)}` : `update ${hole}`;
    const rules: Rules = { key, derived: true, list: () => list };
    return { ...request, rules };
  });
}

function nothingFits({ name, span }: HoleRequest): InputError {
  const message = `Nothing that the hole ${name} may read has the type that its place needs.`;
  return new InputError("empty-grammar", message, span, "Give it more arguments, or a grammar in holes.json.");
}
