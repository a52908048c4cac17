/** `deriveGrammars`: load a sketch, and write out its holes.json. */
import { loadSketch } from "../../sketch/load.js";
import type { Job } from "../stages/context.js";
import { holesBeside, loadSpec, sourceOf } from "../stages/inputs.js";

export const deriveGrammarsJob: Job<"deriveGrammars"> = async (options, context) => {
  const { modules, config } = loadSpec(options);
  const input = options.holes ?? holesBeside(options.spec);
  const source = input === undefined ? undefined : sourceOf(input, "holes.json");
  // With `> holes.json`, the shell has made that file, empty, before the command starts.
  const holes = options.holes === undefined && source?.text === "" ? undefined : source;
  const sketch = loadSketch({ modules, config, holes, skipExtraChecks: true });
  return {
    status: "ok",
    holesFile: sketch.holesFile(),
    verifiedBy: [],
    warnings: sketch.warnings,
    written: [],
    stats: context.usage(),
  };
};
