/** Refuses, before a long search, what would fail only after it. */

import { InputError } from "../../tla/diagnostic.js";
import { fileExists } from "../../tla/files.js";
import type { Model } from "../../tla/model/model.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Source } from "../../tla/source.js";
import type { CheckOptions } from "../options.js";
import { requireOwn, requireReplaceable, TRACE } from "./outputs.js";

/** The names of the cfgs in `out` depend on the answer, so they are checked only when they are written. */
export async function preflight(models: readonly Model[], options: CheckOptions): Promise<void> {
  const { out, traceFile, confirm, distributed, tlcJar } = options;
  const modules = [...models[0].spec.modules.byName].map(
    ([name, { span }]) => [`${name}.tla`, Buffer.from(span.source.text)] as const,
  );
  if (out !== undefined) requireOwn(out, new Map(modules), models);
  if (traceFile !== undefined) requireReplaceable(traceFile, TRACE);
  if (!confirm && !distributed) return;
  // Loaded only here, so that execa costs the embedded checker no start-up.
  const { findJar, findJava } = await import("../../check/tlc/locate.js");
  findJar(tlcJar);
  await findJava();
}

/** Refuses to fill holes in place in a module that comes with Scythe. */
export function refuseShipped(sources: readonly Source[], { byName, shipped }: Modules): void {
  const module = [...shipped].find((name) => sources.some((source) => source === byName.get(name)?.span.source));
  if (module === undefined) return;
  const message = `The option write changes the input files, and the module ${module} is part of Scythe.`;
  throw new InputError("bad-option", message, undefined, "Copy the module beside the spec, or use the option out.");
}

/** Refuses to fill holes in place in a module that was given only as text. */
export function requireFiles(sources: readonly Source[]): void {
  const absent = sources.find(({ file }) => !fileExists(file));
  if (absent === undefined) return;
  const message = `The option write changes the input files, and there is no file ${absent.file}.`;
  throw new InputError("bad-option", message, undefined, "Give the module as a path, or use the option out.");
}
