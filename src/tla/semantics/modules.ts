/** Finds and parses the modules that a spec is made of. */
import { dirname, join, resolve } from "node:path";
import { InputError } from "../diagnostic.js";
import { fileExists } from "../files.js";
import { readSource, type Source } from "../source.js";
import { proofLibrary, STANDARD_MODULES } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { parseModule } from "../syntax/parse/parse.js";
import { sectionOf } from "../syntax/parse/sections.js";

export interface Modules {
  readonly root: ast.Module;
  /** The modules by name, the root first. Standard modules are not among them. */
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
    if (module === undefined && proofLibrary(name) === undefined) {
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
    for (const used of importsOf(module)) {
      if (STANDARD_MODULES.has(used.name)) continue;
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

/** The modules from other files that a module extends or instantiates. */
function importsOf(module: ast.Module): ast.Name[] {
  const extended: ast.Name[] = [];
  const instantiated: ast.Name[] = [];
  const nested = new Set<string>();
  // An INSTANCE can stand in a LET at any depth, so this walks every field of the tree.
  const pending: unknown[] = [module];
  for (let at = 0; at < pending.length; at++) {
    const node = pending[at] as Partial<ast.Module & ast.Instance>;
    if (node.extends !== undefined) extended.push(...node.extends);
    if (node.extends !== undefined && node !== module) nested.add((node as ast.Module).name.name);
    if (node.substitutions !== undefined) instantiated.push((node as ast.Instance).module);
    for (const [key, child] of Object.entries(node)) {
      if (key !== "span" && typeof child === "object" && child !== null) pending.push(child);
    }
  }
  instantiated.sort((a, b) => a.span.start - b.span.start);
  return [...extended, ...instantiated].filter(({ name }) => !nested.has(name));
}
