/**
 * A trace that can be replayed on an edited spec. The spec makes the trace's moves, wherever they lead it, and fails
 * if it goes wrong on the way. So an edit is refuted only by a behaviour of its own.
 */
import { sameState } from "../../check/dynamics/dynamics.js";
import type { State, Trace } from "../../check/verifier.js";
import { violatedProperty } from "../../tla/model/lasso.js";
import type { CandidateEdit } from "../change.js";
import type { RepairPlace } from "../places.js";
import type { EditRefutation, Problem } from "../problem.js";
import type { Move } from "./move.js";
import { MutantSchema, onFailure } from "./mutant-schema.js";

/** What to check at the end: the last step, the last state, or the behaviour that repeats from an index. */
export type Ending = "step" | "state" | { readonly loop: number };

/** How often an edited spec may go round a cycle before a state comes again. Giving up only costs a model check. */
const MAX_ROUNDS = 4;

export class TraceReplay {
  /** The `states` are those of the trace as it was found; a lasso's end with the one at `loop`. */
  constructor(
    private readonly schema: MutantSchema,
    readonly states: readonly State[],
    readonly moves: readonly Move[],
    readonly ending: Ending,
  ) {}

  /** From a counterexample of the spec with `changes`. There is none if a VIEW hid one of its steps. */
  static of(schema: MutantSchema, changes: readonly CandidateEdit[], { steps, loop }: Trace): TraceReplay | undefined {
    schema.apply(changes);
    const states = [...steps, ...(loop?.back ? [loop.back] : [])].map(({ state }) => state);
    const moves = states.slice(1).map((to, i) => schema.moveBetween(states[i], to));
    if (states.length === 0 || !moves.every((move) => move !== undefined)) return undefined;
    const replay = new TraceReplay(schema, states, moves, loop ? { loop: loop.start } : "step");
    return loop || replay.refutes(changes) ? replay : new TraceReplay(schema, states, moves, "state");
  }

  /** Whether the spec with these changes goes wrong. An expression without a value counts as that. */
  refutes(changes: readonly CandidateEdit[]): boolean {
    this.schema.counts.replays++;
    this.schema.apply(changes);
    return onFailure(true, () => this.play());
  }

  /** The places that a replay evaluates, latest first. A further change anywhere else makes no difference to it. */
  placesEvaluated(changes: readonly CandidateEdit[]): RepairPlace[] {
    const places = new Set<RepairPlace>();
    const moveToEnd = ({ place }: { place: RepairPlace }) => {
      places.delete(place);
      places.add(place);
    };
    this.schema.observing(moveToEnd, () => this.refutes(changes));
    return [...places].reverse();
  }

  private play(): boolean {
    const { schema, ending } = this;
    const path = [this.states[0]];
    const early = this.follow(path, 0);
    if (early !== undefined || ending === "step") return early === true;
    if (ending === "state") {
      // Every step is evaluated, as the fault may be that one of them has no value.
      let moved = false;
      schema.steps(path[path.length - 1], () => {
        moved = true;
        return false;
      });
      return !moved && schema.model.checkDeadlock;
    }
    if (ending.loop === this.moves.length) return this.violatesLiveness(path, ending.loop);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const start = path.findIndex((state, i) => i >= ending.loop && sameState(state, path[path.length - 1]));
      if (start < path.length - 1) return this.violatesLiveness(path.slice(0, -1), start);
      const fails = this.follow(path, ending.loop);
      if (fails !== undefined) return fails;
    }
    return false;
  }

  /** Extends `path` by the moves from an index on. If the replay ends early, it says whether by going wrong. */
  private follow(path: State[], from: number): boolean | undefined {
    const { schema, states, moves } = this;
    for (let i = from; i < moves.length; i++) {
      const here = path[path.length - 1];
      const there = schema.successor(here, moves[i], states[i + 1]);
      if (there === undefined) return this.mayNotStop(path);
      // The trace's own steps, but for its last, are known to be fine.
      const isKnown = here === states[i] && there === states[i + 1] && i < moves.length - 1;
      schema.model.evaluator.next.set(there);
      const verdict = isKnown ? "stays" : schema.judge();
      if (verdict !== "stays") return verdict === "violates";
      path.push(there);
    }
    return undefined;
  }

  /** Whether the path ends in a deadlock, or stuttering at its end is fair and violates a property. */
  private mayNotStop(path: readonly State[]): boolean {
    const { schema } = this;
    if (schema.model.checkDeadlock && !schema.steps(path[path.length - 1], () => true)) return true;
    return this.violatesLiveness(path, path.length - 1);
  }

  private violatesLiveness(path: readonly State[], start: number): boolean {
    return violatedProperty(this.schema.model, this.schema.lasso(path, start)) !== undefined;
  }
}

/** A candidate that is admitted replays them all, so beyond this many the least recently useful are dropped. */
const MAX_COUNTEREXAMPLES = 200;

export class CounterexampleCache {
  /** The one that last refuted a candidate comes first, as the next candidate is much like that one. */
  readonly counterexamples: TraceReplay[] = [];
  private readonly schemas = new Map<number, MutantSchema>();

  constructor(
    private readonly problem: Pick<Problem, "modules" | "configs">,
    private readonly places: readonly RepairPlace[],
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

  learn({ changes, instance, verdict }: EditRefutation): TraceReplay | undefined {
    const replay = TraceReplay.of(this.schemaOf(instance), changes, verdict.trace);
    if (replay) this.counterexamples.unshift(replay);
    this.counterexamples.splice(MAX_COUNTEREXAMPLES);
    return replay;
  }

  /** Whether no counterexample refutes the spec with these changes. */
  admits(changes: readonly CandidateEdit[]): boolean {
    const { counterexamples } = this;
    const at = counterexamples.findIndex((it) => it.refutes(changes));
    if (at > 0) counterexamples.unshift(...counterexamples.splice(at, 1));
    return at < 0;
  }
}
