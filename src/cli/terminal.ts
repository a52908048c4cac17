/** Everything that a command prints. Answers go to stdout; progress, warnings and errors go to stderr. */

import type { createLogUpdate } from "log-update";
import picocolors from "picocolors";
import { quote } from "shell-quote";
import type { Controls } from "../library/options.js";
import { failureOf, type Halt, haltOf } from "../library/protocol.js";
import { type Limits, limitReached } from "../library/resources.js";
import { formatAnnotations } from "../report/annotations.js";
import { formatDiagnostic } from "../report/diagnostics.js";
import { faint, line, lines } from "../report/document.js";
import { verified } from "../report/documents/evidence.js";
import { type Answer, documentOf, type Result } from "../report/documents/result.js";
import type { Reportable } from "../report/html/page.js";
import { formatDocument, formatProgress } from "../report/terminal.js";
import { type Colors, formatJson, polling, printable } from "../report/text.js";
import type { LimitReached } from "../results/results.js";
import { type Diagnostic, LimitError } from "../tla/diagnostic.js";
import type { ReportArguments, ReportFile } from "./report-file.js";

/** What a command's arguments say about its output. */
export interface OutputArguments extends ReportArguments {
  readonly json: boolean;
  readonly write?: boolean;
  readonly config?: string;
  readonly lib?: readonly string[];
  readonly timeout?: number;
  readonly "max-memory"?: number;
  readonly "fail-on-warning"?: boolean;
  readonly annotate?: boolean;
}

/** A log gets its first line of progress after this many seconds, and then one each time that they double, or a minute has passed. */
const LOG_SECONDS = { first: 10, most: 60 };

/** A run that is over by then shows no progress line, and so does not load the code that draws it. */
const QUIET_SECONDS = 0.4;

export const EXIT_STATUSES = {
  ok: 0,
  "no-violation-found": 0,
  solved: 0,
  repaired: 0,
  "already-correct": 0,
  violated: 1,
  unrealizable: 1,
  "not-found": 1,
  proved: 0,
  "proved-if": 3,
  unknown: 3,
  limit: 3,
};

const FAILURE_STATUSES = { input: 2, tool: 4, internal: 5 };

export function exitStatusOf(result: Result | Halt): number {
  if (result.status === "error") return FAILURE_STATUSES[result.cause];
  if ("proof" in result && result.proof && result.proof.status !== "proved") return EXIT_STATUSES.unknown;
  return EXIT_STATUSES[result.status];
}

export class Terminal {
  /** A warning that came during the run is in the answer too. */
  private readonly warned = new Set<string>();
  private line?: ReturnType<typeof createLogUpdate>;
  /** What the progress line should show, if anything. */
  private status?: string;
  private readonly startedAt = process.uptime();
  private nextLog = LOG_SECONDS.first;
  /** The limit that ended the rendering of something, if one did. */
  private cutShort?: { readonly limit: LimitReached };

  /** Refuses a report that could not be written. The code of reports is loaded only if one is asked for. */
  static async open(argv: OutputArguments, isOpenEnded = false): Promise<Terminal> {
    const report =
      argv.report === undefined ? undefined : new (await import("./report-file.js")).ReportFile(argv.report, argv);
    // Of these, the time limit is not that of the whole command, or is meant to be reached.
    const timeout = isOpenEnded || ["bench", "simulate"].includes(`${argv._[0]}`) ? undefined : argv.timeout;
    return new Terminal(argv.json, report, { timeout, maxMemory: argv["max-memory"] }, argv);
  }

  /** Runs a library call: progress as it comes, the answer as soon as it is known, then the rest. */
  static async present(argv: OutputArguments, call: (controls: Controls<Answer>) => Promise<Result>): Promise<void> {
    const terminal = await Terminal.open(argv);
    let shown: Answer | undefined;
    let best: string[] = [];
    const show = (answer: Answer) => {
      terminal.warn(answer.warnings);
      if (!(("holesFile" in answer || "module" in answer) && argv.write))
        terminal.answer((colors) => formatDocument(documentOf(answer, `${argv._[0]}`), colors));
      return answer;
    };
    const result = await call({
      signal: interruptSignal(),
      onProgress(event) {
        if (event.kind === "answer") shown = show(event.answer);
        else if (event.kind === "warning") terminal.warn([event.warning]);
        else if (event.kind === "print") terminal[argv.json ? "aside" : "answer"](() => printable(event.text));
        else if ("states" in event) void terminal.progress([...best, formatProgress(event)].join("\n"));
        else if (event.kind === "provisional" && "holes" in event.answer) best = bestSoFar(event.answer.holes);
        else if (event.kind === "distributed")
          terminal.aside(() => `TLC waits for workers. On each machine, run:\n  ${printable(event.workerCommand)}`);
      },
    });
    if (result.status !== "limit" && result.status !== "error") {
      const confirmations = result.verifiedBy.slice((shown ?? show(result)).verifiedBy.length);
      const sequel = lines(
        writtenFiles(result.written).map((file) => line(`Wrote ${file}`)),
        verified("Confirmed", confirmations),
        (result.status === "solved" || result.status === "repaired") &&
          !result.proof &&
          faint(`To prove it for all instances: ${provingCommand(argv)}`),
      );
      terminal.answer((colors) => formatDocument(sequel, colors));
    } else if (result.answer !== undefined && shown === undefined) {
      show(result.answer);
    }
    terminal.finish(result);
  }

  constructor(
    readonly json: boolean,
    private readonly report?: ReportFile,
    private readonly limits: Limits = {},
    private readonly switches: Pick<OutputArguments, "fail-on-warning" | "annotate"> = {},
  ) {}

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
    for (const warning of warnings) {
      const key = JSON.stringify(warning);
      if (!this.warned.has(key)) this.aside((colors) => formatDiagnostic(warning, "warning", colors));
      this.warned.add(key);
    }
  }

  async progress(status: string): Promise<void> {
    const seconds = process.uptime() - this.startedAt;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") {
      if (seconds < this.nextLog) return;
      this.nextLog = seconds + Math.min(seconds, LOG_SECONDS.most);
      return this.aside(() => `[${Math.round(seconds)} s] ${status.split("\n").at(-1)}`);
    }
    if (seconds < QUIET_SECONDS) return;
    this.status = status;
    const { createLogUpdate } = await import("log-update");
    this.line ??= createLogUpdate(process.stderr, { showCursor: true });
    if (this.status !== undefined) this.line(this.status);
  }

  /** Prints the result if it is JSON, a limit or an error, writes the report, and sets the exit status. */
  finish(result: Result): void {
    if (result.status === "error" && !this.json) this.aside((colors) => formatDocument(documentOf(result, ""), colors));
    if (result.status === "limit") this.answer((colors) => formatDocument(documentOf(result, ""), colors));
    const written = this.report && "written" in result && { written: [...result.written, this.report.file] };
    this.annotate(result);
    this.conclude({ ...result, ...written }, result, Math.max(exitStatusOf(result), this.statusOfWarnings(result)));
  }

  /** With `--annotate`. GitHub reads stderr too. */
  annotate(result: Result): void {
    if (this.switches.annotate) this.aside(() => formatAnnotations(result));
  }

  statusOfWarnings(result: Result): number {
    return this.switches["fail-on-warning"] && "warnings" in result && result.warnings.length > 0 ? 1 : 0;
  }

  /** Writes the report of a run whose text is out, and prints `data` as the one object of `--json`. */
  conclude(data: object, reported: Reportable, exitStatus: number): void {
    try {
      const page = this.render(() => this.report?.pageOf(reported));
      if (page) this.report?.write(page);
    } catch (error) {
      const answer = "verifiedBy" in reported && { answer: reported };
      new Terminal(this.json).finish({ ...failureOf(error), ...answer });
      return;
    }
    if (this.json) this.write(process.stdout, () => formatJson(data));
    // Not on stdout, which for `grammar` is a file's text.
    else if (!this.cutShort) this.aside(() => (this.report ? `Wrote ${printable(this.report.file)}` : ""));
    if (this.cutShort && "stats" in reported) {
      const { limit } = this.cutShort;
      const message = `${limit.message} The result is too large to be shown within the limits.`;
      const stopped = { status: "limit", limit: { ...limit, message }, distinctStates: 0, warnings: [] } as const;
      if (this.json) new Terminal(true).finish({ ...stopped, stats: reported.stats });
      else new Terminal(false).aside(() => `Stopped: ${message}`);
    }
    process.exitCode ??= this.cutShort ? EXIT_STATUSES.limit : exitStatus;
  }

  /** Ends with the error that `work` throws, if it does, so that the report has it too. */
  async attempt(work: () => Promise<void>): Promise<void> {
    await work().catch((error) => this.finish(failureOf(error)));
  }

  private write(stream: NodeJS.WriteStream, format: (colors: Colors) => string): void {
    if (this.status !== undefined) this.line?.clear();
    this.status = undefined;
    const colors = picocolors.createColors(stream.isTTY === true && picocolors.isColorSupported);
    const text = this.render(() => format(colors));
    if (text) stream.write(`${text}\n`);
  }

  /** The job's thread is watched from outside, but a long trace takes as long to render, in this one. */
  private render<Result>(work: () => Result): Result | undefined {
    const { timeout, maxMemory } = this.limits;
    const poll = () => {
      const limit = limitReached({ timeout, maxMemory }, this.startedAt);
      if (limit) throw new LimitError(limit.kind, limit.message);
      // No handler can run now, so let a signal end the process. Nothing is being written meanwhile.
      for (const name of SIGNALS) process.off(name, interrupt);
    };
    try {
      return polling(poll, work);
    } catch (error) {
      const halt = haltOf(error);
      if (halt.status !== "limit") throw error;
      this.cutShort = halt;
      return undefined;
    }
  }
}

function provingCommand({ spec = "", config, lib, write }: OutputArguments): string {
  const afterWriting = ["prove", spec, ...(config ? ["--config", config] : []), ...(lib ? ["--lib", ...lib] : [])];
  return `scythe ${quote(write ? afterWriting : [...process.argv.slice(2), "--prove"])}`;
}

/** The queries of a proof are named by their folder. */
function writtenFiles(files: readonly string[]): string[] {
  return [...new Set(files.map((file) => file.replace(/([\\/]queries[\\/])\d+-[^\\/]+$/, "$1")))];
}

/** The lines that stand above the progress line while a better answer is looked for. */
function bestSoFar(holes: Readonly<Record<string, string>>): string[] {
  return ["Best so far:", ...Object.entries(holes).map(([name, text]) => printable(`  ${name} == ${text}`))];
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const interruption = new AbortController();
const interrupt = () => interruption.abort();

/** A signal that Ctrl-C aborts, as do a polite request to end the process, and the loss of its output. */
export function interruptSignal(): AbortSignal {
  for (const name of SIGNALS) process.off(name, interrupt).on(name, interrupt);
  return interruption.signal;
}

/** Ends the run when stdout cannot be written. A reader that has had enough, such as `head`, is not an error. */
export function watchOutput(): void {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    interrupt();
    if (code === "EPIPE" || process.exitCode === FAILURE_STATUSES.input) return;
    process.stderr.write(`error: Cannot write the output: ${message}.\n`);
    process.exitCode = FAILURE_STATUSES.input;
  });
}
