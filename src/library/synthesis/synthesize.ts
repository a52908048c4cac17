/** `synthesize`: load, cut holes, search, explain, report, write, confirm. */

import type { Accepted } from "../../cegis/events.js";
import { asWritten } from "../../check/verifier.js";
import type { Failed, Solved, SynthesisAnswer, Unrealizable, Verification } from "../../results/results.js";
import type { SynthesisOptions } from "../options.js";
import { confirm, type Finding } from "../stages/confirm.js";
import type { Job, JobContext } from "../stages/context.js";
import { type Instance, rewriteInputs, writeFolder } from "../stages/outputs.js";
import { preflight, refuseShipped, requireFiles } from "../stages/preflight.js";
import { completionOf, refutationOf, solutionOf } from "./answer.js";
import { explainGuards, explainUnrealizable } from "./explain.js";
import { SketchSearch, verifiersOf } from "./search.js";
import { sketchOf } from "./sketch-input.js";

type Context = JobContext<SynthesisAnswer>;

export const synthesizeJob: Job<"synthesize"> = async (options, context) => {
  const sketch = await sketchOf(options, context);
  const search = new SketchSearch(sketch, await verifiersOf(sketch, options, context), options, context);
  if (options.write) {
    const sources = sketch.holes.map(({ span }) => span.source);
    requireFiles(sources);
    refuseShipped(sources, sketch.models[0].spec.modules);
  }
  await preflight(sketch.models, options);
  const emitProvisional = () => context.emit({ kind: "provisional", answer: solutionOf(search) });
  await search.run(emitProvisional);
  const { best } = search.shortlist;
  if (best.length === 0) return unrealizable(search, context);

  const findings = best.map((completion) => findingsOf(completion, search));
  if (options.explain) emitProvisional();
  const guards = options.explain && { guards: await explainGuards(search, best[0].terms) };
  const answer = { ...solutionOf(search), ...guards };
  context.emit({ kind: "answer", answer });

  const written = await context.guard(() => save(findings[0], options));
  const confirmations: Verification[][] = [];
  for (const own of findings) confirmations.push(options.confirm ? await confirm(own, options, context) : []);
  return { ...confirmed(answer, confirmations), written, stats: search.stats };
};

async function unrealizable(search: SketchSearch, context: Context): Promise<Unrealizable | Failed> {
  const answer = refutationOf(search);
  if (!search.options.explain || answer.status === "error" || search.exhausted?.vacuous) return answer;
  if (answer.regardless) return { ...answer, counterexamples: [answer.regardless], core: { minimal: true } };
  context.emit({ kind: "provisional", answer });
  const { failures: _, ...rest } = answer;
  return { ...rest, ...(await explainUnrealizable(search)), stats: search.stats };
}

function findingsOf(accepted: Accepted, { sketch, verifiers }: SketchSearch): Finding[] {
  const { sources } = completionOf(accepted, sketch);
  return verifiers.map((verifier, i) => ({
    model: verifier.model,
    checker: verifier.name,
    candidate: { fillings: sketch.candidate(accepted.terms, i).fillings, sources: () => sources },
    verdict: accepted.verdicts[i],
  }));
}

/** `confirmations` are by solution. */
function confirmed(answer: Solved, confirmations: readonly Verification[][]): Solved {
  const solutions = answer.solutions?.map((it, i) => ({ ...it, verifiedBy: [...it.verifiedBy, ...confirmations[i]] }));
  return { ...answer, verifiedBy: [...answer.verifiedBy, ...confirmations[0]], ...(solutions && { solutions }) };
}

async function save(instances: readonly Instance[], { out, write, lib }: SynthesisOptions): Promise<string[]> {
  const [{ model, candidate }] = instances;
  const written = out === undefined ? [] : await writeFolder(out, instances);
  return write ? [...written, ...rewriteInputs(asWritten(model).sources(), candidate.sources(), lib)] : written;
}
