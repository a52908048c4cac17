/**
 * Checks the verdicts of the security protocols: the ladder from Needham-Schroeder to forward secrecy, TLS 1.3 with its
 * seeded bugs, and the synthesis of Lowe's fix. `--tlc` has TLC confirm each verdict and count, which takes minutes.
 * `--large` adds TLS with four server runs.
 */
import { join } from "node:path";
import { type CheckResult, check, synthesize } from "../../src/index.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { CommandLine } from "../harness/command-line.js";
import { verdictOf } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";

const commandLine = new CommandLine("attacker.ts [--tlc] [--large] [--filter TEXT]");
const confirm = commandLine.has("tlc");
const filter = commandLine.text("filter") ?? "";
const reach = ["HonestRunsFinish"];

/** The queries that fail, with those of TLS by their numbers. All others must hold. */
type Case = readonly [spec: string, config: string, attacks: string];

const NEEDHAM = "needham-schroeder/NeedhamSchroeder";
const DIFFIE = "diffie-hellman/DiffieHellman";
const TRANSPORT = "diffie-hellman/KeyTransport";
const TLS = "tls13/Tls13";

const CASES: readonly Case[] = [
  [NEEDHAM, "HonestPeers", ""],
  [NEEDHAM, "Original", "NbSecret AliceAuthentic"],
  [NEEDHAM, "Lowe", ""],
  [NEEDHAM, "MoreSessions", ""],
  [DIFFIE, "Passive", ""],
  [DIFFIE, "Bare", "MSecret CAuthentic"],
  [DIFFIE, "Signed", ""],
  [DIFFIE, "ForwardSecrecy", ""],
  [DIFFIE, "EarlyLeak", "MSecret CAuthentic"],
  [DIFFIE, "EphemeralLeak", "MSecret"],
  [TRANSPORT, "KeyTransport", ""],
  [TRANSPORT, "KeyTransportLeak", "MSecret"],
  [TLS, "Tls13", "1 4 12"],
  [TLS, "UnboundServerSignature", "1 4 5 8 9 10 12"],
  [TLS, "UnboundClientSignature", "1 2 3 4 6 7 11 12 13 14 15 16 17 18 19"],
  [TLS, "NoNameCheck", "1 3 4 5 8 9 10 12 18 19"],
  ...(commandLine.has("large") ? [[TLS, "FourServers", "1 4 12"] as const] : []),
];

const pathOf = (file: string) => join(PACKAGE_ROOT, "protocols", file);

function attacksIn(result: CheckResult): string {
  if (result.status === "limit" || result.status === "error") return verdictOf(result);
  if (result.warnings.length > 0) return `warning: ${result.warnings[0].message}`;
  if (result.status === "violated" && result.violation.kind !== "invariant") return result.violation.kind;
  const failed = (result.claims ?? []).filter(({ holds }) => !holds);
  return failed.map(({ name = "" }) => name.replace(/^Q0?(\d+)_.*/, "$1")).join(" ");
}

const tally = new Tally();

for (const [spec, name, attacks] of CASES.filter(([spec, name]) => `${spec} ${name}`.includes(filter))) {
  const config = pathOf(join(spec, "..", `${name}.cfg`));
  const result = await check({ spec: pathOf(`${spec}.tla`), config, all: true, reach, confirm });
  const found = attacksIn(result);
  tally.compare(name, attacks, found);
  if (result.status === "error") continue;
  const effort = `${result.distinctStates} states, ${result.stats.seconds.toFixed(2)} s`;
  console.log(`${name.padEnd(24)}${effort.padEnd(28)}${found === "" ? "no attack" : found}`);
}

if ("needham-schroeder/Sketch".includes(filter)) {
  const result = await synthesize({ spec: pathOf("needham-schroeder/Sketch.tla"), reach, confirm });
  const { Carried = result.status, Checked = "" } = result.status === "solved" ? result.holes : {};
  const isLowes = Carried === 'Public("Bob")' && Checked === "field = Public(Peer(a))";
  tally.record("Sketch", isLowes ? undefined : `this is not Lowe's fix: ${Carried} ${Checked}`);
  console.log(`${"Sketch".padEnd(24)}${Carried} with ${Checked}`);
}

tally.finish();
