/** Writes results to files. A file that the user wrote changes only in `rewriteInputs`. */

import { accessSync, constants, mkdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { StagedFile } from "../../check/tlc/stage.js";
import type { Candidate } from "../../check/verifier.js";
import { formatJson } from "../../report/text.js";
import type { ItfTrace } from "../../results/results.js";
import { InputError } from "../../tla/diagnostic.js";
import { fileExists, onDisk, writeWhole } from "../../tla/files.js";
import type { Model } from "../../tla/model/model.js";
import type { Source } from "../../tla/source.js";
import { savedSource } from "../../tla/source.js";

/** A complete spec under one cfg. */
export interface FilledModel {
  readonly model: Model;
  readonly candidate: Candidate;
}

/** A kind of file that Scythe writes, and how to know one by its text. */
export interface OutputKind {
  readonly noun: string;
  readonly mark: RegExp;
}

export const TRACE: OutputKind = { noun: "trace", mark: /^\{\s*"#meta": \{\s*"format": "ITF",\s*"source":/ };

/** In a folder of `out`: the SHA-256 of each file that Scythe wrote there. */
const MANIFEST = ".scythe-out.json";

/** Refuses a file that cannot be written where it is, or that holds anything but an earlier output of this kind. */
export function requireReplaceable(file: string, { noun, mark }: OutputKind): void {
  requireWritable(file);
  const old = contentOf(file);
  if (!/\.(tla|cfg)$/i.test(file) && (!old?.length || mark.test(old.toString("latin1")))) return;
  const message = `Writing ${file} would overwrite an input, or another file that is no ${noun} of Scythe's.`;
  throw new InputError("overwrites-input", message, file, `Give the ${noun} a name of its own, or remove the file.`);
}

export function writeOutput(file: string, text: string | Buffer, kind: OutputKind): string {
  requireReplaceable(file, kind);
  return write(file, text);
}

export function writeTrace(file: string, trace: ItfTrace): string {
  return writeOutput(file, `${formatJson(trace)}\n`, TRACE);
}

/** Refuses files of a folder of `out` that are inputs, or that hold what Scythe did not write and is not to write now. */
export function requireOwn(folder: string, files: ReadonlyMap<string, Buffer>, models: readonly Model[]): void {
  const inputs = new Set(filesOf(models).map(identityOf));
  const manifest = manifestIn(folder);
  for (const [name, bytes] of files) {
    const file = join(folder, name);
    requireWritable(file);
    const old = contentOf(file);
    if (old === undefined) continue;
    const isInput = inputs.has(identityOf(file));
    if (!isInput && (old.equals(bytes) || manifest[name] === digestOf(old))) continue;
    const what = isInput ? "an input file" : "a file that Scythe did not write, or that has changed since";
    const hint = "Choose another folder. Only --write changes your files.";
    throw new InputError("overwrites-input", `Writing ${file} would overwrite ${what}.`, file, hint);
  }
}

/** Writes a folder that stock TLC checks, with a cfg for each instance, and `more` files. Returns the paths. */
export async function writeFolder(
  folder: string,
  instances: readonly FilledModel[],
  more: readonly StagedFile[] = [],
): Promise<string[]> {
  const { checkOf, stage } = await import("../../check/tlc/stage.js");
  const checks = instances.map(({ model, candidate }) => checkOf(model, candidate.fillings));
  const { files } = stage(checks, instances[0].candidate.sources());
  const contents = new Map([...files, ...more].map(({ name, text, origin }) => [name, bytesOf(text, origin)]));
  requireOwn(
    folder,
    contents,
    checks.map(({ model }) => model),
  );
  const manifest = manifestIn(folder);
  try {
    return [...contents].map(([name, bytes]) => {
      const file = write(join(folder, name), bytes);
      manifest[name] = digestOf(bytes);
      return file;
    });
  } finally {
    write(join(folder, MANIFEST), `${formatJson(manifest)}\n`);
  }
}

/**
 * Replaces each original that its counterpart in `edited` changes: all of them, or none. Each file must still hold what
 * was read, and be no part of a library in `lib`. The first original is the spec.
 */
export function rewriteInputs(originals: readonly Source[], edited: readonly Source[], lib: readonly string[] = []) {
  const libraries = lib.map((folder) => resolve(folder)).filter((it) => it !== resolve(dirname(originals[0].file)));
  const changes = originals.map(savedSource).flatMap(({ file, text }, i) => {
    if (edited[i].text === originals[i].text) return [];
    const refuse = (reason: string) =>
      new InputError("cannot-write", `No file was changed, as ${file} ${reason}.`, file, "Apply the diff yourself.");
    requireWritable(file);
    const old = contentOf(file);
    if (libraries.includes(resolve(dirname(file)))) throw refuse("is in a folder of --lib");
    if (old?.toString() !== text) throw refuse("changed during the run, or has a hole below its first module");
    return { file, old, bytes: bytesOf(edited[i].text, file) };
  });
  const done: typeof changes = [];
  try {
    for (const change of changes) done.push({ ...change, file: write(change.file, change.bytes) });
  } catch (error) {
    for (const { file, old } of done) write(file, old);
    throw error;
  }
  return done.map(({ file }) => file);
}

/** Bytes that are not UTF-8, as in a comment in Latin-1, were read as U+FFFD. They come from `origin` again. */
function bytesOf(text: string, origin?: string): Buffer {
  const parts = text.split(/(\P{ASCII}*\uFFFD\P{ASCII}*)/u);
  const saved = parts.length > 1 && origin !== undefined && contentOf(origin);
  if (!saved) return Buffer.from(text);
  const runs = (saved.toString("latin1").match(/[\x80-\xff]+/g) ?? []).map((run) => Buffer.from(run, "latin1"));
  const lost = runs.filter((run) => run.toString().includes("\uFFFD"));
  if (parts.length === 2 * lost.length + 1)
    return Buffer.concat(parts.map((it, i) => (i % 2 ? lost[i >> 1] : Buffer.from(it))));
  throw new InputError(
    "encoding",
    `${origin} is not UTF-8, and its text would be damaged.`,
    origin,
    "Save it as UTF-8.",
  );
}

function manifestIn(folder: string): Record<string, string> {
  try {
    return { ...JSON.parse(`${contentOf(join(folder, MANIFEST))}`) };
  } catch {
    return {};
  }
}

/** Loading node:crypto takes 10 ms, which a run that writes no folder is spared. */
function digestOf(bytes: Buffer): string {
  const { createHash }: typeof import("node:crypto") = createRequire(import.meta.url)("node:crypto");
  return createHash("sha256").update(bytes).digest("hex");
}

/** Nothing for a device or a pipe, which holds nothing to lose. */
function contentOf(file: string): Buffer | undefined {
  const path = onDisk(file);
  return attempt(file, () => (statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined));
}

/** Refuses a file that cannot be written where it is. Changes nothing. */
export function requireWritable(file: string): void {
  let nearest = file;
  while (!fileExists(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  attempt(file, () => {
    const isFolder = statSync(onDisk(nearest)).isDirectory();
    if (nearest === file && isFolder) throw new Error("it is a folder");
    if (nearest !== file && !isFolder) throw new Error(`${nearest} is not a folder`);
    accessSync(onDisk(nearest), constants.W_OK);
  });
}

function write(file: string, data: string | Buffer): string {
  attempt(file, () => {
    mkdirSync(onDisk(dirname(file)), { recursive: true });
    writeWhole(file, data);
  });
  return file;
}

function identityOf(file: string): string | undefined {
  const stats = statSync(onDisk(file), { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function attempt<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const message = `Cannot write ${file}: ${(error as Error).message}.`;
    throw new InputError(
      "cannot-write",
      message,
      file,
      "The file is as it was. Check the path, its permissions and the disk.",
    );
  }
}

/** The files that the models were read from. */
function filesOf(models: readonly Model[]): string[] {
  return models.flatMap(({ spec }) => [
    spec.config.source.file,
    ...[...spec.modules.byName.values()].map((module) => module.span.source.file),
  ]);
}
