/** The next-state action as the user wrote it, taken apart into the places that an edit may change. */

import { type Alternative, alternativesOf } from "../../tla/actions/alternatives.js";
import { Arguments } from "../../tla/actions/arguments.js";
import { cached } from "../../tla/cached.js";
import { InputError } from "../../tla/diagnostic.js";
import { expressionsOf } from "../../tla/model/formulas.js";
import { buildModel, type Model } from "../../tla/model/model.js";
import { bodyFacts, factsOf, has, IMPURE } from "../../tla/semantics/facts.js";
import { type Definition, type Expr, nodesOf, reachableNodes, reference } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { ModuleContext, Scope } from "../../tla/semantics/scope.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { closestName } from "../../tla/syntax/spelling.js";
import { junctionSymbolOf, childrenOf as partsOf, unitsOf, unwrap } from "../../tla/syntax/tree.js";
import { encloses, type ListItem, namesListed, type Place, primedNameOf, subscriptOf } from "./place.js";

/** One resolution of a node. A module has one for each instance of it. */
export interface Resolved {
  readonly node: ast.Expr;
  readonly scope: Scope;
  readonly expr: Expr;
}

/** A model, with the way from its text to its expressions and back. */
export class ResolvedText {
  readonly model: Model;
  readonly args: Arguments;
  private readonly byNode = new Map<ast.Expr, Resolved[]>();
  private readonly byExpr = new Map<Expr, Resolved>();

  constructor(modules: Modules, config: Config) {
    let isLoading = true;
    const spec = resolveSpec(modules, config, (node, scope, proceed) => {
      const resolved = { node, scope, expr: proceed() };
      if (isLoading) this.byNode.set(node, [...(this.byNode.get(node) ?? []), resolved]);
      if (isLoading) this.byExpr.set(resolved.expr, resolved);
      return resolved.expr;
    });
    isLoading = false;
    this.model = buildModel(spec);
    this.args = new Arguments(expressionsOf(this.model, ["next"]));
  }

  /** A node has one resolution for each instance of its module. */
  resolved(node: ast.Expr, context: ModuleContext): Resolved | undefined {
    return this.byNode.get(node)?.find(({ scope }) => scope.module === context);
  }

  /** The outermost node that means `expr`, if the text has one. */
  writtenAs(expr: Expr): Resolved | undefined {
    return this.byExpr.get(expr);
  }
}

export interface NextPlace extends Place, Resolved {
  /** The parameters, bound names and LET definitions that it may read. */
  readonly locals: readonly string[];
  readonly module: ast.Module;
  /** The definition that it stands in. */
  readonly action: string;
}

export interface Editable {
  readonly modules: readonly ast.Module[];
  /** The nodes that must stay as they are, and the actions that must get no guard. */
  readonly fixed: { readonly nodes: ReadonlySet<Span>; readonly unguardable: ReadonlySet<Span> };
  /** The only definitions to edit, with those that they use. */
  readonly actions?: readonly string[];
}

export function placesOfNext(text: ResolvedText, editable: Editable): NextPlace[] {
  const next = text.model.behaviours?.next;
  if (next === undefined) return [];
  const finder = new Finder(text, editable, text.args);
  finder.enterBody(next, true);
  const unknown = editable.actions?.find((name) => !finder.met.has(name));
  if (unknown === undefined) return finder.places;
  const similar = closestName(unknown, [...finder.met]);
  const hint = similar ? `Did you mean ${similar}?` : "Name a definition that the next-state action uses.";
  throw new InputError("unknown-action", `The spec has no action ${unknown}.`, undefined, hint);
}

class Finder {
  readonly places: NextPlace[] = [];
  /** The names of the definitions that the next-state action uses. */
  readonly met = new Set<string>();
  /** The nodes that were entered, and whether they were to be edited then. */
  private readonly entered = new Map<ast.Expr, boolean>();
  /** The walk is inside one of `Editable.actions`, or there is no such list. */
  private chosen: boolean;

  constructor(
    private readonly text: ResolvedText,
    private readonly editable: Editable,
    private readonly args: Arguments,
  ) {
    this.chosen = !editable.actions?.length;
  }

  enterBody(body: Expr, asAction: boolean): void {
    const written = this.text.writtenAs(body);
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
    return this.text.resolved(node, scope.module) as Resolved;
  }

  /** It is `alone` if no conjunction around it has room for a guard. */
  private action(at: Resolved, alone: boolean, within?: ListItem): void {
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
      if (alone) this.add(at, "gap");
      const [a, b] = partsOf(node);
      const symbol = node.kind === "operator" ? node.symbol : undefined;
      if (node.kind === "if" || node.kind === "case" || symbol === "=>") {
        const arms = node.kind === "case" ? node.arms.map(({ guard }) => guard) : [a];
        for (const part of partsOf(node)) (arms.includes(part) ? value : step)(part);
      } else if (symbol === "UNCHANGED") this.unchanged(at, a, within);
      else if ((symbol === "=" || symbol === "\\in") && this.isTarget(a, at))
        value(b, symbol === "=" ? primedNameOf(a) : undefined);
      else if (node.kind !== "subscripted") this.expression(at, "guard", { within });
    }
  }

  private isTarget(written: ast.Expr, at: Resolved): boolean {
    const node = unwrap(written);
    return node.kind === "name" ? this.args.isAction(this.part(node, at).expr) : primedNameOf(node) !== undefined;
  }

  private conjunction(at: Resolved): void {
    const conjuncts = conjunctsOf(at.node).map((within) => ({ within, part: this.part(within.item, at) }));
    const { unguardable } = this.editable.fixed;
    const first = conjuncts.find(({ part }) => this.args.isAction(part.expr) && !unguardable.has(part.expr.span));
    for (const conjunct of conjuncts) {
      const { within, part } = conjunct;
      if (conjunct === first) this.add(part, "gap", { within });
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
      const written = this.text.writtenAs(arg);
      const isPrimed = bodyFacts(definition).shifted.has(definition.params[i]) && this.args.readsState(arg);
      if (written && !isPrimed && !this.args.isAction(arg)) this.expression(written, "value");
    });
    this.chosen = chosen;
    this.enter(definition, true);
  }

  /** A subscript has places only if it lists nothing but variables. */
  private unchanged(at: Resolved, operand: ast.Expr, within?: ListItem): void {
    const subscript = subscriptOf(operand, (name) => {
      const meaning = at.scope.lookup(name);
      return meaning?.kind === "definition" ? meaning.written?.body : undefined;
    });
    const names = namesListed(subscript);
    if (!names.every((name) => name !== undefined && at.scope.lookup(name)?.kind === "variable")) return;
    for (const variable of names) this.add(at, "kept", { variable, subscript, within });
  }

  private expression(outer: Resolved, kind: "guard" | "value", details: Partial<Place> = {}): void {
    const at = outer.node.kind === "parentheses" ? this.part(unwrap(outer.node), outer) : outer;
    const facts = factsOf(at.expr);
    const locals = this.localsAt(at.scope);
    const byValue =
      [...facts.locals].every(({ name }) => locals.includes(name)) &&
      ![...facts.shifted].some((local) => this.args.readsState(reference(local)));
    if (byValue && !has(facts, IMPURE)) this.add(at, kind, details);
    for (const expr of nodesOf(at.expr)) {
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

  private add({ node, scope, expr }: Resolved, kind: Place["kind"], details: Partial<Place> = {}) {
    const { nodes, unguardable } = this.editable.fixed;
    if (nodes.has(expr.span) || (kind === "gap" && unguardable.has(expr.span))) return;
    const module = this.editable.modules.find(({ span }) => encloses(span, node.span));
    const unit = module && unitsOf(module).find(({ span }) => encloses(span, node.span));
    if (!this.chosen || module === undefined || unit?.kind !== "definition") return;
    this.places.push({
      kind,
      node,
      scope,
      expr,
      locals: this.localsAt(scope),
      module,
      action: unit.name.name,
      ...details,
    });
  }
}

function conjunctsOf(list: ast.Expr): ListItem[] {
  return partsOf(list).flatMap((item) => {
    const inner = item.kind === "parentheses" ? unwrap(item) : item;
    return junctionSymbolOf(inner) === "/\\" ? conjunctsOf(inner) : [{ list, item }];
  });
}

/** The variables that an action neither updates nor keeps. Each stands in a gap that only steps which forget it go through. */
export function omissionsIn(model: Model, places: readonly NextPlace[]): NextPlace[] {
  const ways = alternativesOf(model);
  const reached = cached(({ action }: Alternative) => [...reachableNodes([action])]);
  const waysThrough = cached(({ node }: Place) =>
    ways.filter((way) => reached(way).some(({ span }) => encloses(node.span, span))),
  );
  return model.variables.flatMap(({ name, index }) => {
    const open = new Set(ways.filter(({ action }) => ((factsOf(action).primedReads >> BigInt(index)) & 1n) === 0n));
    const omissions: NextPlace[] = [];
    for (const gap of open.size > 0 ? places.filter(({ kind }) => kind === "gap") : []) {
      const own = waysThrough(gap);
      const isNamed = gap.scope.lookup(name)?.kind === "variable";
      if (!isNamed || own.length === 0 || !own.every((way) => open.has(way))) continue;
      for (const way of own) open.delete(way);
      omissions.push({ ...gap, kind: "omitted", variable: name });
    }
    return omissions;
  });
}
