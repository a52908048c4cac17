/** Java, the jar, and what that jar can do. Rolling builds share one version number, so features are probed. */

import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeWhole } from "../../tla/files.js";
import { ToolError } from "./errors.js";
import { inScratchFolder, runTlc } from "./jvm.js";
import { cacheFolder, findJar, findJava, type Jar, type Java } from "./locate.js";
import { MessageCode, type Transcript } from "./transcript.js";

export interface Features {
  /** It takes `-noGenerateSpecTE`, without which it writes a spec for every trace. */
  readonly traceSpecs: boolean;
  readonly postconditions: boolean;
  /** It checks liveness soundly with several workers. */
  readonly parallelLiveness: boolean;
}

interface Probe {
  readonly version: string;
  readonly features: Features;
}

export interface Toolchain extends Probe {
  readonly java: Java;
  readonly jar: Jar;
  /** The jar's classes, parsed and verified, which a JVM maps in place of loading them. */
  readonly classArchive?: string;
}

/** Raise it when the probe changes, so that cached results are not used. */
const PROBE_FORMAT = 3;

/** It violates `Live`, so that the class archive holds what printing a counterexample needs. */
const PROBE_MODULE = `---- MODULE Probe ----
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANT Node
VARIABLE x
Init == x = [n \\in Node |-> [count |-> 0, seen |-> {}, log |-> <<>>]]
Next == \\E n \\in Node : \\E s \\in SUBSET Node :
  x' = [x EXCEPT ![n].count = 1 - @, ![n].seen = (@ \\cup s) \\ {n}, ![n].log = <<"entry">>]
Spec == Init /\\ [][Next]_x /\\ WF_x(Next)
Safe == \\A n \\in Node : Cardinality(x[n].seen) \\in 0..2
Live == Safe ~> ~Safe
Post == TLCGet("distinct") > 0
====
`;

/** `jar` is the value of `--tlc-jar`. The probe runs once for each pair of Java and jar. */
export async function findToolchain(jarOption?: string, signal?: AbortSignal): Promise<Toolchain> {
  const jar = findJar(jarOption);
  const java = await findJava();
  const { size, mtimeMs } = statSync(jar.path);
  const key = createHash("sha256").update(JSON.stringify([PROBE_FORMAT, java, jar.path, size, mtimeMs]));
  const cached = join(cacheFolder(), "probes", key.digest("hex").slice(0, 16));
  const [record, archive] = [`${cached}.json`, `${cached}.jsa`];
  const found = remembered(record) ?? (await probe(java, jar, { record, archive }, signal));
  return { java, jar, ...found, classArchive: existsSync(archive) ? archive : undefined };
}

function remembered(record: string): Probe | undefined {
  try {
    return JSON.parse(readFileSync(record, "utf8"));
  } catch {
    return undefined;
  }
}

function probe(java: Java, jar: Jar, cache: { record: string; archive: string }, signal?: AbortSignal): Promise<Probe> {
  return inScratchFolder(async (scratch) => {
    const { folder } = scratch;
    writeFileSync(join(folder, "Probe.tla"), PROBE_MODULE);
    const run = (claims: string, jvmOptions: string[], tlcOptions: string[]): Promise<Transcript> => {
      writeFileSync(join(folder, "Probe.cfg"), `CONSTANT Node = {a, b} SPECIFICATION Spec ${claims}\n`);
      const tlc = ["tlc2.TLC", "-tool", "-metadir", randomUUID(), ...tlcOptions, "Probe"];
      const args = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", ...jvmOptions, ...tlc];
      return runTlc({ java: java.command, jar: jar.path, scratch, args, signal, awaitExit: true });
    };
    const basic = await run("INVARIANT Safe PROPERTY Live", ["-XX:ArchiveClassesAtExit=classes.jsa"], []);
    if (!basic.has(MessageCode.temporalProperty)) {
      const hint = "Check that it is tla2tools.jar and that Java is 11 or later, or run `scythe tlc install`.";
      throw new ToolError("tlc-failed", `TLC does not run from ${jar.path}.\n${basic.complaint}`, hint);
    }
    if (isBefore(basic.version, 16)) {
      const hint = "Run `scythe tlc install`, or name a newer jar with --tlc-jar.";
      throw new ToolError("tlc-too-old", `${jar.path} has ${basic.version}, and Scythe needs 2.16 or later.`, hint);
    }
    const features = {
      traceSpecs: (await run("", [], ["-noGenerateSpecTE"])).passed,
      postconditions: (await run("POSTCONDITION Post", [], [])).passed,
      parallelLiveness: hasLivenessFix(basic.version),
    };
    const found = { version: basic.version.replace(/^TLC2 Version /, ""), features };
    writeFileSync(join(folder, "probe.json"), JSON.stringify(found));
    keep(join(folder, "classes.jsa"), cache.archive);
    keep(join(folder, "probe.json"), cache.record);
    return found;
  });
}

function isBefore(version: string, minor: number): boolean {
  return Number(/ 2\.(\d+)/.exec(version)?.[1]) < minor;
}

/** A race cannot be probed for. It was fixed in release 1.7.4, which calls itself 2.19 of 08 August 2024. */
export function hasLivenessFix(version: string): boolean {
  const [major, minor] = (/(\d+)\.(\d+)/.exec(version) ?? []).slice(1).map(Number);
  if (major > 2000) return major > 2024 || (major === 2024 && minor > 8);
  return major > 2 || (major === 2 && (minor > 19 || (minor === 19 && version.includes("August 2024"))));
}

/** The cache only saves time, so a read-only home, or a Java that made no archive, is no error. */
function keep(file: string, destination: string): void {
  try {
    mkdirSync(dirname(destination), { recursive: true });
    writeWhole(destination, readFileSync(file));
  } catch {
    return;
  }
}
