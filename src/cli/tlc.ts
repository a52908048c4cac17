import type { Argv, CommandModule } from "yargs";
import { printable } from "../report/text.js";
import { RUN_OPTIONS } from "./options.js";
import { interruptSignal, Terminal } from "./terminal.js";

const { json, "tlc-jar": tlcJar } = RUN_OPTIONS;

const FEATURES = {
  traceSpecs: "trace specs",
  postconditions: "POSTCONDITION",
  parallelLiveness: "liveness with several workers",
} as const;

// The code behind these commands is loaded when they run, so that execa costs the others no start-up.
export const tlcCommand: CommandModule = {
  command: "tlc",
  describe: "Get TLC, or see which one would be used",
  builder: (yargs: Argv) =>
    yargs
      .command("install", "Download the official TLC jar", { json }, (argv) => install(new Terminal(argv.json)))
      .command("status", "Show the Java and the jar that would be used", { json, "tlc-jar": tlcJar }, (argv) =>
        status(new Terminal(argv.json), argv["tlc-jar"]),
      )
      .demandCommand(1, "Say `scythe tlc install` or `scythe tlc status`."),
  handler: () => undefined,
};

async function install(terminal: Terminal): Promise<void> {
  const { installJar, OFFICIAL_RELEASE } = await import("../check/tlc/install.js");
  const { installedJar } = await import("../check/tlc/locate.js");
  const { version, url } = OFFICIAL_RELEASE;
  const jar = installedJar();
  terminal.aside(() => `Downloading ${url}`);
  await installJar(OFFICIAL_RELEASE, jar);
  if (terminal.json) terminal.data({ status: "ok", version, jar });
  terminal.answer(() => `Installed TLC ${version} as ${printable(jar)}`);
}

async function status(terminal: Terminal, jarOption?: string): Promise<void> {
  const { findToolchain } = await import("../check/tlc/toolchain.js");
  const { java, jar, version, features } = await findToolchain(jarOption, interruptSignal());
  const javaVersion = java.version.split(/\r?\n/, 1)[0];
  if (terminal.json) terminal.data({ status: "ok", java: { ...java, version: javaVersion }, jar, version, features });
  const marked = Object.entries(FEATURES).map(
    ([key, name]) => `${name}: ${features[key as keyof typeof FEATURES] ? "yes" : "no"}`,
  );
  const lines = [
    `Java      ${javaVersion} (${java.command})`,
    `Jar       ${jar.path} (from ${jar.foundThrough})`,
    `TLC       ${version}`,
    `Features  ${marked.join(", ")}`,
  ];
  terminal.answer(() => lines.map(printable).join("\n"));
}
