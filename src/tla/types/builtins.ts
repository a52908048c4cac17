/** The types of the operators of the language and of the standard modules. */
import type { Expr, ExprOf } from "../semantics/ir.js";
import { isString, nameOf } from "../values/names.js";
import type { Evidence, Typed } from "./evidence.js";
import { isFunction } from "./type.js";
import { Cell } from "./unifier.js";

/** They have a rule below, but fail on some operands of the right types, or make sets that cannot be listed. */
const PARTIAL = new Set("\\div % ^ Nat Int STRING Seq Head Tail SubSeq \\o @@ RandomElement".split(" "));

const setOf = (element: Cell) => Cell.of("set", element);

function tupleOf(items: readonly Cell[]): Cell {
  // `<<>>` is also the empty function, on any keys.
  return Cell.of("tuple", Cell.of(items.length === 0 ? "unknown" : "integer"), ...items);
}

export function builtinType({ name, args }: ExprOf<"builtin">, operands: readonly Typed[], evidence: Evidence): Cell {
  const [a, b] = operands;
  const integers = (all = operands) => {
    for (const operand of all) evidence.expect(operand, "integer");
    return Cell.of("integer");
  };
  const elements = () => operands.map((operand) => evidence.elementOf(operand));
  const record = (valueIn: (operand: Typed) => Cell) => {
    const fields = args.flatMap((arg, i) => (i % 2 === 0 && arg.kind === "literal" ? [nameOf(arg.value)] : []));
    const values = operands.filter((_, i) => i % 2 === 1).map(valueIn);
    return new Cell({ kind: "record", parts: [Cell.of("string"), ...values], fields });
  };
  if (PARTIAL.has(name)) evidence.mayFail();
  switch (name) {
    case "+":
    case "-":
    case "*":
    case "-.":
    case "\\div":
    case "%":
    case "^":
      return integers();
    case "<":
    case "<=":
    case ">":
    case ">=":
      integers();
      return Cell.of("boolean");
    case "..":
    case "Nat":
    case "Int":
      return setOf(integers());
    case "BOOLEAN":
      return setOf(Cell.of("boolean"));
    case "STRING":
      return setOf(Cell.of("string"));
    case "{}": {
      const element = operands.reduce((sofar, operand) => evidence.agree(sofar, operand), Cell.of("unknown"));
      return setOf(operands.length > 1 ? evidence.compared(element) : element);
    }
    case "\\cup":
    case "\\cap":
    case "\\": {
      const [left, right] = elements().map(setOf);
      return evidence.compared(evidence.agree(left, { ...b, cell: right }));
    }
    case "SUBSET":
      return setOf(setOf(evidence.elementOf(a)));
    case "UNION":
      return setOf(evidence.compared(evidence.elementOf({ ...a, cell: evidence.elementOf(a) })));
    case "Cardinality":
      elements();
      return Cell.of("integer");
    case "IsFiniteSet":
      elements();
      return Cell.of("boolean");
    case "RandomElement":
      return evidence.elementOf(a);
    case "<<>>":
      return tupleOf(operands.map(({ cell }) => cell));
    case "\\X":
      return setOf(tupleOf(elements()));
    case "[|->]":
      return record(({ cell }) => cell);
    case "[:]":
      return setOf(record((operand) => evidence.elementOf(operand)));
    case "[->]":
      return setOf(Cell.of("function", ...elements()));
    case "[]":
      return applicationType(a, args[1], b, evidence);
    case "DOMAIN":
      evidence.mayFail(() => !isFunction(a.cell.kind));
      return setOf(evidence.partOf(a, ({ parts }) => parts[0]));
    case ":>":
      return Cell.of("function", a.cell, b.cell);
    case "@@":
      return evidence.agree(a.cell, b);
    case "Seq":
      return setOf(Cell.of("sequence", Cell.of("integer"), evidence.elementOf(a)));
    case "Len":
      if (a.cell.kind !== "string" && a.cell.kind !== "tuple") evidence.itemOf(a);
      return Cell.of("integer");
    case "Head":
      return evidence.itemOf(a);
    case "Append":
      return Cell.of("sequence", Cell.of("integer"), evidence.agree(evidence.itemOf(a), b));
    case "Tail":
    case "SubSeq":
    case "\\o":
      if (a.cell.kind !== "string") evidence.itemOf(a);
      if (name === "\\o") return evidence.agree(a.cell, b);
      integers(operands.slice(1));
      return a.cell;
    case "SelectSeq":
    case "SortSeq":
      evidence.mayFail();
      evidence.itemOf(a);
      return a.cell;
    case "TLCEval":
      return a.cell;
    default:
      evidence.mayFail();
      return Cell.of("any");
  }
}

/** The type of `target[key]`. */
export function applicationType(target: Typed, written: Expr, key: Typed, evidence: Evidence): Cell {
  evidence.mayFail();
  return evidence.partOf(target, ({ kind, parts }) => {
    const literal = written.kind === "literal" ? written.value : undefined;
    if (kind === "record" && literal !== undefined && isString(literal)) {
      const field = Cell.of("unknown");
      target.cell.unify(new Cell({ kind, parts: [Cell.of("string"), field], fields: [nameOf(literal)] }));
      return field;
    }
    if (kind === "tuple" && literal !== undefined && literal >= 1 && literal < parts.length) return parts[literal];
    evidence.agree(parts[0], key);
    return kind === "function" || kind === "sequence" ? parts[1] : undefined;
  });
}
