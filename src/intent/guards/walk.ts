/** Checks the safety of one candidate on the open graph, and sees how much it allows. */

import type { Work } from "../../cegis/work.js";
import { IntVector } from "../../check/int-vector.js";
import { Random } from "../../tla/values/random.js";
import { Column, type OpenGraph, OUTSIDE, UNSAFE } from "./open-graph.js";
import type { Decision, Nogood } from "./situations.js";

/** The truth of a guard: as the low bit of a decision, or that it has no value. */
export const Truth = { no: 0, yes: 1, none: 2 } as const;

/** A walk ends after this many states, and what it has seen then stands for the rest. */
const MAX_STATES = 60_000;
/** New states are expanded so many at a time, and only when the known ones have shown no violation. */
const BATCH = 500;
/** A violation may lie deep. So once a walk has expanded this many states, each batch comes after random descents of this many. */
const DESCENTS = { after: 1500, states: 250 };
/** After a violation, more are looked for among this many further states. */
const MORE = { nogoods: 4, states: 200 };

export interface Walk {
  /** Why the candidate is unsafe, if it is. */
  readonly nogoods: readonly Nogood[];
  /** Whether the first of them is a deadlock, which a guard that allows more might not have. */
  readonly deadlocks: boolean;
  /** A situation in which the candidate has no value. */
  readonly failsIn?: number;
  readonly isComplete: boolean;
  readonly states: readonly number[];
  /** The steps that change the state: how many the candidate takes, and of which kinds. */
  readonly steps: number;
  readonly kinds: ReadonlySet<number>;
  /** The decisions that those steps needed. */
  readonly made: readonly Decision[];
  /** For each such step that it refuses, the decisions that it lacks. Each list is there once. */
  readonly refused: readonly (readonly Decision[])[];
  /** For a decision that is made or lacking: all those of the first path whose last step needs it. */
  pathTo(decision: Decision): Decision[];
}

export function isSafe({ nogoods, failsIn }: Walk): boolean {
  return nogoods.length === 0 && failsIn === undefined;
}

/** `truthOf` is asked once for each situation. */
export function walk(
  graph: OpenGraph,
  truthOf: (situation: number) => number,
  work: Work,
  poll: () => void,
  limit = MAX_STATES,
): Walk {
  return new Walker(graph, truthOf).run(work, poll, Math.min(limit, MAX_STATES));
}

const UNKNOWN = -1;
const UNSEEN = -2;

class Walker {
  private readonly truths = new IntVector();
  /** By state: the state and the row of the step that led to it. */
  private readonly parents = new IntVector();
  private readonly rows = new IntVector();
  private readonly queue: number[] = [];
  private readonly nogoods: Nogood[] = [];
  private readonly kinds = new Set<number>();
  /** By decision: the state and the row of the first step that needs it. */
  private readonly needs = new Map<Decision, [state: number, row: number]>();
  private readonly made = new Set<Decision>();
  private readonly refused = new Map<number | string, Decision[]>();
  private readonly random = new Random(1);
  private deadlocks = false;
  private failsIn?: number;
  private steps = 0;
  private tried = 0;

  constructor(
    private readonly graph: OpenGraph,
    private readonly truthOf: (situation: number) => number,
  ) {}

  run(work: Work, poll: () => void, most: number): Walk {
    const { graph, queue, nogoods } = this;
    const states: number[] = [];
    const frontier: number[] = [];
    let [limit, head, expanded] = [most, 0, 0];
    if (graph.isDoomed) nogoods.push([]);
    else for (const state of graph.initial) this.reach(state, -1, -1);
    while (states.length < limit && nogoods.length < MORE.nogoods && this.failsIn === undefined) {
      if (head === queue.length) {
        if (nogoods.length > 0 || expanded === frontier.length) break;
        poll();
        if (expanded >= DESCENTS.after) this.descend(frontier, expanded, states);
        if (nogoods.length > 0 || expanded === frontier.length) continue;
        for (const end = Math.min(frontier.length, expanded + BATCH); expanded < end; expanded++) {
          graph.expand(frontier[expanded]);
          queue.push(frontier[expanded]);
        }
      }
      const state = queue[head++];
      if (graph.isExpanded(state)) this.visit(state, states);
      else frontier.push(state);
      if (nogoods.length > 0) limit = Math.min(limit, states.length + MORE.states);
    }
    work.addWalk(this.tried, this.truths.length);
    const { deadlocks, failsIn, steps, kinds } = this;
    const isComplete = head === queue.length && expanded === frontier.length && graph.hasAllInitial;
    const [made, refused] = [[...this.made], [...this.refused.values()]];
    const pathTo = (decision: Decision) => {
      const [state, row] = this.needs.get(decision) as [number, number];
      return this.decisionsTo(state, this.decisionsOf(row));
    };
    return { nogoods, deadlocks, failsIn, isComplete, states, steps, kinds, made, refused, pathTo };
  }

  /** Takes states out of the frontier past `expanded`, and goes on from each by random steps to new states. */
  private descend(frontier: number[], expanded: number, states: number[]): void {
    const { graph, queue, random } = this;
    const takeFrom = (list: number[], from: number) => {
      const at = from + random.below(list.length - from);
      [list[at], list[list.length - 1]] = [list[list.length - 1], list[at]];
      return list.pop();
    };
    for (let left = DESCENTS.states; left > 0 && frontier.length > expanded && this.nogoods.length === 0; ) {
      for (let state = takeFrom(frontier, expanded); state !== undefined; left--) {
        const before = queue.length;
        if (!graph.isExpanded(state)) graph.expand(state);
        this.visit(state, states);
        state = queue.length > before && left > 0 && this.nogoods.length === 0 ? takeFrom(queue, before) : undefined;
      }
    }
  }

  private visit(state: number, states: number[]): void {
    const { steps, starts, ends } = this.graph;
    const { data } = steps;
    let isStuck = this.graph.model.checkDeadlock;
    states.push(state);
    for (let row = starts.data[state], end = ends.data[state]; row < end; ) {
      const target = data[row];
      const kind = data[row + Column.kind];
      const first = row + Column.first;
      const last = first + data[row + Column.decisions];
      let at = first;
      while (at < last && this.isMade(data[at])) at++;
      this.tried++;
      if (at < last) {
        if (kind >= 0) this.refuse(state, row, at, last);
      } else if (target === UNSAFE) {
        this.nogoods.push(this.decisionsTo(state, [...data.subarray(first, last)]));
        return;
      } else {
        isStuck = false;
        if (kind >= 0) this.count(state, row, first, last);
        if (target !== OUTSIDE) this.reach(target, state, row);
      }
      row = last;
    }
    if (isStuck) this.reportDeadlock(state);
  }

  private isMade(wanted: Decision): boolean {
    const { truths } = this;
    const situation = wanted >> 1;
    if (situation >= truths.length) truths.extend(situation + 1, UNKNOWN);
    if (truths.data[situation] === UNKNOWN) truths.data[situation] = this.truthOf(situation);
    if (truths.data[situation] === Truth.none) this.failsIn = situation;
    return truths.data[situation] === (wanted & 1);
  }

  private count(state: number, row: number, first: number, last: number): void {
    const { data } = this.graph.steps;
    this.steps++;
    this.kinds.add(data[row + Column.kind]);
    for (let at = first; at < last; at++) {
      if (!this.made.has(data[at])) this.needs.set(data[at], [state, row]);
      this.made.add(data[at]);
    }
  }

  private refuse(state: number, row: number, at: number, last: number): void {
    const { data } = this.graph.steps;
    if (at + 1 === last && this.refused.has(data[at])) return;
    // A guard after one that is false is not evaluated, so it may have no value.
    const { failsIn } = this;
    const lacking = [...data.subarray(at, last)].filter((it) => !this.isMade(it));
    this.failsIn = failsIn;
    for (const it of lacking) if (!this.needs.has(it)) this.needs.set(it, [state, row]);
    this.refused.set(lacking.length === 1 ? lacking[0] : lacking.join(), lacking);
  }

  private reach(state: number, parent: number, row: number): void {
    const { parents, rows } = this;
    if (state >= parents.length) for (const list of [parents, rows]) list.extend(this.graph.store.size, UNSEEN);
    if (parents.data[state] !== UNSEEN) return;
    parents.data[state] = parent;
    rows.data[state] = row;
    this.queue.push(state);
  }

  private reportDeadlock(state: number): void {
    const { steps, starts, ends } = this.graph;
    const blocking: Decision[] = [];
    for (let row = starts.data[state]; row < ends.data[state]; row += Column.first + steps.data[row + Column.decisions])
      blocking.push((this.decisionsOf(row).find((it) => !this.isMade(it)) as Decision) ^ 1);
    this.deadlocks ||= this.nogoods.length === 0;
    this.nogoods.push(this.decisionsTo(state, blocking));
  }

  private decisionsOf(row: number): Decision[] {
    const { data } = this.graph.steps;
    return [...data.subarray(row + Column.first, row + Column.first + data[row + Column.decisions])];
  }

  private decisionsTo(state: number, last: readonly Decision[]): Decision[] {
    const decisions = new Set(last);
    for (let at = state; this.parents.data[at] >= 0; at = this.parents.data[at])
      for (const it of this.decisionsOf(this.rows.data[at])) decisions.add(it);
    return [...decisions];
  }
}
