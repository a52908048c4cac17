/** Reads the words of a command line that yargs would misread or explain badly. */
import { InputError } from "../tla/diagnostic.js";

const SPEC_COMMANDS = ["synth", "repair", "check", "faults", "grammar"];
const COMMANDS = [...SPEC_COMMANDS, "bench", "tlc"];
const SPEC_FILE = /^[^-].*\.tla$/i;
const GREEDY = /^--(lib|reach|action|channel|fault)(=|$)/;

/** TLC's options that go by another name here. */
const TLC_OPTIONS = new Map([
  ["-deadlock", "To allow deadlock, add CHECK_DEADLOCK FALSE to the cfg."],
  ["-dumpTrace", "Write --trace FILE."],
]);

export function refuseSlips(args: readonly string[]): void {
  const [command = "help"] = args;
  if (!command.startsWith("-") && command !== "help" && !COMMANDS.includes(command)) {
    const hint = SPEC_FILE.test(command)
      ? `Run scythe check ${command}, or scythe synth ${command}.`
      : `The commands are ${COMMANDS.join(", ")}.`;
    throw usage(`There is no command ${command}.`, hint);
  }
  for (const word of args) {
    if (/^-[a-z][a-z-]+$/i.test(word) && word !== "-help") {
      const hint = TLC_OPTIONS.get(word) ?? "Options start with two dashes, as in --config. See --help for the list.";
      throw usage(`There is no option ${word}.`, hint);
    }
    // yargs takes any other value for false.
    const flag = /^(--(?:json|confirm|write|extra-checks|all|explain|as-tofu))=(?!(?:true|false)$)/.exec(word)?.[1];
    if (flag) throw usage(`${flag} takes no value.`, `Write ${flag} alone.`);
  }
}

/** A list takes every word up to the next option. If the spec is among them, this moves it to the front. */
export function withSpecFirst(args: readonly string[]): readonly string[] {
  const [command, ...rest] = args;
  if (!SPEC_COMMANDS.includes(command) || !rest[0]?.startsWith("-")) return args;
  const at = rest.findIndex((word, i) => {
    if (!SPEC_FILE.test(word)) return false;
    const option = rest.findLastIndex((other, j) => j < i && other.startsWith("--"));
    return GREEDY.test(rest[option]) && (i > option + 1 || rest[option].includes("="));
  });
  return at < 0 ? args : [command, rest[at], ...rest.toSpliced(at, 1)];
}

/** `message` is that of yargs. */
export function usageError(message: string, args: readonly string[]): InputError {
  const mayBeEaten = args[1]?.startsWith("-") && args.some((word) => GREEDY.test(word));
  const lists = mayBeEaten ? "After --lib or --reach, name the spec with its .tla. " : "";
  return usage(message, `${lists}See scythe --help, or scythe COMMAND --help.`);
}

function usage(message: string, hint: string): InputError {
  return new InputError("usage", message, undefined, hint);
}
