/** The sorts of the operators of the language and of the standard modules. */
import type { Expr, ExprOf } from "../../semantics/ir.js";
import { isString, nameOf } from "../../values/names.js";
import { isInteger } from "../../values/scalars.js";
import {
  anyOf,
  applied,
  elementOf,
  expect,
  type Flow,
  type Inquiry,
  itemOf,
  madeOf,
  sequenceWith,
  setWith,
  unite,
} from "./flow.js";
import {
  joinAll,
  keysOf,
  mapOf,
  NOTHING,
  NUMBER,
  partAt,
  recordOf,
  type Sort,
  setOf,
  TRUTH,
  tupleOf,
  valuesOf,
} from "./sort.js";

const ARITHMETIC = new Set("+ - * -. \\div % ^".split(" "));
const ORDERS = new Set("< <= > >=".split(" "));

/** The field or position that a key names, if it is a literal. */
export function selectorOf(key: Expr): string | number | undefined {
  if (key.kind !== "literal") return undefined;
  return isString(key.value) ? nameOf(key.value) : isInteger(key.value) ? key.value : undefined;
}

export function tupleWith(items: readonly Flow[]): Flow {
  return madeOf(tupleOf(items.map(({ sort }) => sort)), items, ({ rows, item = NOTHING }, i) =>
    joinAll([item, ...rows.filter(({ parts }) => parts.length === items.length).map((row) => partAt(row, i + 1))]),
  );
}

export function mapWith(key: Sort, value: Flow): Flow {
  return madeOf(mapOf(key, value.sort), [value], valuesOf);
}

export function operatorFlow({ name, args }: ExprOf<"builtin">, operands: readonly Flow[], inquiry: Inquiry): Flow {
  const [a, b] = operands;
  const integers = (result: Sort, all = operands) => {
    for (const operand of all) expect(operand, NUMBER, inquiry);
    return { sort: result };
  };
  const elements = (sets = operands) => sets.map((set) => elementOf(set, inquiry));
  const record = (values: readonly Flow[]) => {
    const fields = args.flatMap((arg, i) => (i % 2 === 0 ? [`${selectorOf(arg)}`] : []));
    const sort = recordOf(fields.map((field, i) => [field, values[i].sort]));
    const alike = ({ rows }: Sort) => rows.filter((row) => `${row.fields}` === `${sort.rows[0]?.fields}`);
    return madeOf(sort, values, (learnt, i) => joinAll(alike(learnt).map((row) => partAt(row, fields[i]))));
  };
  if (ARITHMETIC.has(name)) return integers(NUMBER);
  if (ORDERS.has(name)) return integers(TRUTH);
  switch (name) {
    case "..":
    case "Nat":
    case "Int":
      return integers(setOf(NUMBER));
    case "BOOLEAN":
      return { sort: setOf(TRUTH) };
    case "STRING":
      return { sort: setOf(NOTHING) };
    case "{}":
      return setWith(anyOf(operands));
    case "\\cup":
    case "\\cap":
    case "\\": {
      const [left, right] = elements();
      const both = unite(left, right, inquiry);
      return setWith(name === "\\cup" ? both : left);
    }
    case "SUBSET":
      return setWith(setWith(elementOf(a, inquiry)));
    case "UNION":
      return setWith(elementOf(elementOf(a, inquiry), inquiry));
    case "Cardinality":
    case "IsFiniteSet":
      elements();
      return { sort: name === "Cardinality" ? NUMBER : TRUTH };
    case "RandomElement":
      return elementOf(a, inquiry);
    case "RandomSubset":
      return b;
    case "<<>>":
      return tupleWith(operands);
    case "\\X":
      return setWith(tupleWith(elements()));
    case "[|->]":
      return record(operands.filter((_, i) => i % 2 === 1));
    case "[:]":
      return setWith(record(elements(operands.filter((_, i) => i % 2 === 1))));
    case "[->]":
      return setWith(mapWith(elementOf(a, inquiry).sort, elementOf(b, inquiry)));
    case "[]":
      return applied(a, b, selectorOf(args[1]), inquiry);
    case "DOMAIN":
      if (keysOf(a.sort) === NOTHING) inquiry.misfits++;
      return { sort: setOf(keysOf(a.sort)) };
    case ":>":
      return mapWith(a.sort, b);
    case "@@":
      return unite(a, b, inquiry);
    case "Seq":
      return setWith(sequenceWith(elementOf(a, inquiry)));
    case "Len":
      itemOf(a, inquiry);
      return { sort: NUMBER };
    case "Head":
      return itemOf(a, inquiry);
    case "Append":
      return sequenceWith(unite(itemOf(a, inquiry), b, inquiry));
    case "\\o":
      return sequenceWith(unite(itemOf(a, inquiry), itemOf(b, inquiry), inquiry));
    case "SubSeq":
    case "Tail":
    case "SelectSeq":
    case "SortSeq":
      if (name === "SubSeq") integers(NUMBER, operands.slice(1));
      return sequenceWith(itemOf(a, inquiry));
    case "TLCEval":
      return a;
    default:
      inquiry.misfits++;
      return { sort: NOTHING };
  }
}
