/** Finds the largest sets of variables that a process can lose when it restarts. */

import type { Trace, Verdict, Verifier } from "../../check/verifier.js";
import type { Model } from "../../tla/model/model.js";
import { apply } from "../../tla/values/functions.js";
import type { Value } from "../../tla/values/value.js";
import { MARKS, marked } from "../marks.js";
import type { Processes } from "./processes.js";
import { variablesOf } from "./processes.js";

/** With more variables than this, not every set of them is tried. */
const MAX_EXHAUSTIVE = 12;

/** The check of the spec in which a restart loses some variables. */
export interface Loss {
  readonly lost: readonly string[];
  readonly verifier: Verifier;
  readonly verdict: Verdict;
}

export interface Losses {
  /** Those that do no harm and are part of no other such, the largest first. */
  readonly safe: readonly Loss[];
  /** For each variable outside the first, the check in which it is lost too. */
  readonly harmful: ReadonlyMap<string, Loss>;
  readonly exhaustive: boolean;
}

export interface LossHost {
  check(lost: readonly string[]): Promise<Loss>;
  /** Gets what is known before all sets are tried. */
  onPartial?(losses: Losses): void;
  /** Whether a counterexample rules out the other sets to which it applies. Default: true. */
  readonly reusesRuns?: boolean;
}

/**
 * Losing more can do less harm: a tally and the role that it belongs to may be lost together, and neither alone. So once
 * no single variable can be added, all sets are tried, from the largest down.
 */
export async function lossesOf(processes: Processes, host: LossHost): Promise<Losses> {
  const variables = variablesOf(processes);
  const known = new Map<string, Loss>();
  const runs: { lost: readonly string[]; changed: readonly string[] }[] = [];
  const check = async (wanted: readonly string[]) => {
    const lost = variables.filter((it) => wanted.includes(it));
    const loss = known.get(`${lost}`) ?? (await host.check(lost));
    if (!known.has(`${lost}`) && "trace" in loss.verdict)
      runs.push({ lost, changed: changedAtRestarts(loss.verdict.trace, loss.verifier.model, processes) });
    known.set(`${lost}`, loss);
    return loss;
  };
  const losses = async (safe: readonly Loss[], exhaustive: boolean): Promise<Losses> => {
    const harmful = new Map<string, Loss>();
    for (const name of variables.filter((it) => !safe[0].lost.includes(it)))
      harmful.set(name, await check([...safe[0].lost, name]));
    return { safe, harmful, exhaustive };
  };

  let best = await check([]);
  for (let size = -1; size < best.lost.length; ) {
    size = best.lost.length;
    for (const name of variables) {
      const loss = await check([...best.lost, name]);
      if (loss.verdict.status === "ok") best = loss;
    }
  }
  const greedy = await losses([best], false);
  if (variables.length > MAX_EXHAUSTIVE) return greedy;
  host.onPartial?.(greedy);

  const safe: Loss[] = [];
  const subsets = Array.from({ length: 2 ** variables.length }, (_, bits) =>
    variables.filter((_, i) => bits & (1 << i)),
  );
  for (const lost of subsets.sort((a, b) => b.length - a.length)) {
    if (safe.some((it) => lost.every((name) => it.lost.includes(name)))) continue;
    // It makes no difference to a run whether a variable is lost that still has its initial value.
    const isRefuted = runs.some((run) => run.changed.every((name) => run.lost.includes(name) === lost.includes(name)));
    if (isRefuted && (host.reusesRuns ?? true)) continue;
    const loss = await check(lost);
    if (loss.verdict.status === "ok") safe.push(loss);
  }
  return losses(safe, true);
}

/** The variables that do not have their initial values at a process when it restarts. */
function changedAtRestarts({ steps }: Trace, model: Model, { sets, singles }: Processes): string[] {
  const words = marked(model.spec.modules, MARKS.attacker);
  return steps.flatMap(({ action }, i) => {
    if (action === undefined || !words.get(action.name)?.startsWith("restart: ")) return [];
    const [{ value: process }] = action.args;
    const differs = (part: (value: Value) => Value) => (name: string) => {
      const index = model.variables.findIndex((it) => it.name === name);
      return part(steps[0].state[index]) !== part(steps[i - 1].state[index]);
    };
    const own = sets.flatMap(({ members, variables }) => (members.includes(process) ? variables : []));
    const whole = singles.flatMap(({ identity, variables }) => (identity === process ? variables : []));
    return [...own.filter(differs((it) => apply(it, process))), ...whole.filter(differs((it) => it))];
  });
}
