/** Runs TLC in a JVM of its own. Neither the JVM nor its folder outlives the call. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { LimitError } from "../../tla/diagnostic.js";
import { type Message, MessageReader } from "./messages.js";
import { Code, Transcript } from "./transcript.js";

export interface Launch {
  readonly java: string;
  readonly jar: string;
  /** From `inScratchFolder`. It is the JVM's working, home and temporary folder. */
  readonly folder: string;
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

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "scythe-tlc-"));
  try {
    // Without this file in its home, TLC reports usage statistics.
    mkdirSync(join(folder, ".tlaplus"));
    writeFileSync(join(folder, ".tlaplus", "esc.txt"), "NO_STATISTICS\n");
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function runTlc(launch: Launch): Promise<Transcript> {
  const { java, jar, folder, args, signal, awaitExit, onMessage, poll } = launch;
  if (signal?.aborted) throw limitOf(signal);
  const jvm = execa(java, [...isolation(folder), "-cp", jar, ...args], {
    cwd: folder,
    stdin: "ignore",
    all: true,
    buffer: false,
    reject: false,
    cancelSignal: signal,
    killSignal: "SIGKILL",
  });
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
      if (message.code === Code.finished && !awaitExit) jvm.kill();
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
    `-Duser.home=${folder}`,
    `-Djava.io.tmpdir=${folder}`,
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
  ];
}
