/** A place to edit in an action, and the spec that results when places are filled. Synthesis and repair both use it. */
import { resolveExpression } from "../../tla/semantics/expressions.js";
import { connective, type Expr, isConnective } from "../../tla/semantics/ir.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Interceptor, Scope } from "../../tla/semantics/scope.js";
import { resolveSpec, type Spec } from "../../tla/semantics/spec.js";
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { named, op, tuple } from "../../tla/syntax/build.js";
import type { Config } from "../../tla/syntax/config/config.js";
import { unwrap } from "../../tla/syntax/tree.js";

/**
 * | Kind      | `node`                            | Filled with `e`             |
 * | --------- | --------------------------------- | --------------------------- |
 * | `guard`   | a condition                       | `e`                         |
 * | `value`   | any other expression              | `e`                         |
 * | `gap`     | an action `A`                     | `e /\ A`                    |
 * | `kept`    | `UNCHANGED <<v, w>>`              | `v' = e /\ UNCHANGED w`     |
 * | `omitted` | an action `A` that forgets `v`    | `v' = e /\ A`               |
 *
 * Places do not nest, but several may share a node: any number of gaps and omissions, with one guard or value or with
 * the variables of one UNCHANGED.
 */
export interface Place {
  readonly kind: "guard" | "value" | "gap" | "kept" | "omitted";
  readonly node: ast.Expr;
  /** The conjunction that `node` is an item of. With it, an edit keeps to the layout of a bulleted list. */
  readonly within?: ListItem;
  /** The variable that it gives a value to. `kept` and `omitted` have one. */
  readonly variable?: string;
  /** Of `kept`: the operand of the UNCHANGED. */
  readonly subscript?: Subscript;
}

export interface ListItem {
  readonly list: ast.Expr;
  /** With its parentheses. */
  readonly item: ast.Expr;
}

/** `<<v, vars>>` as a tree, in which a definition such as `vars` has its body as its only part. */
export interface Subscript {
  readonly node: ast.Expr;
  readonly parts?: readonly Subscript[];
}

/** `bodyOf` gives the text of a definition without parameters. */
export function subscriptOf(written: ast.Expr, bodyOf: (name: string) => ast.Expr | undefined): Subscript {
  const node = unwrap(written);
  if (node.kind === "tuple") return { node: written, parts: node.items.map((item) => subscriptOf(item, bodyOf)) };
  const name = plainNameOf(node);
  const body = name === undefined ? undefined : bodyOf(name);
  // A RECURSIVE definition is opened once.
  return { node: written, parts: body && [subscriptOf(body, (inner) => (inner === name ? undefined : bodyOf(inner)))] };
}

/** The names that a subscript lists, with `undefined` for each part that is no name. */
export function namesListed({ node, parts }: Subscript): (string | undefined)[] {
  return parts ? parts.flatMap(namesListed) : [plainNameOf(node)];
}

/** The name that an expression consists of, if it has no arguments. */
export function plainNameOf(written: ast.Expr): string | undefined {
  const node = unwrap(written);
  return node.kind === "name" && node.args.length === 0 ? node.name : undefined;
}

/** The `x` of `x'`. */
export function primedNameOf(written: ast.Expr): string | undefined {
  const node = unwrap(written);
  return node.kind === "operator" && node.symbol === "'" ? plainNameOf(node.operands[0]) : undefined;
}

/** What is left of an UNCHANGED without the variables of `kept`, its places. Only the definitions that list one are opened. */
export function stillUnchanged(kept: readonly Place[]): ast.Expr[] {
  const isReleased = (name: string | undefined) => kept.some(({ variable }) => variable === name);
  const rest = (subscript: Subscript): ast.Expr[] =>
    namesListed(subscript).some(isReleased) ? (subscript.parts ?? []).flatMap(rest) : [subscript.node];
  const [{ node, subscript }] = kept;
  const items = subscript ? rest(subscript) : [];
  if (items.length === 0) return [];
  return [
    { ...op("UNCHANGED", items.length > 1 ? { ...tuple(...items), span: node.span } : items[0]), span: node.span },
  ];
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

/**
 * Resolves a spec with what `fill` gives in each of the places, without any text being parsed again. `fill` is asked
 * once for each instance of the place's module. `elsewhere` sees the nodes that no place replaces.
 */
export function resolveFilled<Own extends Place>(
  modules: Modules,
  config: Config,
  places: readonly Own[],
  fill: (place: Own, scope: Scope) => Expr,
  elsewhere: Interceptor = (_node, _scope, proceed) => proceed(),
): Spec {
  const byNode = new Map<ast.Expr, Own[]>();
  for (const place of places) byNode.set(place.node, [...(byNode.get(place.node) ?? []), place]);
  // What fills a place may hold the place's own node, and may be resolved in its scope at any later time.
  let isFilling = false;
  const conjunctOf = (place: Own, scope: Scope): Expr => {
    isFilling = true;
    const value = fill(place, scope);
    isFilling = false;
    if (place.kind !== "kept" && place.kind !== "omitted") return value;
    const { span } = place.node;
    const variable = resolveExpression({ ...named(place.variable ?? ""), span }, scope);
    return connective("equal", [connective("prime", [variable], span), value], span);
  };
  const spec = resolveSpec(modules, config, (node, scope, proceed) => {
    const here = isFilling ? undefined : byNode.get(node);
    if (here === undefined) return elsewhere(node, scope, proceed);
    const ofKinds = (...kinds: Place["kind"][]) => here.filter(({ kind }) => kinds.includes(kind));
    const [replacing, kept] = [ofKinds("guard", "value", "kept"), ofKinds("kept")];
    const conjuncts = [...ofKinds("gap"), ...ofKinds("omitted"), ...replacing].map((it) => conjunctOf(it, scope));
    if (kept.length > 0) conjuncts.push(...stillUnchanged(kept).map((it) => resolveExpression(it, scope)));
    if (replacing.length === 0) {
      const action = elsewhere(node, scope, proceed);
      conjuncts.push(...(isConnective(action, "and") ? action.args : [action]));
    }
    return conjuncts.length === 1 ? conjuncts[0] : connective("and", conjuncts, node.span);
  });
  isFilling = true;
  return spec;
}
