/** Compiles the operators of the language and of the standard modules. */
import { factsOf, IMPURE } from "../semantics/facts.js";
import type { Expr, ExprOf } from "../semantics/ir.js";
import * as bags from "../values/bags.js";
import { EvaluationError, fail } from "../values/error.js";
import { domainOf, functionOf, functionOn, inDomain, merge, tupleOf } from "../values/functions.js";
import { formatValue } from "../values/inspect.js";
import { isString, nameOf, stringValue } from "../values/names.js";
import { booleanValue, integerValue, MAX_INTEGER, numberOf, power, quotient, remainder } from "../values/scalars.js";
import * as sequences from "../values/sequences.js";
import * as sets from "../values/sets.js";
import { ANY, INT, NAT, REAL, STRING } from "../values/symbolic.js";
import { MIN_PLAIN_INTEGER, TRUE, type Value } from "../values/value.js";
import { application, domainValue } from "./application.js";
import { operatorClosure } from "./calls.js";
import { type Atom, literal, literalOf } from "./code.js";
import { type Context, checked, invoke } from "./context.js";
import { booleanOf, refuse, unsupported, value } from "./expressions.js";
import { JSON_OPERATORS } from "./json.js";
import { overSet } from "./loops.js";
import { member } from "./membership.js";
import { predicate } from "./predicates.js";
import { TLC_OPERATORS } from "./tlc.js";
import { isVast } from "./usage.js";

const CONSTANTS: Readonly<Record<string, Value>> = {
  BOOLEAN: sets.BOOLEAN,
  STRING,
  Nat: NAT,
  Int: INT,
  Real: REAL,
  Any: ANY,
  EmptyBag: tupleOf([]),
};

/** Each takes values, or a JavaScript function for an operator argument, and gives a value. */
const OPERATIONS: Readonly<Record<string, unknown>> = {
  "-.": (a: Value) => integerValue(-numberOf(a)),
  "\\div": quotient,
  "%": remainder,
  "^": power,
  "..": sets.interval,
  "\\cup": sets.union,
  "\\cap": sets.intersection,
  "\\": sets.difference,
  SUBSET: sets.subsets,
  UNION: sets.unionOfAll,

  "[->]": sets.functionSet,
  Cardinality: sets.cardinality,
  IsFiniteSet: (set: Value) => booleanValue(sets.isFiniteSet(set)),
  Seq: sets.sequences,
  Len: sequences.sequenceLength,
  "\\o": sequences.concatenate,
  Append: sequences.append,
  Head: sequences.head,
  Tail: sequences.tail,
  SubSeq: sequences.subsequence,
  SelectSeq: sequences.selectSequence,
  SortSeq: sequences.sortSequence,
  ":>": (key: Value, item: Value) => functionOf([[key, item]]),
  "@@": merge,
  Permutations: sets.permutations,
  ToString: (shown: Value) => stringValue(formatValue(shown)),
  IsABag: (bag: Value) => booleanValue(bags.isBag(bag)),
  BagToSet: domainOf,
  SetToBag: bags.setToBag,
  BagIn: (element: Value, bag: Value) => booleanValue(inDomain(element, bag)),
  "(+)": (a: Value, b: Value) => bags.bagSum([a, b]),
  "(-)": bags.bagDifference,
  BagUnion: (set: Value) => bags.bagSum(sets.elementsOf(set)),
  "\\sqsubseteq": (a: Value, b: Value) => booleanValue(bags.isSubBag(a, b)),
  SubBag: bags.subBags,
  BagOfAll: bags.mapBag,
  BagCardinality: bags.bagCardinality,
  CopiesIn: bags.copiesIn,
  ...JSON_OPERATORS,
};

export function builtinValue(expr: ExprOf<"builtin">, cx: Context): Atom {
  const { name, args, span } = expr;
  const operand = (arg: Expr) => (arg.kind === "operator" ? operatorClosure(arg, cx) : value(arg, cx));
  const list = (operands: readonly Expr[]) => `[${operands.map(operand)}]`;
  if (name in CONSTANTS) return literal(CONSTANTS[name]);
  if ((name === "\\cap" || name === "\\") && isVast(args[0], cx.env) !== isVast(args[1], cx.env)) {
    if (name === "\\cap" || isVast(args[1], cx.env)) return sifted(expr, cx);
  }
  if (name in OPERATIONS) return invoke(cx, span, OPERATIONS[name], ...args.map(operand));
  if (name in TLC_OPERATORS)
    return invoke(cx, span, TLC_OPERATORS[name], cx.code.use(cx.machine), ...args.map(operand), `${cx.frame.primed}`);
  switch (name) {
    case "+":
    case "-":
    case "*":
      return arithmetic(expr, cx);
    case "DOMAIN":
      return domainValue(expr, cx);
    case "[]":
      return application(expr, cx);
    case "{}":
      return args.length === 0 ? literal(sets.EMPTY_SET) : invoke(cx, span, sets.setOf, list(args));
    case "<<>>":
      return args.length === 0 ? literal(tupleOf([])) : invoke(cx, span, tupleOf, list(args));
    case "\\X":
      return invoke(cx, span, sets.product, invoke(cx, span, tupleOf, list(args)));
    case "[|->]":
    case "[:]": {
      const { keys, operands } = fieldsOf(expr);
      const record = invoke(cx, span, functionOn, literal(sets.orderedSet(keys)), list(operands));
      return name === "[:]" ? invoke(cx, span, sets.product, record) : record;
    }
    case "TLCEval":
    case "TLCNoOp":
      return value(args[0], cx);
    case "TLCCache":
      if (factsOf(args[0]).flags & IMPURE)
        return refuse(unsupported("TLCCache of an expression with effects", expr), cx);
      return value(args[0], cx);
    case "Assert":
      cx.code.block(`if (!${predicate(args[0], cx)})`, () => invoke(cx, span, failAssertion, value(args[1], cx)));
      return literal(TRUE);
    case "AssertError": {
      const attempt = cx.code.closure([], () => value(args[1], cx));
      return invoke(cx, span, fails, attempt);
    }
    default: {
      const compared = comparison(expr, cx);
      return compared === undefined ? refuse(unsupported(`the operator ${name}`, expr), cx) : booleanOf(compared, cx);
    }
  }
}

/** `\cap` or `\`, by asking the vast operand about each element of the other. */
function sifted({ name, args, span }: ExprOf<"builtin">, cx: Context): Atom {
  const [listed, vast] = isVast(args[0], cx.env) ? args.toReversed() : args;
  const items = cx.code.constant("[]");
  const eachElement = overSet(value(listed, cx), listed, cx);
  eachElement(cx, (element, inner) => {
    cx.code.line(`if (${name === "\\" ? "!" : ""}${member(element, vast, inner, span)}) ${items}.push(${element});`);
  });
  return invoke(cx, span, sets.orderedSet, items);
}

export const ASSERTION_FAILED = "assertion-failed";

function failAssertion(message: Value): never {
  return fail(() => (isString(message) ? nameOf(message) : formatValue(message)), ASSERTION_FAILED);
}

/** AssertError, which cannot compare the message, as ours are not TLC's. */
function fails(attempt: () => Value): Value {
  try {
    attempt();
    return booleanValue(false);
  } catch (error) {
    if (error instanceof EvaluationError) return TRUE;
    throw error;
  }
}

/** The names and operands of a record or a set of records, in the order of its domain. */
export function fieldsOf({ args }: ExprOf<"builtin">): { keys: Value[]; operands: Expr[] } {
  const fields = args.flatMap((key, i) =>
    i % 2 === 0 && key.kind === "literal" ? [[key.value, args[i + 1]] as const] : [],
  );
  fields.sort((a, b) => a[0] - b[0]);
  return { keys: fields.map(([key]) => key), operands: fields.map(([, operand]) => operand) };
}

/** `a op b` on the numbers behind two values. Nearly always they stand for themselves. */
function onNumbers({ name, args, span }: ExprOf<"builtin">, cx: Context): Atom {
  const [a, b] = args.map((arg) => {
    const atom = value(arg, cx);
    if ((literalOf(atom) ?? Number.NEGATIVE_INFINITY) >= MIN_PLAIN_INTEGER) return atom;
    return `(${atom} >= ${literal(MIN_PLAIN_INTEGER)} ? ${atom} : ${cx.code.use(numberOf)}(${atom}))`;
  });
  return checked(cx, span, `${a} ${name} ${b}`);
}

function arithmetic(expr: ExprOf<"builtin">, cx: Context): Atom {
  const n = onNumbers(expr, cx);
  const plain = `${n} >= ${literal(MIN_PLAIN_INTEGER)} && ${n} <= ${MAX_INTEGER}`;
  return cx.code.constant(`${plain} ? ${n} | 0 : ${cx.code.use(integerValue)}(${n})`);
}

/** The condition, if the operator is `<` or one of its kin. */
export function comparison(expr: ExprOf<"builtin">, cx: Context): Atom | undefined {
  return ["<", "<=", ">", ">="].includes(expr.name) ? onNumbers(expr, cx) : undefined;
}
