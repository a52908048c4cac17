/** Runs a library call at the terminal: progress as it comes, the answer as soon as it is known, then the rest. */
import type { Controls } from "../library/options.js";
import type { AnyAnswer } from "../library/protocol.js";
import { formatSequel } from "../report/answers.js";
import { type Colors, printable } from "../report/text.js";
import { formatProgress } from "../report/unfinished.js";
import type { Failed, Limited } from "../results/results.js";
import { interruptSignal, type OutputArguments, Terminal } from "./terminal.js";

export async function present<Answer extends AnyAnswer>(
  argv: OutputArguments,
  call: (controls: Controls<Answer>) => Promise<Answer | Limited<Answer, Answer["stats"]> | Failed<Answer>>,
  format: (answer: Answer, colors: Colors) => string,
): Promise<void> {
  const { json } = argv;
  const terminal = await Terminal.open(argv);
  let shown: Answer | undefined;
  const show = (answer: Answer) => {
    terminal.warn(answer.warnings);
    terminal.answer((colors) => format(answer, colors));
    return answer;
  };
  const result = await call({
    signal: interruptSignal(),
    onProgress(event) {
      if (event.kind === "answer") shown = show(event.answer);
      else if (event.kind === "warning") terminal.warn([event.warning]);
      else if (event.kind === "print") terminal[json ? "aside" : "answer"](() => printable(event.text));
      else if (event.kind === "check" || event.kind === "search") void terminal.progress(formatProgress(event));
      else if (event.kind === "distributed")
        terminal.aside(() => `TLC waits for workers. On each machine, run:\n  ${printable(event.workerCommand)}`);
    },
  });
  if (result.status !== "limit" && result.status !== "error") {
    const answer = shown ?? show(result);
    terminal.answer(() => formatSequel(answer, result));
  } else if (result.answer !== undefined && shown === undefined) {
    show(result.answer);
  }
  terminal.finish(result);
}
