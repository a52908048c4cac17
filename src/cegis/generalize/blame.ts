/** Finds the variables to blame for a violation: any state that has their values violates the claim too. */

import type { State } from "../../check/verifier.js";
import { coversAll } from "../../tla/actions/conjuncts.js";
import { isLazy } from "../../tla/eval/analysis.js";
import { type Compiled, type Evaluator, NO_ARGUMENTS, orFailed } from "../../tla/eval/evaluator.js";
import { close, openFully, type Part, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { expansionsOf } from "../../tla/model/temporal.js";
import { factsOf, isStateless } from "../../tla/semantics/facts.js";
import { type Expr, isConnective } from "../../tla/semantics/ir.js";
import { itemsOf, kindOf, SET } from "../../tla/values/heap.js";
import { FALSE, TRUE, type Value } from "../../tla/values/value.js";

/** A quantifier is taken apart only while that makes no more copies than this of what is under it. */
const MAX_COPIES = 64;

/** A part of a claim. It is opened and compiled on first use. */
interface Node {
  readonly part: Part;
  readonly room: number;
  closed?: Expr;
  value?: Compiled<Value>;
  /** Each operand, with the value by which it settles the whole. None, if the node is not taken apart. */
  operands?: readonly (readonly [Node, Value])[];
}

export class Blame {
  private readonly roots = new Map<Expr, Node>();
  private readonly evaluator: Evaluator;

  constructor(private readonly model: Model) {
    this.evaluator = model.evaluator;
  }

  /** Variables of `to`, for an invariant or action property of this name that the step violates. */
  variables(name: string | undefined, from: State, to: State): number[] {
    const { invariants, actionProperties } = this.model;
    const everything = [...to.keys()];
    for (const claim of [...invariants, ...actionProperties]) {
      if (claim.name !== name) continue;
      const onStep = !invariants.includes(claim);
      this.evaluator.current.set(onStep ? from : to);
      this.evaluator.next.set(to);
      const root = this.roots.get(claim.expr) ?? { part: whole(claim.expr), room: MAX_COPIES };
      this.roots.set(claim.expr, root);
      if (this.valueOf(root) !== FALSE) continue;
      const reads = this.support(root, onStep);
      const blamed = everything.filter((index) => (reads >> BigInt(index)) & 1n);
      return blamed.some((index) => from[index] !== to[index]) ? blamed : everything;
    }
    return everything;
  }

  /** The variables that give the node its value. Whatever the others are, it has that value or fails. */
  private support(node: Node, onStep: boolean): bigint {
    node.closed ??= close(node.part);
    const facts = factsOf(node.closed);
    const reads = onStep ? facts.primedReads : facts.reads;
    if ((reads & (reads - 1n)) === 0n) return reads;
    node.operands ??= this.operandsOf(node);
    if (node.operands.length === 0) return reads;
    const decisive = node.operands.find(([operand, value]) => this.valueOf(operand) === value);
    if (decisive !== undefined) return this.support(decisive[0], onStep);
    return node.operands.reduce((union, [operand]) => union | this.support(operand, onStep), 0n);
  }

  private valueOf(node: Node): Value {
    node.value ??= this.evaluator.compile(close(node.part));
    return orFailed(node.value, NO_ARGUMENTS);
  }

  private operandsOf({ part, room }: Node): [Node, Value][] {
    const opened = openFully(part);
    const { expr, around } = opened;
    const operand = (inner: Expr, decisive: Value): [Node, Value] => [
      { part: { expr: inner, around }, room },
      decisive,
    ];
    if (isConnective(expr, "and")) return expr.args.map((arg) => operand(arg, FALSE));
    if (isConnective(expr, "or") || isConnective(expr, "not")) return expr.args.map((arg) => operand(arg, TRUE));
    if (isConnective(expr, "implies")) return [operand(expr.args[0], FALSE), operand(expr.args[1], TRUE)];
    if (isConnective(expr, "box")) {
      // Where the subscript is the whole state, it is enough that some blamed variable changes.
      return coversAll({ expr: expr.args[1], around }, this.model.variables.length)
        ? [operand(expr.args[0], TRUE)]
        : [];
    }
    if (expr.kind !== "binding" || (expr.op !== "forall" && expr.op !== "exists")) return [];
    const copies = expr.binders.reduce(
      (n, { domain, tuple }) => (tuple ? Infinity : n * this.sizeOf(domain, opened)),
      1,
    );
    if (!(copies <= room)) return [];
    const decisive = expr.op === "forall" ? FALSE : TRUE;
    return expansionsOf(opened, this.evaluator).map((instance) => [{ part: instance, room: room / copies }, decisive]);
  }

  /** Infinity, unless it is a constant set. */
  private sizeOf(domain: Expr, { around }: Part): number {
    const closed = close({ expr: domain, around });
    const facts = factsOf(closed);
    if (!isStateless(facts) || facts.locals.size > 0 || isLazy(closed)) return Infinity;
    const set = orFailed(this.evaluator.compile(closed), NO_ARGUMENTS);
    return kindOf(set) === SET ? itemsOf(set).length : Infinity;
  }
}
