import type { Argv, CommandModule } from "yargs";
import { synthesize } from "../library/calls.js";
import { formatSynthesis } from "../report/answers.js";
import { type ArgumentsOf, CONFIG, PATH, RUN_OPTIONS, runOptionsOf, SEARCH_OPTIONS, SPEC } from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({
      holes: { ...PATH, describe: "The holes and their grammars", defaultDescription: "holes.json beside the spec" },
      config: CONFIG,
      write: { type: "boolean", describe: "Fill the holes in the input files themselves" },
      ...SEARCH_OPTIONS,
      ...RUN_OPTIONS,
    })
    .example("$0 synth Lock.tla", "Fill the holes of holes.json")
    .example("$0 synth Lock.tla --out solved --confirm", "Write the completed spec, and have TLC check it")
    .example("$0 synth Lock.tla --extra-check Large.cfg", "Accept only what also passes a larger instance");

export const synthCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "synth <spec>",
  describe: "Fill the holes of a sketch",
  builder,
  handler(argv) {
    const { spec, config, holes, reduction, write } = argv;
    const extra = { extraChecks: argv["extra-check"], skipExtraChecks: !argv["extra-checks"] };
    const options = { ...runOptionsOf(argv), ...extra, spec, config, holes, reduction, write };
    return present(argv.json, (controls) => synthesize({ ...options, ...controls }), formatSynthesis);
  },
};
