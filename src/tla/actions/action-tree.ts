/** An action as a tree of its disjunctions and `\E`, seen through definitions. */

import { type Compiled, type CompiledAction, type Evaluator, orFailed } from "../eval/evaluator.js";
import { close, open, openBinding, openFully, type Part, valuesBound, whole } from "../model/closure.js";
import { factsOf, has, IMPURE, isStateless } from "../semantics/facts.js";
import {
  type Binder,
  connective,
  type Expr,
  isConnective,
  type Local,
  reachableNodes,
  reference,
} from "../semantics/ir.js";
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
  /** It is that of the whole action. */
  readonly isRoot?: boolean;
}

/** The conjuncts that stand around a disjunction of actions, and so belong to each of them. */
interface Frame {
  readonly before: readonly Part[];
  readonly after: readonly Part[];
}

const NO_FRAME: Frame = { before: [], after: [] };

export class ActionNode {
  /** The node with its definitions opened, between the conjuncts of its frame. */
  readonly conjuncts: readonly Part[];
  /** Their conjunction. */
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
    outer?: Naming,
    frame = NO_FRAME,
  ) {
    let part = written;
    this.naming = outer ?? { name: "Next", span: written.expr.span, args: [] };
    for (let inner = open(part); inner !== undefined && !bindsImpure(inner); inner = open(part)) {
      if (part.expr.kind === "call") this.naming = namingOf(part.expr, part);
      part = inner;
    }
    if (outer === undefined) this.naming = { ...this.naming, isRoot: true };
    const { expr, around } = part;
    this.conjuncts = [...frame.before, part, ...frame.after];
    this.part = frame === NO_FRAME ? part : whole(connective("and", this.conjuncts.map(close), expr.span));
    this.expr = close(this.part);
    if (isConnective(expr, "or")) {
      this.children = expr.args.map(
        (arg) => new ActionNode({ expr: arg, around }, evaluator, params, this.naming, frame),
      );
    } else if (expr.kind === "binding" && expr.op === "exists") {
      const { binders, body } = openBinding(expr, around);
      // A set may have a value only where the conjuncts before it hold.
      if (frame.before.length > 0 && !binders.every(hasConstantDomain)) return;
      this.binders = binders;
      const fresh = binders.flatMap((binder) => binder.locals);
      const args = [...this.naming.args, ...fresh.map((local) => ({ name: local.name, expr: reference(local) }))];
      this.children = [new ActionNode(body, evaluator, [...params, ...fresh], { ...this.naming, args }, frame)];
    } else if (isConnective(expr, "and") && this.naming.isRoot) {
      this.children = this.distributed(
        expr.args.map((arg) => ({ expr: arg, around })),
        frame,
      );
    }
  }

  /** `Next == (A \/ B) /\ history' = e` has the actions A and B, each with the common conjunct. */
  private distributed(conjuncts: readonly Part[], frame: Frame): ActionNode[] {
    const at = conjuncts.findIndex(hasChoice);
    if (at < 0 || conjuncts.slice(0, at).some((it) => has(factsOf(close(it)), IMPURE))) return [];
    const [before, after] = [
      [...frame.before, ...conjuncts.slice(0, at)],
      [...conjuncts.slice(at + 1), ...frame.after],
    ];
    const { expr } = openFully(conjuncts[at]);
    if (!isConnective(expr, "or") && expr.kind !== "binding") return [];
    const inner = new ActionNode(conjuncts[at], this.evaluator, this.params, this.naming, { before, after });
    return new Set(inner.leaves().map(({ naming }) => naming.span)).size > 1 ? [inner] : [];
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
    return this.binders.every(hasConstantDomain);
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

function hasConstantDomain({ domain }: Binder): boolean {
  return isStateless(factsOf(domain)) && factsOf(domain).flags === 0;
}

/** Whether it may give the next state more than one way. Only the first such conjunct can be split in TLC's order. */
function hasChoice(part: Part): boolean {
  const isChoice = (node: Expr) => isConnective(node, "or") || isConnective(node, "in") || node.kind === "binding";
  return [...reachableNodes([close(part)])].some((node) => isChoice(node) && factsOf(node).primedReads !== 0n);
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
