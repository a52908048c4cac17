/** Runs the search of a sketch with its checkers, and reports its progress. */
import { search } from "../../cegis/loop.js";
import type { Verifier } from "../../check/verifier.js";
import type { Sketch } from "../../sketch/sketch.js";
import { InputError } from "../../tla/diagnostic.js";
import type { SynthesisOptions } from "../options.js";
import { NO_SEARCH, searchStats } from "../search-stats.js";
import type { JobContext } from "./context.js";
import { configNameOf, verifierFor } from "./verifiers.js";

/** Only the extra checks are distributed: the main instance is checked once for every candidate. */
export function verifiersOf({ models }: Sketch, options: SynthesisOptions, context: JobContext): Promise<Verifier[]> {
  if (options.distributed && models.length === 1) {
    const message = "Only a sketch's extra checks go to distributed TLC, and this run has none.";
    throw new InputError("bad-option", message, undefined, "Name the cfg of the large instance with --extra-check.");
  }
  const local = { ...options, distributed: undefined };
  return Promise.all(models.map((model, i) => verifierFor(model, i === 0 ? local : options, context)));
}

export async function searchWithProgress(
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
