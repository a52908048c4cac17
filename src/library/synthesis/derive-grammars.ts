/** `deriveGrammars`: load a sketch, and write out its holes.json. */

import { dirname, join } from "node:path";
import { outlineOf } from "../../sketch/derive/outline.js";
import { loadSketch } from "../../sketch/load.js";
import type { Job } from "../stages/context.js";
import { holesFileOf, loadSpec } from "../stages/inputs.js";
import { rewriteInputs, writeOutput } from "../stages/outputs.js";

const HOLES_FILE = { noun: "holes file", mark: /^$/ };

export const deriveGrammarsJob: Job<"deriveGrammars"> = async (options, context) => {
  const { modules, config } = loadSpec(options);
  const holes = holesFileOf(options);
  const sketch = loadSketch({ modules, config, holes, skipExtraChecks: true, roles: options });
  const holesFile = sketch.holesFile(options.full ? undefined : outlineOf);
  const file = holes?.file ?? join(dirname(modules.root.span.source.file), "holes.json");
  const text = holes?.text.includes("\r\n") ? holesFile.replaceAll("\n", "\r\n") : holesFile;
  const save = () => (holes ? rewriteInputs([holes], [{ file, text }]) : [writeOutput(file, text, HOLES_FILE)]);
  return {
    status: "ok",
    holesFile,
    verifiedBy: [],
    warnings: sketch.warnings,
    written: options.write ? await context.guard(save) : [],
    stats: context.usage(),
  };
};
