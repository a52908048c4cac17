/** Writes results to files. An input file changes only in `rewriteInputs`. */
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Candidate } from "../../check/verifier.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Source } from "../../tla/source.js";

/** A complete spec under one cfg. */
export interface Instance {
  readonly model: Model;
  readonly candidate: Candidate;
}

/** Writes the files, or none if one of them is an input, by whatever name or link. Returns their paths. */
export function writeOutputs(outputs: readonly Source[], inputs: readonly string[]): string[] {
  requireWritable(
    outputs.map(({ file }) => file),
    inputs,
  );
  return outputs.map(write);
}

/** Refuses a file that is an input, or that cannot be written where it is. Changes nothing. */
export function requireWritable(files: readonly string[], inputs: readonly string[]): void {
  const taken = new Set(inputs.map(identityOf));
  for (const file of files) {
    attempt(file, () => probe(file));
    const identity = identityOf(file);
    if (identity !== undefined && taken.has(identity)) {
      const hint = "Choose a place away from the inputs. Only --write changes them.";
      throw new InputError("overwrites-input", `Writing ${file} would overwrite an input file.`, file, hint);
    }
  }
}

function probe(file: string): void {
  let nearest = file;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  const isFolder = statSync(nearest).isDirectory();
  if (nearest === file && isFolder) throw new Error("it is a folder");
  if (nearest !== file && !isFolder) throw new Error(`${nearest} is not a folder`);
  accessSync(nearest, constants.W_OK);
}

/** The files of a folder that stock TLC checks, with a cfg for each instance. */
export async function stagedFor(folder: string, instances: readonly Instance[]): Promise<Source[]> {
  const [main, ...extra] = instances.map(({ model }) => model);
  const fillings = instances.map(({ candidate }) => candidate.fillings);
  const { stageModel } = await import("../../check/tlc/stage.js");
  // The names of the files are known only once they are staged, and must be checked before they reach `folder`.
  const scratch = attempt(tmpdir(), () => mkdtempSync(join(tmpdir(), "scythe-out-")));
  try {
    stageModel(main, instances[0].candidate.sources(), scratch, extra, fillings);
    return readdirSync(scratch).map((name) => ({
      file: join(folder, name),
      text: readFileSync(join(scratch, name), "utf8"),
    }));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Replaces each original that its counterpart in `edited` changes, provided that its file still holds exactly what was read. */
export function rewriteInputs(originals: readonly Source[], edited: readonly Source[]): string[] {
  const changed = edited.filter(({ text }, i) => text !== originals[i].text);
  for (const source of changed) {
    const { file, text } = originals[edited.indexOf(source)];
    if (!attempt(file, () => readFileSync(file)).equals(Buffer.from(text))) {
      const message = `${file} was left alone: it changed during the run, is not in UTF-8, or has a hole below its first module.`;
      throw new InputError("cannot-write", message, file, "Copy the answer into it, or run again.");
    }
  }
  return changed.map(write);
}

function write({ file, text }: Source): string {
  attempt(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  });
  return file;
}

function identityOf(file: string): string | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function attempt<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const message = `Cannot write ${file}: ${(error as Error).message}.`;
    throw new InputError("cannot-write", message, file, "Check the path and its permissions.");
  }
}
