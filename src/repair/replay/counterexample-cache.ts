/** The counterexamples of all candidates so far. Each new candidate replays them before any checker sees it. */
import type { Change } from "../change.js";
import type { Place } from "../places.js";
import type { Problem, Refutation } from "../problem.js";
import { MutantSchema } from "./mutant-schema.js";
import { TraceReplay } from "./trace-replay.js";

/** A candidate that is admitted replays them all, so beyond this many the least recently useful are dropped. */
const MAX_COUNTEREXAMPLES = 200;

export class CounterexampleCache {
  /** The one that last refuted a candidate comes first, as the next candidate is much like that one. */
  readonly counterexamples: TraceReplay[] = [];
  private readonly schemas = new Map<number, MutantSchema>();

  constructor(
    private readonly problem: Pick<Problem, "modules" | "configs">,
    private readonly places: readonly Place[],
  ) {}

  get work(): number {
    let work = 0;
    for (const schema of this.schemas.values()) work += schema.work;
    return work;
  }

  schemaOf(instance: number): MutantSchema {
    const { modules, configs } = this.problem;
    const schema = this.schemas.get(instance) ?? new MutantSchema(modules, configs[instance], this.places);
    this.schemas.set(instance, schema);
    return schema;
  }

  learn({ changes, instance, verdict }: Refutation): TraceReplay | undefined {
    const replay = TraceReplay.of(this.schemaOf(instance), changes, verdict.trace);
    if (replay) this.counterexamples.unshift(replay);
    this.counterexamples.splice(MAX_COUNTEREXAMPLES);
    return replay;
  }

  /** Whether no counterexample refutes the spec with these changes. */
  admits(changes: readonly Change[]): boolean {
    const { counterexamples } = this;
    const at = counterexamples.findIndex((it) => it.refutes(changes));
    if (at > 0) counterexamples.unshift(...counterexamples.splice(at, 1));
    return at < 0;
  }
}
