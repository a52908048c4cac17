import type { Argv, CommandModule } from "yargs";
import { repair } from "../library/calls.js";
import { formatRepair } from "../report/repair-text.js";
import { ANSWER_OPTIONS, type ArgumentsOf, LIST, SPEC, searchOptionsOf } from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({ action: { ...LIST, describe: "Edit only these actions" }, ...ANSWER_OPTIONS })
    .example("$0 repair Lock.tla", "Show the smallest edit that makes Lock.cfg pass")
    .example("$0 repair Lock.tla --action Grant --write", "Edit only Grant, in the file itself")
    .example("$0 repair Lock.tla --solutions 3", "List three repairs that behave differently");

export const repairCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "repair <spec>",
  describe: "Find the smallest edit that makes a failing spec pass",
  builder,
  handler(argv) {
    const options = { ...searchOptionsOf(argv), spec: argv.spec, actions: argv.action };
    return present(argv, (controls) => repair({ ...options, ...controls }), formatRepair);
  },
};
