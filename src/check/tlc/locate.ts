/** Finds Java and the jar. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import envPaths from "env-paths";
import { execa } from "execa";
import { ToolError } from "./errors.js";

const JAR_NAME = "tla2tools.jar";

export interface Java {
  readonly command: string;
  /** All that `java -version` prints. */
  readonly version: string;
}

export interface Jar {
  readonly path: string;
  readonly foundThrough: string;
}

export function cacheFolder(): string {
  return envPaths("scythe", { suffix: "" }).cache;
}

/** Where `scythe tlc install` puts the jar. */
export function installedJar(): string {
  return join(cacheFolder(), JAR_NAME);
}

export async function findJava(): Promise<Java> {
  const { JAVA_HOME } = process.env;
  const command = JAVA_HOME ? join(JAVA_HOME, "bin", "java") : "java";
  const { failed, stderr } = await execa(command, ["-version"], { reject: false, stdin: "ignore" });
  if (!failed) return { command, version: stderr.replace(/^(NOTE: )?Picked up .*\r?\n/gm, "") };
  const hint =
    "Install Java 11 or later (`sudo apt install default-jre-headless`, `brew install openjdk` or " +
    "`winget install Microsoft.OpenJDK.21`), and put it on the PATH or set JAVA_HOME.";
  throw new ToolError("java-not-found", `TLC needs Java, and \`${command} -version\` does not run.`, hint);
}

/** `given` is the value of `--tlc-jar`. A jar that the user named must exist: no other is used in its place. */
export function findJar(given?: string): Jar {
  const named = given ?? (process.env.TLA2TOOLS_JAR || undefined);
  if (named !== undefined) {
    const foundThrough = given === undefined ? "TLA2TOOLS_JAR" : "--tlc-jar";
    if (isFile(named)) return { path: resolve(named), foundThrough };
    const hint = `Correct the path, or leave ${foundThrough} out and run \`scythe tlc install\`.`;
    throw new ToolError("tlc-not-found", `${foundThrough} names ${named}, which is not a file.`, hint);
  }
  const classPath = (process.env.CLASSPATH ?? "")
    .split(delimiter)
    .filter((entry) => /tla2tools[^/\\]*\.jar$/.test(entry));
  const places: [string, string[]][] = [
    ["scythe tlc install", [installedJar()]],
    ["CLASSPATH", classPath],
    ["VS Code", newestFirst(join(homedir(), ".vscode", "extensions"), "tlaplus.vscode-ide-", "tools")],
    ["~/.cache/tla", newestFirst(join(homedir(), ".cache", "tla", "tools"), "", "")],
  ];
  for (const [foundThrough, paths] of places) {
    const path = paths.find(isFile);
    if (path !== undefined) return { path: resolve(path), foundThrough };
  }
  const hint = "Run `scythe tlc install`, or name a jar with --tlc-jar or TLA2TOOLS_JAR.";
  throw new ToolError("tlc-not-found", `Cannot find ${JAR_NAME}, which holds TLC.`, hint);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The jars under those folders of `parent` whose names are `prefix` and a version. */
function newestFirst(parent: string, prefix: string, inner: string): string[] {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(parent, name, inner, JAR_NAME));
}
