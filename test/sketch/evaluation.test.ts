import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluateTerm } from "../../src/enumerate/vectors.js";
import type { Term } from "../../src/sketch/grammar/grammar.js";
import { orFailed } from "../../src/tla/eval/evaluator.js";
import { resolveExpression } from "../../src/tla/semantics/expressions.js";
import { parseExpression } from "../../src/tla/syntax/parse/parse.js";
import { inspect } from "../../src/tla/values/inspect.js";
import { modelValue } from "../../src/tla/values/names.js";
import { FAILED } from "../../src/tla/values/value.js";
import { derive, load, voting } from "./sketches.js";

const grammar = {
  G: [
    ...["~G", "~~G", "G /\\ G", "G \\/ G", "\\A x \\in S : G", "\\A x \\in S : \\A y \\in S : G", "LET k == I IN G"],
    ...["I < I", "I <= I", "I = I", "S = S", "N \\in S", "S \\subseteq S", "(~~M) = TRUE", "M = M", "flag[N]"],
  ],
  S: ["S \\cup S", "S \\ S", "{x \\in S : G}", "{N}", "{}", "Node", "votes"],
  N: ["CHOOSE y \\in S : TRUE", "x", "y", "Nil", "n"],
  I: ["I + I", "I \\div I", "log[I]", "[log EXCEPT ![1] = I][1]", "@", "Cardinality(S)", "k", "first", "1", "count"],
  M: ["IF G THEN 1 ELSE TRUE", "Nil"],
};
const sketch = load(voting("LET first == Head(log) IN H /\\ UNCHANGED vars"), { H: { grammar } });
const [start] = sketch.holes[0].grammar.nonTerminals;
const { evaluator, spec } = sketch.models[0];

function constant(text: string) {
  const syntax = parseExpression({ source: { file: "value", text }, start: 0, end: text.length });
  return evaluator.evaluate(resolveExpression(syntax, spec.scope));
}

const states = [
  { state: ["{}", "0", "<<>>", "[m \\in Node |-> FALSE]"], first: FAILED },
  { state: ["Node", "1", "<<0>>", "[m \\in Node |-> TRUE]"], first: 0 },
  {
    state: ["{CHOOSE m \\in Node : TRUE}", "2", "<<2, 1>>", "[m \\in Node |-> m = CHOOSE o \\in Node : TRUE]"],
    first: 2,
  },
].map(({ state, first }) => ({ state: state.map(constant), first }));

const isTotal = (term: Term): boolean => term.production.total && term.operands.every(isTotal);

test("a polished filling has the value of its productions, failure included, and a total one never fails", () => {
  const choices = fc.array(fc.nat(1000), { minLength: 1, maxLength: 14, size: "max" });
  const agrees = fc.property(choices, (picks) => {
    const term = derive(start, [...picks]);
    const [{ params, body }] = sketch.candidate([term], 0).fillings;
    const run = evaluator.compile(body, { params, fallible: true });
    const [text] = sketch.complete([term], []).expressions;
    for (const { state, first } of states) {
      const args = params.map(({ name }) => (name === "n" ? modelValue("b") : first));
      const value = evaluateTerm(term, { instance: 0, values: [...state, ...args] });
      evaluator.current.set(state);
      expect(orFailed(run, args), text).toBe(value);
      if (value === FAILED) expect(isTotal(term)).toBe(false);
      else expect(inspect(value).kind).toBe(start.sort);
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});
