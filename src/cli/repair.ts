import type { Argv, CommandModule } from "yargs";
import { repair } from "../library/calls.js";
import { formatJson } from "../report/text.js";
import { ANSWER_OPTIONS, type ArgumentsOf, LIST, SPEC, searchOptionsOf } from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({ action: { ...LIST, describe: "Edit only these actions" }, ...ANSWER_OPTIONS });

export const repairCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "repair <spec>",
  describe: "Find the smallest edit that makes a failing spec pass",
  builder,
  handler(argv) {
    const options = { ...searchOptionsOf(argv), spec: argv.spec, actions: argv.action };
    return present(argv, (controls) => repair({ ...options, ...controls }), formatJson);
  },
};
