import type { Argv, CommandModule } from "yargs";
import { deriveGrammars } from "../library/calls.js";
import { printable } from "../report/text.js";
import type { GrammarAnswer } from "../results/grammar.js";
import { type ArgumentsOf, CONFIG, PATH, RUN_OPTIONS, SPEC } from "./options.js";
import { present } from "./present.js";
import { Terminal } from "./terminal.js";

const NARROWING = `To narrow a grammar, save it with --write and delete productions. The first non-terminal
is the start, and those that it no longer reaches are dropped. A few rules of your own are often less work:
  {"holes": {"MayCount": {"grammar": {"Guard": ["Term < Term", "Term = Term"], "Term": ["x", "0", "1"]}}}}`;

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({
      config: CONFIG,
      holes: { ...PATH, describe: "The holes", defaultDescription: "holes.json beside the spec" },
      write: { type: "boolean", describe: "Put the grammars into the holes file, and keep the rest of it" },
      lib: RUN_OPTIONS.lib,
      json: RUN_OPTIONS.json,
    })
    .example("$0 grammar Lock.tla --write", "Save the derived grammars, to narrow them by hand");

export const grammarCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "grammar <spec>",
  describe: "Print the derived grammars of a sketch, as a holes.json",
  builder,
  async handler(argv) {
    const options = { spec: argv.spec, config: argv.config, holes: argv.holes, lib: argv.lib, write: argv.write };
    const format = ({ holesFile }: GrammarAnswer) => (argv.write ? "" : printable(holesFile.trimEnd()));
    await present(argv, (controls) => deriveGrammars({ ...options, ...controls }), format);
    if (process.exitCode === 0 && !argv.json && !argv.write)
      new Terminal(false).aside((colors) => colors.dim(NARROWING));
  },
};
