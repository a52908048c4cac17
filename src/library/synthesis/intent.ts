/** Makes what the search by intent has found into data for a report. */

import { dynamicsOf } from "../../check/dynamics/dynamics.js";
import type { Trace } from "../../check/verifier.js";
import { reportedTrace } from "../../faults/steps.js";
import type { NeighbourVerdict } from "../../intent/checker.js";
import type { Difference } from "../../intent/difference.js";
import type { Assessed } from "../../intent/ranking.js";
import type {
  AssumedRoles,
  DistinguishingRun,
  ExampleRun,
  IntentFindings,
  NeighbourCheck,
} from "../../results/intent.js";
import type { Sketch } from "../../sketch/sketch.js";
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Roles } from "../../tla/roles/roles.js";
import { HORIZONS } from "../../tla/roles/viewpoint.js";
import { hasBit } from "../../tla/semantics/facts.js";
import { printExpression } from "../../tla/syntax/print.js";

export function assumedRoles({ model, indexing, channels, ghosts, shared, bounds, environment }: Roles): AssumedRoles {
  const among = (bits: bigint) => model.variables.filter((it) => hasBit(bits, it)).map(({ name }) => name);
  const namesOf = (named: Iterable<{ name: string }>) => [...new Set([...named].map(({ name }) => name))];
  return {
    nodes: [...indexing.nodes],
    channels: among(channels),
    ghosts: among(ghosts),
    bounds: namesOf(bounds),
    shared: among(shared),
    environment: namesOf(environment),
  };
}

export function findingsOfIntent(answer: Assessed, sketch: Sketch, maximal: boolean): IntentFindings {
  const written = sketch.syntaxOf(answer.completion.terms);
  const beyond = written.flatMap((expr, hole) => sketch.holes[hole].derived?.beyond(expr) ?? []);
  return {
    horizon: HORIZONS[answer.horizon],
    beyond: [...new Set(beyond.map((it) => printExpression(it)))],
    maximal,
    neighbours: answer.neighbours.map(neighbourCheckOf),
  };
}

export function neighbourCheckOf({
  neighbour: { change },
  verdict: { status, distinctStates },
}: NeighbourVerdict): NeighbourCheck {
  return { change, status: status === "ok" ? status : status === "undecided" ? "partial" : "fails", distinctStates };
}

export function neighbourWarnings(verdicts: readonly NeighbourVerdict[]): Diagnostic[] {
  return verdicts.flatMap(({ neighbour, verdict }) => {
    if (verdict.status === "ok" || verdict.status === "undecided") return [];
    const fault =
      verdict.status === "error"
        ? "has no value somewhere"
        : `violates ${verdict.violation.name ?? verdict.violation.kind}`;
    const message = `With ${neighbour.change} the answer ${fault}, and no good answer was found that passes there.`;
    return diagnostic(
      "fails-on-neighbour",
      message,
      undefined,
      "If the protocol is not meant for that, say so in an ASSUME.",
    );
  });
}

export function horizonWarnings({ horizon, beyond }: IntentFindings): Diagnostic[] {
  const message = `No good answer was found without ${beyond.join(", ")}: that has a ghost or a bound in it, or overwrites another node's state.`;
  const hint =
    "Carry what the process needs in its state or in a message. If a role is wrong, correct it with a comment.";
  return horizon === "all" ? [diagnostic("not-implementable", message, undefined, hint)] : [];
}

export function distinguishingRun({ of, side, trace }: Difference): DistinguishingRun {
  dynamicsOf(side.model).fill(side.fillings);
  return { onlyIn: of === 0 ? "first" : "this", ...exampleRun(trace, side.model) };
}

export function exampleRun(path: Trace, model: Model): ExampleRun {
  const trace = reportedTrace(path, model);
  return { run: trace.states.flatMap((state) => state["#meta"].label ?? []).join("; "), trace };
}
