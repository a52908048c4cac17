/** The command lines of TLC, of its server and of its workers. */
import { basename } from "node:path";
import type { Model } from "../../tla/model/model.js";
import type { Staged } from "./stage.js";
import type { Toolchain } from "./toolchain.js";

export const DEFAULT_PORT = 10997;
const SERVER = "tlc2.tool.distributed.TLCServer";

function jvmOptions({ classArchive }: Toolchain, isShort = false): string[] {
  return [
    // The optimising compiler and the collector's threads cost a short run more than they save.
    ...(isShort ? ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"] : ["-XX:+UseParallelGC"]),
    // TLC evaluates by recursion, and the default stack is too small for many recursive definitions.
    "-Xss64m",
    // This takes a quarter off a short run. A JVM that cannot use the archive ignores it.
    ...(classArchive === undefined ? [] : [`-XX:SharedArchiveFile=${classArchive}`, "-Xshare:auto"]),
  ];
}

/** TLC runs in the staged folder. */
function modelArguments({ module, configs }: Staged): string[] {
  return ["-tool", "-metadir", "states", "-checkpoint", "0", "-config", `./${basename(configs[0])}`, basename(module)];
}

export function localCommand(toolchain: Toolchain, staged: Staged, workers: number, isShort: boolean): string[] {
  return [
    ...jvmOptions(toolchain, isShort),
    "-Dtlc2.TLC.progressInterval=1",
    ...["tlc2.TLC", "-workers", `${workers}`, "-fp", "0"],
    ...(toolchain.features.traceSpecs ? ["-noGenerateSpecTE"] : []),
    ...modelArguments(staged),
  ];
}

export function serverCommand(toolchain: Toolchain, staged: Staged, model: Model, port: number): string[] {
  return [
    ...jvmOptions(toolchain),
    ...[`-D${SERVER}.port=${port}`, `-D${SERVER}.report=1000`, SERVER],
    // The server does not read CHECK_DEADLOCK.
    ...(model.checkDeadlock ? [] : ["-deadlock"]),
    ...modelArguments(staged),
  ];
}

/** For a POSIX shell. A worker needs the same build of TLC as its server. */
export function workerCommand({ jar }: Toolchain, host: string, port: number): string {
  return [
    "java",
    "-XX:+UseParallelGC",
    `-D${SERVER}.port=${port}`,
    "-cp",
    jar.path,
    "tlc2.tool.distributed.TLCWorker",
    host,
  ]
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
