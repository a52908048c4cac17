/** A short form of a derived grammar, for a person to read and edit. */

import { Horizon } from "../../tla/roles/viewpoint.js";
import type * as ast from "../../tla/syntax/ast.js";
import { substitute } from "../../tla/syntax/binders.js";
import { printExpression } from "../../tla/syntax/print.js";
import { namesIn } from "../../tla/syntax/tree.js";
import type { Derivation, Rule } from "../grammar/rules.js";
import { plainNameOf } from "../holes/place.js";
import { pruned } from "./table.js";

/** A rule keeps this many expressions of the spec, the shortest first, and none that weighs more or is longer than this. */
const MOST = { productions: 16, weight: 1, characters: 60 };

/** What a process can see without looking at another, with no quantifiers and no weights. */
export function outlineOf({ within }: Derivation): readonly Rule[] {
  for (let horizon: number = Horizon.shared; horizon <= Horizon.all; horizon++) {
    const rules = flattened(within(horizon));
    if (rules.length > 0) return rules;
  }
  return within(Horizon.all);
}

function flattened(rules: readonly Rule[]): Rule[] {
  const byName = new Map(rules.map((rule) => [rule.name, rule]));
  const tierOf = (production: ast.Expr) => {
    const rule = byName.get(plainNameOf(production) ?? "");
    return rule?.weight ? rule : undefined;
  };
  const isShort = (production: ast.Expr) =>
    production.kind !== "quantifier" &&
    production.kind !== "filter" &&
    printExpression(production).length <= MOST.characters;
  const flat = rules.map(({ name, span, productions }) => {
    const tiers = productions.flatMap((it) => tierOf(it) ?? []).filter(({ weight = 0 }) => weight <= MOST.weight);
    return {
      name,
      span,
      productions: [...productions.filter((it) => !tierOf(it)), ...tiers.flatMap((it) => it.productions)],
    };
  });
  const isWhole = (production: ast.Expr) => !namesIn(production).some((name) => byName.has(name));
  const lengthOf = (production: ast.Expr) => printExpression(production).length;
  const trimmed = pruned(flat, isShort).map((rule) => {
    const dropped = rule.productions
      .filter(isWhole)
      .sort((a, b) => lengthOf(a) - lengthOf(b))
      .slice(MOST.productions);
    return { ...rule, productions: rule.productions.filter((it) => !dropped.includes(it)) };
  });
  return inlined(trimmed);
}

/** A non-terminal that only stands for another is replaced by that one. */
function inlined(rules: readonly Rule[]): Rule[] {
  const aliases = new Map(
    rules
      .slice(1)
      .flatMap(({ name, productions: [only, ...rest] }) =>
        rest.length === 0 && rules.some((it) => it.name === plainNameOf(only)) ? [[name, only] as const] : [],
      ),
  );
  return pruned(
    rules.map((rule) => ({ ...rule, productions: rule.productions.map((it) => substitute(it, aliases, () => false)) })),
  );
}
