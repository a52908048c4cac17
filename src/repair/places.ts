/** Finds the places of a spec's actions that an edit may change. */

import { named } from "../sketch/derive/syntax.js";
import { Arguments } from "../sketch/holes/arguments.js";
import { encloses, unitsOf } from "../sketch/holes/at.js";
import { InputError } from "../tla/diagnostic.js";
import { bodyFacts, factsOf, has, IMPURE } from "../tla/semantics/facts.js";
import { childrenOf, type Definition, type Expr, reference } from "../tla/semantics/ir.js";
import type { Scope } from "../tla/semantics/scope.js";
import type * as ast from "../tla/syntax/ast.js";
import { closestName } from "../tla/syntax/spelling.js";
import { junctionSymbolOf, childrenOf as partsOf, unwrap } from "../tla/syntax/tree.js";
import { BOOLEAN, type Type } from "../tla/types/type.js";
import type { Protected } from "./off-limits.js";
import type { Reading, Resolved } from "./reading.js";
import { TRUTH } from "./syntax.js";

/** Places do not nest, but a gap shares its node with the conjunct that follows it. */
export interface Place {
  /**
   * A `guard` is a conjunct that assigns nothing, and a `gap` the room for one more before `node`. A `value` is any other
   * expression that an action evaluates. `kept` is one variable of an UNCHANGED, and `omitted` one that the action
   * forgets, whose update would stand in a gap.
   */
  readonly kind: "guard" | "gap" | "value" | "kept" | "omitted";
  readonly node: ast.Expr;
  /** What stands there now: TRUE in a gap, and the variable if it is kept or omitted. */
  readonly original: ast.Expr;
  readonly type: Type;
  readonly scope: Scope;
  /** The parameters, bound names and LET definitions that it may read. */
  readonly locals: readonly string[];
  readonly module: ast.Module;
  /** The definition that it stands in. */
  readonly action: string;
  /** The conjunction that `node` is an item of, and that item with its parentheses. */
  readonly within?: Conjunct;
  /** The variable that it gives a value to. */
  readonly variable?: string;
  /** Of `kept`: all that the UNCHANGED lists. */
  readonly listed?: readonly string[];
}

interface Conjunct {
  readonly list: ast.Expr;
  readonly item: ast.Expr;
}

export interface Editable {
  readonly modules: readonly ast.Module[];
  readonly fixed: Protected;
  /** The only definitions to edit, with those that they use. */
  readonly actions?: readonly string[];
}

export function placesOf(reading: Reading, editable: Editable): Place[] {
  const next = reading.model.behaviours?.next;
  if (next === undefined) return [];
  const finder = new Finder(reading, editable, new Arguments([next]));
  finder.enterBody(next, true);
  const unknown = editable.actions?.find((name) => !finder.met.has(name));
  if (unknown === undefined) return finder.places;
  const similar = closestName(unknown, [...finder.met]);
  const hint = similar ? `Did you mean ${similar}?` : "Name a definition that the next-state action uses.";
  throw new InputError("unknown-action", `The spec has no action ${unknown}.`, undefined, hint);
}

class Finder {
  readonly places: Place[] = [];
  /** The names of the definitions that the next-state action uses. */
  readonly met = new Set<string>();
  /** The nodes that were entered, and whether they were to be edited then. */
  private readonly entered = new Map<ast.Expr, boolean>();
  private chosen: boolean;

  constructor(
    private readonly reading: Reading,
    private readonly editable: Editable,
    private readonly args: Arguments,
  ) {
    this.chosen = !editable.actions?.length;
  }

  enterBody(body: Expr, asAction: boolean): void {
    const written = this.reading.writtenAs(body);
    if (written === undefined) {
      // The cfg names it, and only an action that it puts in the place of another is more than a setting.
      if (asAction && body.kind === "let") this.enterBody(body.body, true);
      if (asAction && body.kind === "call") this.enter(body.definition, true);
      return;
    }
    const before = this.entered.get(written.node);
    if (before === true || before === this.chosen) return;
    this.entered.set(written.node, this.chosen);
    if (!this.args.isAction(body)) this.expression(written, "value");
    else if (asAction) this.action(written, true);
  }

  private enter({ name, body }: Definition, asAction: boolean): void {
    this.met.add(name);
    const { chosen } = this;
    this.chosen ||= this.editable.actions?.includes(name) === true;
    this.enterBody(body, asAction);
    this.chosen = chosen;
  }

  private part(node: ast.Expr, { scope }: Resolved): Resolved {
    return this.reading.resolved(node, scope.module) as Resolved;
  }

  /** It is `alone` if no conjunction around it has room for a guard. */
  private action(at: Resolved, alone: boolean, within?: Conjunct): void {
    const { node } = at;
    const step = (part: ast.Expr) => this.action(this.part(part, at), true);
    const value = (part: ast.Expr, variable?: string) => this.expression(this.part(part, at), "value", { variable });
    if (node.kind === "parentheses" || node.kind === "label") this.action(this.part(node.inner, at), alone, within);
    else if (!this.args.isAction(at.expr)) this.expression(at, "guard", { within });
    else if (junctionSymbolOf(node) === "/\\") this.conjunction(at);
    else if (junctionSymbolOf(node) === "\\/") partsOf(node).forEach(step);
    else if (node.kind === "let") step(node.body);
    else if (node.kind === "name" || node.kind === "path") this.call(at);
    else if (node.kind === "quantifier") {
      for (const { domain } of node.bounds) if (domain) value(domain);
      step(node.body);
    } else {
      if (alone) this.add(at, "gap", { original: TRUTH, type: BOOLEAN });
      const [a, b] = partsOf(node);
      const symbol = node.kind === "operator" ? node.symbol : undefined;
      if (node.kind === "if" || node.kind === "case" || symbol === "=>") {
        const arms = node.kind === "case" ? node.arms.map(({ guard }) => guard) : [a];
        for (const part of partsOf(node)) (arms.includes(part) ? value : step)(part);
      } else if (symbol === "UNCHANGED") this.unchanged(at, a, within);
      else if ((symbol === "=" || symbol === "\\in") && this.isTarget(a, at))
        value(b, symbol === "=" ? targetName(a) : undefined);
      else if (node.kind !== "subscripted") this.expression(at, "guard", { within });
    }
  }

  private isTarget(written: ast.Expr, at: Resolved): boolean {
    const node = unwrap(written);
    return node.kind === "name" ? this.args.isAction(this.part(node, at).expr) : targetName(node) !== undefined;
  }

  private conjunction(at: Resolved): void {
    const conjuncts = conjunctsOf(at.node).map((within) => ({ within, part: this.part(within.item, at) }));
    const { unguardable } = this.editable.fixed;
    const first = conjuncts.find(({ part }) => this.args.isAction(part.expr) && !unguardable.has(part.expr.span));
    for (const conjunct of conjuncts) {
      const { within, part } = conjunct;
      if (conjunct === first) this.add(part, "gap", { original: TRUTH, type: BOOLEAN, within });
      this.action(part, false, within);
    }
  }

  private call(at: Resolved): void {
    let call = at.expr;
    while (call.kind === "let") call = call.body;
    const defined = call.kind === "local" ? this.args.defined.get(call.local) : undefined;
    if (defined) this.enterBody(defined, true);
    if (call.kind !== "call") return;
    const { definition } = call;
    const { chosen } = this;
    this.chosen ||= this.editable.actions?.includes(definition.name) === true;
    call.args.forEach((arg, i) => {
      const written = this.reading.writtenAs(arg);
      const isPrimed = bodyFacts(definition).shifted.has(definition.params[i]) && this.args.readsState(arg);
      if (written && !isPrimed && !this.args.isAction(arg)) this.expression(written, "value");
    });
    this.chosen = chosen;
    this.enter(definition, true);
  }

  private unchanged(at: Resolved, subscript: ast.Expr, within?: Conjunct): void {
    const variables = variablesIn(subscript, at.scope) ?? [];
    const listed = variables.map(({ name }) => name);
    for (const { name, index } of variables) {
      const type = this.reading.variableType(index);
      this.add(at, "kept", { original: named(name), type, variable: name, listed, within });
    }
  }

  private expression(outer: Resolved, kind: "guard" | "value", details: Partial<Place> = {}): void {
    const at = outer.node.kind === "parentheses" ? this.part(unwrap(outer.node), outer) : outer;
    const facts = factsOf(at.expr);
    const locals = this.localsAt(at.scope);
    const byValue =
      [...facts.locals].every(({ name }) => locals.includes(name)) &&
      ![...facts.shifted].some((local) => this.args.readsState(reference(local)));
    const type = kind === "guard" ? BOOLEAN : this.reading.typeOf(at.expr);
    if (byValue && !has(facts, IMPURE)) this.add(at, kind, { original: at.node, type, ...details });
    const pending = [at.expr];
    for (const expr of pending) {
      pending.push(...childrenOf(expr));
      const defined = expr.kind === "local" ? this.args.defined.get(expr.local) : undefined;
      if (defined && !encloses(at.node.span, defined.span)) this.enterBody(defined, false);
      if ("definition" in expr && !encloses(at.node.span, expr.definition.span)) this.enter(expr.definition, false);
    }
  }

  private localsAt(scope: Scope): string[] {
    return scope.names().filter((name) => {
      const meaning = scope.lookup(name);
      return meaning?.kind === "local" && meaning.local.arity === 0 && !this.args.isAction(reference(meaning.local));
    });
  }

  private add(
    { node, scope, expr }: Resolved,
    kind: Place["kind"],
    details: Pick<Place, "original" | "type"> & Partial<Place>,
  ) {
    const { nodes, unguardable } = this.editable.fixed;
    if (nodes.has(expr.span) || (kind === "gap" && unguardable.has(expr.span))) return;
    const module = this.editable.modules.find(({ span }) => encloses(span, node.span));
    const unit = module && unitsOf(module).find(({ span }) => encloses(span, node.span));
    if (!this.chosen || module === undefined || unit?.kind !== "definition") return;
    this.places.push({ kind, node, scope, locals: this.localsAt(scope), module, action: unit.name.name, ...details });
  }
}

function conjunctsOf(list: ast.Expr): Conjunct[] {
  return partsOf(list).flatMap((item) => {
    const inner = item.kind === "parentheses" ? unwrap(item) : item;
    return junctionSymbolOf(inner) === "/\\" ? conjunctsOf(inner) : [{ list, item }];
  });
}

/** The `x` of `x'`. */
function targetName(written: ast.Expr): string | undefined {
  const node = unwrap(written);
  const operand = node.kind === "operator" && node.symbol === "'" ? unwrap(node.operands[0]) : undefined;
  return operand?.kind === "name" ? operand.name : undefined;
}

/** The variables of a subscript that is made of nothing else, perhaps through a definition such as `vars`. */
function variablesIn(written: ast.Expr, scope: Scope): { name: string; index: number }[] | undefined {
  const node = unwrap(written);
  if (node.kind === "tuple") {
    const parts = node.items.map((item) => variablesIn(item, scope));
    return parts.includes(undefined) ? undefined : parts.flatMap((part) => part ?? []);
  }
  if (node.kind !== "name" || node.args.length > 0) return undefined;
  const meaning = scope.lookup(node.name);
  if (meaning?.kind === "variable") return [{ name: node.name, index: meaning.variable.index }];
  return meaning?.kind === "definition" && meaning.written ? variablesIn(meaning.written.body, scope) : undefined;
}
