/** The modules of numbers. Sums, products and comparisons are written out in place, as nearly every guard has one. */
import { fail } from "../../values/error.js";
import { brief } from "../../values/inspect.js";
import { expected, integerValue, MAX_INTEGER, numberOf } from "../../values/scalars.js";
import { interval } from "../../values/sets.js";
import { INT, NAT, REAL } from "../../values/symbolic.js";
import { MIN_PLAIN_INTEGER, type Value } from "../../values/value.js";
import type { Call, Implementations } from "../builtins.js";
import { literal, literalOf, type SimpleCode } from "../code.js";
import { type Context, checked } from "../context.js";
import { value } from "../expressions.js";

export const Naturals: Implementations<"Naturals"> = {
  Nat: NAT,
  "+": { emit: arithmetic },
  "-": { emit: arithmetic },
  "*": { emit: arithmetic },
  "^": power,
  "<": { test: onNumbers },
  ">": { test: onNumbers },
  "<=": { test: onNumbers },
  ">=": { test: onNumbers },
  "%": remainder,
  "\\div": quotient,
  "..": interval,
};

export const Integers: Implementations<"Integers"> = {
  Int: INT,
  "-.": (a) => integerValue(-numberOf(a)),
};

export const Reals: Implementations<"Reals"> = { Real: REAL, Infinity: "unsupported", "/": "unsupported" };

export const RealTime: Implementations<"RealTime"> = { RTBound: "unsupported", RTnow: "unsupported" };

/** `a op b` on the numbers behind two values. Nearly always they stand for themselves. */
function onNumbers({ name, args, span }: Call, cx: Context): SimpleCode {
  const [a, b] = args.map((arg) => {
    const atom = value(arg, cx);
    if ((literalOf(atom) ?? Number.NEGATIVE_INFINITY) >= MIN_PLAIN_INTEGER) return atom;
    return `(${atom} >= ${literal(MIN_PLAIN_INTEGER)} ? ${atom} : ${cx.code.use(numberOf)}(${atom}))`;
  });
  return checked(cx, span, `${a} ${name} ${b}`);
}

function arithmetic(expr: Call, cx: Context): SimpleCode {
  const n = onNumbers(expr, cx);
  const plain = `${n} >= ${literal(MIN_PLAIN_INTEGER)} && ${n} <= ${MAX_INTEGER}`;
  return cx.code.constant(`${plain} ? ${n} | 0 : ${cx.code.use(integerValue)}(${n})`);
}

function quotient(a: Value, b: Value): Value {
  if (b === 0) fail(() => `Cannot divide ${brief(a)} by zero.`);
  return integerValue(Math.floor(numberOf(a) / numberOf(b)));
}

function remainder(a: Value, b: Value): Value {
  const divisor = numberOf(b);
  if (divisor <= 0) expected("a positive number after %", b);
  const rest = numberOf(a) % divisor;
  return (rest < 0 ? rest + divisor : rest) | 0;
}

function power(a: Value, b: Value): Value {
  if (numberOf(b) < 0) expected("a natural number as the exponent", b);
  if (a === 0 && b === 0) fail(() => "0^0 is undefined.");
  return integerValue(numberOf(a) ** b);
}
