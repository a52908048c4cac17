/** The difference between a spec's files and their edited forms. */
import { relative, sep } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Source } from "../tla/source.js";

/** A unified diff for `git apply` in the working folder. The two lists name the same files in the same order. */
export function unifiedDiff(originals: readonly Source[], edited: readonly Source[]): string {
  const patches = originals.map(({ file, text }, i) => {
    if (text === edited[i].text) return "";
    const path = relative(".", file).replaceAll(sep, "/");
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, text, edited[i].text, undefined, undefined, options);
  });
  return patches.join("");
}
