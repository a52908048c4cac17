/** Finds the problems that `bench` runs, and the published figures for them. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { BUNDLED_PROBLEMS } from "../library/package-root.js";
import type { Published } from "../report/bench.js";
import { InputError } from "../tla/diagnostic.js";

export interface BenchProblem {
  /** The folder under the one that was searched, and for `ID.holes.json` the ID. */
  readonly name: string;
  readonly holes: string;
  /** The folder's modules that have a cfg of their name. A problem that can be run has one. */
  readonly specs: readonly string[];
  readonly published?: Published;
}

type PublishedRow = Published & { readonly sketch: string; readonly problem: string };

export function findProblems(root: string): BenchProblem[] {
  const rows: PublishedRow[] = JSON.parse(readFileSync(join(BUNDLED_PROBLEMS, "published.json"), "utf8"));
  const files = filesUnder(root).filter((file) => /(^|\.)holes\.json$/.test(basename(file)));
  return files.sort().map((file) => {
    const holes = resolve(root, file);
    const folder = dirname(holes);
    const id = basename(file).replace(/\.?holes\.json$/, "");
    const name = [...relative(root, folder).split(sep), id].filter(Boolean).join("/") || basename(folder);
    const specs = readdirSync(folder)
      .map((entry) => join(folder, entry))
      .filter((entry) => entry.endsWith(".tla") && existsSync(entry.replace(/tla$/, "cfg")));
    const row = rows.find(
      ({ sketch, problem }) =>
        sketch === `${basename(folder)}/${basename(file)}` || (!id && problem === basename(folder)),
    );
    if (row === undefined) return { name, holes, specs };
    const { solved, generated, modelChecked, seconds } = row;
    return { name, holes, specs, published: { solved, generated, modelChecked, seconds } };
  });
}

function filesUnder(root: string): string[] {
  try {
    return readdirSync(root, { recursive: true, encoding: "utf8" });
  } catch (error) {
    throw new InputError("missing-file", `Cannot list ${root}: ${(error as Error).message}.`, root, "Name a folder.");
  }
}
