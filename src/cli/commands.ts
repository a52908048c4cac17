/** The commands that run a call of the library on a spec, and `bench`. */

import type { Argv } from "yargs";
import { DEFAULT_DEPTH } from "../check/verifier.js";
import { deriveGrammars, findAttack, prove, repair, synthesize, translate } from "../library/calls.js";
import { BUNDLED_PROBLEMS } from "../library/package-root.js";
import { simulate } from "../library/simulation/simulate.js";
import { runCheck } from "./check.js";
import {
  ANSWER_OPTIONS,
  ATTACKER_OPTIONS,
  CONFIG,
  callOptionsOf,
  INPUT_OPTIONS,
  LIST,
  NUMBER,
  PATH,
  ROLE_OPTIONS,
  RUN_OPTIONS,
  SEARCH_OPTIONS,
  SPEC,
} from "./options.js";
import { Terminal } from "./terminal.js";

const BENCH_TIMEOUT_SECONDS = 120;

const NARROWING =
  "To edit a grammar, save it with --write. The first non-terminal is the start, and those that it no longer reaches are dropped.";

const HOLES = { ...PATH, describe: "The holes and their grammars", defaultDescription: "holes.json beside the spec" };

export function withCommands(program: Argv): Argv {
  return program
    .command(
      "synth <spec>",
      "Fill the holes of a sketch",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            holes: HOLES,
            explain: { type: "boolean", describe: "Show why each guard is needed, or why no completion is right" },
            ...ANSWER_OPTIONS,
          })
          .example("$0 synth Lock.tla", "Fill the holes of holes.json")
          .example("$0 synth Lock.tla --out solved --confirm", "Write the completed spec, and have TLC check it")
          .example(
            "$0 synth Lock.tla --solutions 3 --explain",
            "List three completions, and say what the guards are for",
          )
          .example("$0 synth Lock.tla --extra-check Large.cfg", "Accept only what also passes a larger instance"),
      (argv) => Terminal.present(argv, (controls) => synthesize({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "repair <spec>",
      "Find the smallest edit that makes a failing spec pass",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({ action: { ...LIST, describe: "Edit only these actions" }, ...ANSWER_OPTIONS })
          .example("$0 repair Lock.tla", "Show the smallest edit that makes Lock.cfg pass")
          .example("$0 repair Lock.tla --action Grant --write", "Edit only Grant, in the file itself")
          .example("$0 repair Lock.tla --solutions 3", "List three repairs that behave differently"),
      (argv) => Terminal.present(argv, (controls) => repair({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "check <spec> [more..]",
      "Model check a spec, or several",
      (yargs) =>
        yargs
          .positional("spec", { ...SPEC, describe: "A TLA+ module, a cfg, or a folder of them" })
          .positional("more", { type: "string", array: true, describe: "More of those" })
          .options({
            config: CONFIG,
            all: { type: "boolean", describe: "Give a verdict for every invariant and property" },
            reach: { ...LIST, describe: "State predicates to find a witness for" },
            trace: { ...PATH, describe: "Write the counterexample or witness to this file, as ITF" },
            graph: { ...PATH, describe: "Write the state graph to this file, for Graphviz" },
            watch: { type: "boolean", describe: "Check again whenever a module or cfg changes" },
            ...RUN_OPTIONS,
          })
          .example("$0 check Lock.tla", "Check Lock.tla as Lock.cfg says")
          .example("$0 check Lock.tla --all", "Go on after a violation")
          .example("$0 check Lock.tla --trace bug.itf.json", "Keep the counterexample as data")
          .example("$0 check Lock.tla --reach 'holder # {}'", "Show that the lock can be taken")
          .example("$0 check Lock.tla --confirm", "Have TLC check it too")
          .example("$0 check Lock.tla --const N=2 --const N=3", "Make a table with a row for each value")
          .example("$0 check specs --fail-on-warning", "Check each cfg under a folder, as its @expect says"),
      (argv) => runCheck(argv),
    )
    .command(
      "simulate <spec>",
      "Try random behaviours of a model that is too large to check",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            config: CONFIG,
            runs: { ...NUMBER, describe: "Stop after this many behaviours" },
            depth: { ...NUMBER, describe: "The most steps of each", defaultDescription: `${DEFAULT_DEPTH}` },
            seed: { ...NUMBER, describe: "The same seed gives the same behaviours", defaultDescription: "random" },
            trace: { ...PATH, describe: "Write the counterexample to this file, as ITF" },
            deadlock: RUN_OPTIONS.deadlock,
            workers: RUN_OPTIONS.workers,
            ...INPUT_OPTIONS,
          })
          .example("$0 simulate Raft.tla", "Go on until a violation, or Ctrl-C")
          .example("$0 simulate Raft.tla --timeout 600 --depth 300", "Try long behaviours for ten minutes"),
      (argv) => Terminal.present(argv, (controls) => simulate({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "prove <spec>",
      "Prove the invariants for any number of nodes",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            config: CONFIG,
            invariant: { ...LIST, describe: "The invariants to prove", defaultDescription: "those of the cfg" },
            out: { ...PATH, describe: "Write the lemmas, the queries and a TLAPS proof to this folder" },
            trace: { ...PATH, describe: "Write the counterexample to this file, as ITF" },
            ...INPUT_OPTIONS,
          })
          .example("$0 prove Lock.tla", "Prove the invariants of Lock.cfg")
          .example("$0 prove Lock.tla --invariant Mutex --out proof", "Prove one, and write what others can check"),
      (argv) => Terminal.present(argv, (controls) => prove({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "faults <spec>",
      "Try crashes, restarts, partitions and faults of channels",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            config: CONFIG,
            ...ATTACKER_OPTIONS,
            ...ROLE_OPTIONS,
            trace: { ...PATH, describe: "Write the attack to this file, as ITF" },
            ...RUN_OPTIONS,
          })
          .example("$0 faults Raft.tla", "Show which faults break which properties")
          .example("$0 faults Raft.tla --fault restart", "Find what must be on disk")
          .example("$0 faults Link.tla --channel data acks", "Try only the faults of these channels")
          .example(
            "$0 faults Link.tla --channel data --fault drop --limit 2",
            "Look for an attack that loses two messages",
          )
          .example(
            "$0 faults Link.tla --channel data --fault replay --out attacked",
            "Write the attacked spec for TLC",
          ),
      (argv) => Terminal.present(argv, (controls) => findAttack({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "grammar <spec>",
      "Print the derived grammars of a sketch, as a holes.json",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            config: CONFIG,
            holes: HOLES,
            write: { type: "boolean", describe: "Put the grammars into the holes file, and keep the rest of it" },
            full: { type: "boolean", describe: "Give all that a search may use, with its weights, and not an outline" },
            ...ROLE_OPTIONS,
            lib: RUN_OPTIONS.lib,
            pcal: RUN_OPTIONS.pcal,
            json: RUN_OPTIONS.json,
            const: RUN_OPTIONS.const,
            "fail-on-warning": RUN_OPTIONS["fail-on-warning"],
          })
          .example("$0 grammar Lock.tla --write", "Save the derived grammars, to narrow them by hand"),
      async (argv) => {
        await Terminal.present(argv, (controls) => deriveGrammars({ ...callOptionsOf(argv), ...controls }));
        if (process.exitCode === 0 && !argv.json && !argv.write)
          new Terminal(false).aside((colors) => colors.dim(NARROWING));
      },
    )
    .command(
      "translate <spec>",
      "Print a module with a new translation of its PlusCal algorithm",
      (yargs) =>
        yargs
          .positional("spec", SPEC)
          .options({
            write: { type: "boolean", describe: "Put the translation into the file itself" },
            pcal: RUN_OPTIONS.pcal,
            json: RUN_OPTIONS.json,
            report: RUN_OPTIONS.report,
            timeout: RUN_OPTIONS.timeout,
            "fail-on-warning": RUN_OPTIONS["fail-on-warning"],
          })
          .example("$0 translate Lock.tla --write", "Bring the translation up to date, for TLC"),
      (argv) => Terminal.present(argv, (controls) => translate({ ...callOptionsOf(argv), ...controls })),
    )
    .command(
      "lsp",
      "Serve an editor, by the Language Server Protocol on stdio",
      { stdio: { type: "boolean", hidden: true }, clientProcessId: { type: "string", hidden: true } },
      async () => (await import("../lsp/server.js")).serve(),
    )
    .command(
      "bench [dir]",
      "Solve every problem under a folder and print a table",
      benchOptions,
      // Loaded only here, so that execa costs the other commands no start-up.
      async (argv) => (await import("./bench.js")).runBench(argv),
    );
}

function benchOptions(yargs: Argv) {
  return yargs
    .positional("dir", {
      type: "string",
      default: BUNDLED_PROBLEMS,
      defaultDescription: "the bundled protocols",
    })
    .options({
      filter: { ...PATH, describe: "Run only the problems whose names contain this text" },
      ...SEARCH_OPTIONS,
      ...RUN_OPTIONS,
      out: { ...PATH, describe: "Write each completed spec to a folder under this one" },
      timeout: { ...RUN_OPTIONS.timeout, default: BENCH_TIMEOUT_SECONDS, describe: "Seconds for each problem" },
    })
    .example("$0 bench", "Solve the bundled sketches")
    .example("$0 bench --report bench.html", "Plot their times against the paper's")
    .example("$0 bench --filter peterson --reduction none", "Measure some of them without reduction")
    .example("$0 bench sketches --json", "Solve those under sketches/, and print JSON");
}

export type BenchArguments = ReturnType<typeof benchOptions> extends Argv<infer Arguments> ? Arguments : never;
