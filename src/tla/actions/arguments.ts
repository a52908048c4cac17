/** What the parameters and LET definitions of some actions stand for, over all their calls. */
import { Flag, factsOf, has, isStateless, join } from "../semantics/facts.js";
import { type Expr, type Local, reachableNodes } from "../semantics/ir.js";

export class Arguments {
  /** The value of each LET definition without parameters. */
  readonly defined = new Map<Local, Expr>();
  private readonly given = new Map<Local, Expr[]>();

  constructor(actions: readonly Expr[]) {
    const give = (local: Local, value: Expr) => this.given.set(local, [...this.valuesOf(local), value]);
    for (const node of reachableNodes(actions)) {
      if (node.kind === "call") for (const [i, param] of node.definition.params.entries()) give(param, node.args[i]);
      if (node.kind !== "let") continue;
      give(node.local, node.value);
      this.defined.set(node.local, node.value);
    }
  }

  /** The value of a LET definition, or the argument of each call for a parameter. A bound name has none. */
  valuesOf(local: Local): readonly Expr[] {
    return this.given.get(local) ?? [];
  }

  /** The expression, then what its free locals stand for, then what theirs do, and so on. */
  withValues(expr: Expr, valuesOf = (local: Local) => this.valuesOf(local)): Expr[] {
    const reached = new Set([expr]);
    for (const next of reached) {
      for (const local of factsOf(next).locals) for (const value of valuesOf(local)) reached.add(value);
    }
    return [...reached];
  }

  /** Whether it speaks of the next state, perhaps through a parameter: `v = 1` does in `Set(v)`, given `Set(x')`. */
  isAction(expr: Expr): boolean {
    return this.withValues(expr).some((part) => has(factsOf(part), Flag.action));
  }

  /** Whether it depends on neither the next state nor a hole. */
  isStateFunction(expr: Expr): boolean {
    return this.withValues(expr)
      .map(factsOf)
      .every((facts) => facts.holes.size === 0 && !has(facts, Flag.action));
  }

  /** The variables that it reads, as bits by index. */
  reads(expr: Expr): bigint {
    return join(this.withValues(expr).map(factsOf)).reads;
  }

  readsState(expr: Expr): boolean {
    return this.withValues(expr).some((part) => !isStateless(factsOf(part)));
  }
}
