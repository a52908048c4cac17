/** The shortest run that tells two answers apart. */

import { dynamicsOf, sameState } from "../check/dynamics/dynamics.js";
import { Explorer, firstFalse } from "../check/explicit/explorer.js";
import { planFor } from "../check/explicit/plan.js";
import { pathTrace } from "../check/explicit/traces.js";
import { symmetryFor } from "../check/symmetry/choose.js";
import type { Trace } from "../check/verifier.js";
import type { Model } from "../tla/model/model.js";
import type { Definition } from "../tla/semantics/ir.js";
import { safetyOf } from "./guards/open-graph.js";

/** The most states in which they are compared. */
const MAX_STATES = 40_000;
/** So many states are taken at a time, as it costs to put another completion behind the holes. */
const BATCH = 500;

export interface Difference {
  /** Which of the two has the run. The other cannot take its last step. */
  readonly of: 0 | 1;
  readonly side: Side;
  readonly trace: Trace;
}

/** A model, with what is behind its holes. */
export interface Side {
  readonly model: Model;
  readonly fillings: readonly Definition[];
}

/** The steps of the trace get their actions only while its side's fillings are in place. */
export function differenceBetween(both: readonly Side[], poll: () => void): Difference | undefined {
  const [{ model }] = both;
  const explorer = new Explorer(
    planFor(safetyOf(model)),
    symmetryFor(
      safetyOf(model),
      both.flatMap(({ fillings }) => fillings),
      [],
      true,
    )?.group,
  );
  const { store, plan } = explorer;
  explorer.start(() => store.size > MAX_STATES);
  for (let from = 0; from < Math.min(store.size, MAX_STATES); ) {
    poll();
    const level = Array.from({ length: Math.min(store.size - from, BATCH) }, (_, i) => store.stateAt(from + i));
    const steps = both.map((side) => {
      const dynamics = dynamicsOf(side.model);
      dynamics.fill(side.fillings);
      return level.map((state) =>
        dynamics
          .stepsFrom(state)
          .map((it) => it.state)
          .filter((it) => !sameState(it, state)),
      );
    });
    for (const [i] of level.entries()) {
      for (const of of [0, 1] as const) {
        const own = steps[of][i].find((state) => !steps[1 - of][i].some((it) => sameState(it, state)));
        if (own)
          return { of, side: both[of], trace: pathTrace([...store.pathTo(from), own], dynamicsOf(both[of].model)) };
      }
      for (const state of steps[0][i]) {
        model.evaluator.setStep(level[i], state);
        if (firstFalse(plan.constraints) === undefined && firstFalse(plan.actionConstraints) === undefined)
          store.add(from);
      }
      from++;
    }
  }
  return undefined;
}
