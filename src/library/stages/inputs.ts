/** Reads the spec and cfg that the options name. */

import { dirname, join } from "node:path";
import { InputError } from "../../tla/diagnostic.js";
import { fileExists, isFolder } from "../../tla/files.js";
import { Level, requireLevel, requireWellLevelled } from "../../tla/model/levels.js";
import type { Behaviours } from "../../tla/model/model.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { DEFAULT_VALUE } from "../../tla/pluscal/steps.js";
import { resolveExpression } from "../../tla/semantics/expressions.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { loadModules, type Modules } from "../../tla/semantics/modules.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { unknownName } from "../../tla/semantics/unknown-name.js";
import { MAX_SOURCE_LENGTH, readSource, type Source } from "../../tla/source.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { editedConfig, sectionsOf, withConstants } from "../../tla/syntax/config/edit.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import { parseExpression, sectionOf } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import type { Input, RunOptions, SearchOptions, SynthesisOptions } from "../options.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { refuseSketch } from "./advice.js";

/** `defaultFile` names a text that comes without a name. */
export function sourceOf(input: Input, defaultFile: string): Source {
  if (typeof input === "string") return readSource(input);
  const { text, file = defaultFile } = input;
  if (text.length <= MAX_SOURCE_LENGTH) return { file, text };
  throw new InputError("file-too-large", `${file} is over the limit of ${MAX_SOURCE_LENGTH} characters.`, file);
}

export function loadSpec(options: RunOptions): { modules: Modules; config: Config } {
  const absent = options.lib?.find((folder) => !isFolder(folder));
  if (absent !== undefined) {
    throw new InputError("missing-file", `There is no folder ${absent}.`, undefined, "Give --lib folders of modules.");
  }
  const root = sourceOf(withExtension(options.spec, "tla"), "Spec.tla");
  const sources = options.modules?.map((module, i) => sourceOf(module, `Module${i + 1}.tla`));
  const modules = loadModules(root, {
    libraries: options.lib,
    sources,
    shipped: join(PACKAGE_ROOT, "modules"),
    pluscal: pluscalOptions(options),
  });
  const beside = `${root.file.replace(/\.tla$/i, "")}.cfg`;
  const given = (options.config && withExtension(options.config, "cfg")) ?? (fileExists(beside) ? beside : root.file);
  const { name } = modules.root;
  const config = given === root.file ? sectionOf(root, "CONFIG", name.name, 0) : sourceOf(given, beside);
  if (config === undefined) {
    const hint = "Write one with the SPECIFICATION and CONSTANTS to check, or name one with --config.";
    const lack = options.config === undefined ? `there is no file ${beside}` : `${root.file} has no CONFIG section`;
    throw new InputError("missing-file", `The spec has no cfg: ${lack}.`, beside, hint);
  }
  return { modules, config: withDefaultValue(withOptions(parseConfig(config), modules, options), modules) };
}

/** The options `constants` and `deadlock`. */
function withOptions(config: Config, { byName }: Modules, { constants = [], deadlock }: RunOptions): Config {
  if (constants.length === 0 && deadlock === undefined) return config;
  const values = new Map<string, string>();
  for (const given of constants) {
    const at = given.indexOf("=");
    const name = given.slice(0, at).trim();
    const span = { source: { file: "--const", text: given }, start: 0, end: at };
    const known = [...byName.values()]
      .flatMap(({ units }) =>
        units.flatMap((it) => (it.kind === "constants" ? it.names : it.kind === "definition" ? it.name : [])),
      )
      .map((it) => it.name);
    if (!known.includes(name)) throw unknownName({ name, span }, known, " in the spec");
    if (values.has(name))
      throw new InputError(
        "bad-option",
        `${name} is given two values.`,
        span,
        "Only check takes several, for a table.",
      );
    // What is written into the cfg is one expression, whatever the text had after it.
    values.set(name, printExpression(parseExpression({ ...span, start: at + 1, end: given.length })));
  }
  const edited = withConstants(config, values);
  if (deadlock === undefined) return edited;
  return parseConfig(
    editedConfig(edited, sectionsOf(edited, { CHECK_DEADLOCK: 1 }), [`CHECK_DEADLOCK ${deadlock ? "TRUE" : "FALSE"}`]),
  );
}

/** The official translator writes this into the cfg. */
function withDefaultValue(config: Config, { byName }: Modules): Config {
  const isNeeded = [...byName.values()].some(
    ({ span, identifiers }) => span.source.translated && identifiers.includes(DEFAULT_VALUE),
  );
  if (!isNeeded || config.assignments.some(({ name }) => name.name === DEFAULT_VALUE)) return config;
  return parseConfig({
    ...config.source,
    text: `${config.source.text}\nCONSTANT ${DEFAULT_VALUE} = ${DEFAULT_VALUE}\n`,
  });
}

export function pluscalOptions({ pcal }: Pick<RunOptions, "pcal">): string[] {
  return pcal?.match(/[^\s,]+/g) ?? [];
}

/** Of a complete spec. A sketch is refused. */
export function loadModel(options: RunOptions): Model {
  const { modules, config } = loadSpec(options);
  const spec = resolveSpec(modules, config);
  refuseSketch(spec, holesBeside(options.spec));
  const model = buildModel(spec);
  requireWellLevelled(spec.definitions());
  return model;
}

/** `verb` is what was to be done with them. */
export function requireBehaviours({ behaviours, spec }: Model, verb: string): Behaviours {
  if (behaviours !== undefined) return behaviours;
  const { file } = spec.config.source;
  throw new InputError(
    "no-specification",
    `${file} names no behaviours to ${verb}.`,
    file,
    "Add SPECIFICATION, or INIT and NEXT.",
  );
}

export function holesFileOf({ holes, spec }: Pick<SynthesisOptions, "holes" | "spec">): Source | undefined {
  const input = holes ?? holesBeside(spec);
  return input === undefined ? undefined : sourceOf(input, "holes.json");
}

/** The cfgs on which an attempt at a proof has refuted earlier answers. */
export interface Refuted {
  readonly refutations?: readonly Source[];
}

/** Those of the options, without those of holes.json. */
export function extraChecksOf({
  extraChecks = [],
  skipExtraChecks,
  refutations = [],
}: SearchOptions & Refuted): Config[] {
  return [...(skipExtraChecks ? [] : extraChecks), ...refutations].map((input, i) =>
    parseConfig(sourceOf(input, `Extra${i + 1}.cfg`)),
  );
}

/** As with TLC, `Lock` stands for Lock.tla or Lock.cfg. */
export function withExtension(input: Input, extension: string): Input {
  if (typeof input !== "string" || (fileExists(input) && !isFolder(input))) return input;
  return fileExists(`${input}.${extension}`) ? `${input}.${extension}` : input;
}

/** The holes.json beside a spec that is given as a path, if there is one. */
function holesBeside(spec: Input): string | undefined {
  return typeof spec === "string" ? [join(dirname(spec), "holes.json")].find(fileExists) : undefined;
}

/** Reads the predicates of the option `reach`. */
export function predicateOf(text: string, model: Model): Expr {
  const node = parseExpression({ source: { file: "--reach", text }, start: 0, end: text.length });
  return requireLevel(resolveExpression(node, model.spec.scope), Level.state, "The predicate to reach");
}
