/** An action as a tree of its disjunctions and `\E`, seen through definitions. */

import { type Compiled, type CompiledAction, type Evaluator, orFailed } from "../eval/evaluator.js";
import { close, open, openBinding, type Part, valuesBound } from "../model/closure.js";
import { factsOf, IMPURE, isStateless } from "../semantics/facts.js";
import { type Binder, type Expr, isConnective, type Local, reference } from "../semantics/ir.js";
import type { Span } from "../source.js";
import { elementsOf } from "../values/sets.js";
import { FAILED, type Value } from "../values/value.js";

/** An action instance, as a user names it. */
export interface ActionLabel {
  readonly name: string;
  readonly args: readonly { readonly name: string; readonly value: Value }[];
}

/** The innermost definition around a node, with its arguments and the names bound since. */
interface Naming {
  readonly name: string;
  readonly span: Span;
  readonly args: readonly { readonly name: string; readonly expr: Expr }[];
}

export class ActionNode {
  /** The node with its definitions opened. */
  readonly part: Part;
  /** The same, with only `params` free. */
  readonly expr: Expr;
  readonly naming: Naming;
  /** The disjuncts, or the one body of a `\E`. */
  readonly children: readonly ActionNode[] = [];
  private readonly binders: readonly Binder[] = [];
  private domains?: Compiled<Value>[];
  private labelArgs?: Compiled<Value>[];
  private readonly compiled: { plain?: CompiledAction; traced?: CompiledAction } = {};

  /** `params` are the names that the `\E` above the node bind. */
  constructor(
    written: Part,
    readonly evaluator: Evaluator,
    readonly params: readonly Local[] = [],
    outer: Naming = { name: "Next", span: written.expr.span, args: [] },
  ) {
    let part = written;
    this.naming = outer;
    for (let inner = open(part); inner !== undefined && !bindsImpure(inner); inner = open(part)) {
      if (part.expr.kind === "call") this.naming = namingOf(part.expr, part);
      part = inner;
    }
    this.part = part;
    this.expr = close(part);
    const { expr, around } = part;
    if (isConnective(expr, "or")) {
      this.children = expr.args.map((arg) => new ActionNode({ expr: arg, around }, evaluator, params, this.naming));
    } else if (expr.kind === "binding" && expr.op === "exists") {
      const { binders, body } = openBinding(expr, around);
      this.binders = binders;
      const fresh = binders.flatMap((binder) => binder.locals);
      const args = [...this.naming.args, ...fresh.map((local) => ({ name: local.name, expr: reference(local) }))];
      this.children = [new ActionNode(body, evaluator, [...params, ...fresh], { ...this.naming, args })];
    }
  }

  /** The disjuncts at the bottom of the node, each within the `\E` between the two. */
  leaves(): { naming: Naming; expr: Expr }[] {
    if (this.children.length === 0) return [this];
    const { binders } = this;
    const within = (body: Expr): Expr =>
      binders.length === 0 ? body : { kind: "binding", op: "exists", binders, body, span: body.span };
    return this.children.flatMap((child) => child.leaves()).map(({ naming, expr }) => ({ naming, expr: within(expr) }));
  }

  /** Whether the children's arguments are the same in every state. */
  get isConstant(): boolean {
    return this.binders.every(({ domain }) => isStateless(factsOf(domain)) && factsOf(domain).flags === 0);
  }

  /** The sets that a `\E` ranges over, in the evaluator's current state. */
  setsFor(args: readonly Value[]): Value[] {
    this.domains ??= this.binders.map(({ domain }) => this.evaluator.compile(domain, { params: this.params }));
    return this.domains.map((domain) => domain(args));
  }

  /** The arguments of the children, in TLC's order: the first name varies fastest. */
  childArguments(args: readonly Value[], sets: readonly Value[]): Value[][] {
    const extend = (rows: Value[][], binder: Binder, i: number) =>
      elementsOf(sets[i]).flatMap((element) => rows.map((row) => [...row, ...valuesBound(binder, element)]));
    return this.binders.reduce(extend, [[...args]]);
  }

  action(traced = false): CompiledAction {
    const kind = traced && factsOf(this.expr).holes.size > 0 ? "traced" : "plain";
    this.compiled[kind] ??= this.evaluator.compileAction(this.expr, { params: this.params, traced: kind === "traced" });
    return this.compiled[kind];
  }

  /** Evaluates the label in the evaluator's current and next states. */
  label(args: readonly Value[]): ActionLabel {
    const { name, args: named } = this.naming;
    this.labelArgs ??= named.map(({ expr }) => this.evaluator.compile(expr, { params: this.params }));
    const values = this.labelArgs.map((arg, i) => ({ name: named[i].name, value: orFailed(arg, args) }));
    return { name, args: values.filter(({ value }) => value !== FAILED) };
  }
}

/** A value with an effect must not be copied into the parts. */
function bindsImpure({ around }: Part): boolean {
  return around.some(({ value }) => (factsOf(value).flags & IMPURE) !== 0);
}

function namingOf({ definition, args }: Expr & { kind: "call" }, { around }: Part): Naming {
  const named = definition.params.map(({ name }, i) => ({ name, expr: close({ expr: args[i], around }) }));
  const shown = named.filter(({ expr }, i) => definition.params[i].arity === 0 && factsOf(expr).flags === 0);
  return { name: definition.name, span: definition.span, args: shown };
}
