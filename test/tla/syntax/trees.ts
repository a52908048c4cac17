/** Random syntax trees of every kind, whose spans mean nothing. */
import fc from "fast-check";
import { SYMBOLS } from "../../../src/tla/syntax/operators.js";

const span = { source: { file: "", text: "" }, start: 0, end: 0 };
const node = (kind, fields) => fc.record(fields).map((values) => ({ kind, ...values, span }));
const some = (item, minLength = 1, maxLength = 2) => fc.array(item, { minLength, maxLength });
const symbols = (fixity) => [...SYMBOLS.values()].filter((o) => o.fixity === fixity).map((o) => o.symbol);

const word = fc.constantFrom("a", "b", "S");
const name = word.map((text) => ({ name: text, span }));
const common = fc.constantFrom("/\\", "\\/", "=>", "=", "\\in", "\\in", "<", "+", "-", "*", "..", "^", "\\", "\\X");

export const trees = fc.letrec((tie) => {
  const expr = tie("expr");
  const bound = fc.record({ names: some(name), tuple: fc.boolean(), domain: expr });
  const single = bound.map((b) => ({ ...b, names: b.tuple ? b.names : b.names.slice(0, 1) }));
  const step = fc.oneof(fc.record({ field: name }), fc.record({ indices: some(expr) }));
  const leaf = fc.oneof(
    { weight: 6, arbitrary: node("name", { name: word, args: fc.constant([]) }) },
    node("number", { value: fc.integer({ min: -2, max: 9 }) }),
    node("string", { value: fc.constantFrom("", 'a"\\*', "(*\n\t") }),
  );
  const operator = fc.oneof(
    { weight: 3, arbitrary: node("operator", { symbol: common, operands: some(expr, 2) }) },
    node("operator", { symbol: fc.constantFrom(...symbols("infix")), operands: some(expr, 2) }),
    node("operator", { symbol: fc.constantFrom(...symbols("prefix")), operands: some(expr, 1, 1) }),
    node("operator", { symbol: fc.constantFrom("'", "^+", "-.", "~"), operands: some(expr, 1, 1) }),
  );
  const construct = fc.oneof(
    node("operator", { symbol: fc.constant("\\X"), operands: some(expr, 3, 3) }),
    node("name", { name: word, args: some(expr) }),
    node("path", { selectors: some(fc.record({ name: word, args: some(expr, 0, 1) }), 2) }),
    node("junction", { symbol: fc.constantFrom("/\\", "\\/"), items: some(expr, 1, 3) }),
    node("parentheses", { inner: expr }),
    node("label", { name: word, params: some(name, 0), inner: expr }),
    node("if", { condition: expr, whenTrue: expr, whenFalse: expr }),
    node("case", {
      arms: some(fc.record({ guard: expr, value: expr })),
      other: fc.option(expr, { nil: undefined, freq: 2 }),
    }),
    node("let", {
      units: some(node("definition", { local: fc.constant(false), name, params: fc.constant([]), body: expr })),
      body: expr,
    }),
    node("quantifier", { symbol: fc.constantFrom("\\A", "\\E"), bounds: some(bound), body: expr }),
    node("choose", { bound: single, body: expr }),
    node("set", { items: some(expr, 0) }),
    node("filter", { bound: single, body: expr }),
    node("map", { bounds: some(bound), body: expr }),
    node("tuple", { items: some(expr, 0) }),
    node("function", { bounds: some(bound), body: expr }),
    node("functionSet", { domain: expr, range: expr }),
    node("record", { fields: some(fc.record({ name, value: expr })) }),
    node("recordSet", { fields: some(fc.record({ name, value: expr })) }),
    node("apply", { target: expr, args: some(expr) }),
    node("field", { target: expr, field: name }),
    node("except", { target: expr, updates: some(fc.record({ path: some(step), value: expr })) }),
    node("subscripted", { form: fc.constantFrom("box", "angle", "WF", "SF"), action: expr, subscript: expr }),
  );
  return { expr: fc.oneof({ maxDepth: 4, depthSize: "xlarge" }, leaf, operator, construct) };
}).expr;
