/** What a hole that is declared with arguments may read: `MayAccept(m, log[n])` reads `m` and `log[n]`, and no other log. */

import { capturesOf } from "../../tla/semantics/facts.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { keyOf } from "../../tla/syntax/key.js";
import { childrenOf } from "../../tla/syntax/tree.js";
import { plainNameOf } from "./place.js";
import type { Site } from "./sites.js";

/** The arguments as they are written. None, if the hole may read all that is in scope. */
export function writtenArguments({
  allowed,
  written,
}: Partial<Pick<Site, "allowed" | "written">>): readonly ast.Expr[] {
  return allowed && written?.kind === "name" ? written.args : [];
}

/** A variable or local that an expression reads other than through an argument. `isSlot` tells the non-terminals in it. */
export function strayRead(
  expr: ast.Expr,
  args: readonly ast.Expr[],
  scope: Scope,
  isSlot: (node: ast.Expr) => boolean = () => false,
): string | undefined {
  const given = args.map(keyOf);
  const beside = (node: ast.Expr): string[] => {
    if (isSlot(node) || given.includes(keyOf(node))) return [];
    return [...(node.kind === "name" ? readsBehind(node.name, scope) : []), ...childrenOf(node).flatMap(beside)];
  };
  const names = args.map(plainNameOf);
  return beside(expr).find((name) => !names.includes(name));
}

/** The names of the variables and locals that a name stands for, or that its definition reads. */
function readsBehind(name: string, scope: Scope): string[] {
  const meaning = scope.lookup(name);
  if (meaning?.kind !== "definition") return meaning?.kind === "variable" || meaning?.kind === "local" ? [name] : [];
  const { definition } = meaning;
  const variables = [...reachableNodes([definition.body])].flatMap((it) => (it.kind === "variable" ? it.variable : []));
  return [...variables, ...capturesOf(definition)].map((it) => it.name);
}
