import fc from "fast-check";
import { expect, test } from "vitest";
import { NormalForms } from "../../src/enumerate/normal-form.js";
import { evaluateTerm } from "../../src/enumerate/vectors.js";
import { anyInterpretation, grammarOf, show, termsOf } from "./toy-grammar.js";

const grammar = grammarOf({
  B: [
    "p | q | risky | TRUE | FALSE | ~ B | /\\ B B | \\/ B B | => B B | <=> B B | = B B | \\E S Bx",
    "= S S | # S S | \\subseteq S S | \\in I S | \\notin I S | = I I | # I I | < I I | <= I I | > I I | >= I I",
  ].join(" | "),
  Bx: "B | < Ix Ix | ~ Bx",
  Ix: "x | a",
  S: "s | t | {} | only I | \\cup S S | \\cap S S | \\ S S",
  I: "a | b | min S | + I I | \\div I I",
});
const terms = termsOf(grammar, 5);
const forms = new NormalForms();
const formOf = (term) => forms.of(term.production, term.operands);
const byText = new Map(terms.map((term) => [show(term), term]));

test.each([
  ["(/\\ p q)", "(/\\ q p)", true],
  ["(~ (/\\ p q))", "(=> p (~ q))", true],
  ["(\\/ p (/\\ p q))", "p", true],
  ["(= s t)", "(= (\\cup t t) s)", true],
  ["(= s (\\cap s t))", "(\\subseteq s t)", true],
  ["(= {} (\\ s s))", "TRUE", true],
  ["(> a b)", "(< b a)", true],
  ["(~ (<= a b))", "(< b a)", true],
  ["(= a (+ a b))", "(= (+ b a) a)", true],
  ["(< a b)", "(< b a)", false],
  ["(/\\ p risky)", "(/\\ risky p)", false],
  ["(/\\ risky FALSE)", "FALSE", false],
  ["(= (min s) (min s))", "TRUE", false],
])("%s and %s share a normal form: %s", (left, right, same) => {
  expect(formOf(byText.get(left)) === formOf(byText.get(right))).toBe(same);
});

test("terms with one normal form have equal values, failures included", () => {
  const first = new Map();
  for (const term of terms) if (!first.has(formOf(term))) first.set(formOf(term), term);
  expect(first.size).toBeLessThan(terms.length / 2);
  const agree = (at) => terms.every((term) => evaluateTerm(term, at) === evaluateTerm(first.get(formOf(term)), at));
  fc.assert(fc.property(anyInterpretation, agree), { seed: 1, numRuns: 15 });
});

test("a formula with too many atoms for a DNF keeps its value", () => {
  const and = grammar.nonTerminals[0].productions.find(({ head }) => head === "/\\");
  const atoms = terms.filter((term) => /^\(\\in [ab] /.test(show(term)) && !show(term).includes("min"));
  const chain = (operands) => operands.reduce((left, right) => ({ production: and, operands: [left, right] }));
  expect(formOf(chain(atoms))).toBe(formOf(chain(atoms)));
  expect(formOf(chain(atoms))).not.toBe(formOf(chain([...atoms, byText.get("p")])));
});
