/** Tells whether two translations say the same, though one be laid out and ordered otherwise. */

import { InputError } from "../diagnostic.js";
import type { Expr } from "../syntax/ast.js";
import { named, op, select } from "../syntax/build.js";
import { parseModule } from "../syntax/parse/parse.js";
import { printExpression } from "../syntax/print.js";
import {
  childrenOf,
  expressionsIn,
  junctionSymbolOf,
  junctsOf,
  mapChildren,
  namesIn,
  plainForm,
} from "../syntax/tree.js";

/** The same text for the same declarations and definitions. It is undefined if the translation cannot be parsed. */
export function meaningOf(translation: string): string | undefined {
  try {
    const { units } = parseModule({ file: "", text: `---- MODULE Translation ----\n${translation}\n====` });
    const parts = units.flatMap((unit) => {
      if ("names" in unit) return unit.names.map(({ name }) => `${unit.kind} ${name}`);
      const name = ("name" in unit && unit.name?.name) || "";
      const params = "params" in unit ? unit.params.map((it) => it.name) : [];
      const bodies = expressionsIn(unit).map((body) =>
        name === "vars" ? namesIn(body).sort() : printExpression(normalForm(body)),
      );
      return `${name}(${params}) ${bodies}`;
    });
    return parts.sort().join("\n");
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** With what each `@` stands for in its place. */
export function withoutAt(expr: Expr, at?: Expr): Expr {
  if (expr.kind === "name" && expr.name === "@") return at ?? expr;
  if (expr.kind !== "except") return mapChildren(expr, (child) => withoutAt(child, at));
  const target = withoutAt(expr.target, at);
  const updates = expr.updates.map((update) => {
    const path = update.path.map((step) =>
      "field" in step ? step : { indices: step.indices.map((it) => withoutAt(it, at)) },
    );
    // After an earlier update, `@` may be its value.
    return {
      path,
      value: withoutAt(update.value, update === expr.updates[0] ? path.reduce(select, target) : undefined),
    };
  });
  return { ...expr, target, updates };
}

function normalForm(body: Expr): Expr {
  const visit = (written: Expr): Expr => {
    const expr = plainForm(written);
    const symbol = junctionSymbolOf(expr);
    const [first] = childrenOf(expr);
    if (expr.kind === "name" && expr.name === "Assert" && first) return named("Assert", visit(first));
    if (expr.kind === "operator" && expr.symbol === "UNCHANGED") {
      const kept = first.kind === "tuple" ? first.items : [first];
      return visit(kept.map((it) => op("=", op("'", it), it)).reduce((a, b) => op("/\\", a, b), named("TRUE")));
    }
    if (symbol === undefined) return mapChildren(expr, visit);
    const items = childrenOf(expr)
      .map(visit)
      .flatMap((it) => junctsOf(it, symbol));
    const byText = new Map(items.map((it) => [printExpression(it), it]));
    if (symbol === "/\\" && byText.size > 1) byText.delete("TRUE");
    const sorted = [...byText.keys()].sort().map((text) => byText.get(text) as Expr);
    return sorted.reduce((a, b) => op(symbol, a, b));
  };
  return visit(withoutAt(body));
}
