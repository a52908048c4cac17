/** Finds and parses the modules that a spec is made of. */
import { dirname, join, resolve } from "node:path";
import { cached } from "../cached.js";
import { InputError } from "../diagnostic.js";
import { fileExists } from "../files.js";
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
}

export interface ModuleSearch {
  /** Folders to look in after the root's own. */
  readonly libraries?: readonly string[];
  /** Modules given as text, which come before any file. */
  readonly sources?: readonly Source[];
  /** The folder of the modules that come with Scythe, which is looked in last. */
  readonly shipped?: string;
}

export function loadModules(rootSource: Source, search: ModuleSearch = {}): Modules {
  const { libraries = [], sources = [] } = search;
  const root = parseModule(rootSource);
  const byName = new Map([[root.name.name, root]]);
  const given = new Map(sources.map(parseModule).map((module) => [module.name.name, module]));
  const folders = [dirname(rootSource.file), ...libraries];

  const find = ({ name, span }: ast.Name): ast.Module | undefined => {
    const fileIn = (folder: string | undefined) => {
      const file = folder && join(folder, `${name}.tla`);
      return file && fileExists(file) ? readSource(file, span) : undefined;
    };
    const read = () => {
      const own = fileIn(folders.find((folder) => fileExists(join(folder, `${name}.tla`))));
      const source = own ?? sectionOf(rootSource, "MODULE", name, root.span.end) ?? fileIn(search.shipped);
      return source && parseModule(source);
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
    for (const used of [...extended, ...instantiated]) {
      if (chain.includes(used.name)) {
        const cycle = [...chain.slice(chain.indexOf(used.name)), used.name].join(" -> ");
        throw new InputError("module-cycle", `The modules depend on each other: ${cycle}.`, used.span);
      }
      const found = byName.has(used.name) ? undefined : find(used);
      if (found === undefined) continue;
      byName.set(used.name, found);
      visit(found, [...chain, used.name]);
    }
  };
  visit(root, [root.name.name]);
  const isShipped = ({ span }: ast.Module) =>
    search.shipped !== undefined && resolve(dirname(span.source.file)) === resolve(search.shipped);
  return { root, byName, shipped: new Set([...byName].flatMap(([name, module]) => (isShipped(module) ? name : []))) };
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
