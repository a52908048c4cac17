/** The state graph of a small model, in the DOT language of Graphviz. */

import { Explorer } from "../../check/explicit/explorer.js";
import { planFor } from "../../check/explicit/plan.js";
import { hostOf } from "../../check/explicit/statistics.js";
import { narrowed } from "../../check/narrow.js";
import type { Trace } from "../../check/verifier.js";
import { printable } from "../../report/text.js";
import { viewerOf } from "../../results/changes.js";
import { labelText } from "../../results/itf.js";
import type { Diagnostic } from "../../tla/diagnostic.js";
import { diagnostic } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import { formatUpTo } from "../../tla/values/inspect.js";
import type { OutputKind } from "./outputs.js";

const MAX_STATES = 20_000;
const MAX_LABEL = 500;

export const GRAPH: OutputKind = { noun: "graph", mark: /^(\/\/ Made by Scythe|strict digraph DiskGraph)/ };

/** Initial states are bold, and those of `trace` red. The claims play no part. */
export function graphOf(model: Model, trace: Trace | undefined): { text: string; warnings: Diagnostic[] } {
  const lines = ["// Made by Scythe", "digraph States {", '  node [shape=box, style=rounded, fontname="monospace"];'];
  if (model.behaviours === undefined) return { text: [...lines, "}\n"].join("\n"), warnings: [] };
  const plan = planFor(narrowed(model, []));
  const explorer = new Explorer(plan);
  const { store, graph } = explorer;
  model.evaluator.host = hostOf(plan.model, explorer);
  explorer.recording = true;
  explorer.start(() => store.size > MAX_STATES);
  for (let state = 0; state < Math.min(store.size, MAX_STATES); state++) explorer.explore(state);

  const view = viewerOf(model);
  const onTrace = new Set(trace?.steps.map(({ state }) => `${state}`));
  const states = Array.from({ length: Math.min(store.size, MAX_STATES) }, (_, i) => store.stateAt(i));
  for (const [i, state] of states.entries()) {
    const label = [...view(state, state)].map(
      ([name, value]) => `${escaped(`${name} = ${formatUpTo(value, MAX_LABEL)}`)}\\l`,
    );
    const marks = [i < graph.initial.length && ', style="rounded,bold"', onTrace.has(`${state}`) && ", color=red"];
    lines.push(`  ${i + 1} [label="${label.join("")}"${marks.filter(Boolean).join("")}];`);
    for (const target of graph.isExplored(i) ? new Set(graph.successorsOf(i)) : []) {
      const action = target < states.length && plan.dynamics.step(state, states[target]).action;
      if (target < states.length)
        lines.push(`  ${i + 1} -> ${target + 1} [label="${escaped(action ? labelText(action) : "")}"];`);
    }
  }
  const cut = diagnostic(
    "graph-cut",
    `The graph has only the first ${MAX_STATES} states.`,
    undefined,
    "Use smaller constants.",
  );
  return { text: [...lines, "}\n"].join("\n"), warnings: store.size > MAX_STATES ? [cut] : [] };
}

function escaped(text: string): string {
  return printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
