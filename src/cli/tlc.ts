import type { Argv, CommandModule } from "yargs";
import { printable } from "../report/text.js";
import { RUN_OPTIONS } from "./options.js";
import { interruptSignal, type OutputArguments, Terminal } from "./terminal.js";

const { json, report, "tlc-jar": tlcJar } = RUN_OPTIONS;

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
      .command(
        "install",
        "Download the official TLC jar",
        (command) =>
          command.options({ json, report }).example("$0 tlc install", "Put the jar in Scythe's cache folder"),
        (argv) => run(argv, install),
      )
      .command(
        "status",
        "Show the Java and the jar that would be used",
        (command) =>
          command
            .options({ json, report, "tlc-jar": tlcJar })
            .example("$0 tlc status --tlc-jar tla2tools.jar", "See whether this jar runs, and what it can do"),
        (argv) => run(argv, (terminal) => status(terminal, argv["tlc-jar"])),
      )
      .example("$0 tlc status", "See whether --confirm will work")
      .demandCommand(1, "Say `scythe tlc install` or `scythe tlc status`."),
  handler: () => undefined,
};

async function run(argv: OutputArguments, work: (terminal: Terminal) => Promise<void>): Promise<void> {
  const terminal = await Terminal.open(argv);
  await terminal.attempt(() => work(terminal));
}

async function install(terminal: Terminal): Promise<void> {
  const { installJar, OFFICIAL_RELEASE } = await import("../check/tlc/install.js");
  const { installedJar } = await import("../check/tlc/locate.js");
  const { version, url } = OFFICIAL_RELEASE;
  const jar = installedJar();
  terminal.aside(() => `Downloading ${url}`);
  await installJar(OFFICIAL_RELEASE, jar);
  terminal.answer(() => `Installed TLC ${version} as ${printable(jar)}`);
  terminal.conclude({ status: "ok", version, jar }, { status: "ok", facts: { TLC: version, Jar: jar } }, 0);
}

async function status(terminal: Terminal, jarOption?: string): Promise<void> {
  const { findToolchain } = await import("../check/tlc/toolchain.js");
  const { java, jar, version, features } = await findToolchain(jarOption, interruptSignal());
  const javaVersion = java.version.split(/\r?\n/, 1)[0];
  const marked = Object.entries(FEATURES).map(
    ([key, name]) => `${name}: ${features[key as keyof typeof FEATURES] ? "yes" : "no"}`,
  );
  const facts = {
    Java: `${javaVersion} (${java.command})`,
    Jar: `${jar.path} (from ${jar.foundThrough})`,
    TLC: version,
    Features: marked.join(", "),
  };
  const lines = Object.entries(facts).map(([name, fact]) => name.padEnd(10) + printable(fact));
  terminal.answer(() => lines.join("\n"));
  const data = { status: "ok", java: { ...java, version: javaVersion }, jar, version, features };
  terminal.conclude(data, { status: "ok", facts }, 0);
}
