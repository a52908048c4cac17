#!/usr/bin/env node

/** `scythe-tlc`: TLC's arguments, messages and exit statuses, on Scythe's checker. See docs/guide/tlc.md. */

import { resolve } from "node:path";
import type { Extent } from "../../check/verifier.js";
import { check } from "../../library/calls.js";
import { VERSION } from "../../library/package-root.js";
import { failureOf } from "../../library/protocol.js";
import { simulate } from "../../library/simulation/simulate.js";
import { warmUp } from "../../library/spawn.js";
import { withExtension } from "../../library/stages/inputs.js";
import { requireReplaceable, writeOutput } from "../../library/stages/outputs.js";
import type { CheckResult, Failed, ProgressEvent, ReportedViolation } from "../../results/results.js";
import type { SimulationCounts, SimulationResult } from "../../results/simulation.js";
import { InputError } from "../../tla/diagnostic.js";
import { interruptSignal, watchOutput } from "../terminal.js";
import type { TlcArguments } from "./arguments.js";
import { readArguments } from "./arguments.js";
import { placeOf, TlcOutput, textOfDiagnostic, traceJson } from "./messages.js";

const VIOLATION_STATUSES: Partial<Record<ReportedViolation["kind"], number>> = {
  assumption: 10,
  postcondition: 10,
  deadlock: 11,
  invariant: 12,
  property: 13,
  assert: 14,
};
const Status = {
  usage: 1,
  spec: 75,
  safety: 76,
  liveness: 77,
  parse: 150,
  config: 151,
  tooLarge: 152,
  system: 153,
} as const;

const CONFIG_FAULTS = [
  "unassigned-constant",
  "unfilled-hole",
  "bad-config",
  "no-specification",
  "bad-assignment",
  "false-specification",
];
const PARSE_FAULTS =
  /^(syntax|precedence-|unknown-name|duplicate-name|arity|level|encoding|missing-|module-|not-an-expression|pluscal|nesting-|file-)/;
const PROGRESS_SECONDS = 60;
const TRACE_DUMP = { noun: "trace", mark: /^\{"(action|counterexample)"/ };

const USAGE = `Usage: scythe-tlc [TLC's options] SPEC

Stands in for java -cp tla2tools.jar tlc2.TLC. It has -config, -workers, -deadlock, -continue, -tool, -difftrace, -nowarning,
-simulate [num=N], -depth, -seed, -dump dot FILE and -dumpTrace json FILE, and ignores what cannot change the result.`;

/** As `2026-01-31 12:00:00`, in local time. */
const now = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().replace("T", " ").slice(0, 19);

async function run(args: TlcArguments, output: TlcOutput): Promise<number> {
  const { options, simulation, graphFile, traceFile, flags } = args;
  if (traceFile) requireReplaceable(traceFile, TRACE_DUMP);
  output.say(2262, `TLC2 Version of Scythe ${VERSION}`);
  output.say(
    simulation ? 2188 : 2187,
    `Running ${simulation ? "Random Simulation" : "breadth-first search Model-Checking"} with Scythe.`,
  );
  output.say(2220, "Starting SANY...");
  output.print(`Parsing file ${resolve(`${withExtension(options.spec, "tla")}`)}`);
  let hasStarted = false;
  const start = () => {
    if (!hasStarted) output.say(2219, "SANY finished.");
    if (!hasStarted) output.say(2185, `Starting... (${now()})`);
    hasStarted = true;
  };
  let due = PROGRESS_SECONDS;
  const onProgress = (event: ProgressEvent<unknown>) => {
    start();
    if (event.kind === "print") output.print(event.text);
    if (!("states" in event) || process.uptime() < due) return;
    due += PROGRESS_SECONDS;
    if (event.kind === "simulation") output.say(2209, simulationProgress(event));
    if (event.kind === "check")
      output.say(2200, `Progress(${(event.safeSteps ?? 0) + 1}) at ${now()}: ${countsOf(event.states)}`);
  };
  const controls = { signal: interruptSignal(), onProgress };
  const result = await (simulation
    ? simulate({ ...options, ...simulation, ...controls })
    : check({ ...options, graphFile, all: flags.has("-continue"), ...controls }));
  if (result.status === "error" && statusOfError(result) === Status.parse) {
    const [fault] = result.diagnostics;
    output.print(
      `Semantic errors:\n\n*** Errors: 1\n\n${placeOf(fault)}\n\n${[fault.message, fault.hint].filter(Boolean).join(" ")}\n\n`,
    );
    start();
    output.say(3002, "Parsing or semantic analysis failed.", "error");
    return Status.parse;
  }
  start();
  if ("warnings" in result) output.warn(result.warnings);
  const status = conclude(result, output);
  if ("trace" in result && result.trace && traceFile) writeOutput(traceFile, traceJson(result.trace), TRACE_DUMP);
  if ("seed" in result) {
    output.say(2209, simulationProgress(result));
    output.say(
      2210,
      `The number of states generated: ${result.runs + result.steps}\nSimulation using seed ${result.seed} and aril 0`,
    );
  } else if ("distinctStates" in result) {
    const extent = "extent" in result ? result.extent : undefined;
    const counts = countsOf(result.distinctStates, extent);
    if (flags.has("-tool")) output.say(2200, `Progress(${extent?.depth ?? 0}) at ${now()}: ${counts}`);
    output.say(2199, counts);
    if (extent) output.say(2194, `The depth of the complete state graph search is ${extent.depth}.`);
  }
  return status;
}

function conclude(result: CheckResult | SimulationResult, output: TlcOutput): number {
  switch (result.status) {
    case "ok":
      output.say(2193, "Model checking completed. No error has been found.");
      return 0;
    case "no-violation-found":
      return 0;
    case "limit":
      output.say(1000, result.limit.message, "error");
      return result.limit.kind === "interrupted" ? Status.system : Status.tooLarge;
    case "error":
      for (const fault of result.diagnostics) output.say(1000, textOfDiagnostic(fault), "error");
      output.behaviour(result.trace);
      return statusOfError(result);
    default: {
      const broken =
        "claims" in result
          ? (result.claims ?? []).flatMap(({ violation, trace }) => (violation ? { violation, trace } : []))
          : [];
      for (const { violation, trace } of broken.length > 0 ? broken : [result]) output.violation(violation, trace);
      // Under -continue, TLC ends with 0 whatever invariants and action properties were violated.
      const goesOn = ({ violation, trace }: (typeof broken)[number]) =>
        violation.kind !== "deadlock" && trace?.loop === undefined;
      const fatal = broken.length > 0 ? broken.find((it) => !goesOn(it)) : result;
      return fatal ? (VIOLATION_STATUSES[fatal.violation.kind] ?? Status.system) : 0;
    }
  }
}

function statusOfError({ cause, claim, trace, diagnostics: [{ code, file = "", message }] }: Failed<unknown>): number {
  if (cause !== "input") return Status.system;
  if (claim !== undefined) return Status.safety;
  if (trace !== undefined) return Status.spec;
  if (code === "bad-option") return Status.usage;
  if (/\.cfg\b/i.test(code === "missing-file" ? message : file) || CONFIG_FAULTS.includes(code)) return Status.config;
  if (PARSE_FAULTS.test(code)) return Status.parse;
  return message.includes("temporal") ? Status.liveness : Status.spec;
}

/** Where symmetry is inferred, one state that is generated stands for several. */
function countsOf(distinct: number, extent?: Extent): string {
  return `${Math.max(distinct, extent?.generated ?? 0)} states generated, ${distinct} distinct states found, ${extent?.queued ?? 0} states left on queue.`;
}

function simulationProgress({ runs, steps }: SimulationCounts): string {
  return `Progress: ${runs + steps} states checked, ${runs} traces generated`;
}

const words = process.argv.slice(2);
if (words.length === 0 || words.some((word) => /^--?h(elp)?$/.test(word))) {
  console.log(USAGE);
  process.exitCode = words.length === 0 ? Status.usage : 0;
} else {
  warmUp(words.includes("-simulate") ? "walk" : "check");
  watchOutput();
  const output = new TlcOutput(new Set(words));
  try {
    process.exitCode = await run(readArguments(words), output);
  } catch (error) {
    for (const fault of failureOf(error).diagnostics) output.say(1000, textOfDiagnostic(fault), "error");
    process.exitCode = error instanceof InputError ? Status.usage : Status.system;
  }
  const seconds = process.uptime();
  const duration = words.includes("-tool")
    ? `${Math.round(seconds * 1000)}ms`
    : `${`${Math.floor(seconds)}`.padStart(2, "0")}s`;
  output.say(2186, `Finished in ${duration} at (${now()})`);
}
