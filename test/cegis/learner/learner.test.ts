import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { all, any, NEVER, not, route, satisfies } from "../../../src/cegis/constraint.js";
import { Learner } from "../../../src/cegis/learner/learner.js";
import { REDUCTIONS } from "../../../src/enumerate/reduction.js";
import { evaluateTerm } from "../../../src/enumerate/vectors.js";
import { LimitError } from "../../../src/tla/diagnostic.js";
import { FAILED, FALSE, TRUE } from "../../../src/tla/values/value.js";
import {
  anyFiniteRules,
  anyInfiniteRules,
  anyInterpretation,
  FINITE_SIZE,
  grammarOf,
  reachable,
  show,
  termsOf,
} from "../../enumerate/toy-grammar.js";

const atom = (hole, values, value) => ({ kind: "atom", hole, at: { instance: 0, values: [...values] }, value });
const totalSize = (terms) => terms.reduce((sum, { size }) => sum + size, 0);

function learnerFor(grammars, options = {}) {
  return new Learner(grammars, { reduction: "interpretation", poll() {}, interchangeable: [], ...options });
}

function settle(learner) {
  for (;;) {
    const proposal = learner.next();
    if (proposal.kind !== "working") return proposal;
  }
}

/** Hands over one violated constraint at a time, as the loop does. */
function solve(learner, constraints) {
  const given = new Set();
  for (;;) {
    const proposal = settle(learner);
    if (proposal.kind === "exhausted") return proposal;
    const violated = constraints.find((it) => !satisfies(it, (hole, at) => evaluateTerm(proposal.terms[hole], at)));
    if (violated === undefined) return proposal;
    expect(given.has(violated)).toBe(false);
    given.add(violated);
    learner.require(violated);
  }
}

/** The least total size of two terms that satisfy the constraints, or Infinity. */
function bruteForce(grammars, maxSize, interpretations, constraints) {
  const [firsts, seconds] = grammars.map((grammar) => {
    const rows = termsOf(grammar, maxSize).map((term) => ({
      size: term.size,
      values: new Map(interpretations.map((at) => [at.values.join(), evaluateTerm(term, at)])),
    }));
    return [...new Map(rows.reverse().map((row) => [[...row.values.values()].join(), row])).values()];
  });
  const pairs = firsts.flatMap((first) => seconds.map((second) => [first, second]));
  const right = (pair) => constraints.every((it) => satisfies(it, (h, at) => pair[h].values.get(at.values.join())));
  return pairs.filter(right).reduce((least, pair) => Math.min(least, totalSize(pair)), Infinity);
}

const anyProblem = fc.array(anyInterpretation, { minLength: 4, maxLength: 4 }).chain((interpretations) => {
  const anyAtom = fc
    .tuple(fc.nat(1), fc.constantFrom(...interpretations), fc.constantFrom(TRUE, FALSE, TRUE, FALSE, FAILED))
    .map(([hole, at, value]) => atom(hole, at.values, value));
  const over = (part) => {
    const parts = fc.array(part, { minLength: 2, maxLength: 3 });
    return fc.oneof(part, part.map(not), parts.map(any), parts.map(any), parts.map(all));
  };
  const constraints = fc.array(over(over(anyAtom)), { minLength: 2, maxLength: 7 });
  return fc.record({ interpretations: fc.constant(interpretations), constraints });
});

describe.each(REDUCTIONS)("with reduction %s", (reduction) => {
  const anyFinitePair = fc.tuple(anyFiniteRules, anyFiniteRules, fc.boolean()).map(([first, second, shared]) => {
    const grammar = grammarOf(reachable(first));
    return [grammar, shared ? grammar : grammarOf(reachable(second))];
  });

  test("finite grammars give brute force's verdict and least total size", () => {
    const property = fc.property(anyFinitePair, anyProblem, (grammars, { interpretations, constraints }) => {
      const result = solve(learnerFor(grammars, { reduction }), constraints);
      const least = bruteForce(grammars, FINITE_SIZE, interpretations, constraints);
      expect(result.kind === "exhausted" ? Infinity : totalSize(result.terms)).toBe(least);
      expect(result.least).not.toBe(false);
    });
    fc.assert(property, { seed: 7, numRuns: 50 });
  });

  test.each([0, 1])("with patience %i, caps give the same verdict and no false claim of least size", (patience) => {
    const property = fc.property(anyFinitePair, anyProblem, (grammars, { interpretations, constraints }) => {
      const result = solve(learnerFor(grammars, { reduction, patience }), constraints);
      const least = bruteForce(grammars, FINITE_SIZE, interpretations, constraints);
      expect(result.kind === "exhausted").toBe(least === Infinity);
      if (result.least) expect(totalSize(result.terms)).toBe(least);
    });
    fc.assert(property, { seed: 8, numRuns: 15 });
  });

  test("the search by change gives the same verdict and no false claim of least size", () => {
    const property = fc.property(anyFinitePair, anyProblem, (grammars, { interpretations, constraints }) => {
      const updates = grammars.map((grammar) => ({ ...grammar, variables: [0] }));
      const result = solve(learnerFor(updates, { reduction, changesAfter: 0, updatedBy: () => 0 }), constraints);
      const least = bruteForce(grammars, FINITE_SIZE, interpretations, constraints);
      expect(result.kind === "exhausted").toBe(least === Infinity);
      if (result.least) expect(totalSize(result.terms)).toBe(least);
    });
    fc.assert(property, { seed: 10, numRuns: 15 });
  });

  test("ordering interchangeable guards loses no conjunction, though guards may fail", () => {
    const anyOutcomes = fc.array(fc.tuple(anyInterpretation, fc.boolean()), { minLength: 2, maxLength: 5 });
    const property = fc.property(anyFiniteRules, anyOutcomes, (rules, outcomes) => {
      const grammar = grammarOf(reachable(rules));
      const constraints = outcomes.map(([{ values }, enabled]) => {
        const second = all([atom(0, values, TRUE), atom(1, values, enabled ? TRUE : FALSE)]);
        return enabled ? second : any([atom(0, values, FALSE), second]);
      });
      const result = solve(learnerFor([grammar, grammar], { reduction, interchangeable: [[0, 1]] }), constraints);
      const interpretations = outcomes.map(([at]) => at);
      const least = bruteForce([grammar, grammar], FINITE_SIZE, interpretations, constraints);
      expect(result.kind === "exhausted" ? Infinity : totalSize(result.terms)).toBe(least);
    });
    fc.assert(property, { seed: 9, numRuns: 40 });
  });

  test.each([
    ["is false", NEVER],
    ["wants two values at once", all([atom(0, [1, 2], 1), atom(0, [1, 2], 2)])],
    ["is beyond the one finite grammar", atom(1, [1, 2], 3)],
  ])("a constraint that %s exhausts even an infinite grammar", (_, constraint) => {
    const learner = learnerFor([grammarOf({ I: "a | succ I" }), grammarOf({ I: "a | b" })], { reduction });
    expect(solve(learner, [constraint]).kind).toBe("exhausted");
  });

  test("a term past the size limit is a limit, not exhaustion", () => {
    const learner = learnerFor([grammarOf({ I: "0 | succ I" })], { reduction });
    expect(() => solve(learner, [atom(0, [], 1000)])).toThrow(LimitError);
    expect(() => settle(learner)).toThrow(LimitError);
  });
});

test("infinite grammars end in the least completion or in a closure that brute force cannot refute", () => {
  const property = fc.property(anyInfiniteRules, anyProblem, (rules, { interpretations, constraints }) => {
    const grammar = grammarOf(reachable({ ...rules, Ix: "x | I" }));
    const result = solve(learnerFor([grammar, grammar]), constraints);
    const least = bruteForce([grammar, grammar], 6, interpretations, constraints);
    if (result.kind === "exhausted") expect(least).toBe(Infinity);
    else if (result.least) expect(totalSize(result.terms)).toBeLessThanOrEqual(least);
  });
  fc.assert(property, { seed: 10, numRuns: 50 });
});

test("an infinite grammar that lacks what is needed is proved to", () => {
  const monotone = grammarOf({ S: "s | t | \\cup S S | \\cap S S" });
  expect(solve(learnerFor([monotone]), [atom(0, [0, 0, 3, 6], 1)]).kind).toBe("exhausted");
});

test("interchangeable guards are proposed in one order only", () => {
  const grammar = grammarOf({ B: "p | q" });
  const learner = learnerFor([grammar, grammar], { interchangeable: [[0, 1]] });
  const values = [0, 0, 0, 0, TRUE, FALSE];
  expect(solve(learner, [atom(0, values, FALSE), atom(1, values, TRUE)]).kind).toBe("exhausted");
});

test("holes are ordered only until a constraint tells them apart", () => {
  const grammar = grammarOf({ B: "p | q" });
  const learner = learnerFor([grammar, grammar]);
  const values = [0, 0, 0, 0, TRUE, FALSE];
  const both = (value) => all([atom(0, values, value), atom(1, values, value)]);
  const shown = (constraints) => solve(learner, constraints).terms.map(show);
  expect(shown([not(both(TRUE)), not(both(FALSE))])).toEqual(["p", "q"]);
  expect(shown([atom(0, values, FALSE)])).toEqual(["q", "p"]);
});

test("a route that is ruled out rules out other ways to its end", () => {
  const grammars = [0, 1, 2].map(() => grammarOf({ I: "0 | succ I1", I1: "0" }));
  const [zero, one] = [0, 1].map((value) => (hole) => atom(hole, [], value));
  const learner = learnerFor(grammars);
  learner.require(not(route([zero(0), zero(1)], ["middle", "bad"])));
  learner.require(not(all([route([one(0)], ["middle"]), one(2)])));
  learner.require(zero(1));
  expect(settle(learner).kind).toBe("exhausted");
});

test("a tentative constraint holds until it is retracted", () => {
  const learner = learnerFor([grammarOf({ I: "0 | succ I1", I1: "0" })]);
  const answer = () => {
    const { kind, terms, least } = settle(learner);
    return terms ? [show(terms[0]), least] : kind;
  };
  expect(answer()).toEqual(["0", true]);
  learner.assume(not(atom(0, [], 0)));
  expect(answer()).toEqual(["(succ 0)", false]);
  learner.assume(not(atom(0, [], 1)));
  expect(answer()).toBe("exhausted");
  learner.retract();
  expect(answer()).toEqual(["0", true]);
});

test("a sketch with no holes has one completion", () => {
  const learner = learnerFor([]);
  expect(settle(learner)).toEqual({ kind: "candidate", terms: [], least: true });
  learner.require(NEVER);
  expect(settle(learner).kind).toBe("exhausted");
});

test("poll stops a search that would not end", () => {
  let polls = 0;
  const poll = () => {
    if (++polls > 30) throw new LimitError("timeout", "stopped");
  };
  const learner = learnerFor([grammarOf({ S: "s | t | \\cup S S" })], { reduction: "none", poll });
  expect(() => solve(learner, [atom(0, [0, 0, 3, 6], 1)])).toThrow("stopped");
});
