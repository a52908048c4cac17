/** References to a part of a definition: `Inv!2`, `Next!label(a)`, `Op(a)!1!(b)`, `Op!Inner(a)`. */
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { boundsOf } from "../syntax/binders.js";
import { childrenOf } from "../syntax/tree.js";
import { resolveExpression } from "./expressions.js";
import type { Expr, Local } from "./ir.js";
import { newLocal } from "./names.js";
import type { Meaning, Scope } from "./scope.js";

/** What a selector gives for parameters of these arities. */
export type ArgumentsOf = (selector: ast.Selector, signature: readonly number[]) => Expr[];

/** Nothing if the selectors name no part that the syntax tree keeps, such as a step of ASSUME ... PROVE. */
export function selectSubexpression(
  meaning: Meaning,
  args: readonly Expr[],
  selectors: readonly ast.Selector[],
  argumentsOf: ArgumentsOf,
  span: Span,
): Expr | undefined {
  if (meaning.kind !== "definition" || meaning.written === undefined) return undefined;
  const descent = new Descent(meaning.written.body, meaning.written.scope, argumentsOf);
  descent.bindings.push(...meaning.definition.params.map((local, i) => ({ local, value: args[i] })));
  if (!selectors.every((selector) => descent.follow(selector))) return undefined;
  return descent.bindings.reduceRight<Expr>(
    (body, bind) => ({ kind: "let", ...bind, body, span }),
    resolveExpression(descent.node, descent.scope),
  );
}

/** A place in a definition, with the values of the names that were bound on the way to it. */
class Descent {
  readonly bindings: { local: Local; value: Expr }[] = [];

  constructor(
    public node: ast.Expr,
    public scope: Scope,
    private readonly argumentsOf: ArgumentsOf,
  ) {}

  follow(selector: ast.Selector): boolean {
    const { name } = selector;
    if (name === ":") return true;
    const route = routeToLabel(this.node, name);
    if (route !== undefined) return this.toLabel(route, selector);
    while (this.node.kind === "parentheses" || this.node.kind === "label") this.node = this.node.inner;
    const { node } = this;
    if (name === "" || name === "@") {
      const names = boundsOf(node).flatMap((bound) => bound.names);
      if (names.length === 0 || !("body" in node)) return false;
      this.bind(
        names.map((bound) => newLocal(bound)),
        selector,
      );
      this.node = node.body;
      return true;
    }
    const position = name === "<<" ? 1 : name === ">>" ? 2 : Number(name);
    if (Number.isNaN(position)) return node.kind === "let" && this.toDefinition(node.units, selector);
    const operand = operandsOf(node)[position - 1];
    if (operand === undefined) return false;
    if (node.kind === "let") this.enterLet(node.units);
    this.node = operand;
    return true;
  }

  /** A label's parameters are the names that are bound between it and the label or definition around it. */
  private toLabel({ label, through }: Route, selector: ast.Selector): boolean {
    const args = this.argumentsOf(selector, new Array(label.params.length).fill(0));
    for (const node of through) {
      if (node.kind === "let") this.enterLet(node.units);
      for (const name of boundsOf(node).flatMap((bound) => bound.names)) {
        const value = args[label.params.findIndex((param) => param.name === name.name)];
        if (value === undefined) return false;
        this.add(newLocal(name), value);
      }
    }
    this.node = label.inner;
    return true;
  }

  private toDefinition(units: readonly ast.Unit[], selector: ast.Selector): boolean {
    const unit = units.find((it) => it.kind === "definition" && it.name.name === selector.name);
    if (unit?.kind !== "definition") return false;
    // Only a recursive definition can use those after it, whose names its own parameters may bear.
    this.enterLet(units.some(({ kind }) => kind === "recursive") ? units : units.slice(0, units.indexOf(unit)));
    this.bind(
      unit.params.map((param) => newLocal(param, param.arity)),
      selector,
    );
    this.node = unit.body;
    return true;
  }

  private enterLet(units: readonly ast.Unit[]): void {
    const { scope, values } = this.scope.module.resolveLet(units, this.scope);
    this.scope = scope;
    this.bindings.push(...values);
  }

  private bind(locals: readonly Local[], selector: ast.Selector): void {
    const signature = locals.map(({ arity }) => arity);
    for (const [i, value] of this.argumentsOf(selector, signature).entries()) this.add(locals[i], value);
  }

  private add(local: Local, value: Expr): void {
    this.scope = this.scope.withLocals([local]);
    this.bindings.push({ local, value });
  }
}

/** In the order in which `!1`, `!2` and so on count them. An arm of a CASE is a pair. */
function operandsOf(node: ast.Expr): readonly (ast.Expr | undefined)[] {
  const tuple = (items: readonly ast.Expr[]): ast.Expr => ({ kind: "tuple", items, span: node.span });
  switch (node.kind) {
    case "let":
      return [node.body];
    case "except":
      return [node.target];
    case "field":
      return [node.target, { kind: "string", value: node.field.name, span: node.field.span }];
    case "apply":
      return [node.target, node.args.length === 1 ? node.args[0] : tuple(node.args)];
    case "case":
      return [
        ...node.arms.map(({ guard, value }) => tuple([guard, value])),
        node.other && tuple([node.other, node.other]),
      ];
    default:
      return "body" in node ? boundsOf(node).map(({ domain }) => domain) : childrenOf(node);
  }
}

interface Route {
  readonly label: ast.Expr & { kind: "label" };
  /** The binders and LETs in whose bodies it stands, outermost first. */
  readonly through: readonly ast.Expr[];
}

/** A label inside another label, or inside a definition of a LET, is reached through that. */
function routeToLabel(node: ast.Expr, name: string): Route | undefined {
  if (node.kind === "label") return node.name === name ? { label: node, through: [] } : undefined;
  for (const child of node.kind === "let" ? [node.body] : childrenOf(node)) {
    const route = routeToLabel(child, name);
    if (route) return "body" in node && child === node.body ? { ...route, through: [node, ...route.through] } : route;
  }
  return undefined;
}
