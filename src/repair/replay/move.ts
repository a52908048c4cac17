/** A part of the next-state action with its arguments: what a counterexample did, whatever state it led to. */

import type { ActionNode } from "../../tla/actions/action-tree.js";
import { kindOf } from "../../tla/values/heap.js";
import type { Value } from "../../tla/values/value.js";

/** Where a move's own arguments are no longer on offer, this many others stand in for it. */
const MAX_STAND_INS = 4;

/** Its methods read the evaluator's current state. */
export class Move {
  /** By the sets that its `\E` ranges over. */
  private readonly expansions = new Map<string, Move[]>();
  private readonly isConstant: boolean;

  constructor(
    readonly node: ActionNode,
    readonly args: readonly Value[] = [],
    private readonly parent?: Move,
    private readonly siblings?: readonly Move[],
  ) {
    this.isConstant = node.isConstant;
  }

  /** Visits the moves at the bottom of this one, in TLC's order, until it gets true. */
  someLeaf(visit: (move: Move) => boolean): boolean {
    return this.node.children.length === 0 ? visit(this) : this.children().some((child) => child.someLeaf(visit));
  }

  /** This move if it is on offer, or else some of the same disjunct that are. If `isStrict`, only its messages may differ. */
  counterparts(isStrict: boolean): readonly Move[] {
    if (this.parent === undefined) return [this];
    return this.parent.counterparts(isStrict).flatMap((parent) => {
      const offered = parent.children();
      if (offered === this.siblings) return this;
      const alike = offered.filter(({ node }) => node === this.node);
      const same = alike.find(({ args }) => args.every((arg, i) => i < parent.args.length || arg === this.args[i]));
      const isNear = ({ args }: Move) => args.every((arg, i) => arg === this.args[i] || kindOf(arg) !== 0);
      return same ?? (isStrict ? alike.filter(isNear) : alike).slice(0, MAX_STAND_INS);
    });
  }

  private children(): readonly Move[] {
    const { node, args, expansions } = this;
    const constant = this.isConstant && expansions.get("");
    if (constant) return constant;
    const sets = node.setsFor(args);
    const key = this.isConstant ? "" : sets.join();
    const known = expansions.get(key);
    if (known) return known;
    const children: Move[] = [];
    for (const row of node.childArguments(args, sets)) {
      for (const child of node.children) children.push(new Move(child, row, this, children));
    }
    expansions.set(key, children);
    return children;
  }
}
