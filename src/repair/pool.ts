/** The counterexamples of all candidates so far. Each new candidate meets them before any checker sees it. */
import type { Change } from "./change.js";
import { Harness } from "./harness.js";
import type { Place } from "./places.js";
import type { Problem, Refutation } from "./problem.js";
import { Player, type Script } from "./replay.js";

export interface Case {
  readonly player: Player;
  readonly script: Script;
}

/** Beyond this many, those that have refuted nothing for longest are forgotten. */
const MAX_CASES = 200;
/** What a compilation, a replay and the evaluation of an action count as work. */
const WORK = { compilation: 0.35, replay: 0.02, evaluation: 0.006 };

export class Pool {
  /** The one that refuted a candidate last comes first. */
  readonly cases: Case[] = [];
  private readonly players = new Map<number, Player>();
  private replays = 0;

  constructor(
    private readonly problem: Pick<Problem, "modules" | "configs">,
    private readonly places: readonly Place[],
  ) {}

  /** In units of very roughly a millisecond, and the same on every machine. */
  get work(): number {
    let work = this.replays * WORK.replay;
    for (const { harness } of this.players.values()) {
      work += harness.compilations * WORK.compilation + harness.evaluations * WORK.evaluation;
    }
    return work;
  }

  player(instance: number): Player {
    const { modules, configs } = this.problem;
    const player = this.players.get(instance) ?? new Player(new Harness(modules, configs[instance], this.places));
    this.players.set(instance, player);
    return player;
  }

  learn({ changes, instance, verdict }: Refutation): Case | undefined {
    const player = this.player(instance);
    player.harness.wear(changes);
    const script = player.scriptOf(verdict.trace);
    if (script === undefined) return undefined;
    this.cases.unshift({ player, script });
    this.cases.splice(MAX_CASES);
    return this.cases[0];
  }

  refutes({ player, script }: Case, changes: readonly Change[]): boolean {
    this.replays++;
    player.harness.wear(changes);
    return player.refutes(script);
  }

  admits(changes: readonly Change[]): boolean {
    const at = this.cases.findIndex((it) => this.refutes(it, changes));
    if (at > 0) this.cases.unshift(...this.cases.splice(at, 1));
    return at < 0;
  }

  /** The places that a replay evaluates, latest first. A change anywhere else makes no difference to it. */
  consulted(replayed: Case, changes: readonly Change[]): Place[] {
    const { harness } = replayed.player;
    const places = new Set<Place>();
    harness.listener = ({ place }) => {
      places.delete(place);
      places.add(place);
    };
    this.refutes(replayed, changes);
    harness.listener = undefined;
    return [...places].reverse();
  }
}
