import type { Argv, CommandModule } from "yargs";
import { synthesize } from "../library/calls.js";
import { formatSynthesis } from "../report/synthesis-text.js";
import { ANSWER_OPTIONS, type ArgumentsOf, PATH, SPEC, searchOptionsOf } from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({
      holes: { ...PATH, describe: "The holes and their grammars", defaultDescription: "holes.json beside the spec" },
      explain: { type: "boolean", describe: "Show why each guard is needed, or why no completion is right" },
      ...ANSWER_OPTIONS,
    })
    .example("$0 synth Lock.tla", "Fill the holes of holes.json")
    .example("$0 synth Lock.tla --out solved --confirm", "Write the completed spec, and have TLC check it")
    .example("$0 synth Lock.tla --solutions 3 --explain", "List three completions, and say what the guards are for")
    .example("$0 synth Lock.tla --extra-check Large.cfg", "Accept only what also passes a larger instance");

export const synthCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "synth <spec>",
  describe: "Fill the holes of a sketch",
  builder,
  handler(argv) {
    const { spec, holes, explain } = argv;
    const options = { ...searchOptionsOf(argv), spec, holes, explain };
    return present(argv, (controls) => synthesize({ ...options, ...controls }), formatSynthesis);
  },
};
