/** What documents say of roles, of other instances, of other answers, and of a search that stalls. */

import type { AssumedRoles, DistinguishingRun, IntentFindings, NeighbourCheck } from "../../results/intent.js";
import type { Stall } from "../../results/results.js";
import { type Blocks, faint, line, lines, onPage, section, traced } from "../document.js";
import { wrongness } from "./evidence.js";

export function rolesLine(roles: AssumedRoles | undefined): Blocks {
  const parts = Object.entries(roles ?? {}).flatMap(([role, names]) =>
    names.length > 0 ? `${role} ${names.join(", ")}` : [],
  );
  return parts.length > 0 && line(`Assumed: ${parts.join("; ")}.`);
}

export function neighboursLine(neighbours: readonly NeighbourCheck[]): Blocks {
  const changes = (wanted: NeighbourCheck["status"]) =>
    neighbours.flatMap(({ change, status }) => (status === wanted ? change : [])).join("; ");
  const [whole, partial] = [changes("ok"), changes("partial")];
  return [
    whole && line(`It also passes with ${whole}.`),
    partial &&
      line(`Too large to check whole, but a bounded search and simulation found no violation with ${partial}.`),
  ].map((it) => it || false);
}

export function intentLines({ horizon, beyond, maximal, neighbours }: IntentFindings): Blocks {
  const isWider = horizon === "shared" || horizon === "remote";
  return [
    neighboursLine(neighbours),
    maximal && line("No guard that sees only as much allows more and stays safe."),
    isWider &&
      line("No good answer keeps to the process's own state, so this one reads ", { code: beyond.join(", ") }, "."),
  ];
}

export function differenceOf(difference: DistinguishingRun | undefined): Blocks {
  if (difference === undefined) return false;
  const { onlyIn, run, trace } = difference;
  const changes = trace.states.at(-1)?.["#meta"].changes.map(({ path, value }) => `${path} = ${value}`) ?? [];
  const owner = onlyIn === "first" ? "Only the first answer" : "Only this one";
  return [
    lines(line(`${owner} has the run `, { code: run }), faint(`whose last step gives ${changes.join(", ")}`)),
    onPage(traced(trace)),
  ];
}

export const HOW_TO_CHOOSE = faint("To choose, put `\\* @possible RUN` or `\\* @never RUN` into the spec.");

export function stallOf({ closest, growing }: Stall): Blocks {
  return [
    growing &&
      section("A variable that grows without end", [
        line(
          "The variable ",
          { code: growing.variable },
          " grows without end, so that no check ends. A CONSTRAINT would bound it. For example with",
        ),
        { kind: "definitions", texts: growing.candidate },
      ]),
    closest &&
      section("The closest miss", [
        line(`The closest miss, on ${closest.config}:`),
        closest.candidate && { kind: "definitions", texts: closest.candidate },
        wrongness(closest),
      ]),
  ];
}
