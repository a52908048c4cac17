/** The operators and constants that TLA+ itself defines. */

import type { Span } from "../source.js";
import { operatorOf } from "../stdlib/table.js";
import { FALSE, TRUE } from "../values/value.js";
import { type Connective, connective, type Expr, isConnective } from "./ir.js";

export interface LanguageOperator {
  /** Absent if it takes any number of operands. */
  readonly arity?: number;
  build(args: readonly Expr[], span: Span): Expr;
}

function logical(op: Connective, arity: number): LanguageOperator {
  return { arity, build: (args, span) => connective(op, args, span) };
}

function negated(op: Connective): LanguageOperator {
  return { arity: 2, build: (args, span) => connective("not", [connective(op, args, span)], span) };
}

function junction(op: "and" | "or"): LanguageOperator {
  const flatten = (arg: Expr) => (isConnective(arg, op) ? arg.args : [arg]);
  return { build: (args, span) => connective(op, args.flatMap(flatten), span) };
}

function builtin(name: string): [string, LanguageOperator] {
  const { type, params } = operatorOf(name);
  const arity = type === undefined ? undefined : params.length;
  return [name, { arity, build: (args, span) => ({ kind: "builtin", name, args, span }) }];
}

const OPERATORS = new Map<string, LanguageOperator>([
  ["TRUE", { arity: 0, build: (_, span) => ({ kind: "literal", value: TRUE, span }) }],
  ["FALSE", { arity: 0, build: (_, span) => ({ kind: "literal", value: FALSE, span }) }],
  ["/\\", junction("and")],
  ["\\/", junction("or")],
  ["~", logical("not", 1)],
  ["=>", logical("implies", 2)],
  ["<=>", logical("equivalent", 2)],
  ["=", logical("equal", 2)],
  ["#", negated("equal")],
  ["\\in", logical("in", 2)],
  ["\\notin", negated("in")],
  ["\\subseteq", logical("subseteq", 2)],
  ["'", logical("prime", 1)],
  ["UNCHANGED", logical("unchanged", 1)],
  ["ENABLED", logical("enabled", 1)],
  ["\\cdot", logical("compose", 2)],
  ["[]", logical("always", 1)],
  ["<>", logical("eventually", 1)],
  ["~>", logical("leadsTo", 2)],
  ["-+->", { arity: 2, build: (_, span) => ({ kind: "unsupported", construct: "the operator -+->", span }) }],
  ...["BOOLEAN", "STRING", "SUBSET", "UNION", "DOMAIN", "\\cup", "\\cap", "\\", "\\X"].map(builtin),
]);

export function languageOperator(name: string): LanguageOperator | undefined {
  return OPERATORS.get(name);
}
