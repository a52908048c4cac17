/** Injects seeded random faults into small correct models, and counts how many of the failing mutants are repaired. */
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { EmbeddedVerifier } from "../src/check/embedded.js";
import { asWritten } from "../src/check/verifier.js";
import { PACKAGE_ROOT } from "../src/library/package-root.js";
import { loadSpec } from "../src/library/stages/inputs.js";
import { buildModel, type Model } from "../src/tla/model/model.js";
import { resolveSpec } from "../src/tla/semantics/spec.js";
import { Random } from "../src/tla/values/random.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { runRepair } from "../tools/harness/repair-run.js";
import { type CorpusModel, corpusModels } from "../tools/harness/shared-folder.js";
import { Tally } from "../tools/harness/tally.js";
import { describeFault, type Fault, faultsOf, injected, KINDS, pickFault } from "./random-faults.js";

/** The most states of a model that counts as small, and of a mutant before its violation. */
const MAX_STATES = 25_000;
/** For each mutant, faults of its kind are drawn this often in one model, before another is taken. */
const DRAWS = 6;

interface Subject {
  readonly name: string;
  readonly spec: string;
  readonly config: string;
  known?: { readonly states: number; readonly faults: readonly Fault[] };
}

const line = new CommandLine(
  "repair-mutants.ts SHARED [--count N] [--seed N] [--jobs N] [--timeout SECONDS] [--filter TEXT] [--keep DIR] [--tlc] [--list]",
);
const random = new Random(line.count("seed", 1));
const scratch = line.text("keep") ?? mkdtempSync(join(tmpdir(), "scythe-mutants-"));
const subjects = [...corpusModels(line.sharedFolder()).filter(isSmall), ...protocols()].filter(({ name }) =>
  name.includes(line.text("filter") ?? ""),
);
const mutants = await draw(line.count("count", 100));
const tally = new Tally();
const results: { kind: string; repaired: boolean; restored: boolean }[] = [];
const waiting = line.has("list") ? [] : [...mutants];
await Promise.all(Array.from({ length: line.count("jobs", 1) }, repairAll));
if (line.text("keep") === undefined) rmSync(scratch, { recursive: true });
if (line.has("list")) console.log(JSON.stringify(mutants, undefined, 1));
else summarize();

/** A model that writes a JSON file when it fails would leave one in the working folder. */
function isSmall({ name, distinctStates }: CorpusModel): boolean {
  return distinctStates > 0 && distinctStates <= MAX_STATES && !/json/i.test(name);
}

function protocols(): Subject[] {
  const folders = readdirSync(join(PACKAGE_ROOT, "protocols"), { withFileTypes: true }).filter((it) =>
    it.isDirectory(),
  );
  return folders.flatMap(({ name }) => {
    const folder = join(PACKAGE_ROOT, "protocols", name);
    const files = readdirSync(folder);
    return files.includes(`${name}.tla`) && files.includes(`${name}.cfg`)
      ? [{ name, spec: join(folder, `${name}.tla`), config: join(folder, `${name}.cfg`) }]
      : [];
  });
}

function modelOf(files: { spec: string; config: string }): Model {
  const { modules, config } = loadSpec(files);
  return buildModel(resolveSpec(modules, config));
}

/** There is none for a spec that is ill-formed or not small. */
async function verdictOf(files: { spec: string; config: string }) {
  const poll = (states: number) => {
    if (states > MAX_STATES) throw new Error("It is not small.");
  };
  try {
    const model = modelOf(files);
    return await new EmbeddedVerifier(model).verify(asWritten(model), { poll, effort: 1 });
  } catch {
    return undefined;
  }
}

/** Writes the spec with faults into a folder. Returns its files if it has a violation. */
async function failing(subject: Subject, faults: readonly Fault[], folder: string) {
  cpSync(dirname(subject.spec), folder, { recursive: true });
  try {
    for (const { file, text } of injected(faults)) writeFileSync(join(folder, basename(file)), text);
  } catch {
    return undefined;
  }
  const files = { spec: join(folder, basename(subject.spec)), config: subject.config };
  return (await verdictOf(files))?.status === "violated" ? files : undefined;
}

/** The kinds take turns. Each of two faults is a violation on its own. */
async function draw(count: number) {
  const drawn = new Map<
    string,
    { name: string; kind: string; fault: string; states: number; spec: string; config: string }
  >();
  for (let tries = 0; drawn.size < count && tries < 20 * count; tries++) {
    const kind = KINDS[drawn.size % KINDS.length];
    const subject: Subject = subjects[random.below(subjects.length)];
    if (subject.known === undefined) {
      const verdict = await verdictOf(subject);
      const faults = verdict?.status === "ok" ? faultsOf(modelOf(subject)) : [];
      subject.known = { states: verdict?.distinctStates ?? 0, faults };
    }
    const folder = join(scratch, `${drawn.size + 1}`);
    const faults: Fault[] = [];
    const wanted = kind === "two-faults" ? 2 : 1;
    for (let i = 0; i < DRAWS * wanted && faults.length < wanted; i++) {
      const picked = pickFault(subject.known.faults, kind, random);
      if (picked && (await failing(subject, [picked], folder))) faults.push(picked);
    }
    const fault = faults.map(describeFault).join("; ");
    const files =
      faults.length === wanted && !drawn.has(subject.name + fault) && (await failing(subject, faults, folder));
    if (files)
      drawn.set(subject.name + fault, { name: subject.name, kind, fault, states: subject.known.states, ...files });
    else rmSync(folder, { recursive: true, force: true });
  }
  return [...drawn.values()];
}

async function repairAll(): Promise<void> {
  for (let mutant = waiting.shift(); mutant; mutant = waiting.shift()) {
    const { name, kind, spec, config } = mutant;
    const args = ["--config", config, "--timeout", `${line.count("timeout", 30)}`];
    const { seconds, states, summary, fault } = await runRepair(spec, args, line.has("tlc"));
    results.push({ kind, repaired: states !== undefined, restored: states === mutant.states });
    console.log(
      `${basename(dirname(spec))}. ${name}, ${kind}: ${seconds.toFixed(1)} s, ${states ?? "-"}/${mutant.states} states`,
    );
    console.log(`    fault   ${mutant.fault}\n    repair  ${summary}`);
    tally.record(name, fault);
  }
}

function summarize(): void {
  for (const kind of [...KINDS, "all"]) {
    const own = results.filter((result) => kind === "all" || result.kind === kind);
    const share = (key: "repaired" | "restored") => {
      const count = own.filter((result) => result[key]).length;
      return `${count} ${key} (${Math.round((100 * count) / Math.max(own.length, 1))}%)`;
    };
    console.log(`${kind.padEnd(14)} ${own.length} mutants, ${share("repaired")}, ${share("restored")}`);
  }
  tally.finish();
}
