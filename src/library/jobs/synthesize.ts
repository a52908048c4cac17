/** `synthesize`: load, cut holes, search, report, write, confirm. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type SearchOutcome, search } from "../../cegis/loop.js";
import { asWritten, type Verifier } from "../../check/verifier.js";
import { itfTrace } from "../../report/itf.js";
import type { Failed, SearchStats, Solved, Unrealizable } from "../../report/results.js";
import { loadSketch } from "../../sketch/load.js";
import type { Sketch } from "../../sketch/sketch.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import { parseConfig } from "../../tla/syntax/parse-config.js";
import type { Input, SynthesisOptions } from "../options.js";
import { NO_SEARCH, searchStats } from "../search-stats.js";
import { confirm } from "./confirm.js";
import type { Job, JobContext } from "./context.js";
import { filesOf, loadSpec, sourceOf } from "./inputs.js";
import { type Instance, rewriteInputs, stagedFor, writeOutputs } from "./outputs.js";
import { configNameOf, verificationOf, verifierFor } from "./verifiers.js";

export const synthesizeJob: Job<"synthesize"> = async (options, context) => {
  const sketch = sketchOf(options);
  const verifiers = await verifiersOf(sketch, options, context);
  const { outcome, stats } = await searchWithProgress(sketch, verifiers, options, context);
  if (outcome.status === "unrealizable") return refutationOf(outcome, sketch, stats());

  const { terms, least, verdicts } = outcome;
  const shielded = verdicts.flatMap((verdict) => verdict.needShield ?? []);
  const completion = sketch.complete(terms, shielded);
  const answer: Solved = {
    status: "solved",
    holes: Object.fromEntries(sketch.holes.map(({ name }, i) => [name, completion.expressions[i]])),
    least,
    verifiedBy: verifiers.map((verifier, i) => verificationOf(verifier, verdicts[i])),
    warnings: withoutRepeats([...sketch.warnings, ...verdicts.flatMap((verdict) => verdict.warnings)]),
    written: [],
    stats: stats(),
  };
  context.emit({ kind: "answer", answer });

  const findings = verifiers.map((verifier, i) => ({
    model: verifier.model,
    checker: verifier.name,
    candidate: { fillings: sketch.candidate(terms, i).fillings, sources: () => completion.sources },
    verdict: verdicts[i],
  }));
  const written = await context.guard(() => save(findings, options));
  const confirmations = options.confirm ? await confirm(findings, options, context) : [];
  return { ...answer, verifiedBy: [...answer.verifiedBy, ...confirmations], written, stats: stats() };
};

function holesOf({ spec, holes }: SynthesisOptions): Input | undefined {
  if (holes !== undefined || typeof spec !== "string") return holes;
  return [join(dirname(spec), "holes.json")].find(existsSync);
}

function sketchOf(options: SynthesisOptions): Sketch {
  const spec = loadSpec(options);
  const holes = holesOf(options);
  return loadSketch({
    ...spec,
    holes: holes === undefined ? undefined : sourceOf(holes, "holes.json"),
    extraChecks: options.extraChecks?.map((input, i) => parseConfig(sourceOf(input, `Extra${i + 1}.cfg`))),
    skipExtraChecks: options.skipExtraChecks,
  });
}

/** Only the extra checks are distributed: the main instance is checked once for every candidate. */
function verifiersOf({ models }: Sketch, options: SynthesisOptions, context: JobContext): Promise<Verifier[]> {
  if (options.distributed && models.length === 1) {
    const message = "Only a sketch's extra checks go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const local = { ...options, distributed: undefined };
  return Promise.all(models.map((model, i) => verifierFor(model, i === 0 ? local : options, context)));
}

async function searchWithProgress(
  sketch: Sketch,
  verifiers: readonly Verifier[],
  { reduction = "interpretation" }: SynthesisOptions,
  context: JobContext,
) {
  const configs = sketch.models.map(configNameOf);
  const holes = sketch.holes.length;
  let last = { ...NO_SEARCH, holes, config: configs[0] };
  context.poll(last);
  const outcome = await search(sketch, verifiers, {
    reduction,
    poll({ size, generated, modelChecked, postponed, instance, states }) {
      last = { kind: "search", holes, size, generated, modelChecked, postponed, config: configs[instance], states };
      context.poll(last);
    },
  });
  return { outcome, stats: () => searchStats(context.usage(), last) };
}

/** An expression without a value or a false assumption, if no hole has a part in it, is a fault of the input. */
function refutationOf(
  { regardless }: SearchOutcome & { status: "unrealizable" },
  { models, warnings }: Sketch,
  stats: SearchStats,
): Unrealizable | Failed {
  const answer: Unrealizable = { status: "unrealizable", verifiedBy: [], warnings, written: [], stats };
  if (regardless === undefined || !("trace" in regardless.verdict)) return answer;
  const { verdict } = regardless;
  const model = models[regardless.instance];
  const config = configNameOf(model);
  const trace = itfTrace(verdict.trace, model);
  if (verdict.status === "error") return { status: "error", cause: "input", diagnostics: [verdict.diagnostic], trace };
  if (verdict.status !== "violated") return answer;
  const { violation } = verdict;
  if (violation.kind !== "assumption") return { ...answer, regardless: { config, violation, trace } };
  const subject = violation.name === undefined ? "An assumption" : `The assumption ${violation.name}`;
  const hint = "Give the constants values that satisfy it.";
  const fault = diagnostic("false-assumption", `${subject} is false on ${config}.`, undefined, hint);
  return { status: "error", cause: "input", diagnostics: [{ ...violation.detail, ...fault }] };
}

async function save(instances: readonly Instance[], { out, write }: SynthesisOptions): Promise<string[]> {
  const [{ model, candidate }] = instances;
  const staged = out === undefined ? [] : await stagedFor(out, instances);
  const written = writeOutputs(staged, filesOf(instances.map((instance) => instance.model)));
  return write ? [...written, ...rewriteInputs(asWritten(model).sources(), candidate.sources())] : written;
}

/** The instances of a sketch mostly give the same warnings. */
function withoutRepeats(warnings: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values()];
}
