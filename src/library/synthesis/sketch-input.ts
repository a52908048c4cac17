/** Reads the sketch that the options name. */
import { loadSketch } from "../../sketch/load.js";
import type { Sketch } from "../../sketch/sketch.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import { underAttack } from "../attack/input.js";
import type { SynthesisOptions } from "../options.js";
import type { JobContext } from "../stages/context.js";
import { holesBeside, loadSpec, sourceOf } from "../stages/inputs.js";

export async function sketchOf(options: SynthesisOptions, context: JobContext): Promise<Sketch> {
  const spec = loadSpec(options);
  const { modules, adapt } = await underAttack(spec, options, context);
  const holes = options.holes ?? holesBeside(options.spec);
  return loadSketch({
    modules,
    config: spec.config,
    adapt,
    holes: holes === undefined ? undefined : sourceOf(holes, "holes.json"),
    extraChecks: options.extraChecks?.map((input, i) => parseConfig(sourceOf(input, `Extra${i + 1}.cfg`))),
    skipExtraChecks: options.skipExtraChecks,
  });
}
