/** Everything that a command prints. Answers go to stdout; progress, warnings and errors go to stderr. */
import type { createLogUpdate } from "log-update";
import picocolors from "picocolors";
import { failureOf } from "../library/halts.js";
import type { AnyAnswer, Halt } from "../library/protocol.js";
import { formatDiagnostic } from "../report/diagnostics.js";
import type { Reportable } from "../report/html/story.js";
import { type Colors, formatJson, printable } from "../report/text.js";
import { formatFailure, formatLimit } from "../report/unfinished.js";
import type { Failed, Limited, Usage } from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { ReportArguments, ReportFile } from "./report-file.js";

/** What a command's arguments say about its output. */
export interface OutputArguments extends ReportArguments {
  readonly json: boolean;
}

type Result = AnyAnswer | Limited<AnyAnswer, Usage> | Failed<AnyAnswer>;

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

  /** Refuses a report that could not be written. The code of reports is loaded only if one is asked for. */
  static async open(argv: OutputArguments): Promise<Terminal> {
    if (argv.report === undefined) return new Terminal(argv.json);
    const { ReportFile } = await import("./report-file.js");
    return new Terminal(argv.json, new ReportFile(argv.report, argv));
  }

  constructor(
    readonly json: boolean,
    private readonly report?: ReportFile,
  ) {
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

  /** Prints the result if it is JSON, a limit or an error, writes the report, and sets the exit status. */
  finish(result: Result): void {
    if (result.status === "error" && !this.json) this.aside((colors) => formatFailure(result, colors));
    if (result.status === "limit") this.answer((colors) => formatLimit(result, colors));
    const written = this.report && "written" in result && { written: [...result.written, this.report.file] };
    this.conclude({ ...result, ...written }, result, exitStatusOf(result));
  }

  /** Writes the report of a run whose text is out, and prints `data` as the one object of `--json`. */
  conclude(data: object, reported: Reportable, exitStatus: number): void {
    try {
      this.report?.write(reported);
    } catch (error) {
      const answer = "verifiedBy" in reported && { answer: reported };
      new Terminal(this.json).finish({ ...failureOf(error), ...answer });
      return;
    }
    if (this.json) this.write(process.stdout, () => formatJson(data));
    // Not on stdout, which for `grammar` is a file's text.
    else this.aside(() => (this.report ? `Wrote ${printable(this.report.file)}` : ""));
    process.exitCode = exitStatus;
  }

  /** Ends with the error that `work` throws, if it does, so that the report has it too. */
  async attempt(work: () => Promise<void>): Promise<void> {
    await work().catch((error) => this.finish(failureOf(error)));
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
