/** The subexpressions of a spec, each with the parameters and bound names that it needs from where it stands. */

import type { Modules } from "../../tla/semantics/modules.js";
import type { Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { declaredBy, namesAround, substitute } from "../../tla/syntax/binders.js";
import { named, select } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { childrenOf, junctionSymbolOf, mapChildren, unitsOf, unwrap } from "../../tla/syntax/tree.js";
import { type ModelTypes, TYPE_INVARIANT } from "../../tla/types/model-types.js";
import { NOTHING, type Type, union } from "../../tla/types/type.js";

/** In nodes. A larger expression is hardly of use in another place. */
const MAX_SIZE = 40;
/** Chains of operators make trees deeper than recursion can go, and nothing is gained from their far ends. */
const MAX_DEPTH = 200;
const TEMPORAL = new Set(["'", "UNCHANGED", "ENABLED", "[]", "<>", "~>", "-+->", "\\cdot"]);

export interface Fragment {
  readonly expr: ast.Expr;
  /** In the order of their first use. */
  readonly free: ReadonlyMap<string, Type>;
  readonly size: number;
}

/** What the names around a node stand for: a parameter or bound name for its type, `@` and a LET name for a fragment. */
type Names = ReadonlyMap<string, Type | Fragment | undefined>;

/** Smallest first. Nothing comes from the nodes that are `cut` out, and only parts from the definitions that are `ignored`. */
export function fragmentsOf(
  modules: Modules,
  types: ModelTypes,
  cut: ReadonlySet<ast.Expr>,
  ignored: ReadonlySet<string>,
): Fragment[] {
  const units = [...modules.byName.values()].flatMap(unitsOf).filter((unit) => unit.kind === "definition");
  const claims = units.flatMap(({ name, body }) => (ignored.has(name.name) ? claimsIn(body) : []));
  const harvest = new Harvest(types, cut, new Set(claims));
  for (const { name, params, body } of units) {
    if (!TYPE_INVARIANT.test(name.name)) harvest.visit(body, harvest.declare(new Map(), params), 0);
  }
  return [...harvest.found.values()].sort((a, b) => a.size - b.size);
}

class Harvest {
  /** By their text with the free names numbered. */
  readonly found = new Map<string, Fragment>();
  private readonly byPlace = new Map<string, Type>();

  constructor(
    types: ModelTypes,
    private readonly cut: ReadonlySet<ast.Expr>,
    private readonly claims: ReadonlySet<ast.Expr>,
  ) {
    for (const [{ name, span }, type] of types.locals) {
      this.byPlace.set(placeOf(name, span), union(type, this.byPlace.get(placeOf(name, span)) ?? NOTHING));
    }
  }

  declare(names: Names, declared: readonly ast.Name[]): Names {
    const types = declared.map(({ name, span }) => [name, this.byPlace.get(placeOf(name, span)) ?? NOTHING] as const);
    return new Map([...names, ...types]);
  }

  /** Gives the node as a fragment, if it is one, and keeps it and those inside it. */
  visit(written: ast.Expr, names: Names, depth: number): Fragment | undefined {
    const node = unwrap(written);
    if (depth > MAX_DEPTH || this.cut.has(written) || this.cut.has(node)) return undefined;
    if (node.kind === "label") return this.visit(node.inner, names, depth + 1);
    if (node.kind === "let") return this.visit(node.body, this.define(node.units, names, depth + 1), depth + 1);
    if (node.kind === "name" && names.has(node.name) && node.args.length === 0) {
      const meaning = names.get(node.name);
      return meaning && ("expr" in meaning ? meaning : { expr: node, free: new Map([[node.name, meaning]]), size: 1 });
    }
    const around = namesAround(node);
    const inside = this.declare(names, declaredBy(node));
    const olds = node.kind === "except" ? this.oldValues(node, names, depth + 1) : undefined;
    const parts = childrenOf(node).map((child, i) => {
      const own = olds?.has(child) ? new Map(names).set("@", olds.get(child)) : around[i].length > 0 ? inside : names;
      return this.visit(child, own, depth + 1);
    });
    const isTemporal = node.kind === "subscripted" || (node.kind === "operator" && TEMPORAL.has(node.symbol));
    if (isTemporal || !parts.every((part) => part !== undefined)) return undefined;
    const size = parts.reduce((sum, part) => sum + part.size, 1);
    if (size > MAX_SIZE) return undefined;
    const free = new Map(parts.flatMap((part, i) => [...part.free].filter(([name]) => !around[i].includes(name))));
    let position = 0;
    const fragment = { expr: mapChildren(node, () => parts[position++].expr), free, size };
    if (!this.claims.has(node) && (node.kind !== "name" || node.args.length > 0)) this.keep(fragment);
    return fragment;
  }

  private keep(fragment: Fragment): void {
    const numbered = new Map([...fragment.free].map(([name, { id }], i) => [name, named(`${i}:${id}`)]));
    const key = printExpression(substitute(fragment.expr, numbered, () => false));
    if (!this.found.has(key)) this.found.set(key, fragment);
  }

  private define(units: readonly ast.Unit[], outside: Names, depth: number): Names {
    let names = outside;
    for (const unit of units) {
      if (unit.kind !== "definition") continue;
      const value = this.visit(unit.body, this.declare(names, unit.params), depth);
      if (unit.params.length === 0) names = new Map(names).set(unit.name.name, value);
    }
    return names;
  }

  /** For the value of each clause of an EXCEPT, what `@` is there. */
  private oldValues({ target, updates }: ast.Expr & { kind: "except" }, names: Names, depth: number) {
    // An EXCEPT inside the target would be visited twice at each level.
    const isPlain = unwrap(target).kind !== "except";
    return new Map(
      updates.map(({ path, value }) => [
        value,
        isPlain ? this.visit(path.reduce(select, target), names, depth) : undefined,
      ]),
    );
  }
}

/** A formula, with the conjuncts and instances that hold wherever it does. */
function claimsIn(formula: ast.Expr): ast.Expr[] {
  const claims = [unwrap(formula)];
  for (const claim of claims) {
    if (junctionSymbolOf(claim) === "/\\") claims.push(...childrenOf(claim).map(unwrap));
    if (claim.kind === "quantifier") claims.push(unwrap(claim.body));
  }
  return claims;
}

function placeOf(name: string, { source, start }: Span): string {
  return `${name} ${start} ${source.file}`;
}
