/**
 * Cuts guards out of the public specs of the corpus, one at a time, and sees whether synthesis without a grammar gives the
 * author's number of states back. It takes the first guards of each small model without which a claim fails.
 */

import { synthesize } from "../src/index.js";
import { loadSpec } from "../src/library/stages/inputs.js";
import { actionsOf } from "../tools/harness/action-parts.js";
import { CommandLine } from "../tools/harness/command-line.js";
import { type CorpusModel, corpusModels } from "../tools/harness/shared-folder.js";

const STATES = { least: 30, most: 40_000 };
const GUARDS_PER_MODEL = 2;
const TRIED_PER_MODEL = 8;

const line = new CommandLine("recover-guards.ts SHARED [--folder NAME] [--filter TEXT] [--timeout SECONDS]");
const grades: string[] = [];

function holesOf(action: string, guard: string, grammar?: object) {
  return { text: JSON.stringify({ holes: { Guard: { at: { action, guard }, grammar } } }) };
}

async function recover({ name, spec, config, distinctStates: states }: CorpusModel): Promise<void> {
  const actions = [...actionsOf(loadSpec({ spec, config }).modules)];
  const cuts = actions.flatMap(([action, { guards }]) => guards.map((guard) => ({ action, guard })));
  let left = GUARDS_PER_MODEL;
  for (const { action, guard } of cuts.slice(0, TRIED_PER_MODEL)) {
    const without = await synthesize({ spec, config, holes: holesOf(action, guard, { G: ["TRUE"] }), timeout: 3 });
    if (without.status !== "unrealizable") continue;
    const result = await synthesize({
      spec,
      config,
      holes: holesOf(action, guard),
      timeout: line.count("timeout", 30),
    });
    const ratio = result.status === "solved" ? result.verifiedBy[0].distinctStates / states : undefined;
    const grade =
      ratio === undefined ? result.status : ratio === 1 ? "same" : ratio >= 0.8 && ratio <= 2 ? "close" : "far";
    const answer =
      result.status === "solved" ? result.holes.Guard : result.status === "error" ? result.diagnostics[0].message : "";
    const seconds = "stats" in result ? result.stats.seconds.toFixed(1) : "";
    console.log(
      `${grade} ${ratio?.toFixed(2) ?? ""} ${seconds} s ${name} ${action}\n  cut:   ${guard}\n  found: ${answer}`,
    );
    grades.push(grade);
    if (--left === 0) return;
  }
}

const wanted = new RegExp(line.text("filter") ?? "");
const isSmall = ({ distinctStates }: CorpusModel) => distinctStates >= STATES.least && distinctStates <= STATES.most;
for (const model of corpusModels(line.sharedFolder(), line.text("folder")))
  if (isSmall(model) && wanted.test(model.name)) await recover(model);
console.log([...new Set(grades)].map((grade) => `${grades.filter((it) => it === grade).length} ${grade}`).join(", "));
