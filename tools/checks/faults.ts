/**
 * Checks `faults` against known verdicts: small tests of each attacker, TCP and the alternating bit protocol, with its
 * synthesis and repair. `--tlc` has TLC check what `--out` writes, for these and for the specs of test/faults/forms.ts.
 */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type AttackOptions, findAttack, repair, synthesize } from "../../src/index.js";
import { BUNDLED_PROBLEMS } from "../../src/library/package-root.js";
import type { FaultKind } from "../../src/results/attack.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { rootModuleIn } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";
import { tlcVerdict } from "../harness/tlc.js";

const fromTests = (file: string) => import(new URL(`../../test/faults/${file}`, import.meta.url).href);
// For speed: a thread for each of the small specs would cost more than its check.
const attackInThread: typeof findAttack = (await fromTests("runs.ts")).attackInThread;

const line = new CommandLine("faults.ts [--tlc] [--filter TEXT]");
const withTlc = line.has("tlc");
const tally = new Tally();
const scratch = mkdtempSync(join(tmpdir(), "scythe-faults-"));

const isWanted = (name: string) => name.includes(line.text("filter") ?? "");
const outFolder = () => (withTlc ? mkdtempSync(join(scratch, "out-")) : undefined);

async function compareWithTlc(name: string, folder: string | undefined, verdict: string): Promise<void> {
  if (folder === undefined) return;
  const { spec, config } = rootModuleIn(folder);
  const theirs = await tlcVerdict({ folder, module: basename(spec), config: basename(config), isTiny: true });
  tally.compare(`${name} in TLC`, verdict, theirs);
}

/** `expected` is "attack" or "none". */
async function attackOnce(name: string, options: AttackOptions, expected?: string): Promise<void> {
  if (!isWanted(name)) return;
  const out = outFolder();
  const result = await attackInThread({ ...options, out });
  const isAttacked = "attacker" in result;
  const found = !isAttacked ? `alone: ${verdictOf(result)}` : result.status === "ok" ? "none" : "attack";
  if (expected !== undefined) tally.compare(name, expected, found);
  if (isAttacked) await compareWithTlc(name, out, verdictOf(result));
}

/** `expected` has, by fault, the least limit for each claim in turn, or "-". TLC confirms every cell. */
async function matrix(
  name: string,
  options: AttackOptions,
  expected: Partial<Record<FaultKind, string>>,
): Promise<void> {
  if (!isWanted(name)) return;
  const result = await findAttack({ ...options, confirm: withTlc });
  for (const [fault, limits] of Object.entries(expected)) {
    const cells = "matrix" in result ? result.matrix?.filter((cell) => cell.fault === fault) : undefined;
    tally.compare(`${name} ${fault}`, limits, cells?.map(({ limit }) => limit ?? "-").join(" ") ?? verdictOf(result));
  }
}

/** The receiver blocks on any head but the one that it wants next. A negative number is one that it sends itself. */
function relay(sent: readonly number[], wanted: readonly number[], claim: string, capacity: number) {
  const text = `---- MODULE Relay ----
EXTENDS Integers, Sequences
VARIABLES c, unsent, wanted
Init == c = <<>> /\\ unsent = <<${sent}>> /\\ wanted = <<${wanted.join(", ")} >>
Put(m) == Len(c) < ${capacity} /\\ c' = Append(c, m)
Send == unsent # <<>> /\\ Put(Head(unsent)) /\\ unsent' = Tail(unsent) /\\ UNCHANGED wanted
Take == /\\ wanted # <<>>
        /\\ IF Head(wanted) < 0 THEN Put(-Head(wanted)) ELSE c # <<>> /\\ Head(c) = Head(wanted) /\\ c' = Tail(c)
        /\\ wanted' = Tail(wanted) /\\ UNCHANGED unsent
Spec == Init /\\ [][Send \\/ Take]_<<c, unsent, wanted>> /\\ WF_<<c, unsent, wanted>>(Send \\/ Take)
Finishes == <>(wanted = <<>>)
NeverFinishes == [](wanted # <<>>)
====`;
  const config = { text: `SPECIFICATION Spec PROPERTY ${claim} CHECK_DEADLOCK FALSE` };
  return { spec: { text, file: "Relay.tla" }, config, channels: ["c"], capacity };
}

type Gadget = [FaultKind, sent: number[], wanted: number[], claim: string, verdicts: Record<number, string>];

const GADGETS: Gadget[] = [
  ["drop", [5], [5], "Finishes", { 1: "attack" }],
  ["drop", [5, 5], [5], "Finishes", { 1: "none", 2: "attack" }],
  ["drop", [5, 5, 5, 5, 5], [5], "Finishes", { 4: "none", 5: "attack" }],
  ["replay", [5], [5], "Finishes", { 1: "none" }],
  ["replay", [5], [5, 5], "NeverFinishes", { 1: "attack" }],
  ["replay", [5], [5, 5, 5], "NeverFinishes", { 1: "attack" }],
  ["replay", [5, 3], [5, 3, 3, 5], "NeverFinishes", { 2: "attack" }],
  ["replay", [5], [5, 5, -3, 3, 3], "NeverFinishes", { 1: "none", 2: "attack" }],
  ["reorder", [3, 5], [5, 3], "NeverFinishes", { 1: "none", 2: "attack" }],
  ["reorder", [3, 5, 7], [7, 5, 3], "NeverFinishes", { 2: "none", 3: "attack" }],
  ...(["drop", "replay", "reorder"] as const).map(
    (fault): Gadget => [fault, [5, 5, 5], [5], "Finishes", { 2: "none" }],
  ),
];

async function gadgets(): Promise<void> {
  for (const [fault, sent, wanted, claim, verdicts] of GADGETS) {
    for (const [limit, verdict] of Object.entries(verdicts)) {
      const options = { ...relay(sent, wanted, claim, 8), faults: [fault], limit: Number(limit), asTofu: true };
      const name = `gadget ${fault} ${limit}: ${sent} as ${wanted}`;
      await attackOnce(name, options, verdict);
      // A reorder that starts late finds messages waiting, and puts what it holds behind them.
      const anywhere = fault === "reorder" && claim === "NeverFinishes" ? "attack" : verdict;
      await attackOnce(`${name}, not as Tofu`, { ...options, asTofu: false }, anywhere);
    }
  }
  const narrow = { ...relay([3, 5, 7], [3, 7, 5], "NeverFinishes", 1), faults: ["reorder"] as const, limit: 2 };
  await attackOnce("gadget reorder from the first message", { ...narrow, asTofu: true }, "none");
  await attackOnce("gadget reorder from anywhere", narrow, "attack");
}

async function tcp(): Promise<void> {
  const spec = join(BUNDLED_PROBLEMS, "tcp", "tcp.tla");
  const [broken, whole] = ["1 1 1 1 1 -", "- - - - - -"];
  const paper = { drop: broken, replay: broken, reorder: whole };
  await matrix("tcp AtoB", { spec, channels: ["AtoB"], asTofu: true }, paper);
  // With limit 2, replay on both channels takes TLC very long.
  await matrix("tcp both", { spec, channels: ["AtoB", "BtoA"], asTofu: true, limit: withTlc ? 1 : 2 }, paper);
  await attackOnce("tcp reorder anywhere", { spec, channels: ["AtoB"], faults: ["reorder"] }, "attack");

  // The spec's own fairness is all that a flood meets.
  const steps = "Choose(p) \\/ Receive(p) \\/ Send(p) \\/ Show(p) \\/ Timeout(p)";
  const text = readFileSync(spec, "utf8").replace("WF_vars(Next)", `\\A p \\in Peer : WF_vars(${steps})`);
  const options = { spec: { text }, config: spec.replace(/tla$/, "cfg"), channels: ["BtoA"], limit: 1 };
  await matrix("tcp with fair peers", options, { drop: broken, replay: broken });
}

async function alternatingBit(): Promise<void> {
  const folder = join(BUNDLED_PROBLEMS, "alternating-bit");
  const frames = { spec: join(folder, "frames", "frames.tla"), limit: 2 };
  const rows = [
    [["AtoB"], "none"],
    [["BtoA"], "attack"],
    [["AtoB", "BtoA"], "attack"],
  ] as const;
  for (const [channels, first] of rows) {
    for (const [fault, verdict] of [
      ["drop", "none"],
      ["replay", "attack"],
      ["reorder", first],
    ] as const)
      await attackOnce(`abp ${channels} ${fault}`, { ...frames, channels, faults: [fault], asTofu: true }, verdict);
    await attackOnce(`abp ${channels} reorder anywhere`, { ...frames, channels, faults: ["reorder"] }, "attack");
  }

  const channels = ["data", "acks"];
  const sketch = { spec: join(folder, "alternating-bit.tla"), holes: join(folder, "bits.holes.json") };
  const numbered = { spec: join(folder, "numbered", "numbered.tla") };
  const searches = [
    ["abp synth", "solved", (out?: string) => synthesize({ ...sketch, channels, faults: ["drop"], limit: 2, out })],
    ["abp repair", "repaired", (out?: string) => repair({ ...numbered, channels, faults: ["replay"], out })],
  ] as const;
  for (const [name, status, search] of searches.filter(([name]) => isWanted(name))) {
    const out = outFolder();
    const result = await search(out);
    tally.compare(name, status, result.status);
    if (result.status === status) await compareWithTlc(name, out, `ok ${result.verifiedBy[0].distinctStates}`);
  }
}

/** The tests know their verdicts. What they cannot ask is whether TLC reads the attacked spec in the same way. */
async function forms(): Promise<void> {
  const { FORMS, inputsOf } = await fromTests("forms.ts");
  for (const [title, form] of FORMS) await attackOnce(`form ${title}`, inputsOf(form));
}

/** As for the forms, and for the answers of searches under node faults. */
async function nodes(): Promise<void> {
  const { SEARCHES, ...protocols } = await fromTests("node-protocols.ts");
  const inputs = ({ spec, config }: Record<string, string>) => ({
    spec: { file: "Spec.tla", text: spec },
    config: { file: "Spec.cfg", text: `SPECIFICATION Spec\n${config}` },
  });
  const lost = { LOCK: "owner", MAJORITY: "phase", PIPE: "mode", RING: "has", TWO_PHASE: "yes" };
  for (const [name, variable] of Object.entries(lost)) {
    const attacks: FaultKind[][] = [["crash"], ["restart"], ["partition"], ["crash", "restart", "partition", "drop"]];
    for (const faults of attacks) {
      const volatile = faults.includes("restart") ? [variable] : undefined;
      await attackOnce(`nodes ${name} ${faults}`, { ...inputs(protocols[name]), faults, volatile });
    }
  }
  const sketch = { ...inputs(SEARCHES.sketch), holes: { text: SEARCHES.sketch.holes } };
  const searches = [
    ["nodes synth", (out?: string) => synthesize({ ...sketch, faults: ["restart"], volatile: ["voted"], out })],
    ["nodes repair", (out?: string) => repair({ ...inputs(SEARCHES.waiting), faults: ["crash"], out })],
  ] as const;
  for (const [name, search] of searches.filter(([name]) => isWanted(name))) {
    const out = outFolder();
    const result = await search(out);
    if (result.status !== "solved" && result.status !== "repaired") tally.record(name, result.status);
    else await compareWithTlc(name, out, `ok ${result.verifiedBy[0].distinctStates}`);
  }
}

try {
  for (const group of [gadgets, tcp, alternatingBit, ...(withTlc ? [forms, nodes] : [])]) await group();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
tally.finish();
