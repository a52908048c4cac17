/** The modules Bitwise, Combinatorics, DyadicRationals and Statistics. */

import { entriesOf, fieldOf, recordOf } from "../../values/functions.js";
import { booleanValue, expected, integerValue, MAX_INTEGER, numberOf, stringOf } from "../../values/scalars.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";

export const Bitwise: Implementations<"Bitwise"> = {
  "&": (a, b) => integerValue(numberOf(a) & numberOf(b)),
  "|": (a, b) => integerValue(numberOf(a) | numberOf(b)),
  "^^": (a, b) => integerValue(numberOf(a) ^ numberOf(b)),
  shiftR: (a, b) => integerValue((numberOf(a) >>> numberOf(b)) | 0),
  Not: (a) => integerValue(~numberOf(a) & (MAX_INTEGER >> (Math.clz32(numberOf(a)) - 1))),
};

export const Combinatorics: Implementations<"Combinatorics"> = {
  choose: (n, k) => integerValue(binomial(natural(n), natural(k))),
};

export const DyadicRationals: Implementations<"DyadicRationals"> = {
  Reduce: (fraction) => {
    const [num, den] = ["num", "den"].map((name) => numberOf(fieldOf(fraction, name)));
    const divisor = Math.abs(gcd(num, den));
    return recordOf({ num: integerValue(num / divisor), den: integerValue(den / divisor) });
  },
};

export const Statistics: Implementations<"Statistics"> = {
  ChiSquare: (shares, counts, level) => {
    const [weights, observed] = [shares, counts].map((fn) => entriesOf(fn).map(([, count]) => natural(count)));
    const alpha = Number(stringOf(level));
    if (!(alpha > 0 && alpha <= 0.5)) expected("a level above 0 and up to 0.5", level);
    if (weights.length < 2 || weights.includes(0)) expected("two or more positive counts", shares);
    if (observed.length !== weights.length) expected(`${weights.length} counts`, counts);
    const scale = sum(observed) / sum(weights);
    const statistic = sum(weights.map((weight, i) => (observed[i] - scale * weight) ** 2 / (scale * weight)));
    return booleanValue(1 - lowerGamma((weights.length - 1) / 2, statistic / 2) >= alpha);
  },
};

export function binomial(n: number, k: number): number {
  let result = k > n ? 0 : 1;
  for (let i = 1; i <= Math.min(k, n - k) && result < Infinity; i++) result = (result * (n + 1 - i)) / i;
  return result;
}

function natural(value: Value): number {
  return numberOf(value) >= 0 ? value : expected("a natural number", value);
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, it) => total + it, 0);
}

/** The regularized lower incomplete gamma function, for `a` a multiple of a half, by its power series in logarithms. */
function lowerGamma(a: number, x: number): number {
  if (x > 1000 + 10 * a) return 1;
  let logGamma = Number.isInteger(a) ? 0 : Math.log(Math.PI) / 2;
  for (let factor = a; factor > 0; factor--) logGamma += Math.log(factor);
  let [total, logTerm] = [0, a * Math.log(x) - x - logGamma];
  for (let n = 1; n < 3 * x + 100; n++) {
    total += Math.exp(logTerm);
    logTerm += Math.log(x / (a + n));
  }
  return total;
}
