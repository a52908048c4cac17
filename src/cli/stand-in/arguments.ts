/** Reads TLC's command line, and Java's before it. */

import { availableParallelism } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { CheckOptions, SimulationOptions } from "../../library/options.js";
import { withExtension } from "../../library/stages/inputs.js";
import { InputError } from "../../tla/diagnostic.js";
import { fileExists, isFolder } from "../../tla/files.js";

export interface TlcArguments {
  readonly options: Pick<CheckOptions, "config" | "lib" | "workers" | "deadlock"> & { readonly spec: string };
  readonly simulation?: Pick<SimulationOptions, "runs" | "depth" | "seed">;
  readonly graphFile?: string;
  readonly traceFile?: string;
  readonly flags: ReadonlySet<string>;
}

/** Options that cannot change the result, by the number of words that follow each. */
const IGNORED = new Map<string, number>([
  ...["-cleanup", "-modelcheck", "-noGenerateSpecTE", "-noTE", "-gzip", "-terse", "-view", "-debug", "-ea"].map(
    (it) => [it, 0] as const,
  ),
  ...[
    "-metadir",
    "-coverage",
    "-checkpoint",
    "-fp",
    "-fpmem",
    "-fpbits",
    "-lncheck",
    "-aril",
    "-maxSetSize",
    "-teSpecOutDir",
    "-jar",
  ].map((it) => [it, 1] as const),
  ...["java", "tlc2.TLC"].map((it) => [it, 0] as const),
]);
const FLAGS = ["-tool", "-deadlock", "-continue", "-difftrace", "-nowarning"];
const VALUED = ["-config", "-workers", "-depth", "-seed", "-cp", "-classpath"];
const JVM_OPTION = /^-(X|D|verbose|server$)/;

export function readArguments(words: readonly string[]): TlcArguments {
  const rest = [...words];
  const values = new Map<string, string>();
  const flags = new Set<string>();
  const specs: string[] = [];
  const take = (option: string) => rest.shift() ?? refuse(`The option ${option} needs a value.`);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (FLAGS.includes(word)) flags.add(word);
    else if (VALUED.includes(word)) values.set(word, take(word));
    else if (IGNORED.has(word)) rest.splice(0, IGNORED.get(word));
    else if (word.startsWith("-DTLA-Library=")) values.set("library", word.slice("-DTLA-Library=".length));
    else if (word === "-simulate") values.set(word, /^(num|file|stats)=/.test(rest[0] ?? "") ? take(word) : "");
    else if (word === "-dump" || word === "-dumpTrace") {
      const [format, wanted] = [take(word), word === "-dump" ? "dot" : "json"];
      if (format.split(",")[0] !== wanted)
        refuse(`Scythe has ${word} only with the format ${wanted}, and not ${word} ${format}.`);
      values.set(word, take(word));
    } else if (!word.startsWith("-")) specs.push(word);
    else if (!JVM_OPTION.test(word)) refuse(`Scythe does not have TLC's option ${word}.`);
  }
  if (specs.length !== 1)
    refuse(
      specs.length === 0
        ? "Name the spec, as in scythe-tlc -config MC.cfg MC.tla."
        : `There is more than one spec: ${specs.join(", ")}.`,
    );
  const [spec] = specs;
  const number = (option: string) => (values.has(option) ? Number(values.get(option)) : undefined);
  const workers = values.get("-workers") === "auto" ? availableParallelism() : number("-workers");
  const config = values.get("-config");
  const besideSpec =
    config && [config, join(dirname(spec), config)].find((it) => fileExists(`${withExtension(it, "cfg")}`));
  const lib = ["library", "-cp", "-classpath"].flatMap((it) => values.get(it)?.split(delimiter) ?? []).filter(isFolder);
  const simulate = values.get("-simulate");
  if (simulate && !/^num=\d+$/.test(simulate)) refuse(`Scythe has -simulate only with num=N, and not ${simulate}.`);
  // TLC counts the runs of each worker.
  const runs = simulate ? Number(simulate.slice("num=".length)) * (workers ?? 1) : undefined;
  const seed = values.get("-seed");
  if (seed !== undefined && !/^-?\d+$/.test(seed)) refuse(`The seed ${seed} is no whole number.`);
  const graph = values.get("-dump");
  if (simulate !== undefined && graph) refuse("Scythe does not have -dump together with -simulate.");
  return {
    options: { spec, config: besideSpec ?? config, lib, workers, ...(flags.has("-deadlock") && { deadlock: false }) },
    simulation:
      simulate === undefined
        ? undefined
        : {
            runs,
            depth: number("-depth"),
            seed: seed === undefined ? undefined : Number(BigInt.asIntN(32, BigInt(seed))),
          },
    graphFile: graph && `${graph.replace(/\.dot$/, "")}.dot`,
    traceFile: values.get("-dumpTrace"),
    flags,
  };
}

function refuse(message: string): never {
  throw new InputError("usage", message);
}
