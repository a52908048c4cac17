/**
 * Checks that every variable of the models in corpus/ and industry/ gets a type without `any` in it. With `--grammars`, a grammar is also derived for a new
 * guard and for an update of each model's last actions, and must load again as `scythe grammar` prints it.
 */

import { join } from "node:path";
import { loadSpec } from "../../src/library/stages/inputs.js";
import { loadSketch } from "../../src/sketch/load.js";
import { InputError } from "../../src/tla/diagnostic.js";
import { buildModel } from "../../src/tla/model/model.js";
import { resolveSpec } from "../../src/tla/semantics/spec.js";
import { ModelTypes } from "../../src/tla/types/model-types.js";
import { actionsOf } from "../harness/action-parts.js";
import { CommandLine } from "../harness/command-line.js";
import { corpusModels } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

const ACTIONS_PER_MODEL = 3;
/** These say that no hole can stand in the place, whatever its grammar. */
const BAD_PLACE = new Set(["unused-hole", "misplaced-hole", "repeated-hole", "ambiguous-place", "no-specification"]);

type Spec = ReturnType<typeof loadSpec>;

function untyped({ modules, config }: Spec): string | undefined {
  const model = buildModel(resolveSpec(modules, config));
  const types = new ModelTypes(model);
  const shown = model.variables.map(({ name, index }) => ({ name, text: types.format(types.variable(index)) }));
  if (line.has("show")) for (const { name, text } of shown) console.log(`  ${name}: ${text}`);
  const lacking = shown.filter(({ text }) => text === "a" || /\bany\b/.test(text)).map(({ name }) => name);
  if (!types.isSound) return "the inference did not settle";
  return lacking.length > 0 && model.behaviours ? `no type for ${lacking.join(", ")}` : undefined;
}

function roundTrip(spec: Spec, action: string, update: string): string | undefined {
  const load = (text: string) => loadSketch({ ...spec, holes: { file: "holes.json", text } });
  try {
    load(
      load(JSON.stringify({ holes: { Guard: { at: { action } }, Update: { at: { action, update } } } })).holesFile(),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!BAD_PLACE.has(error.diagnostic.code)) return error.message;
  }
  return undefined;
}

const line = new CommandLine("corpus-types.ts SHARED [--grammars] [--show] [--filter TEXT]");
const tally = new Tally();
const models = [...corpusModels(line.sharedFolder()), ...corpusModels(line.sharedFolder(), "industry")];
for (const model of models.filter(({ name }) => name.includes(line.text("filter") ?? ""))) {
  const spec = loadSpec({ ...model, lib: [join(line.sharedFolder(), "community", "modules")] });
  tally.record(model.name, untyped(spec));
  for (const [action, { updates }] of line.has("grammars")
    ? [...actionsOf(spec.modules)].slice(-ACTIONS_PER_MODEL)
    : []) {
    tally.record(`${model.name} ${action}`, roundTrip(spec, action, updates[0]));
  }
}
tally.finish();
