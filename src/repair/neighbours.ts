/** Checks edits on the instances next to the main one, where one that fits only by chance fails. */

import { EmbeddedVerifier } from "../check/embedded.js";
import { asWritten } from "../check/verifier.js";
import type { NeighbourVerdict } from "../intent/checker.js";
import { type Neighbour, neighbourBound, neighboursOf } from "../intent/neighbours.js";
import { cached } from "../tla/cached.js";
import { withoutView } from "../tla/model/view.js";
import { isOwnLimit } from "./candidate-checker.js";
import type { Candidates } from "./candidates.js";
import { changedModel } from "./change.js";
import { type Passing, takesNoStep } from "./problem.js";
import { isFailure } from "./replay/mutant-schema.js";

export class NeighbourChecker {
  /** Those that have refuted a candidate come first. One that is outside the spec's assumptions is dropped. */
  private neighbours: readonly Neighbour[];
  private readonly known = cached((_: Passing) => new Map<Neighbour, NeighbourVerdict>());

  constructor(private readonly candidates: Candidates) {
    const { context } = candidates;
    this.neighbours = context.problem.checksNeighbours ? neighboursOf(context.resolved.model, context.roles) : [];
  }

  verdictsOn(candidate: Passing): NeighbourVerdict[] {
    return [...this.known(candidate).values()];
  }

  /** Up to the first failure, and while there is time. It asks only the `first` so many. */
  async fails(candidate: Passing, first = Infinity): Promise<boolean> {
    const known = this.known(candidate);
    for (const neighbour of this.neighbours.slice(0, first)) {
      if (this.candidates.context.problem.isLate()) break;
      const result = known.get(neighbour) ?? (await this.check(candidate, neighbour));
      const others = this.neighbours.filter((it) => it !== neighbour);
      if (result === "outside") this.neighbours = others;
      if (typeof result === "string") continue;
      known.set(neighbour, result);
      if (result.verdict.status === "ok" || result.verdict.status === "undecided") continue;
      this.neighbours = [neighbour, ...others];
      return true;
    }
    return false;
  }

  private async check(
    { changes, states }: Passing,
    neighbour: Neighbour,
  ): Promise<NeighbourVerdict | "outside" | "undecided"> {
    const { problem, poll } = this.candidates.context;
    const [main] = this.candidates.checker.configsFor(changes);
    try {
      const model = changedModel(
        problem.modules,
        main.view ? neighbour.config : withoutView(neighbour.config),
        changes,
      );
      const options = { effort: 1, bound: neighbourBound(states), poll: () => poll() };
      const verdict = await new EmbeddedVerifier(model).verify(asWritten(model), options);
      const isOutside = (verdict.status === "violated" || verdict.status === "error") && takesNoStep({ verdict });
      return isOutside ? "outside" : { neighbour, model, verdict };
    } catch (error) {
      if (isOwnLimit(error)) return "undecided";
      if (isFailure(error)) return "outside";
      throw error;
    }
  }
}
