/** Mutation operators: for each slip of one token that an expression may hold, what it would be without that slip. */

import type { Listed } from "../../sketch/derive/terms.js";
import type { Vocabulary } from "../../sketch/derive/vocabulary.js";
import { plainNameOf } from "../../sketch/holes/place.js";
import type { Roles } from "../../tla/roles/roles.js";
import type { Expr } from "../../tla/syntax/ast.js";
import { freshName } from "../../tla/syntax/binders.js";
import { binding, conditional, named, negation, number, op, select, set, string } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { childrenOf, unwrap } from "../../tla/syntax/tree.js";
import { BOOLEAN, INTEGER, meets, stringsOf, type Type, valuesOf } from "../../tla/types/type.js";
import type { RepairPlace } from "../places.js";

export interface Mutation {
  readonly by: Expr;
  readonly cost: number;
}

/** For each operator, those that it is most often mistaken for, and then others. */
const CONFUSIONS: Readonly<Record<string, readonly [string, string]>> = {
  "=": ["# <= >=", "< > \\subseteq"],
  "#": ["= < >", "<= >="],
  "<": ["<= > >=", "# ="],
  "<=": ["< >= > =", "#"],
  ">": [">= < <=", "# ="],
  ">=": ["> <= < =", "#"],
  "\\in": ["\\notin", ""],
  "\\notin": ["\\in", ""],
  "\\subseteq": ["=", "#"],
  "+": ["-", "*"],
  "-": ["+", ""],
  "*": ["+", "\\div"],
  "\\div": ["%", "*"],
  "%": ["\\div", ""],
  "\\cup": ["\\cap \\", ""],
  "\\cap": ["\\cup \\", ""],
  "\\": ["\\cup \\cap", ""],
  "/\\": ["\\/", "=>"],
  "\\/": ["/\\", ""],
  "=>": ["/\\", "<=> \\/"],
  "<=>": ["=>", ""],
};
const ARITHMETIC = new Set(["<", "<=", ">", ">=", "+", "-", "*", "\\div", "%"]);
export const COMPARISONS = ["=", "#", "<", "<=", ">", ">=", "\\in", "\\notin", "\\subseteq"];
const ONE_WAY = new Set(["-", "\\", "\\subseteq", "=>", "\\o", "@@", "\\div", "%"]);

/** From one comparison to another that differs in only one of the cases less, equal and greater. */
const OFF_BY_ONE = ["< <=", "<= <", "> >=", ">= >", "<= =", ">= =", "= <=", "= >=", "# <", "# >", "< #", "> #"];

/** Whether it only makes a comparison a little stricter or looser, which undoes the commonest slip of all. */
export function isOffByOne(node: Expr, by: Expr): boolean {
  if (node.kind !== "operator" || by.kind !== "operator" || node.operands !== by.operands) return false;
  return OFF_BY_ONE.includes(`${node.symbol} ${by.symbol}`);
}

export function mutationsOf(node: Expr, typeOf: (node: Expr) => Type, vocabulary: Vocabulary): Mutation[] {
  const at = (cost: number, ...all: Expr[]) => all.map((by) => ({ by, cost }));
  const type = typeOf(node);
  const swaps = (items: readonly Expr[]) =>
    items.flatMap((a, i) =>
      items.flatMap((b, j) => (i < j && meets(typeOf(a), typeOf(b)) ? [items.with(i, b).with(j, a)] : [])),
    );
  const omissions = <Item>(items: readonly Item[]) => items.map((_, i) => items.toSpliced(i, 1));
  const parts = () => at(3, ...childrenOf(node).filter((child) => meets(type, typeOf(child))));
  const negated = type === BOOLEAN ? at(3, negation(node)) : [];
  switch (node.kind) {
    case "number":
      return at(2, number(node.value + 1), ...(node.value > 0 || vocabulary.has("-.") ? [number(node.value - 1)] : []));
    case "name": {
      if (node.name === "TRUE" || node.name === "FALSE") return at(2, named(node.name === "TRUE" ? "FALSE" : "TRUE"));
      const others = node.args.length > 0 ? vocabulary.otherCalls(node, type) : [];
      const reordered = swaps(node.args).map((args) => ({ ...node, args }));
      return [...at(3, ...reordered, ...others), ...parts(), ...negated];
    }
    case "operator": {
      if (node.symbol === "~") return at(2, node.operands[0]);
      const operand = typeOf(node.operands[0]);
      const suits = (symbol: string) =>
        ARITHMETIC.has(symbol)
          ? vocabulary.has(symbol) && meets(operand, INTEGER)
          : symbol !== "" && (symbol !== "\\subseteq" || operand.element !== undefined);
      const confused = (CONFUSIONS[node.symbol] ?? []).flatMap((symbols, i) =>
        at(2 + i, ...symbols.split(" ").flatMap((symbol) => (suits(symbol) ? { ...node, symbol } : []))),
      );
      const mirrored = ONE_WAY.has(node.symbol) ? at(3, { ...node, operands: node.operands.toReversed() }) : [];
      return [...confused, ...mirrored, ...parts(), ...negated];
    }
    case "junction": {
      if (node.items.length === 1) return [];
      const flipped: Expr = { ...node, symbol: node.symbol === "/\\" ? "\\/" : "/\\" };
      return at(3, flipped, ...omissions(node.items).map((items) => ({ ...node, items })));
    }
    case "quantifier":
      return [...at(2, { ...node, symbol: node.symbol === "\\A" ? "\\E" : "\\A" }), ...negated];
    case "if":
      return [
        ...at(3, { ...node, whenTrue: node.whenFalse, whenFalse: node.whenTrue }),
        ...at(4, node.whenTrue, node.whenFalse),
      ];
    case "set":
      return at(3, ...omissions(node.items).map((items) => ({ ...node, items })));
    case "tuple":
      return at(3, ...swaps(node.items).map((items) => ({ ...node, items })));
    case "apply":
      return [...at(3, ...swaps(node.args).map((args) => ({ ...node, args }))), ...negated];
    case "except": {
      const fewer = node.updates.length > 1 ? omissions(node.updates).map((updates) => ({ ...node, updates })) : [];
      return [...at(2, ...withoutZeroCount(node, type, vocabulary)), ...at(3, node.target, ...fewer)];
    }
    case "filter":
      return node.bound.domain ? at(4, node.bound.domain) : [];
    case "field": {
      const target = typeOf(unwrap(node.target));
      const fields = new Set(
        target.rows.flatMap(({ fields = [] }) => (fields.includes(node.field.name) ? fields : [])),
      );
      const others = [...fields].filter((name) => name !== node.field.name && meets(type, valuesOf(target, name)));
      return [...at(3, ...others.map((name) => ({ ...node, field: { ...node.field, name } }))), ...negated];
    }
    default:
      return negated;
  }
}

/** Other comparisons of one operand of a comparison, with each new operand that is `fitting`. */
export function* restatements(
  node: Expr,
  vocabulary: Vocabulary,
  typeOf: (node: Expr) => Type,
  fitting: (type: Type) => readonly Listed[],
): Generator<Expr> {
  if (node.kind !== "operator" || !COMPARISONS.includes(node.symbol)) return;
  const [subject] = node.operands;
  const type = typeOf(subject);
  const ordered = type.integer && vocabulary.has("<") ? ["<", "<=", ">", ">="] : [];
  const symbols = ["=", "#", ...ordered].filter((symbol) => symbol !== node.symbol);
  for (const term of type === BOOLEAN ? [] : fitting(type)) {
    for (const symbol of symbols) yield op(symbol, subject, term.node);
  }
}

/** A bag is a function to counts, and a count that reaches 0 must go, or its element is still in the bag's domain. */
function withoutZeroCount(node: Expr & { kind: "except" }, { map }: Type, vocabulary: Vocabulary): Expr[] {
  const { target, updates } = node;
  const [{ path, value }] = updates;
  const [step] = path;
  const isDecrement =
    value.kind === "operator" && value.symbol === "-" && keyOf(value.operands[1]) === keyOf(number(1));
  if (!map?.value.integer || !isDecrement || updates.length + path.length > 2 || !("indices" in step)) return [];
  if (step.indices.length > 1) return [];
  const name = freshName("k", (it) => vocabulary.isTaken(it));
  const others = op("\\", op("DOMAIN", target), set(...step.indices));
  const without = binding("function", name, others, select(target, { indices: [named(name)] }));
  return [conditional(op("<=", select(target, step), number(1)), without, node)];
}

/**
 * A wrong name or string brings its own type with it, so that what was meant need not fit that type. These are the other
 * names of its kind, and for a string that something is compared with, the strings that that can be.
 */
export function misfits(node: Expr, place: RepairPlace, typeOf: (node: Expr) => Type, { model }: Roles): Expr[] {
  const name = plainNameOf(node);
  if (name !== undefined && node !== place.original) {
    const variables = model.variables.map((it) => it.name).filter((it) => place.scope.lookup(it)?.kind === "variable");
    return ([place.locals, variables].find((names) => names.includes(name)) ?? []).map((it) => named(it));
  }
  if (name !== undefined)
    return place.kind === "value" && place.locals.includes(name) ? place.locals.map((it) => named(it)) : [];
  if (node.kind !== "operator" || !["=", "#"].includes(node.symbol) || node.operands[1].kind !== "string") return [];
  const [subject] = node.operands;
  return stringsOf(typeOf(subject)).map((it) => ({ ...node, operands: [subject, string(it)] }));
}
