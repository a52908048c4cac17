/** The types of the operators in the table of the standard library: by their signatures, and by rules for the constructs. */

import { cached } from "../cached.js";
import type { Definition, Expr, ExprOf } from "../semantics/ir.js";
import type { Operator } from "../stdlib/operator.js";
import { operatorOf } from "../stdlib/table.js";
import { isString, nameOf } from "../values/names.js";
import { isInteger } from "../values/scalars.js";
import { eitherOf, madeOf, mapWith, recordWith, setWith, type TypeFlow, type TypeRules, tupleWith } from "./flow.js";
import { type Notation, parseSignature } from "./notation.js";
import {
  ANY,
  BOOLEAN,
  INTEGER,
  isComparable,
  isOnly,
  joinAll,
  keysOf,
  kindsOf,
  mapType,
  mergeRows,
  NOTHING,
  type Selector,
  STRING,
  sequenceType,
  type Type,
  typeOf,
  valuesOf,
} from "./type.js";

type Apply = (definition: Definition, args: readonly TypeFlow[]) => TypeFlow;

const signatureOf = cached(({ type }: Operator) => (type === undefined ? undefined : parseSignature(type)));

/** The field or position that a key names, if it is a literal. */
export function selectorOf(key: Expr): Selector | undefined {
  if (key.kind !== "literal") return undefined;
  return isString(key.value) ? nameOf(key.value) : isInteger(key.value) ? key.value : undefined;
}

export function builtinFlow(
  { name, args }: ExprOf<"builtin">,
  operands: readonly TypeFlow[],
  evidence: TypeRules,
  apply: Apply,
): TypeFlow {
  const [a, b] = operands;
  const operator = operatorOf(name);
  const elements = (sets: readonly TypeFlow[]) => sets.map((set) => evidence.elementOf(set));
  const values = operands.filter((_, i) => i % 2 === 1);
  const fields = () => args.flatMap((arg, i) => (i % 2 === 0 ? `${selectorOf(arg)}` : []));
  const isRecord = ({ type }: TypeFlow) =>
    isOnly(type, "function") &&
    !type.map &&
    !type.item &&
    type.named.length === 0 &&
    type.rows.every((row) => row.fields);
  evidence.doubtUnless(operator.total);
  switch (name) {
    case "{}": {
      const element = eitherOf(operands);
      evidence.doubtUnless(operands.length < 2 || isComparable(element.type));
      return setWith(element);
    }
    case "<<>>":
      return tupleWith(operands);
    case "\\X":
      return setWith(tupleWith(elements(operands)));
    case "[|->]":
      return recordWith(fields(), values);
    case "[:]":
      return setWith(recordWith(fields(), elements(values)));
    case "[]":
      return evidence.applied(a, b, selectorOf(args[1]));
    case "\\cap":
    case "\\": {
      const [left, right] = elements(operands);
      evidence.doubtUnless(isComparable(evidence.unite(left, right).type));
      return setWith(left);
    }
    case "@@":
      if (!operands.every(isRecord)) break;
      return { type: joinAll(a.type.rows.flatMap((x) => b.type.rows.map((y) => typeOf({ rows: [mergeRows(x, y)] })))) };
  }
  const result = new Instantiation(evidence, apply).resultOf(
    signatureOf(operator) as Notation,
    operands,
    operator.total,
  );
  const isInfinite =
    (operator.lazySet && !operator.total) || operands.some(({ type }) => type.element && type.irregular);
  return isInfinite && result.type.element ? { ...result, type: typeOf({ ...result.type, irregular: true }) } : result;
}

/** One use of a signature. It binds each type variable to all that stands in its places. */
class Instantiation {
  private readonly bound = new Map<string, TypeFlow>();

  constructor(
    private readonly evidence: TypeRules,
    private readonly apply: Apply,
  ) {}

  resultOf({ parts }: Notation, operands: readonly TypeFlow[], isTotal: boolean): TypeFlow {
    for (const [i, operand] of operands.entries()) if (!operand.operator) this.match(parts[i], operand);
    for (const [i, { operator }] of operands.entries()) if (operator) this.call(parts[i], operator);
    // What a constant such as EmptyBag leaves open, it has none of.
    const result = this.build(parts[parts.length - 1], isTotal && operands.length === 0 ? NOTHING : ANY);
    const kinds =
      parts[0].kind === "Seq" && parts[parts.length - 1].kind === "Seq" && operands[0] ? kindsOf(operands[0].type) : [];
    if (!kinds.includes("string")) return result;
    return kinds.includes("function") ? eitherOf([result, { type: STRING }]) : { type: STRING };
  }

  /** A fold's result is its own next operand, so this goes on until the types stay the same. */
  private call({ parts }: Notation, operator: Definition): void {
    const inputs = () => parts.slice(0, -1).map((part) => this.build(part, ANY));
    for (let before = ""; before !== `${inputs().map(({ type }) => type.id)}`; ) {
      before = `${inputs().map(({ type }) => type.id)}`;
      this.match(parts[parts.length - 1], this.apply(operator, inputs()));
    }
  }

  private match({ kind, name = "", parts }: Notation, operand: TypeFlow): void {
    const { evidence, bound } = this;
    if (kind === "variable") {
      const earlier = bound.get(name);
      bound.set(name, earlier ? evidence.unite(earlier, operand) : operand);
    } else if (kind === "Set") this.match(parts[0], evidence.elementOf(operand));
    else if (kind === "Seq") this.match(parts[0], evidence.itemOf(operand));
    else if (kind === "->") {
      const { type, span } = operand;
      if (!kindsOf(type).includes("function")) evidence.expect({ type, span }, mapType(NOTHING, NOTHING));
      evidence.doubtUnless(isOnly(type, "function"));
      this.match(
        parts[0],
        madeOf(keysOf(type), [operand], (key) => (type.map || type.item === NOTHING ? mapType(key, NOTHING) : NOTHING)),
      );
      this.match(
        parts[1],
        madeOf(valuesOf(type), [operand], (value) => (type.map ? mapType(NOTHING, value) : NOTHING)),
      );
      evidence.doubtUnless(isComparable(this.build(parts[0], NOTHING).type));
    } else evidence.expect(operand, this.build({ kind, parts }, ANY).type);
  }

  private build({ kind, name = "", parts }: Notation, open: Type): TypeFlow {
    const [first, second] = parts.map((part) => this.build(part, open));
    if (kind === "Set" || kind === "->") this.evidence.doubtUnless(isComparable(first.type));
    if (kind === "Set") return setWith(first);
    if (kind === "Seq") return madeOf(sequenceType(first.type), [first], (learnt) => valuesOf(learnt));
    if (kind === "->") return mapWith(first.type, second);
    if (kind === "variable") return this.bound.get(name) ?? { type: open };
    return { type: kind === "Bool" ? BOOLEAN : kind === "Int" ? INTEGER : STRING };
  }
}
