/** From a spec, its cfg and holes.json to a sketch. */

import { statedRuns } from "../check/stated-runs.js";
import { InputError } from "../tla/diagnostic.js";
import { Level, requireLevel } from "../tla/model/levels.js";
import { buildModel } from "../tla/model/model.js";
import { seesPastView, viewDropped, withoutView } from "../tla/model/view.js";
import { inAlgorithm } from "../tla/pluscal/rewording.js";
import { stepAt } from "../tla/pluscal/translated.js";
import type { RoleOptions } from "../tla/roles/annotations.js";
import { Horizon } from "../tla/roles/viewpoint.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import type { Modules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Source } from "../tla/source.js";
import type { Config } from "../tla/syntax/config/config.js";
import { parseConfig } from "../tla/syntax/config/parse.js";
import { printExpression } from "../tla/syntax/print.js";
import { ModelTypes } from "../tla/types/model-types.js";
import { annotationWarnings } from "../tla/types/notation.js";
import { mayReorder } from "./choice-order.js";
import { withDerivedRules } from "./derive/derive.js";
import { Locality } from "./derive/locality.js";
import { checkReads, type Draft, type DraftInstance, draftGrammars, instanceIn } from "./grammar/draft.js";
import type { Term } from "./grammar/grammar.js";
import { buildGrammar } from "./grammar/productions.js";
import { typeGrammars } from "./grammar/typing.js";
import { withPlaces } from "./holes/at.js";
import { Filler, shield } from "./holes/filler.js";
import type { Place } from "./holes/place.js";
import { Placement } from "./holes/placement.js";
import { type CutSpec, cutSpecs } from "./holes/sites.js";
import { Template, translationWarnings } from "./holes/template.js";
import { type HoleRequest, type RuledRequest, readHolesFile, writeHolesFile } from "./holes-file/holes-file.js";
import type { Completion, Hole, Sketch } from "./sketch.js";

export interface SketchInput {
  readonly modules: Modules;
  readonly config: Config;
  /** holes.json. Its paths are relative to its file. Without it, every constant that has no value is a hole. */
  readonly holes?: Source;
  /** In place of holes.json: places of a complete spec, each of which becomes a hole with a derived grammar. */
  readonly places?: readonly Place[];
  /** Added to those of holes.json. */
  readonly extraChecks?: readonly Config[];
  readonly skipExtraChecks?: boolean;
  readonly roles?: RoleOptions;
  /** Applied to every cfg, where `modules` wrap the spec that the cfgs were written for. */
  readonly adapt?: (config: Config) => Config;
}

/** Bad input is an InputError. */
export function loadSketch(input: SketchInput): Sketch {
  const { requests: asked, configs, file } = readRequests(input);
  const { modules } = input;
  const { requests, roles } = asked.every(hasRules)
    ? { requests: asked, roles: undefined }
    : withDerivedRules(asked, cutSpecs(modules, [configs[0]], asked)[0], input.roles);
  const { specs, drafts, models, placements } = buildModels(modules, configs, requests);
  for (const predicate of file?.reach ?? []) {
    requireLevel(resolveExpression(predicate, models[0].spec.scope), Level.state, "The predicate to reach");
  }
  const conditions = placements[0].conditions();
  const types = models.map((model) => new ModelTypes(model));
  const typings = types.map((own, instance) => typeGrammars(drafts, instance, own, requests, placements[0]));
  const template = new Template(modules, requests, specs[0]);

  /** With those that `withModel` adds. */
  const all = [...models];
  const holes = new Array<Hole>(requests.length);
  const fillers = new Array<Filler>(requests.length);
  drafts.forEach((draft, i) => {
    const own = typings.map((byDraft) => byDraft[i]);
    const grammar = buildGrammar(draft, own, all);
    for (const index of draft.holes) {
      const { span } = specs[0].sites[index].node;
      const kind = conditions.has(index) ? "pre" : "post";
      const { name, rules } = requests[index];
      const updates = placements[0].updatedBy(index);
      holes[index] = {
        name,
        kind,
        action: template.actionAt(span),
        span,
        grammar,
        updates,
        derived: rules.derived,
      };
      fillers[index] = new Filler(holes[index], draft, own);
    }
  });

  const pastView = models.filter((model, i) =>
    drafts.some(({ holes: own, instances }) => {
      const { productions, args } = instances[i];
      const read = [...[...productions.values()].map(({ expr }) => expr), ...args];
      return own.some((hole) => {
        const site = specs[i].sites[hole].node;
        const exprs = [...read, site].flatMap((expr) => (model.view ? placements[i].args.withValues(expr) : []));
        return seesPastView(model, exprs, holes[hole].updates);
      });
    }),
  );
  if (pastView.length > 0) {
    const unviewed = loadSketch({ ...input, adapt: (config) => withoutView(input.adapt?.(config) ?? config) });
    return { ...unviewed, warnings: [...unviewed.warnings, viewDropped(pastView[0].spec.config)] };
  }

  const syntaxOf = (terms: readonly Term[], shielded: readonly number[]) =>
    terms.map((term, i) => fillers[i].syntax(term)).map((it, i) => (shielded.includes(i) ? shield(it) : it));
  const mayNeedShield = (terms: readonly Term[], instance: number) =>
    [...terms.keys()].filter((i) => fillers[i].mayNeedShield(terms[i], instance));
  let review: Locality[] | undefined;
  const complete = (terms: readonly Term[], shielded: readonly number[]): Completion => {
    const written = syntaxOf(terms, shielded);
    const sources = template.fill(written);
    const isLocal = (hole: number) =>
      (holes[hole].derived?.horizonOf(written[hole]) ?? Horizon.remote) < Horizon.remote;
    review ??= specs[0].sites.map((site) => new Locality(models[0], types[0], site));
    const isReworded = ({ span }: Hole) =>
      sources.some(({ file, translated }) => translated && file === span.source.file);
    return {
      expressions: written.map((it, i) =>
        printExpression(isReworded(holes[i]) && stepAt(holes[i].span) ? inAlgorithm(it, stepAt(holes[i].span)) : it),
      ),
      sources,
      warnings: review.flatMap((it, i) => [
        ...(isReworded(holes[i]) ? [] : translationWarnings(`What fills the hole ${holes[i].name}`, holes[i].span)),
        ...(isLocal(i) ? [] : it.warnings(holes[i], fillers[i].definition(terms[i], 0).body)),
      ]),
    };
  };
  const sketch: Sketch = {
    holes,
    models,
    roles,
    runs: statedRuns(models[0]),
    interchangeable: placements[0].runs((a, b) => holes[a].grammar === holes[b].grammar),
    reach: file?.json.reach ?? [],
    warnings: [...annotationWarnings([...models[0].variables, ...models[0].spec.constants])],
    holesFile: (rulesOf) => writeHolesFile(requests, file?.json, rulesOf),
    withModel(config) {
      all.push(furtherModel(modules, config, requests, drafts));
      return { ...sketch, models: [...all] };
    },
    compile: (hole, expr, bound, instance) => fillers[hole].compile(expr, bound, instance, all[instance]),
    complete,
    syntaxOf: (terms) => syntaxOf(terms, []),
    mayNeedShield,
    mayReorder: () => mayReorder(models, holes, template),
    candidate(terms, instance) {
      let sources: readonly Source[] | undefined;
      return {
        fillings: terms.map((term, i) => fillers[i].definition(term, instance)),
        sources() {
          sources ??= template.fill(syntaxOf(terms, mayNeedShield(terms, instance)));
          return sources;
        },
      };
    },
  };
  return sketch;
}

/** Adds an instance to each draft, unless the cfg is refused. */
function furtherModel(modules: Modules, config: Config, requests: readonly RuledRequest[], drafts: readonly Draft[]) {
  const names = requests.map(({ name }) => name);
  let instances: DraftInstance[] = [];
  const [{ spec, constants }] = cutSpecs(modules, [config], requests, ([scopes]) => {
    instances = drafts.map((draft) => instanceIn(draft, scopes[draft.holes[0]], names));
    return [requests.map((_, hole) => instances[drafts.findIndex(({ holes }) => holes.includes(hole))].args)];
  });
  const model = buildModel(spec, { holes: constants });
  for (const [i, draft] of drafts.entries()) draft.instances.push(instances[i]);
  return model;
}

function hasRules(request: HoleRequest): request is RuledRequest {
  return request.rules !== undefined;
}

function readRequests({
  modules,
  config,
  holes,
  places,
  extraChecks = [],
  skipExtraChecks,
  adapt = (it) => it,
}: SketchInput) {
  const file = holes && readHolesFile(holes);
  const requests: readonly HoleRequest[] =
    places?.map((place, i) => ({ name: `Place${i + 1}`, span: place.node.span, place })) ??
    file?.holes ??
    resolveSpec(modules, adapt(config)).constants.filter(({ body }) => body.kind === "unassigned");
  if (requests.length === 0) {
    const hint = "Declare a CONSTANT and use it in an action, or cut a hole with `at` in holes.json.";
    throw new InputError("no-holes", "The sketch has no holes.", holes?.file ?? modules.root.name.span, hint);
  }
  const further = [
    ...((skipExtraChecks ? undefined : file?.extraChecks) ?? []).map((read) => parseConfig(read())),
    ...extraChecks,
  ];
  return { requests: withPlaces(requests, modules), file, configs: [config, ...further].map(adapt) };
}

function buildModels(modules: Modules, configs: readonly Config[], requests: readonly RuledRequest[]) {
  const names = requests.map(({ name }) => name);
  const build = (specs: readonly CutSpec[]) => {
    const models = specs.map(({ spec, constants }) => buildModel(spec, { holes: constants }));
    return { specs, models, placements: models.map((model, i) => new Placement(model, names, specs[i].sites)) };
  };
  let drafts: Draft[] = [];
  let specs: CutSpec[];
  try {
    specs = cutSpecs(modules, configs, requests, (scopes, variables) => {
      drafts = draftGrammars(requests, scopes, variables);
      const byHole = requests.map((_, hole) => drafts.find(({ holes }) => holes.includes(hole)) as Draft);
      return configs.map((_, i) => byHole.map(({ instances }) => instances[i].args));
    });
  } catch (error) {
    // A hole that is out of place is the cause of whatever its grammar lacks there, so that is reported first.
    if (error instanceof InputError) build(cutSpecs(modules, configs, requests));
    throw error;
  }
  const built = build(specs);
  for (const draft of drafts) for (const [i, cut] of specs.entries()) checkReads(draft, i, cut, built.placements[i]);
  return { drafts, ...built };
}
