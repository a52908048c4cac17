/** `checkSuite`: several specs, the cfgs under a folder, or several values of a constant, each against its expected verdict. */

import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { CheckAnswer, CheckResult, Failed } from "../results/results.js";
import type { SuiteCheck, SuiteResult } from "../results/suite.js";
import { InputError } from "../tla/diagnostic.js";
import { fileExists, isFolder } from "../tla/files.js";
import { readSource } from "../tla/source.js";
import { check } from "./calls.js";
import type { CheckOptions, Controls } from "./options.js";
import { failureOf } from "./protocol.js";
import { usageSince } from "./resources.js";

export interface SuiteOptions extends Omit<CheckOptions, "spec" | "config" | "out" | "traceFile" | "graphFile"> {
  /** Modules, cfgs and folders. */
  readonly specs: readonly string[];
  /** For each module that `specs` names. */
  readonly config?: string;
  readonly signal?: AbortSignal;
  /** Gets the events of each check in turn. */
  readonly onProgress?: Controls<CheckAnswer>["onProgress"];
  readonly onChecked?: (check: SuiteCheck) => void;
}

const MAX_CHECKS = 10_000;
const EXPECTABLE = [
  "ok",
  "violated",
  "invariant",
  "property",
  "deadlock",
  "assert",
  "assumption",
  "postcondition",
  "error",
];

/** `timeout` is for each check. */
export async function checkSuite({
  specs,
  config,
  constants = [],
  onChecked,
  ...options
}: SuiteOptions): Promise<SuiteResult> {
  const startedAt = process.uptime();
  const checks: SuiteCheck[] = [];
  const skipped: string[] = [];
  try {
    const models = specs.flatMap((path) => modelsAt(path, config));
    const rows = combinations(constants);
    if (models.length === 0 || models.length * rows.length > MAX_CHECKS)
      throw new InputError(
        "bad-option",
        models.length === 0 ? `There is no cfg under ${specs.join(", ")}.` : `That is over ${MAX_CHECKS} checks.`,
      );
    if (config !== undefined && models.some((it) => it.config !== config))
      throw new InputError("bad-option", "The option --config is for modules, and not for a cfg or a folder.");
    const expectations = models.map((it) => expectedIn(it.config));
    for (const [i, { isFound, ...model }] of models.entries()) {
      for (const row of rows) {
        const result =
          model.spec === ""
            ? withoutSpec(model.config)
            : await check({
                ...options,
                spec: model.spec,
                ...(fileExists(model.config) || config ? { config: model.config } : {}),
                constants: row,
              });
        if (isFound && model.spec !== "" && result.status === "error" && isSketch(result, model.spec)) {
          skipped.push(model.config);
          break;
        }
        checks.push({
          ...model,
          constants: row,
          expected: expectations[i],
          asExpected: meets(result, expectations[i]),
          result,
        });
        onChecked?.(checks[checks.length - 1]);
        if (options.signal?.aborted) return { status: "limit", checks, skipped, stats: usageSince(startedAt) };
      }
    }
    if (checks.length === 0)
      throw new InputError("bad-option", "Each cfg is that of a sketch.", undefined, "Fill them with scythe synth.");
  } catch (error) {
    return failureOf(error);
  }
  const surprises = checks
    .filter((it) => !it.asExpected)
    .map(({ result }) => (result.status === "ok" ? "violated" : result.status));
  const status = (["error", "violated", "limit"] as const).find((it) => surprises.includes(it)) ?? "ok";
  return { status, checks, skipped, stats: usageSince(startedAt) };
}

function modelsAt(path: string, config: string | undefined): { spec: string; config: string; isFound?: boolean }[] {
  if (isFolder(path)) {
    const isHidden = (name: string) => name.split(/[\\/]/).some((it) => /^(\..|node_modules$)|\.toolbox$/.test(it));
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter(
      (it) => /\.cfg$/i.test(it) && !isHidden(it),
    );
    return names.sort().map((name) => ({ spec: specOf(join(path, name)), config: join(path, name), isFound: true }));
  }
  if (/\.cfg$/i.test(path)) return [{ spec: specOf(path), config: path }];
  return [{ spec: path, config: config ?? `${path.replace(/\.tla$/i, "")}.cfg` }];
}

/** The module that `@spec` names, else the one beside the cfg with the longest name that starts the cfg's, else the only one, else "". */
function specOf(config: string): string {
  const folder = dirname(config);
  const named = /@spec[ \t]+(\S+)/.exec(readSource(config).text)?.[1];
  const modules = readdirSync(folder).filter((it) => /\.tla$/i.test(it));
  const [likely] = modules
    .filter((it) => basename(config).startsWith(it.slice(0, -".tla".length)))
    .sort((a, b) => b.length - a.length);
  const module = named ?? likely ?? (modules.length === 1 ? modules[0] : undefined);
  return module === undefined ? "" : join(folder, module);
}

function withoutSpec(config: string): CheckResult {
  const hint = "Name it in a comment, as in \\* @spec Lock.tla.";
  return failureOf(new InputError("no-spec", `It cannot be told which module ${config} is for.`, config, hint));
}

function expectedIn(config: string): string {
  const source = fileExists(config) ? readSource(config) : undefined;
  const match = source && /@expect\b[ \t]*(\w*)[ \t]*(\w*)/.exec(source.text);
  if (!source || !match) return "ok";
  if (EXPECTABLE.includes(match[1])) return `${match[1]} ${match[2]}`.trim();
  const span = { source, start: match.index, end: match.index + match[0].length };
  throw new InputError("bad-config", "This is no verdict.", span, `The verdicts are ${EXPECTABLE.join(", ")}.`);
}

function meets(result: CheckResult, expected: string): boolean {
  const [kind, name] = expected.split(" ");
  if (result.status !== "violated") return result.status === kind;
  return ["violated", result.violation.kind].includes(kind) && (name === undefined || name === result.violation.name);
}

/** The constant without a value is named by a holes file beside the spec. */
function isSketch({ diagnostics: [{ code, excerpt, column = 1 }] }: Failed<CheckAnswer>, spec: string): boolean {
  const name = /^\w+/.exec([...(excerpt?.text ?? "")].slice(column - 1).join(""))?.[0] ?? "";
  const files = readdirSync(dirname(spec)).filter((it) => it.endsWith("holes.json"));
  const isHole = files.some((it) => readSource(join(dirname(spec), it)).text.includes(JSON.stringify(name)));
  return code === "unfilled-hole" || (code === "unassigned-constant" && isHole);
}

/** Each choice of one `NAME=EXPR` for every name. */
export function combinations(constants: readonly string[]): string[][] {
  const nameOf = (given: string) => given.split("=")[0].trim();
  return [...new Set(constants.map(nameOf))].reduce<string[][]>(
    (rows, name) =>
      rows
        .slice(0, MAX_CHECKS + 1)
        .flatMap((row) => constants.filter((it) => nameOf(it) === name).map((it) => [...row, it])),
    [[]],
  );
}
