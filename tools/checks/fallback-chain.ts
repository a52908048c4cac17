/**
 * Checks protocols/fallback-chain: its instances pass, its traps are reached, each seeded bug breaks exactly its claims,
 * and its sketch is solved. `--tlc` asks real TLC the same of the instances, traps and bugs.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check, synthesize } from "../../src/index.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";
import { tlcVerdict } from "../harness/tlc.js";

const FOLDER = join(PACKAGE_ROOT, "protocols", "fallback-chain");
const SPEC = join(FOLDER, "fallback-chain.tla");
const ONE_SCAN = "fallback-chain.cfg";

const CLAIMS = ["S1", "S2", "S3", "D1", "D2", "L1", "deadlock"];
const STATES = { [ONE_SCAN]: 266, "1x2.cfg": 4_040, "1x3.cfg": 63_614, "2x1.cfg": 56_940 };
const CROSS_SCAN_TRAP = "StaleFromEarlierScan";
const TRAPS = [
  "SomeEnforcement",
  "MissedByReduced",
  "ReducedReached",
  "JudgedByPrimary",
  "JudgedByLegacy",
  "StaleWhileWaiting",
  "AllRoundsUsed",
  CROSS_SCAN_TRAP,
];
/** The claims that each bug breaks. */
const BUGS: Record<string, readonly string[]> = {
  "no-give-up": ["deadlock"],
  "ignore-ids": [],
  "ignore-ids-1x2": ["S1", "D1", "D2"],
  "no-legacy-deadline": ["L1", "deadlock"],
  "skip-legacy": ["S3"],
  "timeout-clean": ["D2"],
  "timeout-mal": ["S1"],
  "late-enforcement": ["S2"],
};

const withTlc = new CommandLine("fallback-chain.ts [--tlc]").has("tlc");
const tally = new Tally();

/** TLC stops at its first violation, so each question gets a cfg with only its own claims. */
function askTlc(config: string, claims: readonly string[], definitions = ""): Promise<string> {
  const text = [
    readFileSync(join(FOLDER, config), "utf8").replace(/^(INVARIANTS|PROPERTIES) .*$/gm, ""),
    ...claims.filter((it) => it !== "deadlock").map((it) => `${it === "L1" ? "PROPERTY" : "INVARIANT"} ${it}`),
    `CHECK_DEADLOCK ${claims.includes("deadlock") ? "TRUE" : "FALSE"}`,
  ].join("\n");
  const files = { "Ask.tla": `---- MODULE Ask ----\nEXTENDS Bugs\n${definitions}\n====`, "Ask.cfg": text };
  return tlcVerdict({ module: "Ask", config: "Ask.cfg", folder: FOLDER, files, isTiny: true });
}

async function checkInstance(config: string, states: number): Promise<void> {
  tally.compare(config, `ok ${states}`, verdictOf(await check({ spec: SPEC, config: join(FOLDER, config) })));
  if (!withTlc) return;
  tally.compare(
    `${config} in TLC`,
    `ok ${states}`,
    await tlcVerdict({ module: "FallbackChain", config, folder: FOLDER }),
  );
}

async function checkTraps(config: keyof typeof STATES, traps: readonly string[]): Promise<void> {
  const result = await check({ spec: SPEC, config: join(FOLDER, config), reach: traps });
  const witnesses = "witnesses" in result ? result.witnesses : undefined;
  for (const trap of traps) {
    const isReachable = trap !== CROSS_SCAN_TRAP || config !== ONE_SCAN;
    const witness = witnesses?.find(({ predicate }) => predicate === trap);
    const found = witness === undefined ? verdictOf(result) : witness.trace ? "a witness" : "no witness";
    tally.compare(`${trap} on ${config}`, isReachable ? "a witness" : "no witness", found);
    if (!withTlc) continue;
    const verdict = await askTlc(config, ["Trap"], `Trap == ~${trap}`);
    tally.compare(`${trap} on ${config} in TLC`, isReachable ? "invariant" : `ok ${STATES[config]}`, verdict);
  }
}

async function checkBug(bug: string, broken: readonly string[]): Promise<void> {
  const config = join("bugs", `${bug}.cfg`);
  const result = await check({ spec: join(FOLDER, "Bugs.tla"), config: join(FOLDER, config), all: true });
  const verdicts = "claims" in result ? result.claims : undefined;
  for (const claim of CLAIMS) {
    const verdict = verdicts?.find(({ kind, name }) => (name ?? kind) === claim);
    const found = verdict === undefined ? `no verdict (${verdictOf(result)})` : verdict.holds ? "holds" : "fails";
    tally.compare(`${claim} with ${bug}`, broken.includes(claim) ? "fails" : "holds", found);
  }
  if (!withTlc) return;
  for (const claim of broken) {
    const kind = { L1: "property", deadlock: "deadlock" }[claim] ?? "invariant";
    tally.compare(`${claim} with ${bug} in TLC`, kind, await askTlc(config, [claim]));
  }
  const kept = CLAIMS.filter((claim) => !broken.includes(claim));
  tally.compare(`all else with ${bug} in TLC`, "ok", (await askTlc(config, kept)).replace(/^ok \d+$/, "ok"));
}

async function checkSketch(name: string, skipExtraChecks: boolean, answer: string): Promise<void> {
  const result = await synthesize({ spec: SPEC, skipExtraChecks });
  tally.compare(name, answer, result.status === "solved" ? result.holes.IsCurrent : result.status);
}

for (const [config, states] of Object.entries(STATES)) await checkInstance(config, states);
await checkTraps(ONE_SCAN, TRAPS);
await checkTraps("1x2.cfg", [CROSS_SCAN_TRAP]);
for (const [bug, broken] of Object.entries(BUGS)) await checkBug(bug, broken);
await checkSketch("the sketch", false, "reply.id = Attempt(e)");
await checkSketch("the sketch with one scan", true, "TRUE");
tally.finish();
