/** Reads the words of a command line that yargs would misread or explain badly. */
import { InputError } from "../tla/diagnostic.js";
import { closestName } from "../tla/syntax/spelling.js";

const SPEC_COMMANDS = ["synth", "repair", "check", "simulate", "prove", "faults", "grammar", "translate"];
const COMMANDS = [...SPEC_COMMANDS, "lsp", "bench", "tlc", "completion"];
const TLC_COMMANDS = ["install", "status"];
const SPEC_FILE = /^[^-].*\.tla$/i;
const GREEDY = /^--(lib|reach|action|channel|fault|volatile|invariant|nodes|ghost|bound|shared|keep)(=|$)/;

/** TLC's options that go by another name here. */
const TLC_OPTIONS = new Map([
  ["-deadlock", "To allow deadlock, write --no-deadlock. For all of TLC's options, run scythe-tlc."],
  ["-dumpTrace", "Write --trace FILE."],
]);

export function refuseSlips(args: readonly string[]): void {
  const [command = "--help"] = args;
  if (!command.startsWith("-") && !COMMANDS.includes(command)) {
    const hint = SPEC_FILE.test(command)
      ? `Run scythe check ${command}, or scythe synth ${command}.`
      : oneOf(command, COMMANDS, "commands");
    throw usage(`There is no command ${command}.`, hint);
  }
  if (command === "tlc" && /^\w/.test(args[1] ?? "") && ![...TLC_COMMANDS, "help"].includes(args[1])) {
    throw usage(`There is no command tlc ${args[1]}.`, oneOf(args[1], TLC_COMMANDS, "commands of tlc"));
  }
  for (const word of args) {
    if (/^-[a-z][a-z-]+$/i.test(word) && word !== "-help") {
      const hint = TLC_OPTIONS.get(word) ?? "Options start with two dashes, as in --config. See --help for the list.";
      throw usage(`There is no option ${word}.`, hint);
    }
    // yargs takes any other value for false.
    const flag =
      /^(--(?:json|confirm|write|extra-checks|all|explain|prove|as-tofu|watch|deadlock|annotate|fail-on-warning))=(?!(?:true|false)$)/.exec(
        word,
      )?.[1];
    if (flag) throw usage(`${flag} takes no value.`, `Write ${flag} alone.`);
  }
}

/** A list takes every word up to the next option, and `--distributed` one as its port. If the spec is among them, this moves it to the front. */
export function withSpecFirst(args: readonly string[]): readonly string[] {
  const [command, ...rest] = args;
  if (!SPEC_COMMANDS.includes(command) || !rest[0]?.startsWith("-")) return args;
  const at = rest.findIndex((word, i) => {
    if (!SPEC_FILE.test(word)) return false;
    if (rest[i - 1] === "--distributed") return true;
    const option = rest.findLastIndex((other, j) => j < i && other.startsWith("--"));
    return GREEDY.test(rest[option]) && (i > option + 1 || rest[option].includes("="));
  });
  return at < 0 ? args : [command, rest[at], ...rest.toSpliced(at, 1)];
}

/** What the command that is being read has declared. */
export interface Declared {
  readonly key: Readonly<Record<string, unknown>>;
  readonly choices: Readonly<Record<string, readonly string[] | undefined>>;
}

/** `message` is that of yargs. */
export function usageError(message: string, args: readonly string[], { key, choices }: Declared): InputError {
  const help = `See scythe ${COMMANDS.includes(args[0]) ? args[0] : "COMMAND"} --help.`;
  const known = Object.keys(key).flatMap((name) => [name, `no-${name}`]);
  const options = args.flatMap((word) => /^--([^=]+)/.exec(word)?.[1] ?? []);
  const unknown = options.find((name) => !known.includes(name.replace(/[A-Z]/g, (it) => `-${it.toLowerCase()}`)));
  if (unknown !== undefined) {
    const similar = similarName(unknown, known);
    return usage(`There is no option --${unknown}.`, similar === undefined ? help : `Did you mean --${similar}?`);
  }
  const [, name = "", given = ""] = /^Invalid values:\s+Argument: (\S+), Given: "(.*?)",/.exec(message) ?? [];
  const allowed = choices[name];
  if (name === "fault" && given.includes(",")) {
    return usage(`"${given}" is not a choice of fault.`, "Put spaces between faults, as in --fault drop replay.");
  }
  if (allowed) return usage(`"${given}" is not a choice of ${name}.`, oneOf(given, allowed, "choices"));
  const mayBeEaten = args[1]?.startsWith("-") && args.some((word) => GREEDY.test(word));
  if (message.startsWith("Not enough non-option") && SPEC_COMMANDS.includes(args[0])) {
    const hint = mayBeEaten ? "After a list such as --lib, name the spec with its .tla." : help;
    return usage(`Name the spec, as in scythe ${args[0]} Spec.tla.`, hint);
  }
  return usage(message, help);
}

function oneOf(word: string, names: readonly string[], noun: string): string {
  const similar = similarName(word, names);
  return `${similar === undefined ? "" : `Did you mean ${similar}? `}The ${noun} are ${names.join(", ")}.`;
}

/** The word may have letters swapped or wrong, or be shorter or longer than the name. */
function similarName(word: string, names: readonly string[]): string | undefined {
  const letters = (text: string) => [...text].sort().join("");
  const overlaps = (name: string) => name.startsWith(word) || (name.length > 2 && word.startsWith(name));
  return names.find((name) => letters(name) === letters(word)) ?? closestName(word, names) ?? names.find(overlaps);
}

function usage(message: string, hint: string): InputError {
  return new InputError("usage", message, undefined, hint);
}
