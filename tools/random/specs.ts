/** Compares Scythe with real TLC on N of the test suite's random specs, and on its table of constant expressions. */
import { check } from "../../src/index.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";
import { fromTests } from "../harness/test-sources.js";
import { tlcVerdict } from "../harness/tlc.js";

const { randomSpec } = await fromTests<{ randomSpec(seed: number): { body: string; cfg: string } }>(
  "check/random/generator.ts",
);
const { PRELUDE, CONFIG, VALUES } = await fromTests<{ PRELUDE: string; CONFIG: string; VALUES: string[][] }>(
  "tla/eval/expressions.ts",
);

/** TLC stops with an error on these, where Scythe gives their value in TLA+. */
const BEYOND_TLC = ["None \\in SUBSET Node", "UNION {[1..n -> Nat]", "BagOfAll(LAMBDA n : 0"];

const line = new CommandLine("specs.ts N [--seed FIRST] [--no-expressions]");
const [count, first] = [line.count(0), line.count("seed", 0)];
const tally = new Tally();

function moduleOf(body: string): string {
  return `---- MODULE M ----\n${body}\n====\n`;
}

function inTlc(body: string, cfg: string): Promise<string> {
  return tlcVerdict({
    module: "M.tla",
    config: "M.cfg",
    files: { "M.tla": moduleOf(body), "M.cfg": cfg },
    isTiny: true,
  });
}

/** TLC stops at the first assumption that fails, so rows that fail together are halved until one is left. */
async function assume(rows: readonly string[][]): Promise<void> {
  // TLC reads no literal above 2^31-1.
  const readable = (value: string) => value.replaceAll("-2147483648", "(-2147483647 - 1)");
  const assumptions = rows.map(([expression, value]) => `ASSUME (${expression}) = (${readable(value)})`);
  // The values name the model values, which a module can do only through constants.
  const names = CONFIG.match(/\bnode\w+/g) ?? [];
  const body = [PRELUDE, `CONSTANTS ${names}`, ...assumptions].join("\n");
  const verdict = await inTlc(body, `${CONFIG} ${names.map((name) => `${name} = ${name}`).join(" ")}`);
  if (verdict === "ok 0" || rows.length === 1) {
    for (const [expression] of rows) tally.compare(`${expression} in TLC`, "ok 0", verdict);
  } else {
    await assume(rows.slice(0, rows.length >> 1));
    await assume(rows.slice(rows.length >> 1));
  }
}

if (!line.has("no-expressions"))
  await assume(VALUES.filter(([expression]) => !BEYOND_TLC.some((part) => expression.includes(part))));
for (let seed = first; seed < first + count; seed++) {
  const { body, cfg } = randomSpec(seed);
  const ours = verdictOf(await check({ spec: { text: moduleOf(body) }, config: { text: cfg } }));
  tally.compare(`seed ${seed}`, await inTlc(body, cfg), ours);
}
tally.finish();
