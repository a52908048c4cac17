/** What a document is checked with: its module, its cfg, and the other modules that are open, as the editor has them. */

import { basename, dirname, join } from "node:path";
import { sourceOf } from "../library/stages/inputs.js";
import { fileExists } from "../tla/files.js";
import type { Source } from "../tla/source.js";
import { readSource } from "../tla/source.js";

/** Options of a call of the library, with each input as text. */
export interface Project {
  readonly spec: Source;
  /** Absent if there is none beside the module. */
  readonly config?: Source;
  readonly modules: readonly Source[];
  readonly holes?: string;
  readonly lib: readonly string[];
}

/** `open` has the text of each open document, by its file. */
export function projectOf(
  file: string,
  open: ReadonlyMap<string, string>,
  lib: readonly string[],
): Project | undefined {
  const read = (path: string) => {
    const text = open.get(path);
    return text === undefined
      ? fileExists(path)
        ? readSource(path)
        : undefined
      : sourceOf({ file: path, text }, path);
  };
  const stem = file.replace(/\.(tla|cfg)$/i, "");
  const spec = read(`${stem}.tla`);
  if (spec === undefined) return undefined;
  // Each module that is given is parsed, so one that is not used must stay out.
  const used = [spec];
  for (const { text } of used) {
    const words = new Set(text.match(/\w+/g));
    for (const [other, buffer] of open) {
      const isNear = [dirname(file), ...lib].includes(dirname(other)) && words.has(basename(other, ".tla"));
      if (isNear && !used.some((it) => it.file === other)) used.push({ file: other, text: buffer });
    }
  }
  const holes = [join(dirname(file), "holes.json")].find(fileExists);
  return { spec, config: read(`${stem}.cfg`), modules: used.slice(1), holes, lib };
}

/** The project of the module that has a cfg for this one: itself, or as the TLA+ tools name it, `MCName` or `MC`. */
export function modelProjectOf(
  file: string,
  open: ReadonlyMap<string, string>,
  lib: readonly string[],
): Project | undefined {
  const name = basename(file).replace(/\.(tla|cfg)$/i, "");
  const projects = [name, `MC${name}`, "MC"].map((it) => projectOf(join(dirname(file), `${it}.tla`), open, lib));
  return projects.find((it) => it?.config && it.spec.text.includes(name));
}
