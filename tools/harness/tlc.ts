/** Real TLC as an oracle. It gets the files as they are, and its verdict is read without Scythe's evaluator. */
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratchFolder, runTlc } from "../../src/check/tlc/jvm.js";
import { findToolchain, type Toolchain } from "../../src/check/tlc/toolchain.js";
import { MessageCode, MessageReader, Transcript } from "../../src/check/tlc/transcript.js";

const VIOLATIONS = new Map<number, string>([
  [MessageCode.falseAssumption, "assumption"],
  [MessageCode.initialInvariant, "invariant"],
  [MessageCode.invariant, "invariant"],
  [MessageCode.initialProperty, "property"],
  [MessageCode.actionProperty, "property"],
  [MessageCode.temporalProperty, "property"],
  [MessageCode.deadlock, "deadlock"],
  [MessageCode.assert, "assert"],
]);

/** A tiny model spends its time on starting: on compiling, and on clearing a large table. */
const TINY = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx64m"];
const LARGE = ["-XX:+UseParallelGC"];

let found: Promise<Toolchain> | undefined;

export function toolchain(): Promise<Toolchain> {
  found ??= findToolchain();
  return found;
}

export interface TlcModel {
  readonly module: string;
  readonly config: string;
  /** It is copied, so that TLC writes nothing into it. */
  readonly folder?: string;
  /** Texts by file name, which replace the folder's. */
  readonly files?: Readonly<Record<string, string>>;
  readonly isTiny?: boolean;
}

/** `ok` with the number of states, the kind of violation, or `error` with TLC's words. */
export async function tlcVerdict({ module, config, folder, files = {}, isTiny }: TlcModel): Promise<string> {
  const { java, jar, classArchive } = await toolchain();
  const archive = classArchive === undefined ? [] : [`-XX:SharedArchiveFile=${classArchive}`];
  const options = [...(isTiny ? TINY : LARGE), "-Xss64m", ...archive];
  return inScratchFolder(async (scratch) => {
    if (folder !== undefined) cpSync(folder, scratch.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch.folder, name), text);
    const args = [...options, ...(await tlcArguments(module, config))];
    return verdictIn(await runTlc({ java: java.command, jar: jar.path, scratch, args }));
  });
}

/** The main class and its arguments. */
export async function tlcArguments(module: string, config: string, workers = 1): Promise<string[]> {
  const { features } = await toolchain();
  const quiet = features.traceSpecs ? ["-noGenerateSpecTE"] : [];
  return ["tlc2.TLC", "-tool", "-workers", `${workers}`, "-metadir", "states", ...quiet, "-config", config, module];
}

/** The verdict in all that TLC printed. */
export function verdictInOutput(output: string): string {
  const [reader, transcript] = [new MessageReader(), new Transcript()];
  for (const message of output.split(/\r?\n/).flatMap((line) => reader.read(line) ?? [])) transcript.add(message);
  return verdictIn(transcript);
}

export function verdictIn(transcript: Transcript): string {
  if (transcript.passed) return `ok ${transcript.distinctStates}`;
  return VIOLATIONS.get(transcript.errors[0]?.code) ?? `error: ${transcript.complaint}`;
}
