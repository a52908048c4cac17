/** The names that syntax binds: their scopes, renaming, substitution without capture, and fresh names. */
import type { Bound, Expr, Name, Unit } from "./ast.js";
import { childrenOf, expressionsIn, mapChildren } from "./tree.js";

/** The first of `wanted`, `wanted2`, `wanted3` and so on that is not taken. */
export function freshName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = wanted + n;
  return name;
}

/** The `x \in S` parts of a quantifier, CHOOSE, set or function; none for any other node or unit. */
export function boundsOf(node: Expr | Unit): readonly Bound[] {
  return "bounds" in node ? node.bounds : "bound" in node ? [node.bound] : [];
}

/** The names that the node itself introduces: bound names, parameters, and the definitions of a LET. */
export function declaredBy(node: Expr): readonly Name[] {
  if (node.kind !== "let") return parametersOf(node);
  return node.units.flatMap((unit) => [...definedBy(unit), ...parametersOf(unit)]);
}

function parametersOf(node: Expr | Unit): readonly Name[] {
  return "params" in node && node.kind !== "label" ? node.params : boundsOf(node).flatMap(({ names }) => names);
}

function definedBy(unit: Unit): readonly Name[] {
  return "names" in unit ? unit.names : "name" in unit && unit.name ? [unit.name] : [];
}

/** For each of `childrenOf(node)`, the names that the node binds around it. `@` is bound in an EXCEPT's values. */
export function namesAround(node: Expr): string[][] {
  const spell = (names: readonly Name[]) => names.map(({ name }) => name);
  if (node.kind === "except") {
    const values = new Set(node.updates.map(({ value }) => value));
    return childrenOf(node).map((child, i) => (i > 0 && values.has(child) ? ["@"] : []));
  }
  if (node.kind !== "let") {
    const bound = spell(parametersOf(node));
    const children = childrenOf(node);
    const body = node.kind === "map" ? 0 : children.length - 1;
    return children.map((_, i) => (i === body ? bound : []));
  }
  const defined: string[] = [];
  const inUnits = node.units.flatMap((unit) => {
    const before = [...defined];
    defined.push(...spell(definedBy(unit)));
    // Only `f[x \in S] == e` can use its own name without RECURSIVE, and its sets are outside the scope of x.
    const inside = [...(unit.kind === "functionDefinition" ? defined : before), ...spell(parametersOf(unit))];
    return expressionsIn(unit).map((_, i) => (i < boundsOf(unit).length ? before : inside));
  });
  return [...inUnits, defined];
}

/** The node with other spellings where it introduces names. Their uses are left to the caller. */
export function renameBinders(node: Expr, rename: (name: string) => string): Expr {
  const one = <Named extends Name>(name: Named): Named => ({ ...name, name: rename(name.name) });
  const bound = (written: Bound) => ({ ...written, names: written.names.map(one) });
  const unit = (written: Unit): Unit => {
    if (written.kind === "recursive") return { ...written, names: written.names.map(one) };
    if (written.kind === "functionDefinition")
      return { ...written, name: one(written.name), bounds: written.bounds.map(bound) };
    if (!("params" in written && written.name)) return written;
    return { ...written, name: one(written.name), params: written.params.map(one) };
  };
  if ("bounds" in node) return { ...node, bounds: node.bounds.map(bound) };
  if ("bound" in node) return { ...node, bound: bound(node.bound) };
  if (node.kind === "lambda") return { ...node, params: node.params.map(one) };
  return node.kind === "let" ? { ...node, units: node.units.map(unit) } : node;
}

/** A copy that shares no node with `expr`, with other spellings for some names, whether free or bound. */
export function renamed(expr: Expr, spellings: ReadonlyMap<string, string>): Expr {
  const spell = (name: string) => spellings.get(name) ?? name;
  const copy = mapChildren(expr, (child) => renamed(child, spellings));
  return { ...respelled(renameBinders(copy, spell), spell) };
}

/** The node with another spelling for the name that it uses, if it uses one. */
function respelled(node: Expr, spell: (name: string) => string): Expr {
  if (node.kind === "name") return { ...node, name: spell(node.name) };
  if (node.kind === "label") return { ...node, params: node.params.map((it) => ({ ...it, name: spell(it.name) })) };
  if (node.kind !== "path") return node;
  return { ...node, selectors: node.selectors.map((it, i) => (i === 0 ? { ...it, name: spell(it.name) } : it)) };
}

/**
 * Puts expressions for free names. TLA+ lets no name hide another, so a binder is renamed if its name `isTaken`, which
 * must hold of every name in the expressions of `values`.
 */
export function substitute(expr: Expr, values: ReadonlyMap<string, Expr>, isTaken: (name: string) => boolean): Expr {
  // `bound` has the new spelling of each name that is bound around the node.
  const visit = (node: Expr, bound: ReadonlyMap<string, string>): Expr => {
    const isFree = node.kind === "name" && node.args.length === 0 && !bound.has(node.name);
    const value = isFree ? values.get(node.name) : undefined;
    if (value) return { ...value };
    const own = new Map<string, string>();
    const isUsed = (name: string) => isTaken(name) || [...bound.values(), ...own.values()].includes(name);
    for (const { name } of declaredBy(node)) {
      if (!own.has(name)) own.set(name, /^\w+$/.test(name) ? freshName(name, isUsed) : name);
    }
    const spell = (name: string) => own.get(name) ?? name;
    const around = namesAround(node).values();
    const copy = mapChildren(node, (child) => {
      const names = around.next().value ?? [];
      return visit(
        child,
        names.length === 0 ? bound : new Map([...bound, ...names.map((it) => [it, spell(it)] as const)]),
      );
    });
    return respelled(renameBinders(copy, spell), (name) => bound.get(name) ?? name);
  };
  return visit(expr, new Map());
}
