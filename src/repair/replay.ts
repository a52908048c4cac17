/**
 * Counterexamples as scripts: an edited spec makes the same moves, wherever they lead it, and is refuted if it goes
 * wrong on the way. So an edit is refuted only by a behaviour of its own.
 */
import { sameState } from "../check/dynamics/dynamics.js";
import { goalsOf } from "../check/liveness/goals.js";
import type { State, Trace } from "../check/verifier.js";
import type { Temporal } from "../tla/model/temporal.js";
import type { Expr } from "../tla/semantics/ir.js";
import { type Harness, isFailure } from "./harness.js";
import type { Move } from "./move.js";

export interface Script {
  /** The states that it went through when it was found. Those of a lasso end with the one at `loop`. */
  readonly states: readonly State[];
  /** The move from each state to the next. */
  readonly moves: readonly Move[];
  /** What went wrong: the last step, something in the last state, or the behaviour that repeats from an index. */
  readonly ending: "step" | "state" | { readonly loop: number };
}

/** How often an edited spec may go round a cycle before a state comes again. */
const MAX_ROUNDS = 4;

export class Player {
  constructor(readonly harness: Harness) {}

  /** The script of a counterexample of the spec as it is worn. There is none if a VIEW hid one of its steps. */
  scriptOf({ steps, loop }: Trace): Script | undefined {
    const states = [...steps, ...(loop?.back ? [loop.back] : [])].map(({ state }) => state);
    const moves = states.slice(1).map((to, i) => this.moveBetween(states[i], to));
    if (states.length === 0 || moves.includes(undefined)) return undefined;
    const path = { states, moves: moves as Move[] };
    if (loop) return { ...path, ending: { loop: loop.start } };
    return { ...path, ending: this.refutes({ ...path, ending: "step" }) ? "step" : "state" };
  }

  /** Whether the spec as it is worn goes wrong. */
  refutes(script: Script): boolean {
    try {
      return this.play(script);
    } catch (error) {
      if (isFailure(error)) return true;
      throw error;
    }
  }

  private moveBetween(from: State, to: State): Move | undefined {
    const { harness } = this;
    const { current, next } = harness.model.evaluator;
    const unlessFailed = (test: () => boolean) => {
      try {
        return test();
      } catch (error) {
        if (isFailure(error)) return false;
        throw error;
      }
    };
    let last: Move | undefined;
    current.set(from);
    const takes = (move: Move) => {
      last = move;
      return unlessFailed(() => harness.take(move, () => sameState(next, to)));
    };
    return unlessFailed(() => harness.root.someLeaf(takes)) ? last : undefined;
  }

  private play({ states, moves, ending }: Script): boolean {
    const { harness } = this;
    const path = [states[0]];
    /** Makes the moves from an index on. It says nothing if it comes to their end. */
    const follow = (from: number): boolean | undefined => {
      for (let i = from; i < moves.length; i++) {
        const here = path[path.length - 1];
        const there = this.successor(here, moves[i], states[i + 1]);
        if (there === undefined) return this.isStuck(path);
        // The steps of the script itself, but for its last, are known to be fine.
        const isKnown = here === states[i] && there === states[i + 1] && i < moves.length - 1;
        harness.model.evaluator.next.set(there);
        const verdict = isKnown ? "stays" : harness.judge();
        if (verdict !== "stays") return verdict === "violates";
        path.push(there);
      }
      return undefined;
    };
    const early = follow(0);
    if (early !== undefined || ending === "step") return early === true;
    if (ending === "state") {
      let moved = false;
      const fails = harness.steps(path[path.length - 1], () => {
        moved = true;
        return false;
      });
      return fails || (!moved && harness.model.checkDeadlock);
    }
    if (ending.loop === moves.length) return this.violatesLiveness(path, ending.loop);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const start = path.findIndex((state, i) => i >= ending.loop && sameState(state, path[path.length - 1]));
      if (start < path.length - 1 && this.violatesLiveness(path.slice(0, -1), start)) return true;
      if (start < path.length - 1) return false;
      const verdict = follow(ending.loop);
      if (verdict !== undefined) return verdict;
    }
    return false;
  }

  /** Where a move leads: to `expected` itself if it can. */
  private successor(from: State, move: Move, expected: State): State | undefined {
    const { harness } = this;
    const { current, next } = harness.model.evaluator;
    current.set(from);
    let first: State | undefined;
    const isExpected = () => {
      if (sameState(next, expected)) return true;
      first ??= Array.from(next);
      return false;
    };
    return move.counterparts().some((it) => harness.take(it, isExpected)) ? expected : first;
  }

  /** Whether it is wrong that a behaviour ends with this path. */
  private isStuck(path: readonly State[]): boolean {
    const { harness } = this;
    if (harness.model.checkDeadlock && !harness.steps(path[path.length - 1], () => true)) return true;
    return this.violatesLiveness(path, path.length - 1);
  }

  /** Whether the behaviour that repeats `path` from `loop` on is fair, and violates a temporal property. */
  private violatesLiveness(path: readonly State[], loop: number): boolean {
    const { model } = this.harness;
    const { goals, fairness, assumed } = goalsOf(model);
    const indices = [...path.keys()];
    const cycle = indices.slice(loop);
    const at = (expr: Expr, i: number) => this.harness.holds(expr, path[i], path[i + 1] ?? path[loop]);
    const holds = (formula: Temporal, i: number): boolean => {
      switch (formula.kind) {
        case "atom":
          return at(formula.expr, i) === formula.holds;
        case "and":
        case "or":
          return formula.operands[formula.kind === "and" ? "every" : "some"]((operand) => holds(operand, i));
        case "fairness": {
          const excused = () => cycle[formula.strong ? "every" : "some"]((j) => !at(formula.enabled, j));
          return (cycle.length > 1 && cycle.some((j) => at(formula.taken, j))) || excused();
        }
        default: {
          const later = indices.slice(Math.min(i, loop));
          return later[formula.kind === "always" ? "every" : "some"]((j) => holds(formula.operand, j));
        }
      }
    };
    const isTrue = (formula: Temporal) => holds(formula, 0);
    return (
      goals.length > 0 && fairness.every(isTrue) && assumed.every(isTrue) && goals.some((it) => isTrue(it.formula))
    );
  }
}
