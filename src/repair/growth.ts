/** The ways in which an update makes a new value from an old one. */

import type { Expr } from "../tla/syntax/ast.js";
import { conditional, named, negation, number, op, span } from "../tla/syntax/build.js";
import { BOOLEAN, type Type } from "../tla/types/type.js";
import type { Lexicon } from "./lexicon.js";
import { changed, keyOf, listed, OLD } from "./syntax.js";

/** What an IF costs besides its parts. */
const BRANCH_COST = 3;

/** The expressions around `old` whose new parts have exactly this cost. */
export function* growthsOf(old: Expr, type: Type, cost: number, lexicon: Lexicon): Generator<Expr> {
  yield* plainGrowths(old, type, cost, lexicon);
  for (let own = 1; own < cost - BRANCH_COST; own++) {
    const values = [...successors(old, type, own, lexicon)];
    for (const condition of values.length > 0 ? lexicon.fitting(BOOLEAN, cost - BRANCH_COST - own) : []) {
      for (const value of condition.varies ? values : []) yield conditional(condition.node, value, old);
    }
  }
}

function* successors(old: Expr, type: Type, cost: number, lexicon: Lexicon): Generator<Expr> {
  for (const { node } of lexicon.fitting(type, cost)) yield node;
  yield* plainGrowths(old, type, cost, lexicon);
}

function* plainGrowths(old: Expr, type: Type, cost: number, lexicon: Lexicon): Generator<Expr> {
  const terms = (wanted: Type, own: number) => lexicon.fitting(wanted, own).map(({ node }) => node);
  const { kind, parts, fields = [] } = type;
  if (kind === "boolean" && cost === 1) yield negation(old);
  if (kind === "integer" && lexicon.has("+")) {
    const amounts = cost === 1 ? [number(1)] : terms(type, cost - 2);
    for (const amount of amounts) for (const symbol of ["+", "-"]) yield op(symbol, old, amount);
  }
  if (kind === "set") {
    for (const element of terms(parts[0], cost - 1)) {
      if (old.kind === "set") yield listed("set", ...old.items, element);
      else for (const symbol of ["\\cup", "\\"]) yield op(symbol, old, listed("set", element));
    }
    for (const set of terms(type, cost - 2)) {
      for (const symbol of set.kind === "set" ? [] : ["\\cup", "\\", "\\cap"]) yield op(symbol, old, set);
    }
  }
  if (kind === "sequence" && lexicon.has("Append")) {
    if (cost === 1) yield named("Tail", old);
    for (const item of terms(parts[1], cost - 1)) yield named("Append", old, item);
  }
  for (const [i, name] of fields.entries()) {
    const step = { field: { name, span } };
    for (const value of successors(OLD, parts[i + 1], cost - 1, lexicon)) yield changed(old, step, value);
  }
  if (kind !== "function" && kind !== "sequence") return;
  for (let own = 1; own < cost; own++) {
    const keys = terms(parts[0], own).filter((key) => !isAssigned(old, key));
    for (const value of keys.length > 0 ? successors(OLD, parts[1], cost - own, lexicon) : []) {
      for (const key of keys) yield changed(old, { indices: [key] }, value);
    }
  }
}

function isAssigned(old: Expr, key: Expr): boolean {
  const steps = old.kind === "except" ? old.updates.flatMap(({ path }) => (path.length === 1 ? path : [])) : [];
  return steps.some((step) => "indices" in step && keyOf(step.indices[0]) === keyOf(key));
}
