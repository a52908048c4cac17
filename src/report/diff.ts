/** The difference between a spec's files and their edited forms. */

import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Source } from "../tla/source.js";
import { savedSource } from "../tla/source.js";

/** A unified diff for `git apply` in the `diffFolder`. The two lists name the same files in the same order. Of PlusCal it has the algorithm alone. */
export function unifiedDiff(originals: readonly Source[], edited: readonly Source[]): string {
  const folder = diffFolder(originals, edited) ?? ".";
  const patches = originals.map(savedSource).map(({ file, text }, i) => {
    const now = savedSource(edited[i]).text;
    if (originals[i].text === edited[i].text) return "";
    const path = relative(folder, file).replaceAll(sep, "/");
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, text, now, undefined, undefined, options);
  });
  return patches.join("");
}

/**
 * Git refuses a path that leaves the folder. So if a file that changes is outside the working folder, this is the nearest
 * one that holds the first file and all that change.
 */
export function diffFolder(originals: readonly Source[], edited: readonly Source[]): string | undefined {
  const changed = originals.filter(({ text }, i) => text !== edited[i].text);
  const holdsAll = (folder: string) =>
    changed
      .map(({ file }) => relative(folder, file))
      .every((path) => !path.startsWith(`..${sep}`) && !isAbsolute(path));
  if (holdsAll(".")) return undefined;
  let folder = dirname(resolve(originals[0].file));
  while (!holdsAll(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}
