/** Reads the command line and runs its command. */

import yargs from "yargs";
import { VERSION } from "../library/package-root.js";
import { failureOf } from "../library/protocol.js";
import { type Declared, refuseSlips, usageError, withSpecFirst } from "./arguments.js";
import { withCommands } from "./commands.js";
import { completeWord, completionCommand, WORD_REQUEST } from "./completion.js";
import { ROLE_OPTIONS, RUN_OPTIONS } from "./options.js";
import { Terminal, watchOutput } from "./terminal.js";
import { tlcCommand } from "./tlc.js";

/** A method of yargs that its published types leave out. */
interface Declarations {
  getOptions(): Declared;
}

const HELP = new Set(["--help", "-h", "help"]);
const LISTS = new Set([
  "_",
  "more",
  "lib",
  "reach",
  "action",
  "channel",
  "fault",
  "volatile",
  "invariant",
  "const",
  "extra-check",
  "extraCheck",
  ...Object.keys(ROLE_OPTIONS),
]);

const EPILOGUE = `Exit status:
  0  solved, repaired, proved, the spec holds, or simulation found nothing
  1  violated, attacked, unrealizable, or no repair
  2  bad input
  3  a limit was reached, or a proof has conditions or was not found
  4  Java or TLC is missing or failed
  5  a fault in Scythe

But for a proof, a result holds for the instances that were checked. NO_COLOR turns colours off.`;

export async function runProgram(words: readonly string[]): Promise<void> {
  watchOutput();
  const args = words[0] === "help" ? [...words.slice(1), "--help"] : words;
  const program = withCommands(yargs(withSpecFirst(args)))
    .scriptName("scythe")
    .locale("en")
    .parserConfiguration({ "dot-notation": false })
    .usage("$0 <command>\n\nChecks, repairs and completes distributed protocols in TLA+.")
    .command(tlcCommand)
    .command(completionCommand)
    .demandCommand(1, "Name a command.")
    .strict()
    .check(refuseRepeats)
    .example("$0 check Lock.tla --report lock.html", "Check a spec, and step through a counterexample")
    .example("$0 repair Lock.tla", "Find the edit that makes it pass")
    .example("$0 synth Lock.tla", "Fill the holes of a sketch")
    .example("$0 prove Lock.tla", "Prove its invariants for any number of nodes")
    .example("$0 grammar Lock.tla", "See what may go in each hole")
    .example("$0 faults Lock.tla", "See which faults it survives")
    .example("$0 check --help", "Show the options and examples of a command")
    .epilogue(EPILOGUE)
    .version(VERSION)
    .option("report", RUN_OPTIONS.report)
    .alias({ help: "h", version: "v" })
    // yargs lays out its help on every run, and wrapping it takes as long as checking a small model.
    .wrap(args.some((arg) => HELP.has(arg)) ? Math.min(120, process.stdout.columns || 120) : null)
    .exitProcess(false)
    .fail((message, error) => {
      if (!message) throw error;
      throw usageError(message, args, (program as unknown as Declarations).getOptions());
    });
  try {
    // Only when it is asked for a word, as yargs would otherwise answer `completion` itself, and take no shell.
    if (args[0] === WORD_REQUEST) program.completion("completion", false, completeWord);
    else refuseSlips(args);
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
