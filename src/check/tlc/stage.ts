/** Writes a model as a folder that stock TLC, old and new, checks unchanged. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import type { Source } from "../../tla/source.js";
import type { Module } from "../../tla/syntax/ast.js";
import { parseModule } from "../../tla/syntax/parse/parse.js";
import { soundSymmetry } from "../symmetry/choose.js";
import { asciiModule } from "./ascii.js";
import { standInsFor } from "./proof-libraries.js";
import { type ConfigChanges, stageConfig } from "./stage-config.js";
import { Wrapper } from "./wrapper.js";

/** Each is a path that starts with the folder. */
export interface Staged {
  readonly files: string[];
  /** The `.tla` file to give to TLC. */
  readonly module: string;
  /** The model's cfg, and then those of the extra checks. */
  readonly configs: string[];
}

/**
 * `sources` are the modules, root first, and `configs` are further models of the same modules. `fillings` has those of
 * the model and then those of each of `configs`; without them, SYMMETRY is judged on the rest of the spec.
 */
export function stageModel(
  model: Model,
  sources: readonly Source[],
  folder: string,
  configs: readonly Model[] = [],
  fillings: readonly (readonly Definition[])[] = [],
): Staged {
  const checks = [model, ...configs].map((each, i) => ({
    model: each,
    keepSymmetry: soundSymmetry(each, fillings[i] ?? []) !== undefined,
  }));
  return stageChecks(checks, sources, folder);
}

export interface Check extends ConfigChanges {
  readonly model: Model;
}

export function stageChecks(checks: readonly Check[], sources: readonly Source[], folder: string): Staged {
  const { spec } = checks[0].model;
  const modules = sources.map(parseModule);
  const texts = standInsFor(modules);
  for (const { name, span } of modules) texts.set(name.name, asciiModule(span.source));

  const configWords = checks.flatMap(({ model }) => model.spec.config.source.text.match(/\w+/g) ?? []);
  const wrapper = new Wrapper(spec, new Set([...modules.flatMap(({ identifiers }) => identifiers), ...configWords]));
  const configTexts = checks.map((check) => stageConfig(check.model.spec, wrapper, check));
  const root = wrapper.isEmpty ? modules[0].name.name : wrapper.fresh(`MC${modules[0].name.name}`);
  if (!wrapper.isEmpty) texts.set(root, wrapper.text(root));
  const modelValues = [...wrapper.modelValues].map(([value, constant]) => `\nCONSTANT ${constant} = ${value}\n`);

  mkdirSync(folder, { recursive: true });
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const moduleFiles = [...texts].map(([name, text]) => write(`${name}.tla`, text));
  const configs = configNames(checks, root).map((name, i) => write(name, configTexts[i] + modelValues.join("")));
  return { files: [...moduleFiles, ...configs], module: join(folder, `${root}.tla`), configs };
}

/** A cfg that is named after the root's file follows the root's name, so that TLC still finds it by itself. */
function configNames(checks: readonly Check[], root: string): string[] {
  const { modules } = checks[0].model.spec;
  const fileOf = ({ span }: Module) => parse(span.source.file).name;
  // The root may wrap the module that the first cfg was written for.
  const wrapped = modules.root.extends.flatMap(({ name }) => modules.byName.get(name) ?? []).map(fileOf);
  const taken = new Set<string>();
  return checks.map(({ model }, i) => {
    const own = parse(model.spec.config.source.file).name;
    const wanted = own === fileOf(modules.root) || (i === 0 && wrapped.includes(own)) ? root : own;
    let name = wanted;
    // Some file systems ignore case.
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${wanted}_${n}`;
    taken.add(name.toLowerCase());
    return `${name}.cfg`;
  });
}
