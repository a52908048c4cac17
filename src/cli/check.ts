import type { Argv, CommandModule } from "yargs";
import { check } from "../library/calls.js";
import { formatCheck } from "../report/check-text.js";
import { type ArgumentsOf, CONFIG, LIST, PATH, RUN_OPTIONS, runOptionsOf, SPEC } from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({
      config: CONFIG,
      all: { type: "boolean", describe: "Give a verdict for every invariant and property" },
      reach: { ...LIST, describe: "State predicates to find a witness for" },
      trace: { ...PATH, describe: "Write the counterexample or witness to this file, as ITF" },
      ...RUN_OPTIONS,
    })
    .example("$0 check Lock.tla", "Check Lock.tla as Lock.cfg says")
    .example("$0 check Lock.tla --all", "Go on after a violation")
    .example("$0 check Lock.tla --trace bug.itf.json", "Keep the counterexample as data")
    .example("$0 check Lock.tla --reach 'holder # {}'", "Show that the lock can be taken")
    .example("$0 check Lock.tla --confirm", "Have TLC check it too");

export const checkCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "check <spec>",
  describe: "Model check a spec",
  builder,
  handler(argv) {
    const { spec, config, all, reach, trace: traceFile } = argv;
    const options = { ...runOptionsOf(argv), spec, config, all, reach, traceFile };
    return present(argv, (controls) => check({ ...options, ...controls }), formatCheck);
  },
};
