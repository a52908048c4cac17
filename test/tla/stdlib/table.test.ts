import { expect, test } from "vitest";
import { op, operatorFrom } from "../../../src/tla/stdlib/operator.js";
import { OPERATORS, STANDARD_MODULES } from "../../../src/tla/stdlib/table.js";
import { modelOf, valueIn } from "../../models.js";

test("no two standard modules share the name of an operator", () => {
  for (const [module, { operators }] of STANDARD_MODULES)
    for (const name of Object.keys(operators)) expect(OPERATORS.get(name)?.module, name).toBe(module);
});

test("an entry has the arities of its signature, and claims only what it says", () => {
  expect(
    operatorFrom("F", op(["<<a, b>>", "(<<a, b>>, { x: a, y: b }) => <<a, a>>", "(a -> b) => a"], "a")),
  ).toMatchObject({
    params: [0, 2, 1],
    pure: true,
    total: false,
    symmetric: false,
  });
});

test.each([
  ["FiniteSetsExt", "FoldSet(f(_, _), z, s)", "FoldSet(LAMBDA e, acc : 10 * acc + e, 0, {3, 1, 2})", "123"],
  ["Functions", "FoldFunction(f(_, _), z, s)", "FoldFunction(LAMBDA e, acc : 10 * acc + e, 0, <<3, 1>>)", "31"],
  ["Functions", "FoldFunctionOnSet(f(_, _), z, s, d)", "FoldFunctionOnSet(-, 0, <<3, 1, 5>>, {1, 3})", "2"],
  ["SequencesExt", "FoldSeq(f(_, _), z, s)", "FoldSeq(LAMBDA e, acc : e, 0, <<3, 1>>)", "1"],
  ["SequencesExt", "AllSubSeqs(s)", "AllSubSeqs(<<2, 1>>)", "{<<>>, <<1>>, <<2>>, <<2, 1>>}"],
  ["SequencesExt", "SelectInSubSeq(s, a, b, t(_))", "SelectInSubSeq(<<1, 0, 1, 1>>, 2, 4, LAMBDA e : e = 1)", "3"],
  ["SequencesExt", "SelectLastInSubSeq(s, a, b, t(_))", "SelectLastInSubSeq(<<1, 1, 0>>, 2, 3, LAMBDA e : e = 1)", "2"],
  ["BagsExt", "FoldBag(f(_, _), z, b)", "FoldBag(LAMBDA acc, e : 10 * acc + e, 0, <<2, 1>>)", "112"],
  ["SequencesExt", "FoldSeq(s)", "FoldSeq(1)", '"as written"'],
  ["Mine", "FoldSeq(f(_, _), z, s)", "FoldSeq(+, 0, <<1>>)", '"as written"'],
])("in a module %s, %s has TLC's meaning", (module, head, expression, value) => {
  const model = modelOf(`EXTENDS Integers, ${module}`, "", { modules: { [module]: `${head} == "as written"` } });
  expect(valueIn(model, expression)).toBe(value);
});
