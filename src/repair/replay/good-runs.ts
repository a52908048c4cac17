/** Runs of the failing spec that break nothing, and how much of them an edited spec can still do. */

import { sameState } from "../../check/dynamics/dynamics.js";
import type { State } from "../../check/verifier.js";
import type { ActionNode } from "../../tla/actions/action-tree.js";
import { cached } from "../../tla/cached.js";
import { violatedProperty } from "../../tla/model/lasso.js";
import type { Span } from "../../tla/source.js";
import { Random } from "../../tla/values/random.js";
import type { CandidateEdit } from "../change.js";
import { startsFromOwn } from "../change.js";
import { variablesUpdatedAt } from "../places.js";
import { type Event, Events, variableOf } from "./events.js";
import type { Move } from "./move.js";
import { type MutantSchema, onFailure } from "./mutant-schema.js";

/** The steps of all good runs together, the runs that are tried for them, and the steps of one. */
const MAX = { steps: 1500, runs: 200, length: 40, actionsEvaluated: 150_000 };
/** An event that the good runs have fewer times than this may be missed by chance. */
const RARE = 3;
/** Each run gives each action one of these weights, so that some runs put off what others do at once. */
const WEIGHTS = [1, 5, 25];

interface Run {
  readonly states: State[];
  readonly moves: Move[];
  /** The actions that were on offer with a step that no other action takes. */
  readonly needed: Set<ActionNode>;
  /** What the environment could have done, but for a constraint. No edit is to blame for that. */
  readonly cutOff: Set<Event>;
}

export interface Following {
  /** For each event of the good runs, the share of its occurrences that stay: the geometric mean of those. */
  readonly kept: number;
  /** The share of the steps that are still possible, and give another result. */
  readonly altered: number;
  /** The events that do not occur at all, and are not rare. */
  readonly missing: readonly Event[];
  /** The shortest beginning of a good run whose last step is no longer possible. */
  readonly refused?: readonly State[];
}

export class GoodRuns {
  private readonly events = new Events();
  private readonly runs: readonly Run[];
  private readonly counts = new Map<Event, number>();

  constructor(
    private readonly schema: MutantSchema,
    private readonly initial: readonly State[],
    private readonly isEnvironment: (action: Span) => boolean,
    private readonly poll: () => void,
  ) {
    const { good, bad } = this.sample([], MAX.steps);
    // Where nearly every run goes wrong in the end, their first halves stand in.
    const halves = bad.map((run) => ({ ...run, moves: run.moves.slice(0, run.moves.length >> 1) }));
    this.runs = [
      ...new Map([...good, ...(good.length < RARE ? halves : [])].map((run) => [`${run.states}`, run])).values(),
    ];
    for (const event of this.eventsIn(this.runs)) this.counts.set(event, (this.counts.get(event) ?? 0) + 1);
  }

  /** The edited spec makes the moves of each run, and leaves out those that it cannot make. */
  readonly follow = cached((changes: readonly CandidateEdit[]): Following => {
    const { schema } = this;
    const counts = new Map<Event, number>();
    const alters = changes.some(({ place }) => place.kind === "value" || place.kind === "kept");
    let [steps, altered] = [0, 0];
    let refused: State[] | undefined;
    schema.apply(changes);
    for (const { states, moves } of this.runs) {
      let [here, isWhole] = [states[0], true];
      steps += moves.length;
      for (const [i, move] of moves.entries()) {
        const there = onFailure(undefined, () => schema.successor(here, move, states[i + 1], true));
        if (there === undefined && isWhole && i + 2 < (refused?.length ?? Infinity)) refused = states.slice(0, i + 2);
        isWhole &&= there === states[i + 1];
        if (there === undefined || sameState(there, here)) continue;
        if (alters && !isWhole && this.isAltered(here, move, there, changes)) altered++;
        for (const event of this.events.of(move.node, here, there)) counts.set(event, (counts.get(event) ?? 0) + 1);
        here = there;
      }
    }
    // It takes nothing from the protocol that a failure no longer resets a variable, or that no other is copied over it.
    const spared = variablesUpdatedAt(
      changes.flatMap((it) => (it.place.onlyKeeps || startsFromOwn(it) ? it.place : [])),
      schema.model,
    );
    const wanted = [...this.counts].filter(([event]) => counts.has(event) || (variableOf(event) & spared) === 0n);
    const logs = wanted.map(([event, all]) => Math.log((Math.min(counts.get(event) ?? 0, all) + 1) / (all + 1)));
    const kept = Math.exp(logs.reduce((sum, it) => sum + it, 0) / Math.max(logs.length, 1));
    const missing = wanted.flatMap(([event, all]) =>
      counts.has(event) || all < Math.min(RARE, this.runs.length) ? [] : event,
    );
    return { kept, altered: altered / Math.max(steps, 1), missing, refused };
  });

  /** By runs of the edited spec's own: how many of the missing events it never has, and how many it has that the good runs lack. */
  readonly compare = cached((changes: readonly CandidateEdit[]): { lost: number; gained: number } => {
    const { missing } = this.follow(changes);
    const { good, bad } = this.sample(changes, missing.length > 0 ? MAX.steps : MAX.steps / 4);
    const seen = new Set(this.eventsIn([...good, ...bad]));
    const gained = [...seen].filter((event) => !this.counts.has(event));
    // An action all of whose steps are another's as well is as good as gone.
    const runs = [...good, ...bad];
    const isRedundant = (node: ActionNode) =>
      runs.every(({ needed }) => !needed.has(node)) && runs.some(({ moves }) => moves.some((it) => it.node === node));
    const redundant = [...new Set(this.runs.flatMap(({ needed }) => [...needed]))].filter(isRedundant);
    const lost = missing.filter((event) => !seen.has(event) && runs.every(({ cutOff }) => !cutOff.has(event)));
    return { lost: lost.length + redundant.length, gained: gained.length };
  });

  private isAltered(from: State, move: Move, to: State, changes: readonly CandidateEdit[]): boolean {
    this.schema.apply([]);
    const old = onFailure(undefined, () => this.schema.successor(from, move, to));
    this.schema.apply(changes);
    return old !== undefined && old !== to;
  }

  private eventsIn(runs: readonly Run[]): Event[] {
    return runs.flatMap(({ states, moves }) =>
      moves.flatMap(({ node }, i) => this.events.of(node, states[i], states[i + 1])),
    );
  }

  /** Random runs, which take no wrong step while there is another. */
  private sample(changes: readonly CandidateEdit[], most: number) {
    const { schema, initial } = this;
    const random = new Random(1);
    const [good, bad]: Run[][] = [[], []];
    const share = most / MAX.steps;
    const end = schema.counts.actions + share * MAX.actionsEvaluated;
    schema.apply(changes);
    for (let steps = 0; steps < most && good.length + bad.length < share * MAX.runs && schema.counts.actions < end; ) {
      const run: Run = {
        states: [initial[random.below(initial.length)]],
        moves: [],
        needed: new Set(),
        cutOff: new Set(),
      };
      const weightOf = cached((_: ActionNode) => WEIGHTS[random.below(WEIGHTS.length)]);
      const isGood = onFailure(false, () => this.extend(run, random, weightOf));
      (isGood ? good : bad).push(run);
      if (isGood) steps += run.moves.length;
      this.poll();
    }
    return { good, bad };
  }

  /** Gives whether the run ends well. */
  private extend(
    { states, moves, needed, cutOff }: Run,
    random: Random,
    weightOf: (action: ActionNode) => number,
  ): boolean {
    const { schema } = this;
    const { model } = schema;
    const isLive = (start: number) => violatedProperty(model, schema.lasso(states, start)) === undefined;
    const positions = new Map([[`${states[0]}`, 0]]);
    while (moves.length < MAX.length) {
      const here = states[states.length - 1];
      const options = new Map<ActionNode, { move: Move; state: State }[]>();
      const verdicts = new Set<string>();
      const takers = new Map<string, ActionNode | undefined>();
      const back: { move: Move; start: number }[] = [];
      schema.steps(here, (move) => {
        const [state, verdict] = [Array.from(model.evaluator.next), schema.judge()];
        const key = `${state}`;
        const start = positions.get(key);
        takers.set(key, takers.has(key) && takers.get(key) !== move.node ? undefined : move.node);
        verdicts.add(verdict);
        if (verdict === "leaves" && this.isEnvironment(move.node.naming.span))
          for (const event of this.events.of(move.node, here, state)) cutOff.add(event);
        if (verdict === "stays" && start !== undefined) back.push({ move, start });
        else if (verdict === "stays") options.set(move.node, [...(options.get(move.node) ?? []), { move, state }]);
        return false;
      });
      for (const node of takers.values()) if (node) needed.add(node);
      if (options.size === 0) {
        const loop = back.sort((a, b) => a.start - b.start)[0];
        if (verdicts.size === 0 && model.checkDeadlock) return false;
        if (loop === undefined && verdicts.size > 0) return !verdicts.has("violates");
        const isGood = isLive(loop?.start ?? moves.length);
        if (loop && loop.start < moves.length) {
          moves.push(loop.move);
          states.push(states[loop.start]);
        }
        return isGood;
      }
      const races = [...options.keys()].map((node) => ({ node, time: (1 + random.below(1000)) / weightOf(node) }));
      const { node } = races.reduce((a, b) => (a.time <= b.time ? a : b));
      const own = options.get(node) ?? [];
      const { move, state } = own[random.below(own.length)];
      moves.push(move);
      positions.set(`${state}`, states.push(state) - 1);
    }
    return true;
  }
}
