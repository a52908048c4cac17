import { expect, test } from "vitest";
import { ModelSorts } from "../../../src/tla/types/sorts/model-sorts.js";
import { expressionIn, modelOf } from "../../models.js";

const CFG = "INIT Init NEXT Next CONSTANTS Node = {a, b} Nil = Nil";

function show({ boolean, integer, atoms, element, item, map, rows }) {
  const row = ({ fields, parts }) =>
    `[${parts.map((part, i) => (fields ? `${fields[i]}: ` : "") + show(part)).join(", ")}]`;
  const collections = [
    element && `Set(${show(element)})`,
    item && `Seq(${show(item)})`,
    map && `(${show(map.key)} -> ${show(map.value)})`,
  ];
  return [boolean && "Bool", integer && "Int", ...atoms, ...collections, ...rows.map(row)].filter(Boolean).join("|");
}

function sortsOf(init, step, { comment = "", more = "" } = {}) {
  const head = `EXTENDS Integers, Sequences, FiniteSets\nCONSTANTS Node, Nil\nVARIABLE\n${comment}\nx\n${more}`;
  const model = modelOf(`${head}\nInit == x = ${init}\nNext == \\E n \\in Node : ${step}`, CFG);
  return { model, sorts: new ModelSorts(model) };
}

const RECURSIVE = "RECURSIVE Wrap(_)\nWrap(k) == IF k = 0 THEN {Nil} ELSE Wrap(k - 1) \\cup {k}";

test.each([
  ["Nil", "x' = n \\/ x' = 1", "Int|Nil|a|b"],
  ["{}", `x' = x \\cup {[t |-> "go"], [t |-> "ack", by |-> n]}`, 'Set([by: a|b, t: "ack]|[t: "go])'],
  ["<<>>", "x' = Append(x, <<n, 1>>) \\/ x' = <<<<n, 2>>>>", "Seq([a|b, Int])"],
  ["[m \\in Node |-> {}]", "x' = [x EXCEPT ![n] = @ \\cup {0}]", "(a|b -> Set(Int))"],
  ["{}", "<<n, TRUE>> \\in x /\\ x' = x", "Set([a|b, Bool])"],
  ["{}", `\\E m \\in x : m.to = n /\\ m.kind = "ping" /\\ x' = x`, 'Set([kind: "ping, to: a|b])'],
  ["{}", "x' = {x}", "Set(Set(Set(Set(Set(Set())))))"],
  ["{}", "x' = Wrap(2)", "Set(Int|Nil)", { more: RECURSIVE }],
  ["{}", "x' = x", 'Set("p|"q)', { more: 'TypeOK == x \\subseteq {"p", "q"}' }],
  ["{}", "x' = x", "Set([a|b, Int])", { comment: "\\* @type: Set(<<NODE, Int>>);" }],
  ["{}", "x' = x", "Set([by: a|b])", { comment: "(* @typeAlias: msg = { by: NODE }; *) (* @type: Set($msg); *)" }],
  ["{}", "x' = x", "Set()", { comment: "\\* @type: Set(oops;" }],
])("x = %s, then %s, holds %s", (init, step, expected, options) => {
  expect(show(sortsOf(init, step, options).sorts.variable(0))).toBe(expected);
});

test.each([
  ["x[CHOOSE n \\in Node : TRUE] + 1", "Int"],
  ["x[1]", undefined],
  ['\\E n \\in Node : x[n] = "one"', undefined],
  ["\\E n \\in Node : x[n] = Nil", "Bool"],
  ["Cardinality(x)", undefined],
])("the new expression %s has the sort %s", (text, expected) => {
  const { model, sorts } = sortsOf("[m \\in Node |-> Nil]", "x' = [x EXCEPT ![n] = 0]");
  const sort = sorts.assess(expressionIn(model, text));
  expect(sort && show(sort)).toBe(expected);
});
