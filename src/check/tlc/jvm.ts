/** Runs TLC in a JVM of its own. Neither the JVM nor its folder outlives the call. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { LimitError } from "../../tla/diagnostic.js";
import { onDisk } from "../../tla/files.js";
import { type Message, MessageCode, MessageReader, Transcript } from "./transcript.js";

export interface Launch {
  readonly java: string;
  readonly jar: string;
  /** Its folder is the JVM's home and temporary folder. */
  readonly scratch: Scratch;
  /** Default: the scratch folder. */
  readonly cwd?: string;
  /** The JVM's options, the main class, and its arguments. */
  readonly args: readonly string[];
  readonly signal?: AbortSignal;
  /** The JVM has work to do on exit. Otherwise it is ended as soon as TLC has finished. */
  readonly awaitExit?: boolean;
  readonly onMessage?: (message: Message, sofar: Transcript) => void;
  /** Called many times a second. It stops TLC by returning true, or by throwing. */
  readonly poll?: (sofar: Transcript) => boolean;
}

const POLL_MS = 50;
/** Ctrl-C reaches the JVM as well as us, and may end it before our own signal is aborted. */
const INTERRUPTED_STATUS = 130;

export interface Scratch {
  readonly folder: string;
  /** Names the process to end with the folder, or with `undefined`, says that it has ended. */
  own(pid: number | undefined): void;
}

/**
 * A process that is killed cleans nothing up, and a JVM does not watch its parent. So this script runs beside them: its
 * input closes however Scythe ends, and it then ends the process of the last line and removes the folder.
 */
const REAPER = `let lines = "";
process.stdin.on("data", (data) => (lines += data)).on("close", () => {
  const pid = Number(lines.trim().split("\\n").pop());
  try { if (pid > 0) process.kill(pid, "SIGKILL"); } catch {}
  setTimeout(() => require("node:fs").rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 }), 100);
});`;

export async function inScratchFolder<Result>(work: (scratch: Scratch) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(onDisk(join(tmpdir(), "scythe-tlc-")));
  const alone = { detached: true, windowsHide: true, stdout: "ignore", stderr: "ignore", reject: false } as const;
  const reaper = execa(process.execPath, ["--eval", REAPER, folder], { ...alone, env: { NODE_OPTIONS: "" } });
  try {
    // Without this file in its home, TLC reports usage statistics.
    mkdirSync(join(folder, ".tlaplus"));
    writeFileSync(join(folder, ".tlaplus", "esc.txt"), "NO_STATISTICS\n");
    return await work({ folder, own: (pid) => reaper.stdin.write(`${pid ?? 0}\n`) });
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } finally {
      reaper.kill("SIGKILL");
      await reaper;
    }
  }
}

const COLLECTOR = /-XX:\+Use\w+GC\b/;

export async function runTlc(launch: Launch): Promise<Transcript> {
  const { java, jar, scratch, cwd = scratch.folder, signal, awaitExit, onMessage, poll } = launch;
  if (signal?.aborted) throw limitOf(signal);
  // A JVM refuses to start with two collectors.
  const { JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, _JAVA_OPTIONS } = process.env;
  const hasCollector = COLLECTOR.test([JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, _JAVA_OPTIONS].join(" "));
  const args = launch.args.filter((arg) => !(hasCollector && COLLECTOR.test(arg)));
  const jvm = execa(java, [...isolation(scratch.folder), "-cp", jar, ...args], {
    cwd,
    stdin: "ignore",
    all: true,
    buffer: false,
    reject: false,
    cancelSignal: signal,
    killSignal: "SIGKILL",
  });
  scratch.own(jvm.pid);
  const transcript = new Transcript();
  let thrown: { error: unknown } | undefined;
  const timer = setInterval(() => {
    try {
      if (poll?.(transcript)) jvm.kill();
    } catch (error) {
      thrown ??= { error };
      jvm.kill();
    }
  }, POLL_MS);
  try {
    const reader = new MessageReader();
    for await (const line of jvm.iterable({ from: "all" })) {
      const message = reader.read(line);
      if (message === undefined) continue;
      transcript.add(message);
      if (message.code === MessageCode.finished && !awaitExit) jvm.kill();
      try {
        onMessage?.(message, transcript);
      } catch (error) {
        thrown ??= { error };
        jvm.kill();
      }
    }
  } finally {
    clearInterval(timer);
    jvm.kill();
    await jvm;
    scratch.own(undefined);
  }
  if (thrown) throw thrown.error;
  const { exitCode, signal: endedBy } = await jvm;
  if (signal?.aborted || exitCode === INTERRUPTED_STATUS || endedBy === "SIGINT") throw limitOf(signal);
  return transcript;
}

function limitOf(signal: AbortSignal | undefined): LimitError {
  const reason: unknown = signal?.reason;
  if (reason instanceof LimitError) return reason;
  const timedOut = reason instanceof Error && reason.name === "TimeoutError";
  return timedOut ? new LimitError("timeout", "The time ran out.") : new LimitError("interrupted", "Interrupted.");
}

/** Keeps the JVM's files in the folder, and its output the same in every locale. */
function isolation(folder: string): string[] {
  return [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-UsePerfData",
    `-XX:ErrorFile=${join(folder, "crash.log")}`,
    `-Duser.home=${folder}`,
    `-Djava.io.tmpdir=${folder}`,
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
  ];
}
