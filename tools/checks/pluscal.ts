/**
 * Checks that each PlusCal algorithm of the shared folder gets TLC's verdict and count with its translation cut out, and that
 * Scythe's translation has the definitions and the checksum of the official one. With `--tlc`, TLC shows for ten of them that
 * the two translations imply each other.
 */
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { check } from "../../src/index.js";
import { meaningOf } from "../../src/tla/pluscal/meaning.js";
import { algorithmStart, checksumIn, regionOf, translated } from "../../src/tla/pluscal/translated.js";
import { spliced } from "../../src/tla/source.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { corpusModels, filesUnder } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { tlcVerdict } from "../harness/tlc.js";

const IMPLIED = [
  "Bakery",
  "NestedMacros",
  "Either2",
  "Factorial2",
  "FastMutex",
  "MultiProc2",
  "Peterson",
  "Quicksort",
  "SemaphoreMutex",
  "MPFactorial",
];

const line = new CommandLine("pluscal.ts SHARED [--tlc] [--filter TEXT]");
const shared = line.sharedFolder();
const tally = new Tally();

interface Case {
  readonly spec: string;
  readonly config: string;
  readonly options: readonly string[];
  readonly verdict: string;
}

const rows: (Case & { result: string; distinctStates?: number })[] = JSON.parse(
  readFileSync(join(shared, "pluscal", "cases.json"), "utf8"),
);
const learntla = join(shared, "industry", "bugs", "learntla-queue-await");
const cases: Case[] = [
  ...rows.map(({ spec, config, options, result, distinctStates }) => ({
    spec: join(shared, "pluscal", spec),
    config: join(shared, "pluscal", config),
    options,
    verdict: result === "ok" ? `ok ${distinctStates ?? ""}`.trim() : result,
  })),
  ...corpusModels(shared).map((model) => ({ ...model, options: [] })),
  { spec: join(learntla, "fixed", "rw.tla"), config: join(learntla, "rw.cfg"), options: [], verdict: "ok 5" },
];

const read = (file: string) => ({ file, text: readFileSync(file, "utf8") });

function withoutTranslation(file: string) {
  const { text } = read(file);
  const region = regionOf(text);
  return {
    file,
    text: region ? spliced(text, [{ ...region, by: "\\* BEGIN TRANSLATION\n\\* END TRANSLATION\n" }]) : text,
  };
}

/** The module `Ours` has Scythe's translation, and `Theirs` the official one. `Both` checks one against the other. */
async function implication({ spec, config, options }: Case, [stronger, weaker]: readonly string[]): Promise<string> {
  const named = (name: string, text: string) =>
    text.replace(/MODULE\s+\w+/, `MODULE ${name}`).replace(/--(fair )?algorithm/, "");
  const settings = read(config).text.replace(/^\s*(PROPERTY|PROPERTIES)\b.*$/gm, "");
  const files = {
    "Ours.tla": named("Ours", translated(withoutTranslation(spec), options).text),
    "Theirs.tla": named("Theirs", read(spec).text),
    "Both.tla": `---- MODULE Both ----\nEXTENDS ${stronger}\nOther == INSTANCE ${weaker}\nImplied == Other!Spec\n====\n`,
    "Both.cfg": `${settings}\nPROPERTY Implied\n`,
  };
  return tlcVerdict({ module: "Both", config: "Both.cfg", files, isTiny: true });
}

for (const one of cases.filter(({ spec }) => spec.includes(line.text("filter") ?? ""))) {
  const { spec, config, options, verdict } = one;
  const name = basename(config, ".cfg");
  if (line.has("tlc")) {
    const pairs = IMPLIED.includes(name)
      ? [
          ["Ours", "Theirs"],
          ["Theirs", "Ours"],
        ]
      : [];
    for (const pair of pairs) tally.compare(`${name}: ${pair.join(" => ")}`, verdict, await implication(one, pair));
    continue;
  }
  const beside = dirname(spec).endsWith("pluscal")
    ? [spec]
    : filesUnder(dirname(spec), ".tla").filter((it) => dirname(it) === dirname(spec));
  const algorithms = beside.filter((file) => algorithmStart(read(file).text) !== undefined);
  if (algorithms.length === 0) continue;
  const modules = algorithms.filter((file) => file !== spec).map(withoutTranslation);
  const actual = verdictOf(await check({ spec: withoutTranslation(spec), config, modules, pcal: options.join(" ") }));
  tally.compare(name, verdict, verdict === "ok" ? actual.split(" ")[0] : actual);
  for (const file of algorithms) {
    const [theirs, ours] = [read(file), translated(withoutTranslation(file), options)].map(({ text }) =>
      regionOf(text),
    );
    if (!theirs || !ours) continue;
    const [a, b] = [theirs, ours].map(({ body }) => meaningOf(body)?.split("\n") ?? []);
    const other = a.find((it) => !b.includes(it)) ?? b.find((it) => !a.includes(it));
    tally.record(`${name}, definitions`, other && `they differ in ${other}`);
    const checksum = checksumIn(theirs, "pcal");
    if (checksum) tally.compare(`${name}, checksum`, checksum, checksumIn(ours, "pcal") ?? "");
  }
}
tally.finish();
