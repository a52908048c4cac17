import { expect, test } from "vitest";
import { dynamicsOf } from "../../../src/check/dynamics/dynamics.js";
import { InputError } from "../../../src/tla/diagnostic.js";
import { buildModel } from "../../../src/tla/model/model.js";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../../src/tla/semantics/spec.js";
import { OPERATORS } from "../../../src/tla/stdlib/table.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { ModelTypes } from "../../../src/tla/types/model-types.js";
import { contradicts, parseSignature, parseType } from "../../../src/tla/types/notation.js";
import { isProved, keysOf, STRING, unfolded, valuesOf } from "../../../src/tla/types/type.js";
import { EvaluationError } from "../../../src/tla/values/error.js";
import { inspect } from "../../../src/tla/values/inspect.js";
import { randomModel } from "../../check/random/wide-generator.js";
import { expressionIn, modelOf } from "../../models.js";

const parse = (text) => parseType(text, (start, end) => ({ source: { file: "type", text }, start, end }));

const DEFINITIONS = `Id(v) == v
Apply(F(_), v) == F(v)
Each(F(_), S) == {F(e) : e \\in S}
RECURSIVE Ping(_), Pong(_), Wrap(_, _)
Ping(k) == IF k = 0 THEN "s" ELSE {Pong(k - 1)}
Pong(k) == IF Ping(k) = "s" THEN "s" ELSE "t"
Wrap(k, v) == IF k = 0 THEN {v} ELSE Wrap(k - 1, k)`;

function typesOf(init, step, { comment = "", more = "" } = {}) {
  const head = `EXTENDS Integers, Sequences, FiniteSets, Bags\nCONSTANTS Node, Nil\nVARIABLE\n${comment}\nx\n${DEFINITIONS}\n${more}`;
  const cfg = "INIT Init NEXT Next CONSTANTS Node = {a, b} Nil = Nil";
  const model = modelOf(`${head}\nInit == x = ${init}\nNext == \\E n \\in Node : ${step}`, cfg);
  return { model, types: new ModelTypes(model) };
}

test.each([
  ["Nil", "x' = n \\/ x' = 1", "Int | Nil | NODE"],
  ["{}", `x' = x \\cup {[t |-> "go"], [t |-> "ack", by |-> n]}`, "Set({ by: NODE, t: Str } | { t: Str })"],
  ["<<>>", "x' = Append(x, <<n, 1>>) \\/ x' = <<<<n, 2>>>>", "Seq(<<NODE, Int>>)"],
  ["[m \\in Node |-> <<>>]", "x' = [x EXCEPT ![n] = Append(@, 1)]", "NODE -> Seq(Int)"],
  ["[[m \\in Node |-> 0] EXCEPT ![Nil] = TRUE]", "x' = x", "NODE -> (Bool | Int)"],
  ["{}", "<<n, TRUE>> \\in x /\\ x' = x", "Set(<<NODE, Bool>>)"],
  ["<<Id(1), Id({TRUE})>>", "UNCHANGED x", "<<Int, Set(Bool)>>"],
  ["Apply(LAMBDA v : {v}, 1)", "UNCHANGED x", "Set(Int)"],
  ["Wrap(2, Nil)", "UNCHANGED x", "Set(Int | Nil)"],
  ['Each(LAMBDA S : Each(LAMBDA w : "s", S), {{1}})', "x' = x", "Set(Set(Str))"],
  ["Ping(1)", "x' = x", "Str | Set(Str)"],
  ["EmptyBag", "x' = x (+) SetToBag({n})", "NODE -> Int"],
  ['[a |-> 1] @@ [b |-> "s"]', "x' = x", "{ a: Int, b: Str }"],
  ['"a"', `x' = x \\o "b"`, "Str"],
  ["Nil", "x' = [next |-> x]", "Nil | { next: Nil | { next } } | { next }"],
  ["TLCGet(1)", "x' = x", "any"],
  ["{}", "x' = x", "Set(Str)", { more: 'TypeOK == x \\subseteq {"p", "q"}' }],
  ["{}", "x' = x", "Set(<<NODE, Int>>)", { comment: "\\* @type: Set(<<NODE, Int>>);" }],
  ["{}", "x' = x", "Set({ by: NODE })", { comment: "(* @typeAlias: msg = { by: NODE }; *) (* @type: Set($msg); *)" }],
  ["{}", "x' = x", "Set(a)", { comment: "\\* @type: Set(oops;" }],
])("x = %s, then %s, has the type %s", (init, step, expected, options) => {
  const { types } = typesOf(init, step, options);
  expect(types.format(types.variable(0))).toBe(expected);
});

test.each([
  ["only from how it is read", "{}", `\\E m \\in x : m.to = n /\\ x' = x`],
  ["that contains itself", "{}", "x' = {x}"],
])("a type %s is not proved", (_, init, step) => {
  expect(isProved(typesOf(init, step).types.variable(0))).toBe(false);
});

test.each([
  ["x[CHOOSE n \\in Node : TRUE] + 1", { fits: true, total: false }],
  ["x[1]", { fits: false }],
  ['\\E n \\in Node : x[n] = "one"', { fits: false }],
  ["Cardinality(x)", { fits: false, total: false }],
  ["x = [n \\in Node |-> Nil]", { fits: true, total: true }],
  ["Cardinality(DOMAIN x) > 1", { fits: true, total: true }],
  ['{1, "one"} = {}', { total: false }],
  ["[a |-> 1] = [b |-> TRUE]", { total: true }],
  ["Nil + 1", { total: false }],
  ["Len([i \\in {2} |-> 0])", { total: false }],
])("the new expression %s is %j", (text, expected) => {
  const { model, types } = typesOf("[m \\in Node |-> Nil]", "x' = [x EXCEPT ![n] = 0]");
  expect(types.assess(expressionIn(model, text))).toMatchObject(expected);
});

test("a variable that may hold an infinite set is not proved to have a size", () => {
  const { model, types } = typesOf("Nat", "x' = x");
  expect(types.assess(expressionIn(model, "Cardinality(x)")).total).toBe(false);
});

test.each(["", "Set", "Set(Int", "Node", "<<>>", "{ a Int }", "Int Int", "(Int, Int)", "(".repeat(50_000)])(
  "bad notation %# is refused",
  (text) => expect(() => parse(text)).toThrow(InputError),
);

test("each signature of the table has a type for each parameter", () => {
  for (const { type, params } of OPERATORS.values())
    if (type) expect(parseSignature(type).parts, type).toHaveLength(params.length + 1);
});

test.each([
  ["Set(NODE)", '{"a"}', false],
  ["Set(NODE)", "{1}", true],
  ["Seq(Int)", "<<1, 2>>", false],
  ["<<Int, Int>>", "<<1>>", true],
  ["NODE -> Int", "<<1>>", true],
  ["{ a: Int }", '[b |-> "s"]', false],
  ["{ a: Int }", '[a |-> "s"]', true],
  ["Int", "Nil", false],
])("whether %s rules out %s", (declared, value, expected) => {
  expect(contradicts(parse(declared), typesOf(value, "x' = x").types.variable(0))).toBe(expected);
});

function has(written, value) {
  const [type, seen] = [unfolded(written), inspect(value)];
  if (type.any) return true;
  if (seen.kind === "boolean" || seen.kind === "integer") return type[seen.kind];
  if (seen.kind === "modelValue") return type.atoms.includes(seen.value);
  if (seen.kind === "string") return type.atoms.some((atom) => [`"${seen.value}`, ...STRING.atoms].includes(atom));
  if (seen.kind === "set") return type.element !== undefined && seen.items.every((item) => has(type.element, item));
  if (seen.kind === "function")
    return seen.entries.every(([key, item]) => has(keysOf(type), key) && has(valuesOf(type), item));
  const entries = seen.fields ?? seen.items.map((item, i) => [i + 1, item]);
  return entries.every(([selector, item]) => has(valuesOf(type, selector), item));
}

test("in random models, each variable has its type in every state that is reached", () => {
  let checked = 0;
  for (let seed = 0; seed < 80; seed++) {
    const [cfg, ...sources] = Object.entries(randomModel(seed).files)
      .map(([file, text]) => ({ file, text }))
      .sort(
        (a, b) => Number(b.file.startsWith("M.")) - Number(a.file.startsWith("M.")) || a.file.localeCompare(b.file),
      );
    const model = buildModel(resolveSpec(loadModules(sources[0], { sources: sources.slice(1) }), parseConfig(cfg)));
    const [types, dynamics, states] = [new ModelTypes(model), dynamicsOf(model), new Map()];
    try {
      dynamics.fill([]);
      dynamics.initialStates(() => void states.set(`${model.evaluator.next}`, [...model.evaluator.next]));
      for (const from of states.values())
        if (states.size < 100) for (const { state } of dynamics.stepsFrom(from)) states.set(`${state}`, state);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
    }
    for (const state of states.values()) {
      for (const { name, index } of model.variables)
        expect(has(types.variable(index), state[index]), `seed ${seed}: ${name}`).toBe(true);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(500);
});
