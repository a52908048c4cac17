/** Real TLC's verdicts on thousands of tiny models. They are kept on disk, since they depend only on the jar and the text. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { toolchain, verdictInOutput } from "./tlc.js";

/** Texts by file name. The model is M.tla with M.cfg. */
export type Files = Readonly<Record<string, string>>;

const CACHE = join(PACKAGE_ROOT, "node_modules", ".cache", "tlc-verdicts");
const JVM_OPTIONS = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx512m", "-Xss64m"];
/** A JVM is replaced after this many runs, since each leaves threads and classes behind. */
const RUNS_PER_JVM = 100;

export class TlcBatch {
  private readonly home = mkdtempSync(join(tmpdir(), "scythe-batch-"));
  private jvm?: ReturnType<TlcBatch["start"]>;
  private jarHash?: string;
  private runs = 0;

  /** As `tlcVerdict` gives it. One call must end before the next begins. */
  async verdictOf(files: Files): Promise<string> {
    this.jarHash ??= hashOf(readFileSync((await toolchain()).jar.path));
    const entry = join(CACHE, hashOf(this.jarHash + JSON.stringify(files)));
    if (!existsSync(entry)) {
      mkdirSync(CACHE, { recursive: true });
      writeFileSync(entry, await this.run(files));
    }
    return readFileSync(entry, "utf8");
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true });
  }

  private async run(files: Files): Promise<string> {
    if (++this.runs % RUNS_PER_JVM === 0) await this.stop();
    this.jvm ??= this.start();
    const { child, lines } = await this.jvm;
    const folder = mkdtempSync(join(this.home, "model-"));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const options = ["-tool", "-workers", "1", "-fpmem", "0.01", "-metadir", join(folder, "states")];
    const quiet = (await toolchain()).features.traceSpecs ? ["-noGenerateSpecTE"] : [];
    child.stdin.write(`${[folder, ...options, ...quiet, join(folder, "M")].join("\t")}\n`);
    let output = "";
    for (let line = await lines.next(); line.value !== "-- end of run --"; line = await lines.next()) {
      if (line.done)
        throw new Error(`The JVM ended early. It must be a JDK's, which can run a source file.\n${output}`);
      output += `${line.value}\n`;
    }
    rmSync(folder, { recursive: true });
    return verdictInOutput(output);
  }

  private async start() {
    const { java, jar } = await toolchain();
    mkdirSync(join(this.home, ".tlaplus"), { recursive: true });
    writeFileSync(join(this.home, ".tlaplus", "esc.txt"), "NO_STATISTICS\n");
    const source = fileURLToPath(new URL("TlcBatch.java", import.meta.url));
    const places = [`-Duser.home=${this.home}`, `-Djava.io.tmpdir=${this.home}`];
    const options = { all: true, buffer: false, reject: false } as const;
    const child = execa(java.command, [...JVM_OPTIONS, ...places, source, jar.path], options);
    return { child, lines: createInterface(child.all)[Symbol.asyncIterator]() };
  }

  private async stop(): Promise<void> {
    const { child } = (await this.jvm) ?? {};
    child?.stdin.end();
    await child;
    this.jvm = undefined;
  }
}

function hashOf(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}
