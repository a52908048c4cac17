/** The document of `simulate`. */

import type { SimulationAnswer } from "../../results/simulation.js";
import type { Blocks, Inline } from "../document.js";
import { line, lines, section, traced, verdict } from "../document.js";
import { counted, grouped } from "../text.js";
import { effort, explanation, violationText } from "./evidence.js";

export function simulationDocument(answer: SimulationAnswer): Blocks {
  const { runs, steps, longest, depth, seed, coverage, stats } = answer;
  if (answer.status === "violated") {
    const { violation, trace, run } = answer;
    const shortening =
      run.steps > trace.states.length ? `, of ${counted(run.steps, "step")} before it was shortened` : "";
    return [
      section("Counterexample", [
        lines(verdict("bad", violationText(violation)), explanation(violation)),
        traced(trace),
      ]),
      lines(run.number > 0 && line(`It is run ${grouped(run.number)} of --seed ${seed}${shortening}.`), effort(stats)),
    ];
  }
  const rows = Object.entries(coverage).map(([name, count]): Inline[] => [
    { code: name },
    count > 0 ? grouped(count) : { badge: "never", tone: "unsure" },
  ]);
  const reach =
    longest < depth ? `The longest had ${counted(longest, "step")}.` : `They were cut at ${counted(depth, "step")}.`;
  return [
    section("Coverage", { kind: "table", head: ["Action", "Steps"], rows, numericFrom: 1 }),
    lines(
      verdict("unsure", "No violation found", `in ${counted(runs, "random run")} with ${counted(steps, "step")}.`),
      line(`${reach} The seed was ${seed}. A behaviour that was not tried may still go wrong.`),
      effort(stats),
    ),
  ];
}
