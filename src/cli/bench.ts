/** Solves each problem in a process of its own, so that its time has the start-up in it and its memory is its own. */

import { dirname, join } from "node:path";
import { execa } from "execa";
import { optionErrors } from "../library/options.js";
import { PACKAGE_ROOT } from "../library/package-root.js";
import { type Halt, INTERRUPTED } from "../library/protocol.js";
import { type BenchResult, type BenchRow, benchDocument, isAnswered, totalsOf } from "../report/bench.js";
import { documentOf } from "../report/documents/result.js";
import { formatDocument } from "../report/terminal.js";
import { printable } from "../report/text.js";
import type { Failed, SynthesisResult } from "../results/results.js";
import { type Diagnostic, diagnostic, InputError } from "../tla/diagnostic.js";
import type { BenchArguments } from "./commands.js";
import { callOptionsOf } from "./options.js";
import { type BenchProblem, findProblems } from "./problems.js";
import { exitStatusOf, interruptSignal, type OutputArguments, Terminal } from "./terminal.js";

const FORWARDED = [
  "timeout",
  "max-memory",
  "workers",
  "verifier",
  "confirm",
  "tlc-jar",
  "distributed",
  "reduction",
  "lib",
  "extra-check",
  "extra-checks",
] as const;

export async function runBench(argv: BenchArguments & OutputArguments): Promise<void> {
  const terminal = await Terminal.open(argv);
  await terminal.attempt(() => solveAll(argv, terminal));
}

async function solveAll(argv: BenchArguments, terminal: Terminal): Promise<void> {
  const { dir, filter = "" } = argv;
  const [fault] = optionErrors("synthesize", callOptionsOf({ ...argv, spec: dir }));
  if (fault) return terminal.finish(failure("input", fault));
  const problems = findProblems(dir).filter(({ name }) => name.includes(filter));
  if (problems.length === 0) {
    const message = `There is no problem ${filter && `with "${filter}" in its name `}under ${dir}.`;
    throw new InputError("no-problems", message, undefined, "A problem is a holes.json or a NAME.holes.json.");
  }

  const signal = interruptSignal();
  const rows: BenchRow[] = [];
  let exitStatus = 0;
  for (const problem of problems) {
    if (signal.aborted) break;
    void terminal.progress(`Solving ${printable(problem.name)} (${rows.length + 1} of ${problems.length})`);
    const startedAt = performance.now();
    const result = await solve(problem, argv, signal);
    rows.push(rowOf(problem, result, Math.round(performance.now() - startedAt) / 1000));
    if (result.status === "error") terminal.aside((colors) => formatDocument(documentOf(result, "synth"), colors));
    if (!isAnswered(result)) exitStatus = Math.max(exitStatus, exitStatusOf(result));
  }

  if (rows.length < problems.length) exitStatus = Math.max(exitStatus, 3);
  const status = exitStatus === 0 ? "solved" : exitStatus === 3 ? "limit" : "error";
  const diagnostics = rows.flatMap((row) => row.diagnostics ?? []);
  const result: BenchResult = { status, problems: rows, totals: totalsOf(rows), diagnostics };
  terminal.answer((colors) => formatDocument(benchDocument(result), colors));
  terminal.conclude(result, result, exitStatus);
}

async function solve(
  problem: BenchProblem,
  argv: BenchArguments,
  signal: AbortSignal,
): Promise<SynthesisResult | Halt> {
  const { name, holes, specs } = problem;
  if (specs.length !== 1) {
    const message = `${dirname(holes)} has ${specs.length} modules with a cfg of their name, and needs exactly one.`;
    return failure("input", diagnostic("no-spec", message, holes, "Give each problem a folder of its own."));
  }
  const options = FORWARDED.flatMap((option) => [argv[option] ?? []].flat().map((value) => `--${option}=${value}`));
  if (argv.out !== undefined) options.push(`--out=${join(argv.out, name)}`);
  const args = [
    join(PACKAGE_ROOT, "dist", "cli.js"),
    "synth",
    specs[0],
    `--holes=${holes}`,
    "--prefer=smallest",
    "--json",
    ...options,
  ];
  const { stdout, shortMessage } = await execa(process.execPath, args, {
    stdin: "ignore",
    stderr: "inherit",
    cancelSignal: signal,
    forceKillAfterDelay: false,
    reject: false,
  });
  try {
    return JSON.parse(stdout);
  } catch {
    if (!signal.aborted) return failure("internal", diagnostic("internal-error", `${shortMessage}`, holes));
    return { status: "limit", limit: INTERRUPTED };
  }
}

function failure(cause: Failed["cause"], fault: Diagnostic): Failed {
  return { status: "error", cause, diagnostics: [fault] };
}

function rowOf({ name, published }: BenchProblem, result: SynthesisResult | Halt, seconds: number): BenchRow {
  const row = { name, status: result.status, seconds, published };
  if (result.status === "error") return { ...row, diagnostics: result.diagnostics };
  if (!("stats" in result)) return row;
  const { holes, generated, modelChecked, peakMegabytes } = result.stats;
  return { ...row, holes, generated, modelChecked, peakMegabytes };
}
