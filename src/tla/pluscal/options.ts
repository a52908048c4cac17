/** The official translator's options, from a line `PlusCal options (wf, termination)` of the file or from `--pcal`. */

import { InputError } from "../diagnostic.js";
import type { Source } from "../source.js";
import type { Routine } from "./ast.js";

export interface Options {
  readonly fairness?: "wf" | "sf" | "wfNext" | "nof";
  readonly addsLabels: boolean;
  readonly labelRoot: string;
  readonly hasDoneDisjunct: boolean;
  /** Before 1.5, `pc` and the disjunct for termination were never left out. */
  readonly version: number;
}

const FAIRNESS = ["wf", "sf", "wfNext", "nof"] as const;
const WITH_VALUE = ["labelRoot", "version", "lineWidth"];
/** Those from `nocfg` on change nothing that is checked. */
const FLAGS = [...FAIRNESS, "termination", "label", "reportLabels", "noDoneDisjunct", "nocfg", "unixEOL", "debug"];

export function optionsOf(source: Source, given: readonly string[]): Options {
  const line = /PlusCal\s+options\s*\(([^)]*)\)/.exec(source.text);
  const place = line ? { source, start: line.index, end: line.index + line[0].length } : undefined;
  const inFile = line?.[1].match(/[\w.]+/g) ?? [];
  const words = [...inFile, ...given.map((word) => word.replace(/^-/, ""))];
  const argumentOf = (name: string) => (words.includes(name) ? words[words.lastIndexOf(name) + 1] : undefined);
  const unknown = words.findIndex(
    (word, i) => ![...FLAGS, ...WITH_VALUE].includes(word) && !WITH_VALUE.includes(words[i - 1]),
  );
  if (unknown >= 0) {
    const hint = `The options are ${[...FLAGS, ...WITH_VALUE].join(", ")}.`;
    throw new InputError(
      "bad-option",
      `The PlusCal translator has no option ${words[unknown]}.`,
      unknown < inFile.length ? place : undefined,
      hint,
    );
  }
  return {
    fairness:
      FAIRNESS.find((it) => it === words.findLast((word) => FAIRNESS.some((own) => own === word))) ??
      (words.includes("termination") ? "wf" : undefined),
    addsLabels: words.includes("label") || words.includes("reportLabels"),
    labelRoot: argumentOf("labelRoot") ?? "Lbl_",
    hasDoneDisjunct: !words.includes("noDoneDisjunct"),
    version: Number.parseFloat(argumentOf("version") ?? "Infinity"),
  };
}

export function strengthOf({ fairness }: Routine, options: Options): Routine["fairness"] {
  return fairness ?? (options.fairness === "wf" ? "WF" : options.fairness === "sf" ? "SF" : undefined);
}
