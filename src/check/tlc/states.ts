/** The states that TLC prints, as values. */
import { InputError } from "../../tla/diagnostic.js";
import type { Variable } from "../../tla/semantics/ir.js";
import type { Expr } from "../../tla/syntax/ast.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { junctsOf } from "../../tla/syntax/tree.js";
import { functionOf, tupleOf } from "../../tla/values/functions.js";
import { modelValue, stringValue } from "../../tla/values/names.js";
import { booleanValue, integerValue } from "../../tla/values/scalars.js";
import * as sets from "../../tla/values/sets.js";
import type { Value } from "../../tla/values/value.js";
import type { State } from "../verifier.js";
import { ToolError } from "./errors.js";

/** TLC prints a large set as the expression that made it. */
const SET_OPERATORS = new Map<string, (...operands: Value[]) => Value>([
  ["..", sets.interval],
  ["SUBSET", sets.subsets],
  ["UNION", sets.unionOfAll],
  ["\\cup", sets.union],
  ["\\cap", sets.intersection],
  ["\\", sets.difference],
  ["\\X", (...factors) => sets.product(tupleOf(factors))],
]);

/** Reads `/\ x = 1 /\ y = {}`, or `x = 1`. */
export function parseState(text: string, variables: readonly Variable[]): State {
  try {
    const values = new Map<string, Expr>();
    const whole = parseExpression({ source: { file: "TLC's output", text }, start: 0, end: text.length });
    for (const equation of junctsOf(whole, "/\\")) {
      const [variable, value] = operandsOf(equation, "=");
      if (variable.kind === "name") values.set(variable.name, value);
    }
    return variables.map(({ name }) => read(values.get(name) ?? unreadable(`${name} has no value`)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ToolError("tlc-output", `Cannot read a state that TLC printed. ${error.message}\n${text.slice(0, 2000)}`);
  }
}

function unreadable(reason: string): never {
  throw new InputError("syntax", `In it, ${reason}.`);
}

function operandsOf(expr: Expr, symbol: string): readonly Expr[] {
  return expr.kind === "operator" && expr.symbol === symbol ? expr.operands : unreadable(`${symbol} is missing`);
}

function read(expr: Expr): Value {
  switch (expr.kind) {
    case "number":
      return integerValue(expr.value);
    case "string":
      return stringValue(expr.value);
    case "name":
      return /^(TRUE|FALSE)$/.test(expr.name) ? booleanValue(expr.name === "TRUE") : modelValue(expr.name);
    case "parentheses":
      return read(expr.inner);
    case "set":
      return sets.setOf(expr.items.map(read));
    case "tuple":
      return tupleOf(expr.items.map(read));
    case "functionSet":
      return sets.functionSet(read(expr.domain), read(expr.range));
    case "record":
    case "recordSet": {
      const record = functionOf(expr.fields.map(({ name, value }) => [stringValue(name.name), read(value)]));
      return expr.kind === "record" ? record : sets.product(record);
    }
    case "operator": {
      const [first] = expr.operands;
      if (expr.symbol === "-." && first.kind === "number") return integerValue(-first.value);
      const make = SET_OPERATORS.get(expr.symbol);
      return make ? make(...expr.operands.map(read)) : readFunction(expr);
    }
    default:
      return unreadable("an expression is not a value");
  }
}

/** `a :> 1 @@ b :> 2`, which nests to the left once for each entry. */
function readFunction(chain: Expr): Value {
  const entries: Expr[] = [];
  let rest = chain;
  for (; rest.kind === "operator" && rest.symbol === "@@"; rest = rest.operands[0]) entries.push(rest.operands[1]);
  return functionOf([...entries, rest].map((entry) => operandsOf(entry, ":>").map(read) as [Value, Value]));
}
