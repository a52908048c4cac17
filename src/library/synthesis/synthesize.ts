/** `synthesize`: load, cut holes, search, explain, report, write, confirm. */

import type { Accepted } from "../../cegis/events.js";
import { asWritten } from "../../check/verifier.js";
import type { Failed, Solved, SynthesisAnswer, Unrealizable } from "../../results/results.js";
import { loadSketch } from "../../sketch/load.js";
import { underAttack } from "../attack/input.js";
import { conclude, type Finding, writingOf } from "../stages/conclude.js";
import type { Job, JobContext } from "../stages/context.js";
import { extraChecksOf, holesFileOf, loadSpec } from "../stages/inputs.js";
import { preflight, refuseShipped, requireFiles } from "../stages/preflight.js";
import { proofOf, withRefutation } from "../stages/prove-answer.js";
import { completionOf, explainGuards, explainUnrealizable, refutationOf, solutionOf } from "./answer.js";
import { SketchSearch, verifiersOf } from "./search.js";

type Context = JobContext<SynthesisAnswer>;

export const synthesizeJob: Job<"synthesize"> = async (options, context) => {
  const spec = loadSpec(options);
  const { modules, adapt } = await underAttack(spec, options, context);
  const inputs = { modules, adapt, holes: holesFileOf(options), extraChecks: extraChecksOf(options) };
  const sketch = loadSketch({ ...spec, ...inputs, skipExtraChecks: options.skipExtraChecks, roles: options });
  const search = new SketchSearch(sketch, await verifiersOf(sketch, options, context), options, context);
  if (options.write) {
    const sources = sketch.holes.map(({ span }) => span.source);
    requireFiles(sources);
    refuseShipped(sources, sketch.models[0].spec.modules);
  }
  await preflight(sketch.models, options);
  // Without its VIEW a model may have no end, so this cannot wait for an answer.
  for (const warning of sketch.warnings)
    if (warning.code === "view-dropped") context.emit({ kind: "warning", warning });
  const emitProvisional = () => context.emit({ kind: "provisional", answer: solutionOf(search) });
  await search.run(emitProvisional);
  const { best } = search.shortlist;
  if (best.length === 0) return unrealizable(search, context);

  await search.review();
  const findings = best.map((completion) => findingsOf(completion, search));
  if (options.explain || options.prove) emitProvisional();
  const { config } = sketch.models[0].spec;
  const proof = options.prove ? await proofOf(findings[0][0].candidate.sources(), config, options, context) : undefined;
  if (proof?.status === "violated") return synthesizeJob(withRefutation(options, proof.config, config), context);
  const guards = options.explain && { guards: await explainGuards(search, best[0].terms) };
  const files = [asWritten(sketch.models[0]).sources(), findings[0][0].candidate.sources()] as const;
  const result = await conclude<Solved>(
    { ...solutionOf(search), ...guards, ...(proof && { proof }) },
    findings,
    options,
    context,
    writingOf(findings[0], files, options),
  );
  return { ...result, stats: search.stats };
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
