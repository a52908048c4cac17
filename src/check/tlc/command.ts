/** The command lines of TLC, of its server and of its workers. */

import { basename, dirname, join } from "node:path";
import { quote } from "shell-quote";
import type { Model } from "../../tla/model/model.js";
import { MAX_SET_SIZE } from "../../tla/values/heap.js";
import type { Staged } from "./stage.js";
import type { Toolchain } from "./toolchain.js";

export const DEFAULT_PORT = 10997;
const SERVER = "tlc2.tool.distributed.TLCServer";

export interface JvmTuning {
  /** The run is expected to take seconds. */
  readonly isShort?: boolean;
  readonly heapMegabytes?: number;
}

function jvmOptions({ classArchive }: Toolchain, { isShort, heapMegabytes }: JvmTuning): string[] {
  return [
    // The optimising compiler and the collector's threads cost a run of a second or two a third of its time.
    ...(isShort ? ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"] : ["-XX:+UseParallelGC"]),
    ...(heapMegabytes === undefined ? [] : [`-Xmx${heapMegabytes}m`]),
    // TLC evaluates by recursion, and the default stack is too small for many recursive definitions.
    "-Xss64m",
    "-Dtlc2.tool.impl.Tool.cdot=true",
    // This takes a quarter off a short run. A JVM that cannot use the archive ignores it.
    ...(classArchive === undefined ? [] : [`-XX:SharedArchiveFile=${classArchive}`, "-Xshare:auto"]),
  ];
}

const COMMON = ["-tool", "-checkpoint", "0", "-maxSetSize", `${MAX_SET_SIZE}`];

/** The paths of `staged` are absolute, so TLC finds the modules there, and the spec's data files in any working folder. */
export function localCommand(toolchain: Toolchain, staged: Staged, workers: number, tuning: JvmTuning): string[] {
  const { module, configs } = staged;
  return [
    ...jvmOptions(toolchain, tuning),
    ...["-Dtlc2.TLC.progressInterval=1", "tlc2.TLC", "-workers", `${workers}`, "-fp", "0"],
    ...(toolchain.features.traceSpecs ? ["-noGenerateSpecTE"] : []),
    ...[...COMMON, "-metadir", join(dirname(module), "states"), "-config", configs[0], module],
  ];
}

/** The server runs in the staged folder. */
export function serverCommand(toolchain: Toolchain, staged: Staged, model: Model, port: number, tuning: JvmTuning) {
  return [
    ...jvmOptions(toolchain, tuning),
    ...[`-D${SERVER}.port=${port}`, `-D${SERVER}.report=1000`, SERVER],
    // The server does not read CHECK_DEADLOCK.
    ...(model.checkDeadlock ? [] : ["-deadlock"]),
    ...[...COMMON, "-metadir", "states", "-config", `./${basename(staged.configs[0])}`, basename(staged.module)],
  ];
}

/** For a POSIX shell. A worker needs the same build of TLC as its server. */
export function workerCommand({ jar }: Toolchain, host: string, port: number): string {
  return `java -XX:+UseParallelGC -D${SERVER}.port=${port} -cp ${quote([jar.path])} tlc2.tool.distributed.TLCWorker ${quote([host])}`;
}
