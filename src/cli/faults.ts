import type { Argv, CommandModule } from "yargs";
import { findAttack } from "../library/calls.js";
import { formatAttack } from "../report/attack-text.js";
import {
  type ArgumentsOf,
  ATTACKER_OPTIONS,
  attackerOptionsOf,
  CONFIG,
  PATH,
  RUN_OPTIONS,
  runOptionsOf,
  SPEC,
} from "./options.js";
import { present } from "./present.js";

const builder = (yargs: Argv) =>
  yargs
    .positional("spec", SPEC)
    .options({
      config: CONFIG,
      ...ATTACKER_OPTIONS,
      trace: { ...PATH, describe: "Write the attack to this file, as ITF" },
      ...RUN_OPTIONS,
    })
    .example("$0 faults Link.tla --channel data acks", "Show which faults break which properties")
    .example("$0 faults Link.tla --channel data --fault drop --limit 2", "Look for an attack that loses two messages")
    .example("$0 faults Link.tla --channel data --fault replay --out attacked", "Write the attacked spec for TLC");

export const faultsCommand: CommandModule<object, ArgumentsOf<typeof builder>> = {
  command: "faults <spec>",
  describe: "Find an attack on the channels, or show that there is none",
  builder,
  handler(argv) {
    const options = {
      ...runOptionsOf(argv),
      ...attackerOptionsOf(argv),
      spec: argv.spec,
      config: argv.config,
      traceFile: argv.trace,
    };
    return present(argv, (controls) => findAttack({ ...options, ...controls }), formatAttack);
  },
};
