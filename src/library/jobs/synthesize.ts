/** `synthesize`: load, cut holes, search, report, write, confirm. */
import { asWritten } from "../../check/verifier.js";
import type { SynthesisOptions } from "../options.js";
import { confirm } from "./confirm.js";
import type { Job } from "./context.js";
import { filesOf } from "./inputs.js";
import { type Instance, rewriteInputs, stagedFor, writeOutputs } from "./outputs.js";
import { preflight, requireFiles } from "./preflight.js";
import { searchWithProgress, verifiersOf } from "./search.js";
import { sketchOf } from "./sketch-input.js";
import { refutationOf, solutionOf } from "./synthesis-answer.js";

export const synthesizeJob: Job<"synthesize"> = async (options, context) => {
  const sketch = await sketchOf(options, context);
  const verifiers = await verifiersOf(sketch, options, context);
  if (options.write) requireFiles(sketch.holes.map(({ span }) => span.source));
  await preflight(sketch.models, options);
  const { outcome, stats } = await searchWithProgress(sketch, verifiers, options, context);
  if (outcome.status === "unrealizable") return refutationOf(outcome, sketch, stats());

  const { terms, verdicts } = outcome;
  const shielded = verdicts.flatMap((verdict) => verdict.needShield ?? []);
  const completion = sketch.complete(terms, shielded);
  const answer = solutionOf(outcome, completion, sketch, verifiers, stats());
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

async function save(instances: readonly Instance[], { out, write }: SynthesisOptions): Promise<string[]> {
  const [{ model, candidate }] = instances;
  const staged = out === undefined ? [] : await stagedFor(out, instances);
  const written = writeOutputs(staged, filesOf(instances.map((instance) => instance.model)));
  return write ? [...written, ...rewriteInputs(asWritten(model).sources(), candidate.sources())] : written;
}
