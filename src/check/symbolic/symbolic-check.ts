/** Lets the set checker take over from an explicit search that is getting large. */

import { splitConjuncts } from "../../tla/actions/conjuncts.js";
import { InputError, LimitError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Definition } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import { EvaluationError } from "../../tla/values/error.js";
import type { Explorer } from "../explicit/explorer.js";
import { isOrderFree, type Plan } from "../explicit/plan.js";
import type { Symmetry } from "../symmetry/choose.js";
import { SetChecker, type SetResult } from "./checker.js";
import { shapesOf } from "./progress.js";
import { legalSplits, NotApplicable, rateSplits, type Split } from "./split.js";

/** Where no split is promising yet, so many are rated again at the next turn. */
const SPLITS_KEPT = 4;
/** The outer graph may be endless, so it grows only in step with the explicit search, by this factor. */
const NODES_PER_STATE = 24;
/** So do its relations, each of which may have to be evaluated on every inner value. */
const EVALUATIONS_PER_STATE = 40;

/** A split that has concluded a check of the same spec, for another candidate or instance, may grow this much sooner. */
const TRUST = 16;
const proven = new WeakMap<Modules, bigint>();

/**
 * The splits worth trying: sets pay by folding the interleavings of actions that change only inner variables, so there
 * must be such an action. It stands aside if the model is beyond the set checker.
 */
export function splitsFor({ model, dynamics, liveness }: Plan, fillings: readonly Definition[]): Split[] {
  shapesOf(model);
  if (liveness?.isMachineClosedByText === false) return [];
  const actions = dynamics.families.map(({ node }) => splitConjuncts(node.part, fillings));
  const changed = actions.map((conjuncts) =>
    conjuncts.reduce((bits, { keeps, writes }) => (keeps ? bits : bits | writes), 0n),
  );
  return isWithinReach(model, fillings) ? legalSplits(actions.flat(), changed, model.variables.length) : [];
}

function isWithinReach(model: Model, fillings: readonly Definition[]): boolean {
  return isOrderFree(model, fillings) && model.constraints.length + model.actionConstraints.length === 0;
}

/** What the set checker throws where it cannot go on. It evaluates more than the model does, so no error is the model's. */
export function isStandingAside(error: unknown): boolean {
  const tooLarge = error instanceof LimitError && error.limit === "set-size";
  return tooLarge || error instanceof NotApplicable || error instanceof EvaluationError || error instanceof InputError;
}

export class SymbolicCheck {
  private checker?: SetChecker;
  private splits?: readonly Split[];
  private over: boolean;
  /** As many as the explicit search had met when the split was chosen. */
  private innerValues = 1;
  private innerBits = 0n;

  constructor(
    private readonly explorer: Explorer,
    private readonly fillings: readonly Definition[],
    private readonly symmetry: Symmetry | undefined,
    private readonly poll: () => void,
  ) {
    // Where the user vouches for a symmetry that cannot be proved, only TLC's own order of search gives TLC's count.
    this.over = symmetry?.proved === false || !explorer.plan.model.evaluator.remembers;
  }

  /** Gives the set checker its turn, after the explicit search has explored so many states. */
  attempt(explored: number): SetResult | undefined {
    try {
      this.checker ??= this.over ? undefined : this.start();
      const { modules } = this.explorer.plan.model.spec;
      const credit = proven.get(modules) === this.innerBits ? TRUST * explored : explored;
      const relations = (credit * EVALUATIONS_PER_STATE) / this.innerValues;
      if (!this.checker?.advance(credit * NODES_PER_STATE, relations, this.poll)) return undefined;
      const found = this.finish(this.checker);
      proven.set(modules, this.innerBits);
      return found;
    } catch (error) {
      if (!isStandingAside(error)) throw error;

      this.over = true;
      this.checker = undefined;
      return undefined;
    }
  }

  private finish(checker: SetChecker): SetResult {
    this.over = true;
    this.checker = undefined;
    return checker.finish(this.poll);
  }

  private start(): SetChecker | undefined {
    const { plan, store } = this.explorer;
    this.splits ??= splitsFor(plan, this.fillings);
    this.over = this.splits.length === 0;
    const rated = this.over ? [] : rateSplits(this.splits, store, plan.model.variables.length);
    this.splits = rated.slice(0, SPLITS_KEPT).map(({ split }) => split);
    if (!rated[0]?.promising) return undefined;
    this.innerValues = rated[0].innerValues;
    this.innerBits = rated[0].split.innerBits;
    return new SetChecker(this.explorer, this.fillings, this.symmetry, rated[0].split);
  }
}
