import type { Argv, CommandModule } from "yargs";
import { type ArgumentsOf, PATH, RUN_OPTIONS, SEARCH_OPTIONS } from "./options.js";
import { BUNDLED_PROBLEMS } from "./problems.js";

const DEFAULT_TIMEOUT_SECONDS = 120;

const builder = (yargs: Argv) =>
  yargs
    .positional("dir", { type: "string", default: BUNDLED_PROBLEMS, defaultDescription: "the bundled protocols" })
    .options({
      filter: { ...PATH, describe: "Run only the problems whose names contain this text" },
      ...SEARCH_OPTIONS,
      ...RUN_OPTIONS,
      out: { ...PATH, describe: "Write each completed spec to a folder under this one" },
      timeout: { ...RUN_OPTIONS.timeout, default: DEFAULT_TIMEOUT_SECONDS, describe: "Seconds for each problem" },
    })
    .example("$0 bench", "Solve the bundled sketches")
    .example("$0 bench --report bench.html", "Plot their times against the paper's")
    .example("$0 bench --filter peterson --reduction none", "Measure some of them without reduction")
    .example("$0 bench sketches --json", "Solve those under sketches/, and print JSON");

export type BenchArguments = ArgumentsOf<typeof builder>;

export const benchCommand: CommandModule<object, BenchArguments> = {
  command: "bench [dir]",
  describe: "Solve every problem under a folder and print a table",
  builder,
  // Loaded only here, so that execa and the table cost the other commands no start-up.
  handler: async (argv) => (await import("./bench-run.js")).runBench(argv),
};
