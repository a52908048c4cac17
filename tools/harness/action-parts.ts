/** Finds the guards and updates in the text of an action, so that a script can name one by its position. */

import type { Modules } from "../../src/tla/semantics/modules.js";
import type * as ast from "../../src/tla/syntax/ast.js";
import { printExpression } from "../../src/tla/syntax/print.js";
import { childrenOf, junctionSymbolOf, unitsOf, unwrap } from "../../src/tla/syntax/tree.js";

export interface ActionParts {
  /** As TLA+, in the order of the text. */
  readonly guards: readonly string[];
  /** The variables that have a `v' = ...`. */
  readonly updates: readonly string[];
}

/** By name, the definitions that update some variable. */
export function actionsOf({ byName }: Modules): Map<string, ActionParts> {
  const definitions = [...byName.values()].flatMap(unitsOf).filter((unit) => unit.kind === "definition");
  const actions = definitions.map(({ name, body }) => [name.name, partsOf(body)] as const);
  return new Map(actions.filter(([, { updates }]) => updates.length > 0));
}

function partsOf(body: ast.Expr): ActionParts {
  const [guards, updates]: string[][] = [[], []];
  const visit = (written: ast.Expr): void => {
    const node = unwrap(written);
    const [target] = node.kind === "operator" && node.symbol === "=" ? node.operands : [];
    const [variable] = target?.kind === "operator" && target.symbol === "'" ? target.operands : [];
    if (variable?.kind === "name") updates.push(variable.name);
    else if (!hasPrime(node)) guards.push(printExpression(node));
    else if (node.kind === "let" || node.kind === "quantifier") visit(node.body);
    else if (node.kind === "if" || junctionSymbolOf(node)) childrenOf(node).forEach(visit);
  };
  if (hasPrime(body)) visit(body);
  return { guards, updates };
}

function hasPrime(node: ast.Expr): boolean {
  return (node.kind === "operator" && ["'", "UNCHANGED"].includes(node.symbol)) || childrenOf(node).some(hasPrime);
}
