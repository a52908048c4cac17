/** `scythe check`: of one model or several, once or whenever a file changes. */

import { once as event } from "node:events";
import { watch } from "node:fs";
import { dirname } from "node:path";
import { check } from "../library/calls.js";
import { withExtension } from "../library/stages/inputs.js";
import { checkSuite, combinations } from "../library/suite.js";
import { suiteDocument } from "../report/documents/suite.js";
import { formatDocument, formatProgress } from "../report/terminal.js";
import { InputError } from "../tla/diagnostic.js";
import { isFolder } from "../tla/files.js";
import { callOptionsOf } from "./options.js";
import type { OutputArguments } from "./terminal.js";
import { EXIT_STATUSES, exitStatusOf, interruptSignal, Terminal } from "./terminal.js";

export interface CheckArguments extends OutputArguments {
  readonly spec: string;
  readonly more?: readonly string[];
  readonly const?: readonly string[];
  readonly watch?: boolean;
  readonly graph?: string;
}

/** An editor saves a file in several steps. */
const SETTLE_MILLISECONDS = 100;

export async function runCheck(argv: CheckArguments): Promise<void> {
  const specs = [argv.spec, ...(argv.more ?? [])];
  const isOneModule = (path: string) => !/\.cfg$/i.test(path) && !isFolder(`${withExtension(path, "tla")}`);
  const isSuite = specs.length > 1 || !isOneModule(argv.spec) || combinations(argv.const ?? []).length > 1;
  const once = (signal: AbortSignal) =>
    isSuite
      ? presentSuite(argv, specs, signal)
      : Terminal.present(argv, (controls) => check({ ...callOptionsOf({ ...argv }), ...controls, signal }));
  if (argv.watch && argv.out !== undefined)
    throw new InputError("bad-option", "The options --watch and --out do not go together.");
  await (argv.watch ? watching([...specs, argv.config ?? [], argv.lib ?? []].flat(), once) : once(interruptSignal()));
}

async function presentSuite(argv: CheckArguments, specs: readonly string[], signal: AbortSignal): Promise<void> {
  const single = (["out", "trace", "graph"] as const).find((name) => argv[name] !== undefined);
  if (single) throw new InputError("bad-option", `The option --${single} is for one model, and these are several.`);
  const terminal = await Terminal.open(argv, true);
  const { spec: _, ...options } = callOptionsOf({ ...argv });
  const result = await checkSuite({
    ...options,
    specs,
    signal,
    onProgress: (event) => void ("states" in event && terminal.progress(formatProgress(event))),
    onChecked({ result, asExpected }) {
      terminal.warn("warnings" in result ? result.warnings : []);
      if (!asExpected || result.status === "ok") terminal.annotate(result);
    },
  });
  if (!("checks" in result)) return terminal.finish(result);
  terminal.answer((colors) => formatDocument(suiteDocument(result), colors));
  const surprise = result.checks.find((it) => !it.asExpected && it.result.status === result.status)?.result;
  const status = surprise
    ? exitStatusOf(surprise)
    : EXIT_STATUSES[result.status as Exclude<typeof result.status, "error">];
  terminal.conclude(
    result,
    result,
    Math.max(status, ...result.checks.map((it) => terminal.statusOfWarnings(it.result))),
  );
}

/** A change ends the run that is under way. The exit status is that of the last. */
async function watching(paths: readonly string[], once: (signal: AbortSignal) => Promise<void>): Promise<void> {
  let changed = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const onChange = (_: string, name: string | null) => {
    if (!/\.(tla|cfg)$/i.test(name ?? "")) return;
    clearTimeout(timer);
    timer = setTimeout(() => changed.abort(), SETTLE_MILLISECONDS);
  };
  // Folders are watched, since many editors replace a file when they save it.
  const watchers = paths
    .filter((path) => isFolder(dirname(path)))
    .map((path) => watch(isFolder(path) ? path : dirname(path), { recursive: isFolder(path) }, onChange));
  while (!interruptSignal().aborted) {
    changed = new AbortController();
    const signal = AbortSignal.any([interruptSignal(), changed.signal]);
    if (process.stdout.isTTY) console.clear();
    process.exitCode = undefined;
    await once(signal);
    interruptSignal();
    if (!signal.aborted) new Terminal(false).aside((colors) => colors.dim("Waiting for a change. Ctrl-C ends."));
    if (!signal.aborted) await event(signal, "abort");
  }
  for (const watcher of watchers) watcher.close();
}
