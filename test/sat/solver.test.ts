import fc from "fast-check";
import { expect, test } from "vitest";
import { Domains } from "../../src/cegis/learner/domains.js";
import { Solver } from "../../src/sat/solver.js";
import { sum } from "../../src/sat/totalizer.js";

const range = (length) => [...Array(length).keys()];
const VARIABLES = 9;
const anyLiteral = fc.nat(2 * VARIABLES - 1);
const anyRounds = fc.array(
  fc.record({
    clauses: fc.array(fc.array(anyLiteral, { minLength: 2, maxLength: 4 }), { minLength: 3, maxLength: 12 }),
    assumptions: fc.array(anyLiteral, { maxLength: 3 }),
  }),
  { minLength: 3, maxLength: 6 },
);

/** Adds clauses and solves, round by round. A world says which literals hold; `found` reads one from the model. */
function expectAgreement(solver, rounds, allWorlds, found) {
  let worlds = allWorlds;
  for (const { clauses, assumptions } of rounds) {
    for (const clause of clauses) solver.addClause(clause);
    worlds = worlds.filter((holds) => clauses.every((clause) => clause.some(holds)));
    const answer = solver.solve(assumptions, Infinity);
    if (answer.kind === "satisfiable") {
      expect(worlds.filter((holds) => assumptions.every(holds))).toContain(allWorlds[found()]);
    } else {
      expect(assumptions).toEqual(expect.arrayContaining(answer.core));
      expect(worlds.some((holds) => answer.core.every(holds))).toBe(false);
    }
  }
}

test("models and cores agree with brute force", () => {
  const worlds = range(1 << VARIABLES).map((bits) => (literal) => ((bits >> (literal >> 1)) & 1) !== (literal & 1));
  const property = fc.property(anyRounds, (rounds) => {
    const solver = new Solver();
    const literals = range(VARIABLES).map(() => solver.addVariable("essential"));
    const found = () => literals.reduce((bits, literal, i) => bits | (Number(solver.holds(literal)) << i), 0);
    expectAgreement(solver, rounds, worlds, found);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("with domains, models and cores agree with brute force", () => {
  const sizes = [3, 32, 37];
  const anySets = fc.array(fc.int32Array({ minLength: 2, maxLength: 2 }), { minLength: 9, maxLength: 9 });
  const property = fc.property(anyRounds, anySets, (rounds, sets) => {
    const domains = new Domains(sizes);
    const solver = new Solver(domains);
    for (const [variable, set] of sets.entries()) domains.define(solver.addVariable("essential"), variable % 3, set);
    const worlds = range(3 * 32 * 37).map((code) => (literal) => {
      const member = [code % 3, Math.floor(code / 3) % 32, Math.floor(code / 96)][(literal >> 1) % 3];
      return ((sets[literal >> 1][member >> 5] >>> member) & 1) !== (literal & 1);
    });
    expectAgreement(solver, rounds, worlds, () => domains.first(0) + 3 * domains.first(1) + 96 * domains.first(2));
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test("a long refutation survives pauses, restarts and forgetting", () => {
  const solver = new Solver();
  const pigeons = range(8).map(() => range(7).map(() => solver.addVariable("essential")));
  for (const [index, pigeon] of pigeons.entries()) {
    solver.addClause(pigeon);
    for (const other of pigeons.slice(index + 1)) {
      for (const hole of range(7)) solver.addClause([pigeon[hole] ^ 1, other[hole] ^ 1]);
    }
  }
  let answer = solver.solve([], 1000);
  expect(answer).toBeUndefined();
  while (answer === undefined) answer = solver.solve([], 1000);
  expect(answer).toEqual({ kind: "unsatisfiable", core: [] });
});

test("a totalizer allows just the sums within its bound", () => {
  const property = fc.property(fc.array(fc.nat(4), { minLength: 1, maxLength: 5 }), fc.nat(9), (numbers, bound) => {
    const solver = new Solver();
    const unary = numbers.map(() => range(4).map(() => solver.addVariable("essential")));
    const digits = sum(solver, unary, 10);
    const fixed = unary.flatMap((own, i) => own.map((literal, digit) => (numbers[i] > digit ? literal : literal ^ 1)));
    const limit = bound < digits.length ? [digits[bound] ^ 1] : [];
    const within = numbers.reduce((a, b) => a + b) <= bound;
    expect(solver.solve([...limit, ...fixed], Infinity).kind).toBe(within ? "satisfiable" : "unsatisfiable");
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});
