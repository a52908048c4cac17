/** Writes a model as a folder that stock TLC, old and new, checks unchanged. */

import { writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import { loadModules } from "../../tla/semantics/modules.js";
import { pinningLine } from "../../tla/semantics/name-order.js";
import type { Source } from "../../tla/source.js";
import { textOf } from "../../tla/source.js";
import type { Module } from "../../tla/syntax/ast.js";
import { parseModule } from "../../tla/syntax/parse/parse.js";
import { soundSymmetry } from "../symmetry/choose.js";
import { asciiModule } from "./ascii.js";
import { standInsFor } from "./proof-libraries.js";
import { type ConfigChanges, stageConfig } from "./stage-config.js";
import { Wrapper } from "./wrapper.js";

export interface StagedFile {
  readonly name: string;
  readonly text: string;
  /** The user's file that it is made from. */
  readonly origin?: string;
}

export interface Staged {
  readonly files: readonly StagedFile[];
  /** The name of the `.tla` file to give to TLC. */
  readonly module: string;
  /** The name of the cfg of each check. */
  readonly configs: readonly string[];
}

export interface Check extends ConfigChanges {
  readonly model: Model;
}

/** The check of a model under its SYMMETRY, if that is sound with these fillings. */
export function checkOf(model: Model, fillings: readonly Definition[] = []): Check {
  return { model, keepSymmetry: soundSymmetry(model, fillings) !== undefined };
}

/** `sources` are the modules, root first, which all the checks share. */
export function stage(checks: readonly Check[], sources: readonly Source[]): Staged {
  const { spec } = checks[0].model;
  const modules = sources.map(parseModule);
  const files: StagedFile[] = [
    ...[...standInsFor(modules)].map(([name, text]) => ({ name: `${name}.tla`, text })),
    ...modules.map(({ name, span: { source } }) => ({
      name: `${name.name}.tla`,
      text: asciiModule(source),
      origin: source.file,
    })),
  ];
  const configWords = checks.flatMap(({ model }) => model.spec.config.source.text.match(/\w+/g) ?? []);
  const wrapper = new Wrapper(spec, new Set([...modules.flatMap(({ identifiers }) => identifiers), ...configWords]));
  const texts = checks.map((check) => stageConfig(check.model.spec, wrapper, check));
  const root = wrapper.isEmpty ? modules[0].name.name : wrapper.fresh(`MC${modules[0].name.name}`);
  if (!wrapper.isEmpty) files.push({ name: `${root}.tla`, text: wrapper.text(root) });
  const modelValues = [...wrapper.modelValues].map(([value, constant]) => `\nCONSTANT ${constant} = ${value}\n`);

  // Values that move to the wrapper would change the order of names, which a CHOOSE can see.
  const seesOrder = !wrapper.isEmpty && modules.some(({ tokens }) => tokens.some((it) => textOf(it) === "CHOOSE"));
  const configs = configNames(checks, root);
  for (const [i, name] of configs.entries()) {
    const { config } = checks[i].model.spec;
    const pin = seesOrder ? `${pinningLine(loadModules(sources[0], { sources: sources.slice(1) }), config)}\n` : "";
    files.push({ name, text: pin + texts[i] + modelValues.join(""), origin: config.source.file });
  }
  return { files, module: `${root}.tla`, configs };
}

/** For a folder of Scythe's own. Returns `staged` with paths in place of the names of its module and cfgs. */
export function writeStaged(staged: Staged, folder: string): Staged {
  for (const { name, text } of staged.files) writeFileSync(join(folder, name), text);
  return { ...staged, module: join(folder, staged.module), configs: staged.configs.map((it) => join(folder, it)) };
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
