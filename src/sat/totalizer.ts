import type { Literal } from "./literal.js";
import type { Solver } from "./solver.js";

/** A number in unary: literal i is true if the number exceeds i. */
export type Unary = readonly Literal[];

/** The first `digits` literals of a sum of one number or more. Each is forced true when the sum is that large. */
export function sum(solver: Solver, numbers: readonly Unary[], digits: number): Unary {
  if (numbers.length === 1) return numbers[0].slice(0, digits);
  const left = sum(solver, numbers.slice(0, numbers.length >> 1), digits);
  const right = sum(solver, numbers.slice(numbers.length >> 1), digits);
  if (left.length === 0 || right.length === 0) return [...left, ...right];
  const total = Array.from({ length: Math.min(digits, left.length + right.length) }, () =>
    solver.addVariable("auxiliary"),
  );
  for (let i = 0; i <= left.length; i++) {
    for (let j = i === 0 ? 1 : 0; j <= right.length && i + j <= total.length; j++) {
      const clause = [total[i + j - 1]];
      if (i > 0) clause.push(left[i - 1] ^ 1);
      if (j > 0) clause.push(right[j - 1] ^ 1);
      solver.addClause(clause);
    }
  }
  return total;
}
