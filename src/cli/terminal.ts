/** Everything that a command prints. Answers go to stdout; progress, warnings and errors go to stderr. */
import type { createLogUpdate } from "log-update";
import picocolors from "picocolors";
import type { AnyAnswer, Halt } from "../library/protocol.js";
import { formatDiagnostic } from "../report/diagnostics.js";
import type { Failed, Limited, Usage } from "../report/results.js";
import { type Colors, formatJson } from "../report/text.js";
import { formatFailure, formatLimit } from "../report/unfinished.js";
import type { Diagnostic } from "../tla/diagnostic.js";

type Result = AnyAnswer | Limited<unknown, Usage> | Failed<unknown>;

/** A run that is over by then shows no progress line, and so does not load the code that draws it. */
const QUIET_SECONDS = 0.4;

const EXIT_STATUSES = {
  ok: 0,
  solved: 0,
  repaired: 0,
  "already-correct": 0,
  violated: 1,
  unrealizable: 1,
  "not-found": 1,
  limit: 3,
};

export function exitStatusOf(result: Result | Halt): number {
  if (result.status === "error") return result.cause === "tool" ? 4 : 2;
  return EXIT_STATUSES[result.status];
}

export class Terminal {
  private line?: ReturnType<typeof createLogUpdate>;
  /** What the progress line should show, if anything. */
  private status?: string;

  constructor(readonly json: boolean) {
    // A reader that has had enough, such as `head`, is not an error.
    for (const stream of [process.stdout, process.stderr]) {
      stream.on("error", (error: NodeJS.ErrnoException) => {
        if (error.code !== "EPIPE") throw error;
      });
    }
  }

  /** Text of the answer. Under `--json` there is none. */
  answer(format: (colors: Colors) => string): void {
    if (!this.json) this.write(process.stdout, format);
  }

  /** Text beside the answer. */
  aside(format: (colors: Colors) => string): void {
    this.write(process.stderr, format);
  }

  warn(warnings: readonly Diagnostic[]): void {
    if (this.json) return;
    for (const warning of warnings) this.aside((colors) => formatDiagnostic(warning, "warning", colors));
  }

  async progress(status: string): Promise<void> {
    if (!process.stderr.isTTY || process.env.TERM === "dumb" || process.uptime() < QUIET_SECONDS) return;
    this.status = status;
    const { createLogUpdate } = await import("log-update");
    this.line ??= createLogUpdate(process.stderr, { showCursor: true });
    if (this.status !== undefined) this.line(this.status);
  }

  /** Prints the result if it is JSON, a limit or an error, and sets the exit status. */
  finish(result: Result): void {
    if (this.json) this.data(result);
    else if (result.status === "error") this.aside((colors) => formatFailure(result, colors));
    else if (result.status === "limit") this.answer((colors) => formatLimit(result, colors));
    process.exitCode = exitStatusOf(result);
  }

  /** The one object of `--json`. */
  data(value: object): void {
    this.write(process.stdout, () => formatJson(value));
  }

  private write(stream: NodeJS.WriteStream, format: (colors: Colors) => string): void {
    if (this.status !== undefined) this.line?.clear();
    this.status = undefined;
    const text = format(picocolors.createColors(stream.isTTY === true && picocolors.isColorSupported));
    if (text !== "") stream.write(`${text}\n`);
  }
}

/** A signal that Ctrl-C aborts, as does a polite request to end the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  return controller.signal;
}
