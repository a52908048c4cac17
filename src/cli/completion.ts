/** Shell completion. The shell's script, which yargs writes, calls back with the words so far. */
import yargs, { type Argv, type CommandModule, type FallbackCompletionFunction } from "yargs";

/** The first argument of such a call. */
export const WORD_REQUEST = "--get-yargs-completions";

const builder = (command: Argv) =>
  command
    .positional("shell", { type: "string", choices: ["bash", "zsh", "fish"], describe: "Default: that of $SHELL" })
    .example("$0 completion bash >> ~/.bashrc", "Complete commands, options and choices in bash")
    .example("$0 completion zsh >> ~/.zshrc", "The same in zsh, after compinit");

export const completionCommand: CommandModule<object, { shell?: string }> = {
  command: "completion [shell]",
  describe: "Print a script that makes a shell complete these commands",
  builder,
  handler({ shell = process.env.SHELL }) {
    // yargs chooses its script by these variables, as they are when a parser is made.
    Object.assign(process.env, { SHELL: shell, ZSH_NAME: "" });
    yargs().scriptName("scythe").showCompletionScript();
  },
};

/** Offers options only after a dash. With nothing on offer, the shell completes a file's name. */
export const completeWord: FallbackCompletionFunction = (word, _argv, offer, done) =>
  offer((_error, offers = []) => done(offers.filter((offered) => word.startsWith("-") || !offered.startsWith("-"))));
