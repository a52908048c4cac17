import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Enumerator } from "../../src/enumerate/enumerator.js";
import { REDUCTIONS } from "../../src/enumerate/reduction.js";
import { evaluateTerm } from "../../src/enumerate/vectors.js";
import { anyInfiniteRules, anyInterpretation, grammarOf, reachable, show, termsOf } from "./toy-grammar.js";

function enumerate(grammar, reduction, interpretations, size) {
  const enumerator = new Enumerator(grammar, reduction, () => {});
  for (const at of interpretations) enumerator.intern(at);
  enumerator.refresh(0);
  while (enumerator.classes.frontier <= size) enumerator.deepen(Infinity);
  return enumerator;
}

/** The least size for each vector of values. */
function behaviours(terms, interpretations, maxSize) {
  const small = terms.filter(({ size }) => size <= maxSize).reverse();
  return new Map(small.map((term) => [interpretations.map((at) => evaluateTerm(term, at)).join(), term.size]));
}

const someInterpretations = fc.array(anyInterpretation, { minLength: 1, maxLength: 5 });

describe.each(REDUCTIONS)("with reduction %s", (reduction) => {
  test("every behaviour is kept at its least size", () => {
    const property = fc.property(anyInfiniteRules, someInterpretations, (rules, interpretations) => {
      const grammar = grammarOf(reachable(rules));
      const { terms } = enumerate(grammar, reduction, interpretations, 6).classes;
      expect(behaviours(terms, interpretations, 6)).toEqual(behaviours(termsOf(grammar, 6), interpretations, 6));
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test("weights count towards the size, those of units too", () => {
    const anyWeights = fc.array(fc.nat(2), { minLength: 8, maxLength: 8 });
    const property = fc.property(anyInfiniteRules, anyWeights, someInterpretations, (all, drawn, interpretations) => {
      const rules = reachable(all);
      const grammar = grammarOf(rules, Object.fromEntries(Object.keys(rules).map((name, i) => [name, drawn[i]])));
      const { terms } = enumerate(grammar, reduction, interpretations, 7).classes;
      expect(behaviours(terms, interpretations, 7)).toEqual(behaviours(termsOf(grammar, 7), interpretations, 7));
    });
    fc.assert(property, { seed: 4, numRuns: 30 });
  });

  test("a column has the values of the terms, on old and new interpretations", () => {
    const property = fc.property(anyInfiniteRules, someInterpretations, anyInterpretation, (rules, old, added) => {
      const enumerator = enumerate(grammarOf(reachable(rules)), reduction, old, 5);
      for (const at of [added, ...old]) {
        const expected = enumerator.classes.terms.map((term) => evaluateTerm(term, at));
        expect([...enumerator.column(enumerator.intern(at))]).toEqual(expected);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 30 });
  });

  test("a cycle of units adds no size and no term", () => {
    const grammar = grammarOf({ I: "I1 | I2 | a", I1: "I | I2", I2: "I1 | b" });
    const { terms, frontier } = enumerate(grammar, reduction, [{ instance: 0, values: [1, 2] }], 9).classes;
    expect(terms.map((term) => [show(term), term.size])).toEqual([
      ["a", 1],
      ["b", 1],
    ]);
    expect(frontier).toBe(Infinity);
  });
});

test("interpretations with equal content are one", () => {
  const enumerator = new Enumerator(grammarOf({ I: "a" }), "interpretation", () => {});
  const numbers = [0, 1, 0].map((instance) => enumerator.intern({ instance, values: [1, 2] }));
  expect(numbers).toEqual([0, 1, 0]);
});

test.each([
  [{ B: "/\\ B1 B1", B1: "p | q" }, 2 + 3],
  [{ B: "/\\ B1 B1", B1: "p | risky" }, 2 + 4],
  [{ B: "/\\ B1 B2", B1: "p | q", B2: "p | q" }, 4 + 4],
])("mirror images are skipped only among operands of one non-terminal that cannot fail: %j", (rules, generated) => {
  expect(enumerate(grammarOf(rules), "normal-form", [], 3).generated).toBe(generated);
});

test("the classes of an infinite grammar close", () => {
  const grammar = grammarOf({ S: "s | t | \\cup S S | \\cap S S | \\ S S" });
  const { terms, frontier } = enumerate(grammar, "interpretation", [{ instance: 0, values: [0, 0, 3, 6] }], 50).classes;
  expect([terms.length, frontier]).toEqual([8, Infinity]);
});

test("a binder that reaches ever new points loses no behaviour and claims no closure", () => {
  const grammar = grammarOf({ I: "let I1 Ix", I1: "0", Ix: "x | let I2x Ix", I2x: "succ I3x", I3x: "x" });
  const interpretations = [{ instance: 0, values: [] }];
  const { terms, frontier } = enumerate(grammar, "interpretation", interpretations, 15).classes;
  expect(behaviours(terms, interpretations, 15)).toEqual(behaviours(termsOf(grammar, 15), interpretations, 15));
  expect(frontier).toBeLessThan(Infinity);
});
