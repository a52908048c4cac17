/** Reads the command line and runs its command. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import yargs from "yargs";
import { failureOf } from "../library/halts.js";
import { PACKAGE_ROOT } from "../library/package-root.js";
import { refuseSlips, usageError, withSpecFirst } from "./arguments.js";
import { benchCommand } from "./bench.js";
import { checkCommand } from "./check.js";
import { faultsCommand } from "./faults.js";
import { grammarCommand } from "./grammar.js";
import { repairCommand } from "./repair.js";
import { synthCommand } from "./synth.js";
import { Terminal } from "./terminal.js";
import { tlcCommand } from "./tlc.js";

const HELP = new Set(["--help", "-h", "help"]);
const LISTS = new Set(["_", "lib", "reach", "action", "channel", "fault", "extra-check", "extraCheck"]);

export async function runProgram(args: readonly string[]): Promise<void> {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  const program = yargs(withSpecFirst(args))
    .scriptName("scythe")
    .locale("en")
    .parserConfiguration({ "dot-notation": false })
    .usage("$0 <command>\n\nWrites the missing parts of distributed protocols in TLA+.")
    .command(synthCommand)
    .command(repairCommand)
    .command(checkCommand)
    .command(faultsCommand)
    .command(grammarCommand)
    .command(benchCommand)
    .command(tlcCommand)
    .demandCommand(1, "Name a command.")
    .recommendCommands()
    .strict()
    .check(refuseRepeats)
    .example("$0 synth protocols/raft-reconfig/raft-reconfig.tla", "Fill the holes of a sketch")
    .example("$0 check --help", "Show the options of a command")
    .epilogue("Exit status: 0 solved or holds, 1 violated or unrealizable, 2 bad input, 3 a limit, 4 a tool failed.")
    .version(version)
    .alias("help", "h")
    // yargs lays out its help on every run, and wrapping it takes as long as checking a small model.
    .wrap(args.some((arg) => HELP.has(arg)) ? Math.min(120, process.stdout.columns || 120) : null)
    .exitProcess(false)
    .fail((message, error) => {
      if (!message) throw error;
      throw usageError(message, args);
    });
  try {
    refuseSlips(args);
    await program.parseAsync();
  } catch (error) {
    const terminal = new Terminal(args.includes("--json") || args.includes("--json=true"));
    terminal.finish(failureOf(error));
  }
}

/** yargs makes a list of an option that is given twice. */
function refuseRepeats(argv: Record<string, unknown>): true | string {
  const repeated = Object.keys(argv).find((name) => Array.isArray(argv[name]) && !LISTS.has(name));
  return repeated === undefined || `--${repeated} is given more than once.`;
}
