/** Finds and parses the modules that a spec is made of. */

import { dirname, join, resolve } from "node:path";
import { cached } from "../cached.js";
import type { Diagnostic } from "../diagnostic.js";
import { InputError } from "../diagnostic.js";
import { fileExists } from "../files.js";
import { sourceToRead } from "../pluscal/translated.js";
import { readSource, type Source } from "../source.js";
import { proofLibrary, STANDARD_MODULES } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { parseModule, sectionOf } from "../syntax/parse/parse.js";
import { expressionsIn, nodesOf, unitsOf } from "../syntax/tree.js";

export interface Modules {
  readonly root: ast.Module;
  /** The modules by name, the root first. A standard module is among them only if the user has a file of its name. */
  readonly byName: ReadonlyMap<string, ast.Module>;
  /** The names of those that come with Scythe. They are not the user's, so nothing may edit them. */
  readonly shipped: ReadonlySet<string>;
  /** About PlusCal translations that differ from their algorithms. */
  readonly warnings: readonly Diagnostic[];
}

export interface ModuleSearch {
  /** Folders to look in after the root's own. */
  readonly libraries?: readonly string[];
  /** Modules given as text, which come before any file. */
  readonly sources?: readonly Source[];
  /** The folder of the modules that come with Scythe, which is looked in last. */
  readonly shipped?: string;
  /** Options for the PlusCal translator. */
  readonly pluscal?: readonly string[];
}

/**
 * Until 2026 the CommunityModules kept to themselves the modules that they use, so a spec could extend SequencesExt and
 * define a `Max` of its own. Such a spec gets them in that form.
 */
export function loadModules(root: Source, search: ModuleSearch = {}): Modules {
  const modules = load(root, search, (source) => source);
  if (!redefinesPassedOn(modules)) return modules;
  const hidden = (names: string) => names.replace(/(\w+),?/g, "LOCAL INSTANCE $1");
  return load(root, search, ({ file, text }) => ({
    file,
    text: text.replace(/^EXTENDS (.*)/m, (_, names) => hidden(names)),
  }));
}

function redefinesPassedOn({ byName, shipped }: Modules): boolean {
  const namesIn = (module: string, isWanted: (unit: ast.Unit) => boolean) =>
    byName
      .get(module)
      ?.units.filter(isWanted)
      .flatMap((unit) => ("names" in unit ? unit.names : "local" in unit ? (unit.name ?? []) : []))
      .map(({ name }) => name) ?? Object.keys(STANDARD_MODULES.get(module)?.operators ?? {});
  const basesOf = (module: string) => byName.get(module)?.extends.map(({ name }) => name) ?? [];
  return [...byName.keys()].some((user) => {
    if (shipped.has(user)) return false;
    const seen = new Set(basesOf(user));
    for (const base of seen) for (const further of basesOf(base)) seen.add(further);
    const passedOn = [...seen].filter((it) => shipped.has(it)).flatMap(basesOf);
    const taken = new Set(passedOn.flatMap((it) => namesIn(it, (unit) => !("local" in unit && unit.local))));
    return namesIn(user, () => true).some((name) => taken.has(name));
  });
}

/** `adapt` gives the text to use for a module that comes with Scythe. */
function load(rootSource: Source, search: ModuleSearch, adapt: (source: Source) => Source): Modules {
  const { libraries = [], sources = [] } = search;
  const warnings: Diagnostic[] = [];
  const parse = (saved: Source) => {
    const read = sourceToRead(saved, search.pluscal);
    warnings.push(...read.warnings);
    return parseModule(read.source);
  };
  const root = parse(rootSource);
  const byName = new Map([[root.name.name, root]]);
  const given = new Map(sources.map(parse).map((module) => [module.name.name, module]));
  const folders = [dirname(rootSource.file), ...libraries];

  const find = ({ name, span }: ast.Name): ast.Module | undefined => {
    const fileIn = (folder: string | undefined) => {
      const file = folder && join(folder, `${name}.tla`);
      return file && fileExists(file) ? readSource(file, span) : undefined;
    };
    const read = () => {
      const own = fileIn(folders.find((folder) => fileExists(join(folder, `${name}.tla`))));
      if (own) return parse(own);
      const source = sectionOf(root.span.source, "MODULE", name, root.span.end);
      const shipped = source ? undefined : fileIn(search.shipped);
      return source ? parseModule(source) : shipped && parseModule(adapt(shipped));
    };
    const module = given.get(name) ?? read();
    if (module === undefined && !STANDARD_MODULES.has(name) && proofLibrary(name) === undefined) {
      const hint = `A module is found by the name of its file. Save it as ${name}.tla beside the spec, or name its folder with --lib.`;
      throw new InputError("module-not-found", `Cannot find the module ${name}.`, span, hint);
    }
    if (module !== undefined && module.name.name !== name) {
      const message = `The file of module ${name} holds a module named ${module.name.name}.`;
      throw new InputError("module-name", message, module.name.span, "Give the module and its file the same name.");
    }
    return module;
  };

  const visit = (module: ast.Module, chain: readonly string[]): void => {
    const { extended, instantiated } = importsOf(module);
    const wanted = [...extended, ...instantiated];
    for (const used of wanted) {
      if (chain.includes(used.name)) {
        const cycle = [...chain.slice(chain.indexOf(used.name)), used.name].join(" -> ");
        throw new InputError("module-cycle", `The modules depend on each other: ${cycle}.`, used.span);
      }
      const found = byName.has(used.name) ? undefined : find(used);
      const subject = found || byName.has(used.name) ? undefined : proofLibrary(used.name)?.subject;
      if (subject !== undefined && (search.shipped !== undefined || given.has(subject)))
        wanted.push({ ...used, name: subject });
      if (found === undefined) continue;
      byName.set(used.name, found);
      visit(found, [...chain, used.name]);
    }
  };
  visit(root, [root.name.name]);
  const isShipped = ({ span }: ast.Module) =>
    search.shipped !== undefined && resolve(dirname(span.source.file)) === resolve(search.shipped);
  return {
    root,
    byName,
    warnings,
    shipped: new Set([...byName].flatMap(([name, module]) => (isShipped(module) ? name : []))),
  };
}

/** These names, and for a proof library that is not at hand, the module that it would pass on. */
export function withSubjects(names: readonly ast.Name[], byName: Modules["byName"]): ast.Name[] {
  return names.flatMap((used) => {
    const subject = byName.has(used.name) ? undefined : proofLibrary(used.name)?.subject;
    return subject !== undefined && byName.has(subject) ? [used, { ...used, name: subject }] : used;
  });
}

/** The modules from other files that a module, or one nested in it, extends and instantiates. */
export const importsOf = cached((module: ast.Module): { extended: ast.Name[]; instantiated: ast.Name[] } => {
  const modules = [module];
  for (const { units } of modules)
    modules.push(...units.flatMap((unit) => (unit.kind === "module" ? unit.module : [])));
  const nested = new Set(modules.slice(1).map(({ name }) => name.name));
  const units = unitsOf(module);
  const inLets = units
    .flatMap(expressionsIn)
    .flatMap(nodesOf)
    .flatMap((node) => (node.kind === "let" ? node.units : []));
  const instantiated = [...units, ...inLets].flatMap((unit) => (unit.kind === "instance" ? unit.instance.module : []));
  return {
    extended: modules.flatMap((it) => it.extends).filter(({ name }) => !nested.has(name)),
    instantiated: instantiated.filter(({ name }) => !nested.has(name)).sort((a, b) => a.span.start - b.span.start),
  };
});
